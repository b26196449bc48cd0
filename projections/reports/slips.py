"""What a table's score slip asks for, which depends on how its match is played."""

from collections.abc import Sequence

from msgspec import Struct

from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.plugins import find_game
from ...infra.store.log import Log
from ...tournaments.rules.first_event import options_at
from ..shapes import TableRow
from .overview import rounds_to_come

MOST_LINES = 200
"""Nobody writes down a longer match hand by hand, so its slip asks for the totals alone."""


class Slip(Struct, frozen=True):
    table: TableRow
    hands: int = 0
    """How many lines there are for hands. With none, the slip takes only the final figures."""
    of_the_hand: tuple[str, ...] = ()
    of_each_side: tuple[str, ...] = ()
    """The keys of the columns on a hand's line."""
    games: int = 1
    """The most games that the match can take."""
    target: int | None = None
    stack: int | None = None
    """The chips that each seat starts with, if the slip asks for final stacks."""


def slips(log: Log, tournament: Tournament, rows: Sequence[TableRow]) -> list[Slip]:
    """Return a slip for each of these tables that has no result yet, whether it is seated or planned."""
    fixtures = {tournament.address_of(fixture): fixture for fixture in tournament.open.values()}
    if any(row.kind == "planned" for row in rows):
        planned, rounds = rounds_to_come(log, tournament.name, max(row.round for row in rows))
        ahead = (fixture for round_ in rounds for fixture in round_.fixtures.values())
        fixtures |= {f"{planned.name}/r{each.round}/t{each.seating.table}": each for each in ahead}
    return [_slip(row, fixtures[row.address]) for row in rows if row.address in fixtures]


def _slip(row: TableRow, fixture: Fixture) -> Slip:
    game, options = find_game(fixture.settings.game), options_at(fixture)
    scoring, columns = game.scoring(options), game.slip_columns
    if scoring.stack is not None:
        return Slip(row, stack=scoring.stack)
    hands = getattr(options, "hands", 0) or game.score_bounds(options, len(row.seats)).hands or 0
    if not 0 < hands <= MOST_LINES:
        return Slip(row, games=2 * scoring.games_to_win - 1, target=scoring.target)
    return Slip(
        row,
        hands,
        of_the_hand=tuple(key for key, kind in columns.items() if kind in ("seat", "number", "word")),
        of_each_side=(*(key for key, kind in columns.items() if kind == "numbers"), "payout"),
        target=scoring.target,
    )
