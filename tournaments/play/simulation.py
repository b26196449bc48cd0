"""Hands played by bots with no store, to measure a game or a bot."""

import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from math import sqrt
from random import Random

from msgspec import Struct

from ...domain.engine.fields import from_text
from ...domain.engine.game import AnyGame
from ...domain.engine.shuffle import Shoe, digest, seeded_key, shoe_secret
from ...domain.errors import BadInput, listed
from ..commands.playable import check_given
from ..streams import bug_in
from .bots import checked_kinds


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


def simulate(
    game: AnyGame,
    hands: int,
    bots: Sequence[str],
    given: Mapping[str, object],
    seed: str | None,
    report: Callable[[int], None] = lambda done: None,
) -> Simulation:
    """Each hand is dealt from a fresh shoe with nothing carried into it, and the deal goes round."""
    if hands < 1:
        raise BadInput("Simulate one hand or more.")
    check_given({"seed": seed, "options": given})
    seats = _seats(game, bots, given)
    kinds = tuple(bots) * (seats // len(bots))
    options = game.table_options(given, seats)
    key = secrets.token_bytes(32) if seed is None else seeded_key(seed, "simulation")
    choosers = dict(enumerate(checked_kinds(kinds), start=1))
    chance = Random(int.from_bytes(digest("croupier/bot/1", key)))
    setups = [game.lone_hand(options, seats, dealer) for dealer in (seats, *range(1, seats))]
    pack, read = game.pack(options), game.grammar.read
    # The last of each is for the mean over the seats, whose results go together.
    sums, squares = [0.0] * (seats + 1), [0.0] * (seats + 1)
    moves, began = 0, time.perf_counter()
    for number in range(hands):
        setup, label = setups[number % seats], f"s{number + 1}"
        try:
            hand = game.hand(setup, game.deal(setup, Shoe(label, pack, shoe_secret(key, label))))
            hand.proceed([])
            while (seat := hand.to_move) is not None:
                hand.play(seat, read(choosers[seat](game, hand, seat, chance)))
                moves += 1
            results = [made.amount / (hand.opening_bet(made.seat) or 1) for made in hand.payouts()]
        except Exception as error:
            # Nothing here comes from a store or a person, so even a refusal is a bug.
            raise bug_in(game.id, error) from error
        for place, result in enumerate((*results, sum(results) / seats)):
            sums[place] += result
            squares[place] += result * result
        if not number % 1000:
            report(number)
    seconds = time.perf_counter() - began
    *mean, overall = (total / hands for total in sums)
    *stderr, overall_error = (
        sqrt(max(0.0, square - total * total / hands) / max(1, hands - 1) / hands)
        for total, square in zip(sums, squares, strict=True)
    )
    return Simulation(
        game=game.id,
        bots=kinds,
        hands=hands,
        moves=moves,
        seconds=seconds,
        mean=tuple(mean),
        stderr=tuple(stderr),
        house_edge=-overall if game.against_house else None,
        house_edge_stderr=overall_error if game.against_house else None,
    )


def _seats(game: AnyGame, bots: Sequence[str], given: Mapping[str, object]) -> int:
    if len(bots) > 1:
        if len(bots) not in game.seat_counts:
            raise BadInput(
                f"{game.title} seats {listed(game.seat_counts, 'or')}; give one bot, or one for each seat."
            )
        return len(bots)
    if game.against_house:
        return 1
    least, most = game.usual_seats
    return game.count_seats(from_text(game.options_type, given), min(max(least, 4), most))
