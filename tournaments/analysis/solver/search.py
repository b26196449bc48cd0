"""Alpha-beta with a null window: can the counted side take a given number of the points that are left?"""

from .claims import claim
from .compiling import entry, kernel
from .memory import recall, remember
from .ordering import TRIES, card_of, learn, list_tries
from .proofs import MARKS, NO_PROOF, POINTS, TAKEN_BY, TAKERS
from .suits import LENGTHS, describe, row_of
from .table import (
    CARDS,
    HELD,
    LEFT_OF,
    NODES,
    PLAYERS,
    SIDE,
    STOP,
    SUITS,
    VALUE,
    Numbers,
    above,
    beating,
    change_hand,
    held_by_others,
    highest,
    must_beat,
    playable,
    suit_of,
)


@kernel
def _succeeds(side: int, points: int, need: int) -> bool:
    return (points >= need) == (side == 1)


@kernel
def _better_for(side: int, points: int, other: int) -> int:
    return max(points, other) if side else min(points, other)


@kernel
def _known(
    table: Numbers, suits: Numbers, memory: Numbers, leader: int, rest: int, need: int, tricks: int
) -> int:
    """Return a proof that needs no search from the start of this trick, or `NO_PROOF`."""
    if need <= 0 or tricks == 0:
        return 0
    if need > rest:
        return rest
    for suit in range(SUITS):
        if not suits[row_of(table, suit) + LENGTHS]:
            describe(table, suits, suit)
    proof = claim(table, suits, leader, rest, need, tricks)
    return recall(table, suits, memory, leader, rest, need) if proof == NO_PROOF else proof


@kernel
def _fail_alike(
    table: Numbers, side: int, card: int, proof: int, untried: int, fences: int, best: int, need: int
) -> tuple[int, int, int]:
    """Return the untried cards that fail by this card's refutation, a bound for all, and further marks.

    It serves for a card in sequence with this one, and for any other if both lie below the suit's marks. Such
    a card gains only its difference in value, and not even that unless the trick can go the right way for it.
    """
    failed, points, marks = 0, proof & POINTS, 0
    marked = proof >> MARKS & suit_of(card)
    unmarked = (marked & -marked) - 1
    rivals = untried & suit_of(card)
    while rivals:
        rival = highest(rivals)
        rivals ^= 1 << rival
        low, high = min(card, rival), max(card, rival)
        rank_counts = unmarked >> high & 1 == 0
        if rank_counts and (fences & ~above(high) & -(1 << low) or low <= best < high):
            continue
        extra = table[VALUE + rival] - table[VALUE + card]
        gain = abs(extra) if proof & TAKEN_BY << (side if extra > 0 else 1 - side) else 0
        bound = (proof & POINTS) + (gain if side else -gain)
        if not _succeeds(side, bound, need):
            failed |= 1 << rival
            points = _better_for(side, points, bound)
            marks |= rank_counts << low
    return failed, points, marks


@entry
def search(
    table: Numbers,
    suits: Numbers,
    memory: Numbers,
    seat: int,
    place: int,
    led: int,
    best: int,
    winner: int,
    won_by_rank: int,
    pot: int,
    rest: int,
    need: int,
    tricks: int,
) -> int:
    """Return a proof that the counted side can take `need` of the `rest`, or that it cannot.

    `place` cards lie in the trick, worth `pot`, which `rest` includes. `best` is winning it for the seat
    `winner`, and is in the set `won_by_rank` if it has met another card of its suit. `tricks` includes this
    one. If `STOP` is set afterwards, the answer means nothing.
    """
    table[NODES] += 1
    if place == 0:
        known = _known(table, suits, memory, seat, rest, need, tricks)
        if known != NO_PROOF or table[STOP]:
            return max(known, 0)
    side, others, players = table[SIDE + seat], held_by_others(table, seat), table[PLAYERS]
    untried = playable(table, seat, led, best) if place else table[HELD + seat]
    in_best_suit = table[HELD + seat] & suit_of(best)
    is_bound = place > 0 and untried & in_best_suit != 0 and must_beat(table, led, untried)
    points = 0 if side else POINTS
    # If every card fails, that relies on why the seat's other cards were barred.
    grounds = 1 << best + MARKS if is_bound and untried != in_best_suit else 0

    first = TRIES + CARDS * (tricks * players - place)
    at = end = first
    while untried:
        if at == end:
            at = first
            end = list_tries(table, first, untried, others, seat, place, led, best, table[SIDE + winner])
        card = card_of(table[at])
        at += 1
        if not untried >> card & 1:
            continue
        untried ^= 1 << card

        wins = place == 0 or beating(best) >> card & 1 == 1
        now_best, now_winner = (card, seat) if wins else (best, winner)
        by_rank = 1 << now_best if place and suit_of(card) >> best & 1 else 0 if wins else won_by_rank
        now_led, now_pot = led if place else suit_of(card), pot + table[VALUE + card]
        ends = 1 if place + 1 == players else 0
        taken = (rest if tricks == 1 else now_pot) * ends
        gained = taken * table[SIDE + now_winner]
        change_hand(table, seat, card, -1)
        proof = gained + search(
            table,
            suits,
            memory,
            now_winner if ends else table[LEFT_OF + seat],
            place + 1 - players * ends,
            now_led,
            now_best,
            now_winner,
            by_rank,
            now_pot * (1 - ends),
            rest - taken,
            need - gained,
            tricks - ends,
        )
        change_hand(table, seat, card, 1)
        if ends:
            proof = proof & ~TAKERS | TAKEN_BY << table[SIDE + now_winner] | by_rank << MARKS

        if _succeeds(side, proof & POINTS, need):
            points, grounds = proof & POINTS, proof & ~POINTS
            # A seat's highest card is always allowed. Any other relies on how it ranks with the best.
            if is_bound and in_best_suit & above(card):
                grounds |= 1 << now_best + MARKS
            if at - 1 > first:
                learn(table, first, at - 1, tricks)
            break
        fence = best if place else -1
        failed, bound, marks = _fail_alike(table, side, card, proof, untried, others, fence, need)
        untried ^= failed
        points = _better_for(side, points, bound)
        grounds |= proof & ~POINTS | marks << MARKS

    if place == 0 and not table[STOP]:
        remember(table, suits, memory, seat, rest, need, points | grounds)
    return points | grounds
