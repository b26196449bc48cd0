"""Tables and byes that the director gives by name."""

import csv
from collections import Counter
from collections.abc import Sequence

from ...domain.errors import BadInput, Refused, UnknownName, listed, quote
from ...domain.table.results import EntrantId
from ...domain.tournament.events import Lineup
from ...domain.tournament.rounds import StageInPlay, opposed, partnered
from ...domain.tournament.tournament import Tournament
from ..formats.base import ManualSeating
from ..formats.sizes import each_alone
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
    """Partners sit alternately, so `A,B,C,D` is A and C against B and D. `A+C,B+D` says the same."""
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


def check_lineup(tournament: Tournament, stage: StageInPlay, sides: Lineup) -> None:
    rules, per_side = tournament.rules_of(stage.number), tournament.settings.per_side
    entrants = [entrant for side in sides for entrant in side]
    if not rules.min_table <= len(entrants) <= rules.max_table:
        holds = (
            rules.min_table
            if rules.min_table == rules.max_table
            else f"{rules.min_table} to {rules.max_table}"
        )
        raise Refused(f"A table holds {holds} entrants, not {len(entrants)}", "TN-4")
    if any(len(side) != (per_side if len(entrants) == rules.max_table else 1) for side in sides):
        raise Refused(f"A side has {per_side} entrants", "TN-1")
    if len({stage.groups[entrant] for entrant in entrants if entrant in stage.groups}) != 1:
        raise Refused("A table's entrants come from one group, and are not all stand-ins", "TN-23")


def check_manual_seating(tournament: Tournament, stage: StageInPlay, manual: ManualSeating) -> None:
    for entrant_id, times in Counter(manual.entrants).items():
        entrant = tournament.entrants[entrant_id]
        if times > 1:
            raise Refused(f"{quote(entrant.name)} is placed twice", "TN-25")
        if not entrant.active:
            raise Refused(f"{quote(entrant.name)} is {entrant.status}", "TN-27")
        if entrant_id not in stage.groups and (
            not entrant.stand_in or entrant_id in (*manual.byes, *manual.excused)
        ):
            raise Refused(f"{quote(entrant.name)} is not in the field of this stage", "TN-25")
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
