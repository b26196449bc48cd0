"""How far a tournament has got."""

from collections import Counter

from ...domain.table.results import EntrantId
from ...domain.tournament.rounds import StageInPlay
from ...domain.tournament.tournament import Tournament
from ..formats import format_of
from ..ranking.ties import Tie
from ..section import sections
from .qualifiers import qualifiers


def stage_is_seated(tournament: Tournament) -> bool:
    """Whether the current stage has nothing more to seat."""
    stage = tournament.stages[-1]
    rules = tournament.rules_of(stage.number)
    if rules.repechage and (stage.field <= (rules.qualify or 0) or stage.field < rules.min_table):
        return True
    return all(format_of(section).exhausted() for section in sections(tournament, stage))


def last_round_of_stage(tournament: Tournament) -> int | None:
    """Return the number of the current stage's last round, or None if its format does not fix that."""
    if not tournament.stages:
        return None
    stage = tournament.stages[-1]
    lengths = [format_of(section).length() for section in sections(tournament, stage)]
    return None if None in lengths else stage.first_round - 1 + max(filter(None, lengths), default=0)


def all_played(tournament: Tournament) -> bool:
    last_stage = len(tournament.stages) == len(tournament.settings.stages)
    return last_stage and not tournament.open and stage_is_seated(tournament)


def has_play_to_come(tournament: Tournament) -> bool:
    return not (tournament.is_over or (tournament.stages and all_played(tournament)))


def is_provisional(tournament: Tournament) -> bool:
    """Whether play has come to its end, and yet a ruling or a match played again may change the places."""
    if tournament.finished:
        return bool(tournament.open or tournament.open_disputes)
    if tournament.open or tournament.abandoned or not (tournament.stages and tournament.open_disputes):
        return False
    present = sum(entrant.active for entrant in tournament.entrants.values())
    return all_played(tournament) or present < tournament.rules_of(len(tournament.stages)).min_table


def open_ties(tournament: Tournament) -> list[Tie]:
    """Return the ties that hold up who goes on (TN-21)."""
    if not tournament.stages:
        return []
    stage = tournament.stages[-1]
    ties = [tie for section in sections(tournament, stage) for tie in format_of(section).ties()]
    more_stages = stage.number < len(tournament.settings.stages)
    results_out = any(not fixture.seating.playoff_for for fixture in tournament.open.values())
    if more_stages and not results_out and stage_is_seated(tournament):
        through = qualifiers(tournament, stage, {e.id for e in tournament.entrants.values() if e.active})
        return through if isinstance(through, list) else []
    return ties


def smallest_group(stage: StageInPlay) -> int:
    """Return the group that a late entrant joins."""
    sizes = Counter(stage.groups.values())
    return min(sizes, key=lambda group: (sizes[group], group))


def where_a_penalty_counts(tournament: Tournament, entrant: EntrantId) -> tuple[int, int] | None:
    """Return the entrant's latest stage and that stage's latest round, or None if it is in no stage."""
    if not tournament.stages:
        return 1, 0
    stage = next((stage for stage in reversed(tournament.stages) if entrant in stage.groups), None)
    return (stage.number, max(stage.rounds, default=0)) if stage else None
