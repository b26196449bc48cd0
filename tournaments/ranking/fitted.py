"""Ratings fitted to every paired difference at once, by least squares, so that their order is no matter."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np
import rustworkx
from numpy.typing import NDArray

from ...domain.table.results import EntrantId
from ...domain.tournament.meetings import Pair
from ..student import t_95
from .paired import Meeting, Sums

Figures = NDArray[np.float64]
DECIMALS = 9
"""Beyond these a rating holds only rounding error, which must not part those who are level."""


class Rating(NamedTuple):
    """By how much an entrant is expected to beat the average of its pool, for one deal."""

    entrant: EntrantId
    deals: int
    value: float
    low: float | None
    high: float | None


def rated_pools(met: Sequence[Meeting], sums: Mapping[Pair, Sums]) -> list[list[Rating]]:
    """Return each pool's ratings, best first. A pool is all who are linked by a chain of meetings."""
    graph = rustworkx.PyGraph[None, None]()
    graph.extend_from_edge_list(list(sums))
    pools = sorted(sorted(pool) for pool in rustworkx.connected_components(graph) if len(pool) > 1)
    pool_of = {entrant: number for number, pool in enumerate(pools) for entrant in pool}
    within = defaultdict[int, list[Meeting]](list)
    for meeting in sorted(met, key=lambda meeting: (_deals_of(meeting), meeting.pair)):
        if meeting.first.totals and meeting.second.totals:
            within[pool_of[meeting.first.entrant]].append(meeting)
    return [_rated(pool, within[number], sums) for number, pool in enumerate(pools)]


def _deals_of(meeting: Meeting) -> tuple[int, int]:
    """Return a name for the deals of a meeting, which is the same at every table that has those cards."""
    return meeting.first.fixture.round, meeting.first.fixture.seating.deals


def _rated(pool: Sequence[EntrantId], met: Sequence[Meeting], sums: Mapping[Pair, Sums]) -> list[Rating]:
    index = {entrant: number for number, entrant in enumerate(pool)}
    pairs = {(index[a], index[b]): sums[a, b] for a, b in {meeting.pair for meeting in met}}
    weights, won = np.zeros((len(pool), len(pool))), np.zeros(len(pool))
    for (a, b), of_pair in pairs.items():
        weights[a, b] = weights[b, a] = of_pair.deals
        won[[a, b]] += of_pair.total, -of_pair.total
    # Differences fix the ratings only up to a constant. Adding 1 throughout picks those whose mean is 0.
    inverse = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1)
    values = inverse @ won
    scatter, deals = _scatter(met, index, values)
    variances = ((inverse @ scatter) * inverse).sum(axis=1)
    # With no more differences than there are ratings to fit, the fit is exact and tells of no error.
    has_spare = sum(of_pair.deals for of_pair in pairs.values()) >= len(pool)
    ratings = (
        _rating(entrant, int(deals[n]), float(values[n]), float(variances[n]) if has_spare else None)
        for entrant, n in index.items()
    )
    return sorted(ratings, key=lambda rating: -rating.value)


def _scatter(
    met: Iterable[Meeting], index: Mapping[EntrantId, int], values: Figures
) -> tuple[Figures, Figures]:
    """Return the covariance of what the entrants won beyond their ratings, and how many deals each had.

    All the differences on one deal count as one observation, because they come from the same cards.
    """
    by_deals = defaultdict[tuple[int, int], list[Meeting]](list)
    for meeting in met:
        by_deals[_deals_of(meeting)].append(meeting)
    scatter, deals = np.zeros((len(index), len(index))), np.zeros(len(index))
    for together in by_deals.values():
        longest = max(len(meeting.first.totals) for meeting in together)
        beyond, played = np.zeros((len(index), longest)), np.zeros((len(index), longest), dtype=bool)
        for meeting in together:
            a, b = index[meeting.first.entrant], index[meeting.second.entrant]
            misses = np.array(meeting.differences, dtype=float) - (values[a] - values[b])
            beyond[a, : len(misses)] += misses
            beyond[b, : len(misses)] -= misses
            played[[a, b], : len(misses)] = True
        scatter += beyond @ beyond.T
        deals += played.sum(axis=1)
    return scatter, deals


def _rating(entrant: EntrantId, deals: int, value: float, variance: float | None) -> Rating:
    value = round(value, DECIMALS) + 0
    if variance is None or deals < 2:
        return Rating(entrant, deals, value, None, None)
    reach = t_95(deals - 1) * sqrt(max(variance, 0) * deals / (deals - 1))
    return Rating(entrant, deals, value, round(value - reach, DECIMALS), round(value + reach, DECIMALS))
