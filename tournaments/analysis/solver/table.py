"""The cards on the table as the kernel holds them, and the rules of a trick.

A card is the number `6 * suit + rank`, where rank 0 is the lowest and suit 3 is trumps. So a card that
follows suit or trumps beats every lower number. A set of cards has one bit for each, whatever the number of
copies. Seats count from 0. A side is 1 for the one whose points are counted, and 0 for the others.
"""

from typing import TypeAlias

from .compiling import kernel

Numbers: TypeAlias = memoryview
"""An array of 64-bit numbers."""

RANKS, SUITS, SEATS = 6, 4, 4
CARDS = RANKS * SUITS
ONE_SUIT = (1 << RANKS) - 1
TRUMP_SUIT = SUITS - 1
TRUMPS = ONE_SUIT << RANKS * TRUMP_SUIT

# Where each thing lies in the array `table`. There is one, since each array slows every call.
PLAYERS, BEAT_IN_PLAIN_SUITS, OVERTRUMP = range(3)
STOP = 3
"""Set by another thread, to end the search."""
NODES = 4
SIDE = 5
"""By seat."""
LEFT_OF = SIDE + SEATS
HELD = LEFT_OF + SEATS
"""By seat: its set of cards."""
BY_RANK = HELD + SEATS
"""By seat: how many cards it has of each rank, in five bits each."""
ROW = BY_RANK + SEATS
"""By suit: a number for just those of its cards that are still held. See suits.py."""
VALUE = ROW + SUITS
"""By card."""
COPIES = VALUE + CARDS
"""By seat and card."""
ROW_STEP = COPIES + SEATS * CARDS
"""By seat and card: what one copy adds to its suit's row."""
TABLE_SIZE = ROW_STEP + SEATS * CARDS


@kernel
def highest(cards: int) -> int:
    return cards.bit_length() - 1


@kernel
def lowest(cards: int) -> int:
    return highest(cards & -cards)


@kernel
def above(card: int) -> int:
    return -(1 << card + 1)


@kernel
def suit_of(card: int) -> int:
    """Return the set of all cards of this card's suit."""
    return ONE_SUIT << card // RANKS * RANKS


@kernel
def beating(best: int) -> int:
    """Return the set of all cards that would beat the one now winning a trick."""
    return above(best) & (suit_of(best) | TRUMPS)


@kernel
def held_by_others(table: Numbers, seat: int) -> int:
    cards = 0
    for other in range(table[PLAYERS]):
        if other != seat:
            cards |= table[HELD + other]
    return cards


@kernel
def must_beat(table: Numbers, led: int, cards: int) -> bool:
    """Say whether a seat that plays from these cards, all of one suit, must win if it can."""
    if cards & led:
        return led == TRUMPS or table[BEAT_IN_PLAIN_SUITS] != 0
    return table[OVERTRUMP] != 0


@kernel
def playable(table: Numbers, seat: int, led: int, best: int) -> int:
    """Return the cards that a seat may play to a trick, where `led` is the set of the suit led."""
    held = table[HELD + seat]
    cards = held & led or held & TRUMPS
    if not cards:
        return held
    winners = cards & above(best)
    return winners if winners and must_beat(table, led, cards) else cards


@kernel
def change_hand(table: Numbers, seat: int, card: int, change: int) -> None:
    """Take one copy of a card from a seat, with a `change` of -1, or give it back, with 1."""
    place = seat * CARDS + card
    table[COPIES + place] += change
    table[BY_RANK + seat] += change << 5 * (card % RANKS)
    table[ROW + card // RANKS] += change * table[ROW_STEP + place]
    table[HELD + seat] = table[HELD + seat] & ~(1 << card) | (table[COPIES + place] > 0) << card
