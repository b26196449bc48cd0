"""Hands played by bots with no store, to measure a game or a bot."""

import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from math import sqrt
from pathlib import Path
from random import Random

from msgspec import Struct

from ...domain.engine.fields import from_text
from ...domain.engine.game import AnyGame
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


def _play(guests: SimulatedGuests, wanted: int, key: bytes, report: Callable[[int], None]) -> Simulation:
    game, options, kinds, seats = guests.game, guests.options, guests.kinds, len(guests.kinds)
    choosers = {seat: BUILT_IN[kind] for seat, kind in enumerate(kinds, start=1) if kind in BUILT_IN}
    watched = bool(guests.seated)
    chance = Random(int.from_bytes(digest("croupier/bot/1", key)))
    setups = [game.lone_hand(options, seats, dealer) for dealer in (seats, *range(1, seats))]
    pack, read = game.pack(options), game.grammar.read
    # The last of each is for the mean over the seats, whose results go together.
    sums, squares = [0.0] * (seats + 1), [0.0] * (seats + 1)
    hands, moves, began = 0, 0, time.perf_counter()
    while hands < wanted and not (watched and guests.broken):
        setup, label = setups[hands % seats], f"s{hands + 1}"
        hands += 1
        try:
            hand = game.hand(setup, game.deal(setup, Shoe(label, pack, shoe_secret(key, label))))
            events = hand.proceed([])
            if watched:
                guests.begin(hands, setup, events)
            while (seat := hand.to_move) is not None:
                if choose := choosers.get(seat):
                    events = hand.play(seat, read(choose(game, hand, seat, chance)))
                else:
                    events = guests.move(hand, seat)
                moves += 1
                if watched:
                    guests.show(events)
            if watched:
                guests.settle(hand)
            results = [made.amount / (hand.opening_bet(made.seat) or 1) for made in hand.payouts()]
        except StoreError:
            raise
        except Exception as error:
            # A guest's mistakes have been counted as faults, so even a refusal is a bug.
            raise bug_in(game.id, error) from error
        for place, result in enumerate((*results, sum(results) / seats)):
            sums[place] += result
            squares[place] += result * result
        if watched or not hands % 1000:
            report(hands)
    seconds = time.perf_counter() - began
    *mean, overall = (total / hands for total in sums)
    *stderr, overall_error = (
        sqrt(max(0.0, square - total * total / hands) / max(1, hands - 1) / hands)
        for total, square in zip(sums, squares, strict=True)
    )
    return Simulation(
        game=game.id,
        bots=tuple(kinds),
        hands=hands,
        moves=moves,
        seconds=seconds,
        mean=tuple(mean),
        stderr=tuple(stderr),
        house_edge=-overall if game.against_house else None,
        house_edge_stderr=overall_error if game.against_house else None,
        faults=tuple(guests.faults[seat] for seat in range(1, seats + 1)),
        first_faults=tuple(guests.first_faults),
        cut_short=hands < wanted,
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
