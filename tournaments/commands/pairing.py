"""Seating the next round: starting stages, and asking the formats (TN-12)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from ...domain.errors import Refused, first_few
from ...domain.table.results import EntrantId
from ...domain.tournament.events import Numbered, SatOut, SitOut, StageStarted
from ...domain.tournament.rounds import CONSOLATION, Fixture
from ...domain.tournament.tournament import Tournament
from ..formats import format_of
from ..formats.base import Draw, ManualSeating, Pairing
from ..parts import in_parts
from ..rules.checks.command import require_no_duel, require_unfinished
from ..rules.field import next_field
from ..rules.progress import open_ties, stage_is_seated
from ..rules.start_numbers import start_numbers
from ..section import Section, sections
from . import seeds
from .apart import not_kept_apart
from .desk import Desk
from .forfeits import forfeit
from .late_to_heats import who_has_no_heat
from .manual_seating import check_manual_seating, manual_seating_in, repeats_in
from .playable import check_given, check_options
from .playoffs import break_ties, unbroken
from .seatings import seatings_for
from .second_chances import settle_second_chances
from .short_prizes import prizes_not_covered

NOTHING_BY_HAND = ManualSeating()


def pair(
    desk: Desk, manual: ManualSeating = NOTHING_BY_HAND, options: Mapping[str, Any] | None = None
) -> None:
    """Seat what comes next, or refuse and say why nothing can be."""
    desk.require_alive()
    tournament = desk.tournament
    require_no_duel(tournament)
    if tournament.finished and tournament.finished.early:
        require_unfinished(tournament)
    check_given(options)
    before = desk.stream.version
    if enter_stage(desk):
        seat_stage(desk, manual, dict(options or {}))
    if desk.stream.version == before:
        raise _nothing_to_seat(tournament)
    if len(tournament.rounds) <= 2:
        desk.notes += who_has_no_heat(tournament)


def enter_stage(desk: Desk) -> bool:
    """Start the next stage if one is due. Return False if a result or a play-off must come first."""
    tournament = desk.tournament
    if not tournament.stages:
        if seeds.is_unsafe_for_people(tournament.settings) and seeds.has_people(tournament):
            raise seeds.refusal()
        begin_stage(desk)
        desk.notes += _who_has_not_come(tournament) + prizes_not_covered(tournament)
    elif stage_is_seated(tournament) and len(tournament.stages) < len(tournament.settings.stages):
        if tournament.open:
            return False
        while ties := open_ties(tournament):
            if not break_ties(desk, ties):
                return False
        settle_second_chances(desk)
        begin_stage(desk)
        stage = tournament.stages[-1]
        if tournament.rules_of(stage.number).repechage and stage_is_seated(tournament):
            desk.notes.append("Too few are beaten for the repechage to need a match (TN-65).")
            return enter_stage(desk)
    return True


def begin_stage(desk: Desk) -> None:
    tournament = desk.tournament
    field = next_field(tournament)
    groups = start_numbers(tournament, field)
    if field.consolation:
        groups |= dict.fromkeys(start_numbers(tournament, field.consolation), CONSOLATION)
    elif tournament.rules_of(field.stage).consolation:
        desk.notes.append("Too few of the beaten are here for a consolation (TN-64).")
    desk.record(StageStarted(field.stage, len(field.places), field.waiting))
    for part in in_parts(list(groups), 10_000):
        desk.record(Numbered(part, tuple(groups[entrant] for entrant in part)))


def _who_has_not_come(tournament: Tournament) -> list[str]:
    absent = [entrant.name for entrant in tournament.still_to_come() if entrant.absent]
    return (
        [f"Not checked in, and so neither seated nor charged: {first_few(absent)} (TN-58)."] if absent else []
    )


def seat_stage(desk: Desk, manual: ManualSeating, options: dict[str, Any]) -> None:
    tournament = desk.tournament
    stage = tournament.stages[-1]
    if stage_is_seated(tournament):
        return
    check_manual_seating(tournament, stage, manual)
    if options:
        check_options(desk.game, tournament.settings, tournament.rules_of(stage.number), options)
    while True:
        if tournament.rules_of(stage.number).is_heats:
            settle_second_chances(desk)
        draws = [(s, format_of(s).draw(manual_seating_in(s, manual))) for s in sections(tournament, stage)]
        if not break_ties(desk, [tie for _, draw in draws for tie in draw.ties]):
            break
    rules = tournament.rules_of(stage.number)
    if rules.is_heats:
        draws = _keeping_in_step(draws)
    if not any(draw.tables for _, draw in draws):
        if rules.eliminates and not any(draw.sit_outs for _, draw in draws):
            return
        if rules.format != "round-robin" and not rules.eliminates:
            raise Refused(
                f"Too few are left for a table of {rules.min_table}; enter more, or finish --early", "TN-4"
            )
    _record_draws(desk, draws, options)


def _keeping_in_step(draws: list[tuple[Section, Draw]]) -> list[tuple[Section, Draw]]:
    """Return the draws, less those that open a new round of heats before every group is ready.

    A group with no table in a round counts as finished, so all groups must open the round together.
    """
    rounds = len(draws[0][0].stage.rounds)
    opening = [section for section, draw in draws if any(table.index >= rounds for table in draw.tables)]
    ready = all(section in opening or format_of(section).exhausted() for section, _ in draws)
    return [(section, draw) for section, draw in draws if ready or section not in opening]


def _record_draws(desk: Desk, draws: Sequence[tuple[Section, Draw]], options: dict[str, Any]) -> None:
    tournament = desk.tournament
    stage = tournament.stages[-1]
    tables: defaultdict[int, list[tuple[Section, Pairing]]] = defaultdict(list)
    sit_outs: defaultdict[tuple[int, SitOut], list[EntrantId]] = defaultdict(list)
    for section, draw in draws:
        desk.record(*draw.events)
        desk.notes += draw.notes
        for pairing in draw.tables:
            tables[stage.first_round + pairing.index].append((section, pairing))
        for index, kind, entrant in draw.sit_outs:
            sit_outs[stage.first_round + index, kind].append(entrant)
    seated: list[Fixture] = []
    for number, pairings in sorted(tables.items()):
        seatings = seatings_for(tournament, number, pairings, options)
        if tournament.rules_of(stage.number).format == "swiss" or any(p.by_hand for _, p in pairings):
            desk.notes += repeats_in(tournament, [seating.sides for seating in seatings])
        seated += desk.seat(stage.number, number, seatings)
    for (number, kind), entrants in sit_outs.items():
        desk.record(*(SatOut(stage.number, number, kind, part) for part in in_parts(entrants, 10_000)))
    desk.notes += not_kept_apart(tournament, seated)
    for fixture in seated:
        if gone := [entrant for entrant in fixture.entrants if not tournament.entrants[entrant].active]:
            forfeit(desk, fixture, gone)


def _nothing_to_seat(tournament: Tournament) -> Refused:
    if refusal := unbroken(tournament):
        return refusal
    if tournament.open:
        return Refused(f"Nothing more can be seated. Still out: {tournament.still_out()}", "TN-12")
    return Refused(
        f"{tournament.name} has no round left to seat" + ("" if tournament.finished else "; finish it")
    )
