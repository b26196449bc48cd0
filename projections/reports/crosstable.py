"""Every pair's difference at duplicate, and the ratings that fit them all."""

from collections.abc import Sequence
from itertools import combinations

from ...domain.language import tr
from ...domain.tournament.tournament import Tournament
from ...infra.store.log import Log
from ...tournaments.ranking.fitted import Rating, rated_pools
from ...tournaments.ranking.paired import sums_by_pair
from .comparing import paired
from .comparisons import Crosstable, Rated
from .duel_verdicts import as_the_duel_found
from .finished_deals import met_among


def crosstable(log: Log, tournament: Tournament) -> Crosstable:
    names = {entrant.id: entrant.name for entrant in tournament.entrants.values()}
    met = met_among(log, tournament, names)
    sums = sums_by_pair(met.meetings)
    pools = rated_pools(met.meetings, sums)
    place = {rating.entrant: n for pool in pools for n, rating in enumerate(pool)}
    ratings = [
        Rated(names[own.entrant], number, _rank(own.value, pool), own.deals, own.value, own.low, own.high)
        for number, pool in enumerate(pools, start=1)
        for own in pool
    ]
    ratings += [Rated(name, None, None, 0, None, None, None) for e, name in names.items() if e not in place]
    higher_first = dict(
        ((a, b), of_pair) if place[a] < place[b] else ((b, a), of_pair.reversed())
        for (a, b), of_pair in sums.items()
    )
    pairs = [
        paired(names[a.entrant], names[b.entrant], higher_first[a.entrant, b.entrant])
        for pool in pools
        for a, b in combinations(pool, 2)
        if (a.entrant, b.entrant) in higher_first
    ]
    apart = tr("Entrants in different pools have no opponent in common, so their ratings cannot be compared.")
    pairs, caution = as_the_duel_found(tournament, pairs)
    notes = filter(None, (caution, *met.notes, apart if len(pools) > 1 else None))
    return Crosstable(ratings, pairs, tuple(notes), caution)


def _rank(value: float, pool: Sequence[Rating]) -> int:
    return 1 + sum(other.value > value for other in pool)
