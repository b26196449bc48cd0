"""Which card to try first. This changes the time that a search takes, and never its answer.

The weights were tuned on the number of positions searched in whole hands of the single-deck games.
"""

from .compiling import kernel
from .table import (
    CARDS,
    HELD,
    LEFT_OF,
    PLAYERS,
    RANKS,
    ROW,
    SEATS,
    SIDE,
    TABLE_SIZE,
    TRUMPS,
    VALUE,
    Numbers,
    above,
    beating,
    highest,
    lowest,
    playable,
    suit_of,
)

# These lie in the array `table`, after the cards.
BY_CARD = TABLE_SIZE
"""How well each card has done lately: by seat, by whether it led, and by whether it looked like winning."""
BY_LIE = BY_CARD + 4 * SEATS * CARDS
"""The same, by a hash of that, of how its suit lay, and of the card that it had to beat."""
_LIES = 1 << 14
TRIES = BY_LIE + _LIES
"""A list for each card of the hand. A *try* is a card in 5 bits, its two places above, and then its merit."""
WORK_SIZE = TRIES + 81 * CARDS

_MOST_CREDIT = 1 << 14


@kernel
def card_of(tried: int) -> int:
    return tried & 31


@kernel
def _outlook(
    table: Numbers, seat: int, to_come: int, led: int, best: int, taker: int
) -> tuple[int, int, int]:
    """Return the side likely to take the trick, the opponents' number of replies, and the points they add."""
    side, replies, added = table[SIDE + seat], 0, 0
    for _ in range(to_come):
        seat = table[LEFT_OF + seat]
        cards = playable(table, seat, led, best)
        if table[SIDE + seat] == side:
            added += table[VALUE + highest(cards)]
        else:
            added += table[VALUE + lowest(cards)] if cards & (led | TRUMPS) else 0
            uncounted = cards
            while uncounted:
                uncounted &= uncounted - 1
                replies += 1
        if cards & beating(best):
            best, taker = highest(cards & beating(best)), table[SIDE + seat]
    return taker, replies, added


@kernel
def list_tries(
    table: Numbers,
    first: int,
    cards: int,
    others: int,
    seat: int,
    place: int,
    led: int,
    best: int,
    taker: int,
) -> int:
    """List one card from each sequence among these, likeliest first, and return where the list ends."""
    if cards & cards - 1 == 0:
        table[first] = highest(cards)
        return first + 1
    end, side, held = first, table[SIDE + seat], table[HELD + seat]
    scale = max(1, 11 // table[VALUE + RANKS - 1])
    while cards:
        card = highest(cards)
        suit = suit_of(card)
        wins = place == 0 or beating(best) >> card & 1 == 1
        sequence = cards & suit & above(max(highest(others & ~above(card)), best if place and wins else -1))
        sequence |= 1 << card
        cards ^= sequence
        likely, replies, added = _outlook(
            table,
            seat,
            table[PLAYERS] - 1 - place,
            led if place else suit,
            card if wins else best,
            side if wins else taker,
        )
        ours = 1 if likely == side else 0
        card = card if ours else lowest(sequence)
        value, is_top = scale * table[VALUE + card], not others & suit & above(card)
        # Most lines are far from close, so a card that leaves few replies gives the shortest proof.
        if place:
            merit = (200 + 6 * value if ours else -6 * value) - 20 * is_top - 20 * replies
            merit += 15 * (not suit & led and held & suit == 1 << card and held & TRUMPS != 0)
        else:
            merit = (30 + 6 * value if ours else -3 * value) + 10 * is_top - 2 * (card % RANKS) - 50 * replies
        by_card = ((2 if place else 0) + ours) * SEATS * CARDS + seat * CARDS + card
        lie = (table[ROW + card // RANKS] * 384 + by_card) * 32 + (best if place and suit & led else CARDS)
        by_lie = (lie & 0xFFFFFFFF) * 1_103_515_245 >> 17 & _LIES - 1
        merit += 2 * scale * added * ours
        merit += (100 * table[BY_CARD + by_card] + 200 * table[BY_LIE + by_lie]) // _MOST_CREDIT

        tried, at = merit << 28 | by_lie << 14 | by_card << 5 | card, end
        while at > first and table[at - 1] < tried:
            table[at] = table[at - 1]
            at -= 1
        table[at] = tried
        end += 1
    return end


@kernel
def learn(table: Numbers, first: int, succeeded: int, tricks_left: int) -> None:
    """Credit the try that succeeded, and debit those that failed before it."""
    size = min(2000, 20 * tricks_left * tricks_left)
    for at in range(first, succeeded + 1):
        for place in (BY_CARD + (table[at] >> 5 & 511), BY_LIE + (table[at] >> 14 & _LIES - 1)):
            table[place] += (size if at == succeeded else -size) - table[place] * size // _MOST_CREDIT
