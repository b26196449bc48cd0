"""The transposition table: proofs from the start of a trick, each of which stands for many positions.

A proof carries over to any position with the same leader and suit lengths, in which the marked cards and
those above them lie in the same order. If some cards are worth less there, it proves that much less.

The array `memory` has a shelf for each hash of the leader and the lengths. A shelf lists proofs of two
numbers each, with the most useful last, and moves to a larger space when it is full.
"""

from .compiling import kernel
from .proofs import MARKS, NO_PROOF, POINTS, proof_for, wanted_by
from .suits import COUNT_FROM, LENGTHS, ORDER, ORDER_BITS, RANK_OF, ROW_SIZE, WORTH, row_of
from .table import ONE_SUIT, RANKS, ROW, SUITS, Numbers, highest, lowest

SHELVES, FREE = 0, 1
"""The number of shelves, a power of two; and where the unused space begins."""
RISES = 2
"""The points that each bit of a suit's `WORTH` stands for."""
FIRST_SHELF = RISES + ORDER_BITS
"""For each shelf: its number of proofs in 16 bits, its room in 16, and where they lie."""
LEAST_ROOM, MOST_ROOM = 2, 512

# Each of a proof's numbers has two suits: a row, and how many of its top cards count. Above them, the first
# has the points, and the second has the side that takes them and the leader.
_ROW_BITS, _SUIT_BITS, _REST = 22, 27, 54


@kernel
def _shelf(table: Numbers, suits: Numbers, memory: Numbers, leader: int) -> int:
    mixed = leader
    for suit in range(SUITS):
        mixed = (mixed + suits[row_of(table, suit) + LENGTHS]) * 1_103_515_245 % 2_147_483_647
    return FIRST_SHELF + (mixed & memory[SHELVES] - 1)


@kernel
def _stored_suit(memory: Numbers, at: int, suit: int) -> tuple[int, int]:
    stored = memory[at + (suit >> 1)] >> _SUIT_BITS * (suit & 1)
    return (stored & (1 << _ROW_BITS) - 1) * ROW_SIZE, stored >> _ROW_BITS & 31


@kernel
def _points_to_spare(table: Numbers, suits: Numbers, memory: Numbers, at: int, spare: int) -> int:
    """Return what is left of a stored proof's spare points in this position. Below 0, it is no use here."""
    for suit in range(SUITS - 1, -1, -1):
        then, counted = _stored_suit(memory, at, suit)
        now = row_of(table, suit)
        if then == now:
            continue
        if (suits[then + ORDER] ^ suits[now + ORDER]) >> ORDER_BITS - 3 * counted:
            return -1
        if suits[then + LENGTHS] != suits[now + LENGTHS]:
            return -1
        fallen = suits[then + WORTH] & ~suits[now + WORTH]
        while fallen:
            spare -= memory[RISES + highest(fallen)]
            if spare < 0:
                return -1
            fallen ^= 1 << highest(fallen)
    return spare


@kernel
def recall(table: Numbers, suits: Numbers, memory: Numbers, leader: int, rest: int, need: int) -> int:
    """Return a stored proof that settles the position, or `NO_PROOF`."""
    shelf = memory[_shelf(table, suits, memory, leader)]
    first = shelf >> 32
    last = first + 2 * (shelf & 0xFFFF) - 2
    for at in range(last, first - 1, -2):
        side = memory[at + 1] >> _REST & 1
        wanted = wanted_by(side, need, rest)
        spare = (memory[at] >> _REST) - wanted
        if spare < 0 or memory[at + 1] >> _REST + 1 != leader:
            continue
        spare = _points_to_spare(table, suits, memory, at, spare)
        if spare < 0:
            continue
        marks = 0
        for suit in range(SUITS):
            counted = _stored_suit(memory, at, suit)[1]
            if counted:
                marks |= 1 << RANKS * suit + (suits[row_of(table, suit) + RANK_OF] >> 3 * counted & 7)
        sooner = last - (last - at) // 4 * 2
        for half in range(2):
            memory[at + half], memory[sooner + half] = memory[sooner + half], memory[at + half]
        return proof_for(side, wanted + spare, rest, marks)
    return NO_PROOF


@kernel
def _forget(memory: Numbers) -> None:
    memory[FREE] = FIRST_SHELF + memory[SHELVES]
    for shelf in range(FIRST_SHELF, memory[FREE]):
        memory[shelf] = 0


@kernel
def _new_place(memory: Numbers, shelf: int) -> int:
    """Return where a shelf's next proof goes. A full shelf doubles, or at its limit drops a quarter."""
    if memory[FREE] + 2 * MOST_ROOM > len(memory):
        _forget(memory)
    first, room, count = memory[shelf] >> 32, memory[shelf] >> 16 & 0xFFFF, memory[shelf] & 0xFFFF
    if count == room:
        kept_from = first
        if room < MOST_ROOM:
            first, room = memory[FREE], max(LEAST_ROOM, 2 * room)
            memory[FREE] += 2 * room
        else:
            kept_from, count = first + 2 * (room // 4), room - room // 4
        for offset in range(2 * count):
            memory[first + offset] = memory[kept_from + offset]
    memory[shelf] = first << 32 | room << 16 | count + 1
    return first + 2 * count


@kernel
def remember(
    table: Numbers, suits: Numbers, memory: Numbers, leader: int, rest: int, need: int, proof: int
) -> None:
    at, points = _new_place(memory, _shelf(table, suits, memory, leader)), proof & POINTS
    side = 1 if points >= need else 0
    memory[at] = (points if side else rest - points) << _REST
    memory[at + 1] = (leader << 1 | side) << _REST
    for suit in range(SUITS):
        marks = proof >> MARKS + RANKS * suit & ONE_SUIT
        counted = suits[row_of(table, suit) + COUNT_FROM] >> 5 * lowest(marks) & 31 if marks else 0
        memory[at + (suit >> 1)] |= (counted << _ROW_BITS | table[ROW + suit]) << _SUIT_BITS * (suit & 1)
