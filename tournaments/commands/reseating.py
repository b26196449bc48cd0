"""Changing seats that have been given (TN-25, TN-26)."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from ...domain.errors import Refused, listed, quote
from ...domain.table.results import EntrantId
from ...domain.tournament.events import Lineup, RoundUnseated, SatOut, Seating, SitOut, StageUndone
from ...domain.tournament.rounds import Fixture, Round
from ..formats.base import ManualSeating
from .desk import Desk
from .manual_seating import check_manual_seating, repeats_in


def seat_afresh(desk: Desk, fixture: Fixture, seating: Seating, reason: str) -> None:
    desk.strike(fixture, reason)
    _seat(desk, desk.tournament.rounds[fixture.round], [seating])


def _seat(desk: Desk, round_: Round, seatings: Sequence[Seating]) -> None:
    sittings = desk.tournament.sittings
    fresh = [replace(seating, sitting=sittings[round_.number, seating.table] + 1) for seating in seatings]
    desk.seat(round_.stage, round_.number, fresh)


def _require_untouched(desk: Desk, fixture: Fixture) -> None:
    """A table that was only forfeited may still be reseated (TN-27), unless somebody went on from it."""
    if fixture.reported and (fixture.playing_sides or fixture.advanced is not None):
        way_out = "result --correct" if desk.tournament.settings.real_cards else "a ruling on a dispute"
        raise Refused(f"{desk.address(fixture)} has a result; only {way_out} can change it", "TN-25")
    if not fixture.reported and desk.table(fixture).has_play:
        raise Refused(f"{desk.address(fixture)} has started", "TN-25")


def _require_current(desk: Desk, round_: Round) -> None:
    desk.require_unfinished()
    if round_.stage != len(desk.tournament.stages):
        raise Refused(f"Round {round_.number} belongs to a stage that is over", "TN-25")


def reseat(desk: Desk, round_: Round, manual: ManualSeating) -> None:
    """Give these entrants these places. Every table that loses one must be given in full."""
    tournament, named = desk.tournament, set(manual.entrants)
    if manual.excused and tournament.rules_of(round_.stage).format == "round-robin":
        raise Refused(
            "A round-robin gives no leave; play the match later, or enter it with result --forfeit", "TN-13"
        )
    old = [fixture for _, fixture in sorted(round_.fixtures.items()) if named.intersection(fixture.entrants)]
    stranded = [e for f in old for e in f.entrants if e not in named and tournament.entrants[e].active]
    if stranded:
        raise Refused(
            f"That leaves {listed(tournament.names(stranded))} with no table, bye or leave", "TN-25"
        )
    spare, changes = list(old), []
    for sides in manual.tables:
        here = {entrant for side in sides for entrant in side}
        was = max(spare, key=lambda fixture: len(here.intersection(fixture.entrants)), default=None)
        changes.append((was, sides))
        spare = [fixture for fixture in spare if fixture is not was]
    _rearrange(desk, round_, manual, old, changes)


def swap(desk: Desk, round_: Round, a: EntrantId, b: EntrantId) -> None:
    """Each takes the other's place: a seat, a bye, a free round, leave, or no place at all."""
    tournament, other = desk.tournament, {a: b, b: a}
    old = [f for _, f in sorted(round_.fixtures.items()) if a in f.entrants or b in f.entrants]
    if a == b or not old:
        raise Refused(f"Name two entrants, of whom one at least is seated in round {round_.number}", "TN-25")
    for entrant in other:
        needs_a_place = tournament.entrants[entrant].active and not tournament.entrants[entrant].stand_in
        if needs_a_place and other[entrant] not in round_.placed():
            raise Refused(f"That leaves {tournament.entrants[entrant].name} with no place", "TN-25")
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
    _require_current(desk, round_)
    check_manual_seating(tournament, stage, manual)
    if rules.eliminates:
        _check_knockout(desk, round_, manual, old)
    for fixture in round_.fixtures.values():
        if fixture not in old and (back := set(fixture.seating.absent).intersection(manual.entrants)):
            name = quote(tournament.entrants[back.pop()].name)
            raise Refused(f"{name} forfeited at {desk.address(fixture)}; give that table in full", "TN-25")
    for fixture in old:
        _require_untouched(desk, fixture)
        desk.strike(fixture, "reseated")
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


def _check_knockout(desk: Desk, round_: Round, manual: ManualSeating, old: list[Fixture]) -> None:
    tournament = desk.tournament
    heats = tournament.rules_of(round_.stage).max_table > 2
    opening = heats and len(tournament.stages[-1].rounds) == 1
    allowed = {entrant for fixture in old for entrant in fixture.entrants} | set(
        round_.sit_outs if heats else ()
    )
    strangers = [e for e in manual.entrants if e not in allowed and not tournament.entrants[e].stand_in]
    if (
        (strangers and not opening)
        or manual.excused
        or (not heats and (manual.byes or len(old) != len(manual.tables)))
    ):
        raise Refused("In a knockout, seats can change only among those seated in the round", "TN-25")


def unseat(desk: Desk, round_: Round) -> None:
    tournament = desk.tournament
    _require_current(desk, round_)
    if round_.number != max(tournament.rounds):
        raise Refused(f"Round {max(tournament.rounds)} came after it, and must be unseated first", "TN-25")
    for fixture in round_.fixtures.values():
        _require_untouched(desk, fixture)
    remove_round(desk, round_, "the round was unseated")
    if not tournament.stages[-1].rounds:
        desk.record(StageUndone(round_.stage))


def remove_round(desk: Desk, round_: Round, reason: str) -> None:
    playoffs = [f for f in desk.tournament.ever_seated[round_.number] if f.seating.playoff_for]
    for fixture in [*round_.fixtures.values(), *playoffs]:
        if not fixture.struck:
            desk.strike(fixture, reason)
    desk.record(RoundUnseated(round_.number))
