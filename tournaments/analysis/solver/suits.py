"""What the search asks of one suit's remaining cards, worked out once for each way that they can lie.

Each way has a row in the array `suits`. A *claim* is points that can be had for certain, in 8 bits, and above
them the set of ranks on whose order that depends.
"""

from itertools import pairwise

from .compiling import kernel
from .table import CARDS, COPIES, PLAYERS, RANKS, ROW, SIDE, TRUMP_SUIT, VALUE, Numbers

LENGTHS = 0
"""Each seat's number of cards, in five bits. The bit `KNOWN` says that the row has been filled."""
ORDER = 1
"""Three bits for each card from the highest down: whether it ties with the one before, and who holds it."""
WORTH = 2
"""The cards seat by seat, with a bit for each rise in value that each has reached. See `rises`."""
RANK_OF = 3
"""The rank of the first, second and further highest card, in three bits each."""
COUNT_FROM = 4
"""For each rank, in five bits, the number of cards of that rank or above."""
CASH = 5
"""For each seat, in 16 bits, the claim from leading its top cards if nobody can trump them."""
SAFE_CASH = 6
"""The same, as far as everyone must follow."""
SURE = 7
"""For each side, in 32 bits: the claim for trumps that cannot be lost, and above it their tricks."""
ROW_SIZE = 8

KNOWN = 1 << 20
DRAWS_ALL = 1 << 14
"""In `CASH`: leading those cards leaves nobody else with the suit."""
ORDER_BITS = 60
RISE_BITS = 12
"""A pack of 20 to the suit overflows this, so it may have only one rise in value, as the double deck does."""


@kernel
def row_of(table: Numbers, suit: int) -> int:
    return table[ROW + suit] * ROW_SIZE


@kernel
def _copies(table: Numbers, seat: int, suit: int, rank: int) -> int:
    return table[COPIES + seat * CARDS + suit * RANKS + rank]


@kernel
def _length(table: Numbers, seat: int, suit: int) -> int:
    length = 0
    for rank in range(RANKS):
        length += _copies(table, seat, suit, rank)
    return length


@kernel
def _describe_order(table: Numbers, suits: Numbers, suit: int) -> None:
    row, count = row_of(table, suit), 0
    for rank in range(RANKS - 1, -1, -1):
        holders, tied = 0, 0
        for seat in range(table[PLAYERS]):
            holders += _copies(table, seat, suit, rank) > 0
        for seat in range(table[PLAYERS]):
            for _ in range(_copies(table, seat, suit, rank)):
                count += 1
                suits[row + ORDER] |= (tied << 2 | seat) << ORDER_BITS + 1 - 3 * count
                suits[row + RANK_OF] |= rank << 3 * count
                # Twins in one hand never meet, so they are like any two cards in sequence.
                tied = 1 if holders > 1 else 0
        suits[row + COUNT_FROM] |= count << 5 * rank


@kernel
def _worth(table: Numbers, suit: int) -> int:
    worth = count = 0
    for seat in range(table[PLAYERS]):
        for rank in range(RANKS):
            for _ in range(_copies(table, seat, suit, rank)):
                bit = count
                for lower in range(rank):
                    if table[VALUE + lower + 1] > table[VALUE + lower]:
                        worth |= 1 << bit
                        bit += RISE_BITS
                count += 1
    return worth


def rises(values: list[int]) -> list[int]:
    """Return the points that each bit of `WORTH` stands for, given the value of each rank."""
    steps = [higher - lower for lower, higher in pairwise(values) if higher > lower]
    return [steps[min(bit // RISE_BITS, len(steps) - 1)] for bit in range(ORDER_BITS)]


@kernel
def _follows_with(table: Numbers, seat: int, suit: int, trick: int, friendly: bool) -> int:
    """Return the value that a seat gives to a suit's first or further trick, or -1 if it has run out."""
    for step in range(RANKS):
        rank = RANKS - 1 - step if friendly else step
        trick -= _copies(table, seat, suit, rank)
        if trick <= 0:
            return table[VALUE + rank]
    return -1


@kernel
def _describe_cashing(table: Numbers, suits: Numbers, suit: int, seat: int) -> None:
    claim = safe = tricks = longest = 0
    all_follow, on_top = True, True
    for rank in range(RANKS - 1, -1, -1):
        for _ in range(_copies(table, seat, suit, rank) if on_top else 0):
            tricks += 1
            claim += table[VALUE + rank]
            for other in range(table[PLAYERS]):
                if other != seat:
                    given = _follows_with(
                        table, other, suit, tricks, table[SIDE + other] == table[SIDE + seat]
                    )
                    if given < 0:
                        all_follow = False
                    else:
                        claim = claim + given | 1 << 8 + rank
            if all_follow:
                safe = claim
        for other in range(table[PLAYERS]):
            if other != seat and _copies(table, other, suit, rank):
                on_top = False
    for other in range(table[PLAYERS]):
        if other != seat:
            longest = max(longest, _length(table, other, suit))
    row = row_of(table, suit)
    suits[row + CASH] |= (claim | (DRAWS_ALL if tricks >= longest else 0)) << 16 * seat
    suits[row + SAFE_CASH] |= safe << 16 * seat


@kernel
def _sure_trumps(table: Numbers, side: int) -> int:
    """Each opposing trump can capture one of a seat's trumps at most. Those that are left over are sure."""
    claim = most_tricks = opposing = 0
    for seat in range(table[PLAYERS]):
        if table[SIDE + seat] != side:
            opposing += _length(table, seat, TRUMP_SUIT)
    for seat in range(table[PLAYERS]):
        if table[SIDE + seat] != side:
            continue
        passed = spent = tricks = 0
        for rank in range(RANKS - 1, -1, -1):
            for other in range(table[PLAYERS]):
                if table[SIDE + other] != side:
                    passed += _copies(table, other, TRUMP_SUIT, rank)
            captured = min(_copies(table, seat, TRUMP_SUIT, rank), passed - spent)
            sure = _copies(table, seat, TRUMP_SUIT, rank) - captured
            spent += captured
            tricks += sure
            claim += sure * table[VALUE + rank]
            if sure and passed < opposing:
                claim |= 1 << 8 + rank
        most_tricks = max(most_tricks, tricks)
    return claim | most_tricks << 16


@kernel
def describe(table: Numbers, suits: Numbers, suit: int) -> None:
    """Fill the row for the suit as it now lies."""
    row = row_of(table, suit)
    _describe_order(table, suits, suit)
    suits[row + WORTH] = _worth(table, suit)
    suits[row + LENGTHS] = KNOWN
    for seat in range(table[PLAYERS]):
        suits[row + LENGTHS] |= _length(table, seat, suit) << 5 * seat
        _describe_cashing(table, suits, suit, seat)
    if suit == TRUMP_SUIT:
        suits[row + SURE] = _sure_trumps(table, 0) | _sure_trumps(table, 1) << 32
