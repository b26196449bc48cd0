"""Hands played by bots with no store, to measure a game or a bot."""

import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import reduce
from itertools import cycle, islice
from math import sqrt
from operator import add, mul
from pathlib import Path
from random import Random
from typing import Any

from msgspec import Struct

from ...domain.engine.fields import from_text
from ...domain.engine.game import AnyGame, AnyHand
from ...domain.engine.hand import Setup
from ...domain.engine.shuffle import Shoe, digest, seeded_key, shoe_secret
from ...domain.errors import BadInput, StoreError, listed
from ...domain.language import ENGLISH, speaking
from ...domain.tournament.entrants import COMMAND, FUNCTION
from ...infra.store.access import Program
from ..commands.playable import check_given
from ..streams import bug_in
from .bots import BUILT_IN, BotFunction, read_kind
from .programs import storeless_program
from .simulated_guests import SimulatedFault, SimulatedGuests

MOST_HANDS = 10**12
BATCH = 25
"""How many hands are dealt together. With many more, the garbage collector spends what that saves."""
REPORT_EVERY = 1000


class Simulation(Struct, frozen=True):
    game: str
    bots: tuple[str, ...]
    hands: int
    moves: int
    seconds: float
    mean: tuple[float, ...]
    """Each seat's payout for a hand. In a betting game it is in first bets."""
    stderr: tuple[float, ...]
    house_edge: float | None = None
    """The mean loss over all seats, as a share of the first bet."""
    house_edge_stderr: float | None = None
    faults: tuple[int, ...] = ()
    """How many faults each seat made. The default move was played for each, and counts in `mean`."""
    first_faults: tuple[SimulatedFault, ...] = ()
    """Each seat's first three faults, and every crash or hang."""
    cut_short: bool = False
    """Whether a program's third crash or hang ended play, with fewer `hands` than were asked for."""


def simulate(
    game: AnyGame,
    hands: int,
    bots: Sequence[str | BotFunction],
    given: Mapping[str, object],
    seed: str | None,
    report: Callable[[int], None] = lambda done: None,
    unconfined: bool = False,
    transcript: Path | None = None,
) -> Simulation:
    """Each hand is dealt from a fresh shoe with nothing carried into it, and the deal goes round."""
    if hands < 1:
        raise BadInput("Simulate one hand or more.")
    if hands > MOST_HANDS:
        raise BadInput(f"Simulate {MOST_HANDS:,} hands at most.")
    check_given({"seed": seed, "options": given})
    seats = _seats(game, bots, given)
    by_seat = dict(enumerate(tuple(bots) * (seats // len(bots)), start=1))
    kinds = tuple(read_kind(bot) if isinstance(bot, str) else FUNCTION for bot in by_seat.values())
    has_a_program = any(kind.startswith(COMMAND) for kind in kinds)
    if unconfined and not has_a_program:
        raise BadInput("--unconfined goes with a cmd: bot, since no other kind is confined.")
    if transcript and not has_a_program:
        raise BadInput("--transcript goes with a cmd: bot, since no other kind has lines to keep.")
    outsiders: dict[int, Program | BotFunction] = {
        seat: storeless_program(bot, unconfined) if isinstance(bot, str) else bot
        for seat, bot in by_seat.items()
        if kinds[seat - 1] not in BUILT_IN
    }
    key = secrets.token_bytes(32) if seed is None else seeded_key(seed, "simulation")
    guests = SimulatedGuests(game, game.table_options(given, seats), kinds)
    # A bot must be told the same in every language.
    with ExitStack() as leaving, speaking(ENGLISH):
        kept = None
        if transcript:
            from ...infra.processes.transcript import open_transcript

            programs = {bot for bot in outsiders.values() if isinstance(bot, Program)}
            kept = leaving.enter_context(open_transcript(transcript, programs, go_on=False))
        guests.seat(outsiders, leaving, kept)
        return _play(guests, hands, key, report)


class _Tally:
    """Running sums of results: for each seat, and last for the mean over the seats, which go together."""

    def __init__(self, seats: int) -> None:
        self.seats, self.hands = seats, 0
        self._sums, self._squares = [0.0] * (seats + 1), [0.0] * (seats + 1)

    def add(self, hands: Sequence[Sequence[float]]) -> None:
        self.hands += len(hands)
        overall = [sum(results) / self.seats for results in hands]
        for place, column in enumerate((*zip(*hands, strict=True), overall)):
            # Unlike `sum`, this rounds alike in every version of Python, and for any size of batch.
            self._sums[place] = reduce(add, column, self._sums[place])
            self._squares[place] = reduce(add, map(mul, column, column), self._squares[place])

    def means(self) -> list[float]:
        return [total / self.hands for total in self._sums]

    def stderrs(self) -> list[float]:
        hands = self.hands
        return [
            sqrt(max(0.0, square - total * total / hands) / max(1, hands - 1) / hands)
            for total, square in zip(self._sums, self._squares, strict=True)
        ]


class _Table:
    """Deals lone hands, and has the bots play them."""

    def __init__(self, guests: SimulatedGuests, key: bytes) -> None:
        game, options, seats = guests.game, guests.options, len(guests.kinds)
        self.moves = 0
        self._guests, self._key, self._pack = guests, key, game.pack(options)
        self._choosers = {
            seat: BUILT_IN[kind] for seat, kind in enumerate(guests.kinds, start=1) if kind in BUILT_IN
        }
        self._chance = Random(int.from_bytes(digest("croupier/bot/1", key)))
        self._setups = cycle([game.lone_hand(options, seats, dealer) for dealer in (seats, *range(1, seats))])

    def play(self, numbers: range) -> list[list[float]]:
        """Play the hands with these numbers, and return the results of each."""
        game, key, pack = self._guests.game, self._key, self._pack
        # Each stage is done for all the hands in turn, which keeps its code in the processor's caches.
        setups = list(islice(self._setups, len(numbers)))
        labels = [f"s{number}" for number in numbers]
        shoes = [Shoe(label, pack, shoe_secret(key, label)) for label in labels]
        deals = list(map(game.deal, setups, shoes))
        hands = list(map(game.hand, setups, deals))
        if self._guests.seated:
            for number, setup, hand in zip(numbers, setups, hands, strict=True):
                self._play_watched(number, setup, hand)
        else:
            self._play_unwatched(hands)
        return list(map(game.lone_results, hands))

    def _play_unwatched(self, hands: Sequence[AnyHand]) -> None:
        game, choosers, chance = self._guests.game, self._choosers, self._chance
        read, moves = game.grammar.read, 0
        for hand in hands:
            hand.proceed([])
            while (seat := hand.to_move) is not None:
                hand.play(seat, read(choosers[seat](game, hand, seat, chance)))
                moves += 1
        self.moves += moves

    def _play_watched(self, number: int, setup: Setup[Any, Any], hand: AnyHand) -> None:
        guests, game = self._guests, self._guests.game
        guests.begin(number, setup, hand.proceed([]))
        while (seat := hand.to_move) is not None:
            if choose := self._choosers.get(seat):
                guests.show(hand.play(seat, game.grammar.read(choose(game, hand, seat, self._chance))))
            else:
                guests.show(guests.move(hand, seat))
            self.moves += 1
        guests.settle(hand)


def _play(guests: SimulatedGuests, wanted: int, key: bytes, report: Callable[[int], None]) -> Simulation:
    game, seats = guests.game, len(guests.kinds)
    table, tally = _Table(guests, key), _Tally(seats)
    # A guest is slow, and may break at any hand.
    batch = 1 if guests.seated else BATCH
    began = time.perf_counter()
    while tally.hands < wanted and not guests.broken:
        try:
            tally.add(table.play(range(tally.hands + 1, min(tally.hands + batch, wanted) + 1)))
        except StoreError:
            raise
        except Exception as error:
            # A guest's mistakes have been counted as faults, so even a refusal is a bug.
            raise bug_in(game.id, error) from error
        if guests.seated or not tally.hands % REPORT_EVERY:
            report(tally.hands)
    seconds = time.perf_counter() - began
    *mean, overall = tally.means()
    *stderr, overall_error = tally.stderrs()
    return Simulation(
        game=game.id,
        bots=tuple(guests.kinds),
        hands=tally.hands,
        moves=table.moves,
        seconds=seconds,
        mean=tuple(mean),
        stderr=tuple(stderr),
        house_edge=-overall if game.against_house else None,
        house_edge_stderr=overall_error if game.against_house else None,
        faults=tuple(guests.faults[seat] for seat in range(1, seats + 1)),
        first_faults=tuple(guests.first_faults),
        cut_short=tally.hands < wanted,
    )


def _seats(game: AnyGame, bots: Sequence[object], given: Mapping[str, object]) -> int:
    if len(bots) > 1:
        if len(bots) not in game.seat_counts:
            raise BadInput(
                f"{game.title} seats {listed(game.seat_counts, 'or')}; give one bot, or one for each seat."
            )
        return len(bots)
    return usual_seats(game, given)


def usual_seats(game: AnyGame, given: Mapping[str, object]) -> int:
    """Return the size of table at which one bot is tried, under these options."""
    if game.against_house:
        return 1
    least, most = game.usual_seats
    return game.count_seats(from_text(game.options_type, given), min(max(least, 4), most))
