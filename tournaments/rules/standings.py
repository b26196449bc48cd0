"""The standings of a whole tournament: the one function that projections, prizes and `verify` share."""

from fractions import Fraction
from typing import NamedTuple

from ...domain.table.results import EntrantId
from ...domain.tournament.settings import Measure
from ...domain.tournament.tournament import Tournament
from ..ranking.league import League, places
from ..ranking.measures import Value
from .qualifiers import across_groups, ranked_groups


class Placing(NamedTuple):
    entrant: EntrantId
    rank: int | None
    """None for the unranked: stand-ins, the disqualified, and those whose results were annulled."""
    points: Fraction
    score: int
    played: int
    tiebreaks: dict[Measure, Value | None]
    group_rank: int | None
    league: League
    """The last section in which the entrant took part."""


def standings(tournament: Tournament, upto: int | None = None, final: bool = False) -> list[Placing]:
    """Return every entrant's placing, best first: by the stage reached, then by the place in it (TN-24)."""
    stages = [stage for stage in tournament.stages if stage.first_round <= (upto or stage.first_round)]
    found: dict[EntrantId, Placing] = {}
    unranked: dict[EntrantId, Placing] = {}
    for stage in reversed(stages):
        groups = ranked_groups(tournament, stage, upto)
        leagues = {entrant: group.league for group in groups for entrant in group.league.points}
        in_group = {entrant: place for group in groups for entrant, place in places(group.tiers).items()}
        tiers = [
            [e for e in level if e not in found and e not in unranked] for level in across_groups(groups)
        ]
        # Until the groups have sent their qualifiers on, an entrant's rank is that in its group.
        racing = stage is stages[-1] and stage.number < len(tournament.settings.stages)
        racing = racing and (upto is not None or not (final or tournament.finished))
        above = len(found)
        for entrant, place in places(tiers).items():
            rank = in_group[entrant] if racing else above + place
            found[entrant] = _placing(leagues[entrant], entrant, rank, in_group[entrant])
        for entrant in leagues.keys() - found.keys() - unranked.keys():
            unranked[entrant] = _placing(leagues[entrant], entrant, None, None)
    return [*found.values(), *(unranked[entrant] for entrant in sorted(unranked))]


def anyone_ranked(tournament: Tournament) -> bool:
    return any(placing.rank for placing in standings(tournament, final=True))


def _placing(league: League, entrant: EntrantId, rank: int | None, group_rank: int | None) -> Placing:
    played = sum(outing.kind == "played" for outing in league.ledger.outings[entrant])
    tiebreaks = {measure: league.value(measure, entrant) for measure in league.section.rules.tiebreaks}
    group_rank = group_rank if league.section.group else None
    return Placing(
        entrant, rank, league.points[entrant], league.scores[entrant], played, tiebreaks, group_rank, league
    )
