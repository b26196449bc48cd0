"""What a change does to the matches that depend on it (TN-26, TN-34)."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import Literal, TypeAlias

from msgspec.structs import replace

from ...domain.errors import Refused, listed
from ...domain.table.results import EntrantId
from ...domain.tournament.events import Advanced, AdvancementKept, QualifierReplaced, SatOut, StageUndone
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ..formats import format_of
from ..formats.bracket import Knockout, Node
from ..formats.heats import Heats
from ..ranking.ties import Tie, going_on
from ..rules.qualifiers import qualifiers
from ..section import Section, sections
from .desk import Desk
from .pairing import pair
from .reseating import remove_round, seat_afresh

Choice: TypeAlias = Literal["keep", "replay"] | None
VOIDED = "an earlier result was changed"


def _bracket(tournament: Tournament) -> dict[tuple[int, str], Node]:
    formats = [format_of(s) for s in sections(tournament, tournament.stages[-1])] if tournament.stages else []
    return {
        (f.section.group, node.slot): node for f in formats if isinstance(f, Knockout) for node in f.nodes
    }


@contextmanager
def refit_bracket(desk: Desk) -> Iterator[None]:
    """Around an entry or a return: a blank can be filled only before its opponent plays on."""
    before = _bracket(desk.tournament)
    yield
    for key, node in _bracket(desk.tournament).items():
        if not node.depth and key in before and node.sides != before[key].sides:
            stage = desk.tournament.stages[-1]
            had = stage.rounds[stage.first_round].sit_outs if stage.first_round in stage.rounds else {}
            if byes := tuple(entrant for entrant in node.sides if entrant and entrant in had):
                desk.record(SatOut(stage.number, stage.first_round, "absent", byes))
        if node.fixture and key in before and node.sides != before[key].sides:
            if node.fixture.reported and None not in node.sides:
                continue
            if node.fixture.reported or desk.has_started(node.fixture):
                raise Refused(f"The bracket has moved on: {desk.address(node.fixture)} is under way", "TN-26")
            desk.strike(node.fixture, "a blank was filled")


def _going_on(tournament: Tournament, fixture: Fixture) -> list[EntrantId] | Tie:
    rules = tournament.rules_of(fixture.stage)
    return going_on(tournament, fixture, 1 if rules.max_table == 2 else rules.advance)


def _winners(tournament: Tournament, fixture: Fixture) -> set[EntrantId] | None:
    """Who would go on from a knockout table by its result. None for a tie."""
    decided = _going_on(tournament, fixture)
    return None if isinstance(decided, Tie) else set(decided)


def _seated_next(tournament: Tournament, fixture: Fixture) -> set[EntrantId]:
    """Those of this table's group who have a table in the round after it."""
    round_ = tournament.stages[fixture.stage - 1].rounds.get(fixture.round + 1)
    tables = (
        [f for f in round_.fixtures.values() if f.seating.group == fixture.seating.group] if round_ else []
    )
    return {entrant for f in tables for entrant in (*f.entrants, *f.seating.absent)}


def _filling(tournament: Tournament, fixture: Fixture) -> set[EntrantId]:
    """The beaten who would fill a final that has been seated after this table's round (TN-20)."""
    if fixture.advanced is None or not (seated := _seated_next(tournament, fixture)):
        return set()
    heats = format_of(Section(tournament, tournament.stages[fixture.stage - 1], fixture.seating.group))
    return heats.filling(tournament.rounds[fixture.round], seated) if isinstance(heats, Heats) else set()


def would_qualify(tournament: Tournament, stage: int) -> list[EntrantId] | None:
    """Who would go on to a stage that has already begun. None for a tie across the cut."""
    present = {e.id for e in tournament.entrants.values() if e.active} | set(tournament.stages[stage].groups)
    through = qualifiers(tournament, tournament.stages[stage - 1], present)
    return None if isinstance(through, list) else list(through)


def how_to_seat_afresh(tournament: Tournament, stage: int) -> str:
    first = tournament.stages[stage - 1].first_round
    return f"To seat it afresh before play, unseat {tournament.name}/r{first} and pair."


@contextmanager
def following_through(desk: Desk, fixture: Fixture, choice: Choice) -> Iterator[None]:
    """Around a correction or a ruling: reseat, void or keep whatever depended on the old result."""
    tournament = desk.tournament
    later_stage = fixture.stage < len(tournament.stages) and not fixture.struck
    advanced = fixture.advanced if not fixture.struck else None
    winners = _winners(tournament, fixture) if advanced is not None else None
    qualified = would_qualify(tournament, fixture.stage) if later_stage else None
    filled = _filling(tournament, fixture)
    yield
    if advanced is not None and fixture.struck:
        fixture = _handed_on(desk, fixture, set(advanced))
    if advanced is not None and (
        fixture.struck or _winners(tournament, fixture) not in (winners, set(advanced))
    ):
        _readvance(desk, fixture, set(advanced), choice)
    elif (fill := _filling(tournament, fixture)) != filled and fill - _seated_next(tournament, fixture):
        _refill(desk, fixture, choice)
    elif later_stage:
        _requalify(desk, fixture, qualified, choice)


def _handed_on(desk: Desk, struck: Fixture, advanced: set[EntrantId]) -> Fixture:
    """The table seated in a struck one's place, if its result sends the same entrants on."""
    afresh = desk.tournament.rounds[struck.round].fixtures.get(struck.seating.table)
    if afresh and afresh.reported:
        through = _going_on(desk.tournament, afresh)
        if not isinstance(through, Tie) and set(through) == advanced:
            desk.record(Advanced(afresh.address, tuple(through)))
            return afresh
    return struck


def _refill(desk: Desk, fixture: Fixture, choice: Choice) -> None:
    tournament = desk.tournament
    finalists = _seated_next(tournament, fixture)
    final = _dependents(tournament, fixture.stage, fixture.round, finalists)
    if _goes_ahead(desk, fixture, [*final, *_after_stage(tournament, fixture.stage)], choice):
        _undo_stages_after(desk, fixture.stage)
        _void(desk, fixture.stage, fixture.round, final, finalists)


def _readvance(desk: Desk, fixture: Fixture, advanced: set[EntrantId], choice: Choice) -> None:
    tournament = desk.tournament
    winners = None if fixture.struck else _winners(tournament, fixture)
    movers = set(fixture.entrants) if winners is None else advanced ^ winners
    dependent = _dependents(tournament, fixture.stage, fixture.round, movers)
    if _goes_ahead(desk, fixture, [*dependent, *_after_stage(tournament, fixture.stage)], choice):
        _undo_stages_after(desk, fixture.stage)
        desk.record(Advanced(fixture.address, None))
        _void(desk, fixture.stage, fixture.round, dependent, movers)


def _requalify(desk: Desk, fixture: Fixture, was: list[EntrantId] | None, choice: Choice) -> None:
    tournament = desk.tournament
    now, stage = would_qualify(tournament, fixture.stage), tournament.stages[fixture.stage]
    if (now is None and was is None) or (now is not None and set(now) in (set(was or ()), set(stage.groups))):
        if now not in (was, list(stage.groups)) and set(now or ()) == set(stage.groups):
            desk.notes.append(
                f"The qualifiers' order has changed, but stage {stage.number} stays as it is (TN-33). "
                + how_to_seat_afresh(tournament, stage.number)
            )
        return
    later = _after_stage(tournament, fixture.stage)
    leaving = [entrant for entrant in stage.groups if entrant not in (now or ())]
    joining = [entrant for entrant in now or () if entrant not in stage.groups]
    if len(leaving) != len(joining) or not any(map(desk.has_started, later)):
        if _goes_ahead(desk, fixture, later, choice):
            _undo_stages_after(desk, fixture.stage)
            _seat_again(desk)
        return
    dependent = _dependents(tournament, stage.number, 0, leaving)
    if _goes_ahead(desk, fixture, [*dependent, *_after_stage(tournament, stage.number)], choice):
        _undo_stages_after(desk, stage.number)
        successors = dict(zip(leaving, joining, strict=True))
        desk.record(*(QualifierReplaced(stage.number, old, new) for old, new in successors.items()))
        if tournament.rules_of(stage.number).eliminates:
            _void(desk, stage.number, 0, dependent, leaving)
        else:
            _substitute(desk, stage.number, dependent, successors)


def _dependents(
    tournament: Tournament, stage: int, after: int, movers: Collection[EntrantId]
) -> list[Fixture]:
    """The later matches of these entrants; in a knockout, also the later ones of all whom they met."""
    touched, found = set(movers), []
    for fixture in tournament.matches():
        here = (*fixture.entrants, *fixture.seating.absent)
        if fixture.stage == stage and fixture.round > after and touched.intersection(here):
            found.append(fixture)
            touched.update(here if tournament.rules_of(stage).eliminates else ())
    return found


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
    desk: Desk, stage: int, after: int, dependent: list[Fixture], movers: Collection[EntrantId]
) -> None:
    for fixture in dependent:
        desk.strike(fixture, VOIDED)
    touched = {*movers, *(entrant for fixture in dependent for entrant in fixture.entrants)}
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
    # A new tie, or a result that is out, can stand in the way. Then pair is left for later.
    with suppress(Refused):
        pair(desk)
