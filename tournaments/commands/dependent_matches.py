"""What a change does to the matches that depend on it (TN-26, TN-34)."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import Literal, TypeAlias

from msgspec.structs import replace

from ...domain.errors import Refused, listed
from ...domain.language import stored_label
from ...domain.table.results import EntrantId
from ...domain.tournament.events import Advanced, AdvancementKept, QualifierReplaced, SatOut, StageUndone
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ..ranking.ties import Tie
from ..rules.advancement import (
    current_bracket,
    decided_by,
    depending_on_qualifiers,
    depending_on_the_winner,
    filling_the_final,
    going_on_from,
    later_matches,
    matches_upset,
    movers,
    seated_next,
    winners,
    would_qualify,
)
from ..rules.field import holds_only_qualifiers, went_on_from
from .desk import Desk
from .reseating import remove_round, seat_afresh

Choice: TypeAlias = Literal["keep", "replay"] | None
VOIDED = stored_label("an earlier result was changed")


@contextmanager
def refit_bracket(desk: Desk) -> Iterator[None]:
    """Wrap an entry or a return that fills a blank in a bracket.

    Afterwards, take back the bye that the blank had given, and any match that followed from it and has not
    begun.
    """
    tournament = desk.tournament
    before = current_bracket(tournament)
    yield
    after = current_bracket(tournament)
    for key, node in after.items():
        if not node.depth and key in before and node.sides != before[key].sides:
            stage = tournament.stages[-1]
            had = stage.rounds[stage.first_round].sit_outs if stage.first_round in stage.rounds else {}
            if byes := tuple(entrant for entrant in node.sides if entrant and entrant in had):
                desk.record(SatOut(stage.number, stage.first_round, "absent", byes))
    for fixture in matches_upset(before, after):
        if not (fixture.reported or desk.has_started(fixture)):
            desk.strike(fixture, stored_label("a blank was filled"))


def how_to_seat_afresh(tournament: Tournament, stage: int) -> str:
    first = tournament.stages[stage - 1].first_round
    return f"To seat it afresh before play, unseat {tournament.name}/r{first} and pair."


@contextmanager
def following_through(desk: Desk, fixture: Fixture, choice: Choice) -> Iterator[None]:
    """Wrap a correction or a ruling. Afterwards, reseat, void or keep what depended on the old result."""
    tournament = desk.tournament
    fixture = decided_by(tournament, fixture)
    later_stage = fixture.stage < len(tournament.stages) and not fixture.struck
    advanced = fixture.advanced if not fixture.struck else None
    won_before = winners(tournament, fixture) if advanced is not None else None
    qualified = would_qualify(tournament, fixture.stage) if later_stage else None
    filled = filling_the_final(tournament, fixture)
    yield
    if advanced is not None and fixture.struck:
        fixture = _handed_on(desk, fixture, set(advanced))
    if advanced is not None and (
        fixture.struck or winners(tournament, fixture) not in (won_before, set(advanced))
    ):
        _readvance(desk, fixture, choice)
    elif (fill := filling_the_final(tournament, fixture)) != filled and fill - seated_next(
        tournament, fixture
    ):
        _refill(desk, fixture, choice)
    elif later_stage:
        _requalify(desk, fixture, qualified, choice)


def _handed_on(desk: Desk, struck: Fixture, advanced: set[EntrantId]) -> Fixture:
    """Return the table seated in a struck one's place, if its result sends the same entrants on."""
    afresh = desk.tournament.rounds[struck.round].fixtures.get(struck.seating.table)
    if afresh and afresh.reported:
        through = going_on_from(desk.tournament, afresh)
        if not isinstance(through, Tie) and set(through) == advanced:
            desk.record(Advanced(afresh.address, tuple(through)))
            return afresh
    return struck


def _refill(desk: Desk, fixture: Fixture, choice: Choice) -> None:
    tournament = desk.tournament
    finalists = seated_next(tournament, fixture)
    final = later_matches(tournament, fixture.stage, fixture.round, finalists)
    if _goes_ahead(desk, fixture, [*final, *_after_stage(tournament, fixture.stage)], choice):
        _undo_stages_after(desk, fixture.stage)
        _void(desk, fixture.stage, fixture.round, final, finalists)


def _readvance(desk: Desk, fixture: Fixture, choice: Choice) -> None:
    tournament = desk.tournament
    moving, dependent = movers(tournament, fixture), depending_on_the_winner(tournament, fixture)
    everything = [*dependent, *_after_stage(tournament, fixture.stage)]
    if choice == "keep" and fixture.struck and everything:
        raise Refused(
            "A table that is seated afresh cannot keep the old one's winners; use --replay", "TN-34"
        )
    if _goes_ahead(desk, fixture, everything, choice):
        _undo_stages_after(desk, fixture.stage)
        desk.record(Advanced(fixture.address, None))
        _void(desk, fixture.stage, fixture.round, dependent, moving)


def _requalify(desk: Desk, fixture: Fixture, was: list[EntrantId] | None, choice: Choice) -> None:
    tournament = desk.tournament
    now, stage = would_qualify(tournament, fixture.stage), tournament.stages[fixture.stage]
    went_on = went_on_from(tournament, fixture.stage)
    if (now is None and was is None) or (now is not None and set(now) in (set(was or ()), set(went_on))):
        if now not in (was, went_on) and set(now or ()) == set(went_on):
            desk.notes.append(
                f"The qualifiers' order has changed, but stage {stage.number} stays as it is (TN-33). "
                + how_to_seat_afresh(tournament, stage.number)
            )
        return
    later = _after_stage(tournament, fixture.stage)
    leaving = [entrant for entrant in went_on if entrant not in (now or ())]
    joining = [entrant for entrant in now or () if entrant not in went_on]
    one_for_one = len(leaving) == len(joining) and holds_only_qualifiers(tournament, stage.number)
    if not one_for_one or not any(map(desk.has_started, later)):
        if _goes_ahead(desk, fixture, later, choice):
            _undo_stages_after(desk, fixture.stage)
            _seat_again(desk)
        return
    successors = dict(zip(leaving, joining, strict=True))
    dependent = depending_on_qualifiers(tournament, stage.number, successors)
    if _goes_ahead(desk, fixture, [*dependent, *_after_stage(tournament, stage.number)], choice):
        _undo_stages_after(desk, stage.number)
        desk.record(*(QualifierReplaced(stage.number, old, new) for old, new in successors.items()))
        if tournament.rules_of(stage.number).eliminates:
            _void(desk, stage.number, 0, dependent, leaving)
        else:
            _substitute(desk, stage.number, dependent, successors)


def _after_stage(tournament: Tournament, stage: int) -> list[Fixture]:
    return [fixture for fixture in tournament.matches() if fixture.stage > stage]


def _goes_ahead(desk: Desk, fixture: Fixture, dependent: list[Fixture], choice: Choice) -> bool:
    if choice == "keep" and dependent:
        desk.record(AdvancementKept(fixture.address))
        desk.notes.append("Those who went on stay where they are (TN-34).")
        return False
    tables = listed(map(desk.address, dependent))
    if choice is None and any(map(desk.has_started, dependent)):
        raise Refused(
            f"This changes who goes on, and play depends on it at {tables}. "
            "Choose --keep, and the advancement stands, or --replay, and those matches are void",
            "TN-34",
        )
    if dependent:
        desk.notes.append(f"This changes who goes on, and voids {tables} (TN-34).")
    return True


def _undo_stages_after(desk: Desk, stage: int) -> None:
    tournament = desk.tournament
    if stage < len(tournament.stages):
        for round_ in [r for _, r in sorted(tournament.rounds.items(), reverse=True) if r.stage > stage]:
            remove_round(desk, round_, VOIDED)
        desk.record(StageUndone(stage + 1))


def _void(
    desk: Desk, stage: int, after: int, dependent: list[Fixture], moving: Collection[EntrantId]
) -> None:
    for fixture in dependent:
        desk.strike(fixture, VOIDED)
    touched = {*moving, *(entrant for fixture in dependent for entrant in fixture.entrants)}
    for number, round_ in sorted(desk.tournament.stages[stage - 1].rounds.items(), reverse=True):
        if number > after and not round_.fixtures:
            remove_round(desk, round_, VOIDED)
        elif number > after and (byes := tuple(sorted(touched.intersection(round_.sit_outs)))):
            desk.record(SatOut(stage, number, "absent", byes))
    if dependent:
        _seat_again(desk)


def _substitute(
    desk: Desk, stage: int, dependent: list[Fixture], successors: dict[EntrantId, EntrantId]
) -> None:
    for fixture in dependent:
        sides = tuple(tuple(successors.get(entrant, entrant) for entrant in side) for side in fixture.sides)
        absent = tuple(entrant for entrant in fixture.seating.absent if entrant not in successors)
        seat_afresh(desk, fixture, replace(fixture.seating, sides=sides, absent=absent), VOIDED)
    for number, round_ in desk.tournament.stages[stage - 1].rounds.items():
        for old in successors.keys() & round_.sit_outs.keys():
            kind = round_.sit_outs[old]
            desk.record(
                SatOut(stage, number, "absent", (old,)), SatOut(stage, number, kind, (successors[old],))
            )


def _seat_again(desk: Desk) -> None:
    from .pairing import pair

    # A new tie, or a result still out, can prevent pairing. The director then runs `pair` later.
    with suppress(Refused):
        pair(desk)
