"""Points that a side can have for certain at the start of a trick, which often settle a search at once."""

from .compiling import kernel
from .proofs import NO_PROOF, proof_for, wanted_by
from .suits import CASH, DRAWS_ALL, SAFE_CASH, SURE, row_of
from .table import BY_RANK, ONE_SUIT, PLAYERS, RANKS, SIDE, TRUMP_SUIT, VALUE, Numbers


@kernel
def _points(claim: int) -> int:
    return claim & 255


@kernel
def _marks(claim: int, suit: int) -> int:
    return (claim >> 8 & ONE_SUIT) << RANKS * suit


@kernel
def _cheapest_cards(table: Numbers, seat: int, count: int) -> int:
    points = rank = 0
    while count:
        cards = min(count, table[BY_RANK + seat] >> 5 * rank & 31)
        points += cards * table[VALUE + rank]
        count -= cards
        rank += 1
    return points


@kernel
def _sure_points(table: Numbers, sure: int, side: int, rest: int, tricks_left: int) -> int:
    points, tricks = _points(sure), sure >> 16 & 31
    if tricks == tricks_left:
        return rest
    for seat in range(table[PLAYERS]):
        if table[SIDE + seat] != side:
            points += _cheapest_cards(table, seat, tricks)
    return points


@kernel
def claim(table: Numbers, suits: Numbers, leader: int, rest: int, need: int, tricks_left: int) -> int:
    """Return a proof from sure trumps, or from the top cards that the leader can cash, or `NO_PROOF`."""
    side, trumps = table[SIDE + leader], row_of(table, TRUMP_SUIT)
    sure = suits[trumps + SURE] >> 32 * (1 - side)
    points = _sure_points(table, sure, 1 - side, rest, tricks_left)
    if points >= wanted_by(1 - side, need, rest):
        return proof_for(1 - side, points, rest, _marks(sure, TRUMP_SUIT))

    wanted, sure = wanted_by(side, need, rest), suits[trumps + SURE] >> 32 * side
    points, marks = _sure_points(table, sure, side, rest, tricks_left), _marks(sure, TRUMP_SUIT)
    if points >= wanted:
        return proof_for(side, points, rest, marks)
    drawing = suits[trumps + CASH] >> 16 * leader
    if _points(drawing) >= points:
        points, marks = _points(drawing), 0
    marks |= _marks(drawing, TRUMP_SUIT)
    plain = 0
    while plain < TRUMP_SUIT and points < wanted:
        cashed = suits[row_of(table, plain) + (CASH if drawing & DRAWS_ALL else SAFE_CASH)] >> 16 * leader
        if _points(cashed):
            points += _points(cashed)
            marks |= _marks(cashed, plain)
        plain += 1
    return proof_for(side, points, rest, marks) if points >= wanted else NO_PROOF
