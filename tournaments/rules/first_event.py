"""A table's first event, which holds all that is needed to play it anywhere."""

from typing import Any

import msgspec

from ...domain.engine.shuffle import digest, seeded_key
from ...domain.table.duplicate import orders
from ...domain.table.events import Duplicate, Order, Player, TableSeated
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.plugins import find_game
from ..duplicate_deals import is_duplicate, played_once


def first_event(tournament: Tournament, fixture: Fixture, random_key: bytes) -> TableSeated:
    settings, game = fixture.settings, find_game(fixture.settings.game)
    players = tuple(Player(e, person, tournament.entrants[e].bot) for e, person in fixture.by_seat)
    duplicate = None
    if is_duplicate(tournament, fixture.seating):
        rotations = orders_at(fixture)
        duplicate = Duplicate(
            settings.deals, rotations[:1] if played_once(tournament, fixture) else rotations
        )
    options = options_at(fixture)
    has_a_clock = settings.move_seconds and not all(player.bot for player in players)
    return TableSeated(
        tournament=tournament.id,
        game=game.id,
        revision=game.revision,
        options=msgspec.to_builtins(options),
        players=players,
        sides=fixture.seats,
        key=_key(tournament, fixture, random_key).hex(),
        pack=() if settings.real_cards else game.pack(options),
        seeded=settings.seed is not None,
        real_cards=settings.real_cards,
        move_seconds=settings.move_seconds,
        duplicate=duplicate,
        grace_seconds=settings.grace_seconds if has_a_clock else 0,
        time_outs=settings.time_outs_allowed if has_a_clock else None,
    )


def _key(tournament: Tournament, fixture: Fixture, random_key: bytes) -> bytes:
    """Return the key from which the table's cards come. docs/proof.md specifies it."""
    seed, deals = tournament.settings.seed, fixture.seating.deals
    if not is_duplicate(tournament, fixture.seating):
        return random_key if seed is None else seeded_key(seed, fixture.address)
    if deals:
        return random_key if seed is None else seeded_key(seed, f"r{fixture.round}/d{deals}")
    address = f"r{fixture.round}"
    return digest("croupier/round/1", tournament.key, address) if seed is None else seeded_key(seed, address)


def orders_at(fixture: Fixture) -> tuple[Order, ...]:
    """Return the orders in which bots play a duplicate table's deals."""
    return orders(find_game(fixture.settings.game), fixture.seats, fixture.settings.duplicate == "full")


def options_at(fixture: Fixture) -> Any:
    """Return the game's options at a table."""
    game, seats = find_game(fixture.settings.game), sum(map(len, fixture.people))
    # A short table (TN-52) seats fewer than the game allows, and takes the options of a full one.
    seats = seats if seats in game.seat_counts else game.seat_counts[-1]
    return fixture.settings.stages[fixture.stage - 1].table_options(game, seats, fixture.seating.options)
