"""A duel as a tournament: its settings, and its rounds of one table each (TN-80)."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from ...domain.engine.fields import field_name
from ...domain.errors import BadInput
from ...domain.tournament.entrants import BUILT_IN_BOTS, FUNCTION
from ...domain.tournament.events import Seating, TournamentCreated
from ...infra.plugins import find_game
from ...infra.store.codec import Chain, decode
from ...infra.store.log import Log
from ..formats.sizes import each_alone
from ..settings import Given, merged
from ..streams import TournamentStream
from . import entries
from .creating import change_settings
from .desk import Desk
from .pairing import begin_stage

FREE_SETTINGS = ("options", "table_size", "team_size", "move_seconds", "seed", "title", "season", "language")
MOST_SIDES = 4
"""Every order of the sides is played, and five sides have 120."""


def duel_settings(game_id: str, given: Mapping[str, Any]) -> Given:
    """Return the settings of a duel, from the few that are its user's to give."""
    game = find_game(game_id)
    options = {option.name for option in game.option_help()}
    chosen: Given = {}
    for path, value in given.items():
        key = field_name(path).partition(".")[0]
        if key not in (*FREE_SETTINGS, *options):
            raise BadInput(
                f"A duel has no setting {key}. It takes {', '.join(FREE_SETTINGS[1:])}, "
                f"and the options that `games {game.id}` lists."
            )
        chosen = merged(chosen, {path if key in FREE_SETTINGS else f"options.{path}": value})
    fewest = 2 if game.partners else max(2, game.seat_counts[0])
    sides = str(chosen.get("table_size", fewest))
    if sides not in map(str, range(2, MOST_SIDES + 1)):
        raise BadInput(f"table_size: a duel has from 2 to {MOST_SIDES} sides at its table.")
    if game.partners and sides != "2":
        raise BadInput(f"table_size: {game.title} has two sides. For more seats, set team_size.")
    if game.partners and str(chosen.get("team_size", 1)) != "1":
        chosen["entrants"] = "team"
    in_every_order = sides != "2" and not game.against_house
    fixed = {"game": game.id, "table_size": sides, "duplicate": "full" if in_every_order else "rotate"}
    return chosen | fixed | {"rounds": 1}


def create_duel(
    log: Log,
    name: str,
    created: TournamentCreated,
    bots: Sequence[entries.Newcomer],
    unconfined: bool,
    by: str,
) -> None:
    """Store a duel with its bots in one commit, so that none is ever found half made.

    Raises `Conflict` if the name is taken.
    """
    rows = Chain(name, "").rows_for([created], by=by)
    desk = Desk(log, TournamentStream(decode(rows[0])), by)
    for bot in bots:
        entries.enter(
            desk,
            [bot],
            unconfined=bot.bot if unconfined and bot.bot not in (*BUILT_IN_BOTS, FUNCTION) else None,
        )
    desk.conclude()
    log.append([*rows, *desk.rows])


def seat_rounds(desk: Desk, lengths: Sequence[int]) -> None:
    """Seat one more round for each length, which is its number of deals.

    The tables of one round would all get the same cards (TN-47), so each table has a round to itself.
    """
    tournament = desk.tournament
    sides = each_alone(list(tournament.entrants))
    for deals, alike in groupby(lengths):
        first = len(tournament.rounds) + 1
        numbers = range(first, first + len(list(alike)))
        change_settings(desk, {"deals": deals, "rounds": numbers[-1]})
        if not tournament.stages:
            begin_stage(desk)
        group = tournament.stages[0].groups[sides[0][0]]
        for number in numbers:
            desk.seat(1, number, [Seating(1, sides, tournament.sittings(number, 1) + 1, group)])
    # Those notes are for a director who changes a setting by hand.
    desk.notes.clear()
