"""The standings of a whole tournament: the one function that projections, prizes and `verify` share."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ...domain.table.results import EntrantId
from ...domain.tournament.rounds import CONSOLATION, StageInPlay
from ...domain.tournament.settings import Measure
from ...domain.tournament.tournament import Tournament
from ..ranking.league import League, places
from ..ranking.records import Value
from .absence import never_came
from .qualifiers import Group, across_groups, ranked_groups


class Placing(NamedTuple):
    entrant: EntrantId
    rank: int | None
    """None for the unranked: stand-ins, the disqualified, the annulled, and those who only timed out."""
    points: Fraction
    score: int
    played: int
    tiebreaks: dict[Measure, Value | None]
    group_rank: int | None
    league: League
    """The last section in which the entrant took part."""
    reach: int
    """Higher for those who got further: by stage, and in the main draw before its consolation."""


def standings(tournament: Tournament, upto: int | None = None, final: bool = False) -> list[Placing]:
    """Return every entrant's placing, best first: by the stage reached, then by the place in it (TN-24)."""
    stages = [stage for stage in tournament.stages if stage.first_round <= (upto or stage.first_round)]
    found: dict[EntrantId, Placing] = {}
    unranked: dict[EntrantId, Placing] = {}
    away = never_came(tournament, upto)
    for behind, (stage, all_groups, only) in enumerate(_furthest_first(tournament, stages, upto)):
        groups = [_without(group, away) for group in all_groups]
        leagues = {e: group.league for group in groups for e in group.league.points if not only or e in only}
        in_group = {entrant: place for group in groups for entrant, place in places(group.tiers).items()}
        new = leagues.keys() - found.keys() - unranked.keys()
        tiers = [[entrant for entrant in level if entrant in new] for level in across_groups(groups)]
        # Until the groups have sent their qualifiers on, an entrant's rank is that in its group.
        racing = stage is stages[-1] and stage.number < len(tournament.settings.stages) and not stage.waiting
        racing = racing and (upto is not None or not (final or tournament.finished))
        above = len(found)
        for entrant, place in places(tiers).items():
            rank = in_group[entrant] if racing else above + place
            found[entrant] = _placing(leagues[entrant], entrant, rank, in_group[entrant], -behind)
        for entrant in new - found.keys():
            unranked[entrant] = _placing(leagues[entrant], entrant, None, None, -behind)
    return [*found.values(), *(unranked[entrant] for entrant in sorted(unranked))]


def _without(group: Group, unranked: set[EntrantId]) -> Group:
    tiers = ([entrant for entrant in level if entrant not in unranked] for level in group.tiers)
    return group._replace(tiers=[level for level in tiers if level])


def _furthest_first(
    tournament: Tournament, stages: Sequence[StageInPlay], upto: int | None
) -> Iterator[tuple[StageInPlay, list[Group], set[EntrantId]]]:
    """Yield the groups that rank together, with their stage, and those in them who count if not all do.

    Those who wait for a repechage are ahead of those in it, and a consolation is behind its main draw.
    """
    groups = {stage.number: ranked_groups(tournament, stage, upto) for stage in stages}
    for stage in reversed(stages):
        if stage.waiting:
            yield stages[stage.number - 2], groups[stage.number - 1], set(stage.waiting)
        for consolation in (False, True):
            ours = [g for g in groups[stage.number] if (g.league.section.group == CONSOLATION) == consolation]
            yield stage, ours, set()


def anyone_ranked(tournament: Tournament) -> bool:
    return any(placing.rank for placing in standings(tournament, final=True))


def _placing(
    league: League, entrant: EntrantId, rank: int | None, group_rank: int | None, reach: int
) -> Placing:
    played = league.records[entrant].played
    tiebreaks = {measure: league.value(measure, entrant) for measure in league.section.rules.tiebreaks}
    group_rank = group_rank if league.section.group else None
    return Placing(
        entrant,
        rank,
        league.points[entrant],
        league.scores[entrant],
        played,
        tiebreaks,
        group_rank,
        league,
        reach,
    )
