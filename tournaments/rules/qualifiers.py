"""Who qualifies for the next stage, and under which start numbers (TN-23, TN-24)."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import NamedTuple

from ...domain.engine.shuffle import lots
from ...domain.table.results import EntrantId
from ...domain.tournament.rounds import StageInPlay
from ...domain.tournament.tournament import Tournament
from ..formats import format_of
from ..ranking.league import League, Tiers, places, split
from ..ranking.ties import Tie, top
from ..section import sections


class Group(NamedTuple):
    league: League
    tiers: Tiers


def ranked_groups(tournament: Tournament, stage: StageInPlay, upto: int | None = None) -> list[Group]:
    leagues = map(League, sections(tournament, stage, upto))
    return [Group(league, format_of(league.section).tiers(league)) for league in leagues]


def per_match(league: League, entrant: EntrantId) -> tuple[Fraction, ...]:
    """Return an entrant's points, margin and score per match, forfeits included, to compare across groups.

    In a stage that ranks by the mean for a deal, that mean comes first.
    """
    matches = league.records[entrant].matches or 1
    merits = (Fraction(league.value(name, entrant) or 0, matches) for name in ("points", "margin", "score"))
    by_mean = league.section.rules.rank_by == "mean"
    return (league.tallies[entrant].mean, *merits) if by_mean else tuple(merits)


def across_groups(groups: Sequence[Group]) -> Tiers:
    if len(groups) == 1:
        return groups[0].tiers
    merits = {
        entrant: (-place, *per_match(group.league, entrant))
        for group in groups
        for entrant, place in places(group.tiers).items()
    }
    return split(merits, merits.__getitem__)


def qualifiers(
    tournament: Tournament, stage: StageInPlay, present: set[EntrantId]
) -> dict[EntrantId, int] | list[Tie]:
    """Return each qualifier's place in its group, or the ties that must be broken first.

    The qualifiers are in the order of the next stage's start numbers. Whoever is not `present` is passed
    over.
    """
    rules = tournament.rules_of(stage.number)
    count = rules.qualify or 0
    through: dict[EntrantId, int] = {}
    next_best: list[EntrantId] = []
    merits: dict[EntrantId, tuple[Fraction, ...]] = {}
    ties: list[Tie] = []
    for league, tiers in ranked_groups(tournament, stage):
        tiers = [level for level in ([e for e in level if e in present] for level in tiers) if level]
        merits |= {entrant: per_match(league, entrant) for level in tiers for entrant in level}
        if isinstance(best := top(tournament, league.section.key, tiers, count), Tie):
            ties.append(best)
            continue
        group_places = places([[e for e in level if e in best] for level in tiers])
        through |= {entrant: group_places[entrant] for entrant in best}
        if isinstance(longer := top(tournament, league.section.key, tiers, count + bool(rules.best)), Tie):
            ties.append(longer)
        else:
            next_best += [entrant for entrant in longer if entrant not in best]
    if not ties:
        best = top(tournament, f"s{stage.number}/best", split(next_best, merits.__getitem__), rules.best)
        if isinstance(best, Tie):
            return [best]
        through |= dict.fromkeys(best, count + 1)
    return ties or _best_first(tournament, stage, through, merits)


def the_beaten(
    tournament: Tournament, stage: StageInPlay, through: Collection[EntrantId]
) -> dict[EntrantId, int]:
    """Return the place in its group of each entrant who is still here and is not `through`, best first."""
    beaten: dict[EntrantId, int] = {}
    merits: dict[EntrantId, tuple[Fraction, ...]] = {}
    for league, tiers in ranked_groups(tournament, stage):
        for entrant, place in places(tiers).items():
            if tournament.entrants[entrant].active and entrant not in through:
                beaten[entrant], merits[entrant] = place, per_match(league, entrant)
    return _best_first(tournament, stage, beaten, merits)


def _best_first(
    tournament: Tournament,
    stage: StageInPlay,
    group_places: dict[EntrantId, int],
    merits: dict[EntrantId, tuple[Fraction, ...]],
) -> dict[EntrantId, int]:
    drawn = lots(tournament.key, f"s{stage.number}/qualifiers").shuffled(sorted(group_places))
    order = sorted(drawn, key=lambda entrant: (-group_places[entrant], *merits[entrant]), reverse=True)
    return {entrant: group_places[entrant] for entrant in order}
