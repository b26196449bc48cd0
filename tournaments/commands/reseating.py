"""Changing seats that have been given (TN-25, TN-26)."""

from collections.abc import Collection, Sequence
from itertools import count

from msgspec.structs import replace

from ...domain.errors import Refused, quote
from ...domain.language import stored_label
from ...domain.table.results import EntrantId
from ...domain.tournament.events import Lineup, RoundUnseated, SatOut, Seating, SitOut, StageUndone
from ...domain.tournament.rounds import Fixture, Round
from ...domain.tournament.tournament import Tournament
from ..formats.base import ManualSeating
from ..rules.checks.seating import require_current
from .apart import not_kept_apart
from .desk import Desk
from .manual_seating import check_manual_seating, repeats_in


def seat_afresh(desk: Desk, fixture: Fixture, seating: Seating, reason: str) -> None:
    desk.strike(fixture, reason)
    _seat(desk, desk.tournament.rounds[fixture.round], [seating])


def _seat(desk: Desk, round_: Round, seatings: Sequence[Seating]) -> None:
    sittings = desk.tournament.sittings
    fresh = [replace(seating, sitting=sittings(round_.number, seating.table) + 1) for seating in seatings]
    desk.notes += not_kept_apart(desk.tournament, desk.seat(round_.stage, round_.number, fresh))


def reseat(desk: Desk, round_: Round, manual: ManualSeating) -> None:
    """Give entrants the places in `manual`. Every table that loses an entrant must be given in full."""
    tournament, named = desk.tournament, set(manual.entrants)
    if manual.excused and tournament.rules_of(round_.stage).format == "round-robin":
        raise Refused(
            "A round-robin gives no leave; play the match later, or type its result with --forfeit", "TN-13"
        )
    old = _tables_of(tournament, round_, named)
    spare, changes = list(old), []
    for sides in manual.tables:
        here = {entrant for side in sides for entrant in side}
        was = max(spare, key=lambda fixture: len(here.intersection(fixture.entrants)), default=None)
        changes.append((was, sides))
        spare = [fixture for fixture in spare if fixture is not was]
    _rearrange(desk, round_, manual, old, changes)


def _tables_of(tournament: Tournament, round_: Round, entrants: Collection[EntrantId]) -> list[Fixture]:
    """Return the tables at which these entrants sit. Whoever has re-bought has left their finished ones."""
    rebought = set(tournament.rebuys if round_.number == 1 else ())
    return [
        fixture
        for _, fixture in sorted(round_.fixtures.items())
        if any(e in entrants and not (fixture.reported and e in rebought) for e in fixture.entrants)
    ]


def swap(desk: Desk, round_: Round, a: EntrantId, b: EntrantId) -> None:
    """Exchange two entrants' places in a round: a seat, a bye, a free round, leave, or no place at all."""
    tournament, other = desk.tournament, {a: b, b: a}
    old = _tables_of(tournament, round_, other)
    if a == b or not old:
        raise Refused(f"Name two entrants, of whom one at least is seated in round {round_.number}", "TN-25")
    _check_none_forfeited(desk, old, other)
    changes = [(f, tuple(tuple(other.get(e, e) for e in side) for side in f.sides)) for f in old]
    resting = [other[e] for e in other if e in round_.sit_outs and tournament.entrants[other[e]].ranked]
    kinds = {e: round_.sit_outs[other[e]] for e in resting if tournament.entrants[e].active}
    byes = tuple(entrant for entrant, kind in kinds.items() if kind != "excused")
    excused = tuple(entrant for entrant, kind in kinds.items() if kind == "excused")
    _rearrange(desk, round_, ManualSeating(tuple(sides for _, sides in changes), byes, excused), old, changes)


def _rearrange(
    desk: Desk,
    round_: Round,
    manual: ManualSeating,
    old: list[Fixture],
    changes: Sequence[tuple[Fixture | None, Lineup]],
) -> None:
    tournament = desk.tournament
    stage, rules = tournament.stages[round_.stage - 1], tournament.rules_of(round_.stage)
    require_current(tournament, round_.stage, round_.number)
    check_manual_seating(tournament, stage, manual)
    _check_none_forfeited(desk, [f for f in round_.fixtures.values() if f not in old], manual.entrants)
    for fixture in old:
        desk.strike(fixture, stored_label("reseated"))
    desk.notes += repeats_in(tournament, manual.tables)

    taken = {*round_.fixtures, *(was.seating.table for was, _ in changes if was)}
    free = (table for table in count(1) if table not in taken)
    seatings = []
    for was, sides in changes:
        group = next(stage.groups[e] for side in sides for e in side if e in stage.groups)
        seating = was.seating if was else Seating(next(free), sides)
        gone = (*seating.absent, *(was.entrants if was else ()))
        absent = tuple(e for e in gone if e not in manual.entrants and not tournament.entrants[e].active)
        seatings.append(replace(seating, sides=sides, group=group, absent=absent))
    cancelled = tuple(entrant for entrant in manual.entrants if entrant in round_.sit_outs)
    _sit_out(desk, round_, "absent", cancelled)
    _seat(desk, round_, seatings)
    _sit_out(desk, round_, "free" if rules.format == "round-robin" else "bye", manual.byes)
    _sit_out(desk, round_, "excused", manual.excused)


def _sit_out(desk: Desk, round_: Round, kind: SitOut, entrants: tuple[EntrantId, ...]) -> None:
    if entrants:
        desk.record(SatOut(round_.stage, round_.number, kind, entrants))


def _check_none_forfeited(desk: Desk, fixtures: Sequence[Fixture], entrants: Collection[EntrantId]) -> None:
    for fixture in fixtures:
        if back := set(fixture.seating.absent).intersection(entrants):
            name = quote(desk.tournament.entrants[back.pop()].name)
            raise Refused(f"{name} forfeited at {desk.address(fixture)}; reseat that table in full", "TN-25")


def unseat(desk: Desk, round_: Round) -> None:
    remove_round(desk, round_, stored_label("the round was unseated"))
    # A stage may have needed no round, and then it goes with the first round of the next.
    while (stages := desk.tournament.stages) and not stages[-1].rounds:
        desk.record(StageUndone(len(stages)))


def remove_round(desk: Desk, round_: Round, reason: str) -> None:
    playoffs = [f for f in desk.tournament.ever_seated[round_.number] if f.seating.playoff_for]
    for fixture in [*round_.fixtures.values(), *playoffs]:
        if not fixture.struck:
            desk.strike(fixture, reason)
    desk.record(RoundUnseated(round_.number))
