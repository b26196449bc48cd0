"""A position laid out for the kernel, on which cards can be played and taken back."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import gcd
from mmap import mmap
from typing import NamedTuple

from ....domain.engine.cards import Card
from ....domain.engine.open_cards import OpenCards
from . import memory, suits
from . import table as t
from .ordering import WORK_SIZE
from .proofs import POINTS
from .search import search

MOST_MEMORY = 256 << 20
"""Bytes of stored proofs. When they are full, the search forgets them all and goes on."""


class Stopped(Exception):
    """The search was told to stop before it had an answer."""


class _Turn(NamedTuple):
    """The arguments of `search` that say where the play stands, and the points already taken."""

    seat: int
    place: int
    led: int
    best: int
    winner: int
    pot: int
    rest: int
    tricks: int
    won: int


def _zeros(count: int) -> t.Numbers:
    # The system gives such memory a page at a time, as it is used.
    return memoryview(mmap(-1, 8 * count)).cast("q")


class Board:
    """Points here are in `unit`s, and leave out those won before the position."""

    def __init__(self, position: OpenCards) -> None:
        self._ranks = {rank: number for number, rank in enumerate(position.values)}
        self._suits = [*(suit for suit in "SHDC" if suit != position.trump), position.trump]
        self.unit = gcd(position.last_trick, *position.values.values())
        values = [value // self.unit for value in position.values.values()]

        seats = list(position.held)
        leader = (seats.index(position.to_play) - len(position.trick)) % len(seats)
        # The trick's cards go back to their seats, and are played again below.
        hands = [[*position.held[seat]] for seat in seats]
        for place, card in enumerate(position.trick):
            hands[(leader + place) % len(seats)].append(card)

        table = self._table = _zeros(WORK_SIZE)
        table[t.PLAYERS] = len(seats)
        table[t.BEAT_IN_PLAIN_SUITS] = position.must_beat_in_plain_suits
        table[t.OVERTRUMP] = position.must_overtrump
        for number in range(t.CARDS):
            table[t.VALUE + number] = values[number % t.RANKS]
        self._names = {self._number(card): card for hand in hands for card in hand}
        for seat, hand in enumerate(hands):
            table[t.SIDE + seat] = seats[seat] in position.ours
            table[t.LEFT_OF + seat] = (seat + 1) % len(seats)
            for card in hand:
                t.change_hand(table, seat, self._number(card), 1)
        self._rows = _zeros(self._number_rows() * suits.ROW_SIZE)

        cards = sum(map(len, hands))
        self._memory = _zeros(min(MOST_MEMORY // 8, 4096 << cards // 2))
        self._memory[memory.SHELVES] = 1 << min(18, 2 + cards // 3)
        self._memory[memory.FREE] = memory.FIRST_SHELF + self._memory[memory.SHELVES]
        for bit, points in enumerate(suits.rises(values)):
            self._memory[memory.RISES + bit] = points

        rest = position.last_trick + sum(position.values[card[0]] for hand in hands for card in hand)
        self._turn = _Turn(leader, 0, 0, 0, leader, 0, rest // self.unit, len(hands[0]), 0)
        for card in position.trick:
            self._play(card)

    def _number(self, card: Card) -> int:
        return self._suits.index(card[1]) * t.RANKS + self._ranks[card[0]]

    def _number_rows(self) -> int:
        """Give a row to each way in which each suit can come to lie, and return how many there are."""
        table, rows = self._table, 0
        for suit in range(t.SUITS):
            ways = 1
            for card in range(suit * t.RANKS, (suit + 1) * t.RANKS):
                for place in range(card, t.SEATS * t.CARDS, t.CARDS):
                    table[t.ROW_STEP + place] = ways
                    ways *= table[t.COPIES + place] + 1
            rows += ways
            table[t.ROW + suit] = rows - 1
        return rows

    @property
    def is_ours(self) -> bool:
        """Whether the seat to play is of the counted side."""
        return bool(self._table[t.SIDE + self._turn.seat])

    @property
    def possible(self) -> tuple[int, int]:
        """The least and the most that the counted side could end with, however anyone played."""
        return self._turn.won, self._turn.won + self._turn.rest

    @property
    def nodes(self) -> int:
        """How many positions have been searched."""
        return self._table[t.NODES]

    def legal(self) -> list[Card]:
        """Return the cards that may be played, highest first. There are none once the hand is over."""
        seat, place, led, best, *_ = self._turn
        cards = t.playable(self._table, seat, led, best) if place else self._table[t.HELD + seat]
        return [self._names[card] for card in reversed(range(t.CARDS)) if cards >> card & 1]

    @contextmanager
    def after(self, cards: Sequence[Card]) -> Iterator[None]:
        """Play these legal cards, and take them back afterwards."""
        before = self._turn
        played = [(self._play(card), self._number(card)) for card in cards]
        try:
            yield
        finally:
            self._turn = before
            for seat, number in played:
                t.change_hand(self._table, seat, number, 1)

    def _play(self, name: Card) -> int:
        """Play a card, and return whose it was."""
        table, card = self._table, self._number(name)
        seat, place, led, best, winner, pot, rest, tricks, won = self._turn
        t.change_hand(table, seat, card, -1)
        if not place or t.beating(best) >> card & 1:
            best, winner = card, seat
        led, pot = led if place else t.suit_of(card), pot + table[t.VALUE + card]
        if place + 1 < table[t.PLAYERS]:
            self._turn = _Turn(table[t.LEFT_OF + seat], place + 1, led, best, winner, pot, rest, tricks, won)
        else:
            taken = rest if tricks == 1 else pot
            won += taken * table[t.SIDE + winner]
            self._turn = _Turn(winner, 0, led, best, winner, 0, rest - taken, tricks - 1, won)
        return seat

    def bound(self, need: int) -> int:
        """Return the counted side's points: a lower bound if they reach `need`, else an upper bound."""
        seat, place, led, best, winner, pot, rest, tricks, won = self._turn
        arrays = self._table, self._rows, self._memory
        proof = search(*arrays, seat, place, led, best, winner, 0, pot, rest, need - won, tricks)
        if self._table[t.STOP]:
            raise Stopped
        return won + (proof & POINTS)

    def warm_up(self) -> None:
        """Have the kernel compiled or loaded, by a search that returns at once."""
        search(self._table, self._rows, self._memory, *[0] * 10)

    def stop(self, stopping: bool = True) -> None:
        """From another thread, end the search that is running and refuse any other; or allow them again."""
        self._table[t.STOP] = stopping
