"""Tables and byes that the director gives by name."""

import csv
from collections.abc import Sequence

from ...domain.errors import BadInput, UnknownName, listed
from ...domain.table.results import EntrantId
from ...domain.tournament.events import Lineup
from ...domain.tournament.meetings import opposed, partnered
from ...domain.tournament.rounds import StageInPlay
from ...domain.tournament.tournament import Tournament
from ..formats.base import ManualSeating
from ..formats.sizes import each_alone
from ..rules.checks.seating import check_can_be_placed, check_lineup, take_places
from ..section import Section

Names = str | Sequence[str]
"""A table's entrants in seat order: a list, or one text with commas between them."""


def split_names(names: Names) -> list[str]:
    if not isinstance(names, str):
        return list(names)
    fields = next(csv.reader([" ".join(names[:10_000].split())], skipinitialspace=True), [])
    return [name.strip() for name in fields if name.strip()]


def read_manual_seating(
    tournament: Tournament, tables: Sequence[Names], byes: Sequence[str], excused: Sequence[str]
) -> ManualSeating:
    def ids(names: Sequence[str]) -> tuple[EntrantId, ...]:
        return tuple(tournament.entrant_named(name).id for name in names)

    return ManualSeating(tuple(_lineup(tournament, table) for table in tables), ids(byes), ids(excused))


def _lineup(tournament: Tournament, table: Names) -> Lineup:
    """Return the sides at a table that the director gave by name.

    Partners sit alternately, so `A,B,C,D` is A and C against B and D. `A+C,B+D` says the same.
    """
    per_side, names = tournament.settings.per_side, split_names(table)
    try:
        seats = [tournament.entrant_named(name).id for name in names]
    except UnknownName:
        if per_side == 1 or not all("+" in name for name in names):
            raise
        return tuple(tuple(tournament.entrant_named(one).id for one in side.split("+")) for side in names)
    if not seats:
        raise BadInput('A table needs names, as in "Ann,Bo,Cy".')
    if per_side > 1 and len(seats) == 2 * per_side:
        return tuple(seats[::2]), tuple(seats[1::2])
    return each_alone(seats)


def check_manual_seating(tournament: Tournament, stage: StageInPlay, manual: ManualSeating) -> None:
    """Refuse tables or byes that the judge would refuse, before a format pairs the rest around them."""
    take_places(tournament, set(), manual.entrants)
    check_can_be_placed(tournament, stage, manual.entrants, seats=True)
    check_can_be_placed(tournament, stage, (*manual.byes, *manual.excused), seats=False)
    for sides in manual.tables:
        check_lineup(tournament, stage, sides)


def manual_seating_in(section: Section, manual: ManualSeating) -> ManualSeating:
    ours = section.numbers.__contains__
    tables = tuple(table for table in manual.tables if any(ours(e) for side in table for e in side))
    return ManualSeating(tables, tuple(filter(ours, manual.byes)), tuple(filter(ours, manual.excused)))


def repeats_in(tournament: Tournament, tables: Sequence[Lineup]) -> list[str]:
    history, notes = tournament.history, []
    for sides in tables:
        again = [(two, "played each other") for two in opposed(sides) if history.met[two]]
        again += [(two, "been partners") for two in partnered(sides) if history.partnered[two]]
        notes += [f"A repeat: {listed(tournament.names(two))} have {what} before." for two, what in again]
    return notes
