"""How many cards of one kind a fair shuffle gives over many hands. docs/fair-deals.md has the method."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce
from itertools import accumulate
from math import comb, exp, expm1, lgamma, log, log1p, sqrt
from operator import mul
from statistics import fmean
from typing import NamedTuple

LEAST_CHANCE = 1e-12
"""No chance is given as less than this, which is far more than all that `_NEGLIGIBLE` drops."""
_NEGLIGIBLE = 1e-20
_TILTS = tuple(3.2 / 2**step for step in range(9))
"""The sizes of bias that `shoe_bound` looks for, as the logarithm of a ratio of odds."""


class Draw(NamedTuple):
    """Some cards `taken` from a shuffled `pack`, of which so many are `wanted`."""

    pack: int
    wanted: int
    taken: int


class _Chances(NamedTuple):
    """The chance of each count, from `first` upwards."""

    first: int
    each: Sequence[float]


class Spread:
    """The counts that chance gives, and how often."""

    def __init__(self, chances: _Chances) -> None:
        self._first = chances.first
        self._last = chances.first + len(chances.each) - 1
        # Each tail is added up from its own end, where subtracting from 1 would lose its digits.
        self._from_below = list(accumulate(chances.each))
        self._from_above = list(accumulate(reversed(chances.each)))

    @property
    def counts(self) -> range:
        """Every count whose chance is not negligible."""
        return range(self._first, self._last + 1)

    def at_most(self, count: int) -> float:
        return _tail(self._from_below, count - self._first)

    def at_least(self, count: int) -> float:
        return _tail(self._from_above, self._last - count)

    def as_rare(self, chance: float, many: bool) -> float:
        """Return how often the count is so low, or with `many` so high, that its tail is within `chance`."""
        tail = self._from_above if many else self._from_below
        return _tail(tail, bisect_right(tail, chance * (1 + 1e-9)) - 1)


def _tail(sums: Sequence[float], place: int) -> float:
    return LEAST_CHANCE if place < 0 else min(1.0, max(LEAST_CHANCE, sums[min(place, len(sums) - 1)]))


def exact_spread(draws: Mapping[Draw, int]) -> Spread:
    """Return the spread of the total of independent draws, each made as many times as `draws` says."""
    return Spread(reduce(_added, (_repeated(draw, times) for draw, times in draws.items())))


@lru_cache(maxsize=1024)
def _repeated(draw: Draw, times: int) -> _Chances:
    if times == 1:
        pack, wanted, taken = draw
        ways = (comb(wanted, got) * comb(pack - wanted, taken - got) for got in range(taken + 1))
        return _trimmed(0, [way / comb(pack, taken) for way in ways])
    # A spread is as wide as the root of its draws, so adding halves costs no more than the draws do.
    return _added(_repeated(draw, times // 2), _repeated(draw, times - times // 2))


def _added(one: _Chances, other: _Chances) -> _Chances:
    forwards, backwards, last = one.each, other.each[::-1], len(other.each) - 1
    each = [
        sum(map(mul, forwards[max(0, total - last) : total + 1], backwards[max(0, last - total) :]))
        for total in range(len(forwards) + last)
    ]
    return _trimmed(one.first + other.first, each)


def _trimmed(first: int, each: Sequence[float]) -> _Chances:
    kept = [place for place, chance in enumerate(each) if chance > _NEGLIGIBLE]
    return _Chances(first + kept[0], each[kept[0] : kept[-1] + 1])


def binomial_spread(cards: int, expected: float) -> Spread:
    """Return the spread of a count among `cards` that each have the same chance, by themselves."""
    if not 0 < expected < cards:
        return Spread(_Chances(round(expected), [1.0]))
    share, reach = expected / cards, 10 * sqrt(expected) + 20
    counts = range(max(0, int(expected - reach)), min(cards, int(expected + reach)) + 1)

    def chance(got: int) -> float:
        ways = lgamma(cards + 1) - lgamma(got + 1) - lgamma(cards - got + 1)
        return exp(ways + got * log(share) + (cards - got) * log1p(-share))

    return Spread(_trimmed(counts.start, [chance(got) for got in counts]))


def shoe_bound(cards: int, expected: float, got: int, many: bool) -> float:
    """Return a bound on the chance of so few, or so `many`, where each hand changes the odds of the next.

    `expected` adds up each card's chance as the shoe stood before its hand. For each tilt, the ratio below is
    at most a martingale that starts at 1, so their mean reaches 1/p with a chance of p at most (Ville).
    """
    tilts = _TILTS if many else [-tilt for tilt in _TILTS]
    logs = (tilt * got - cards * log1p(expected / cards * expm1(tilt)) for tilt in tilts)
    # The limit only keeps `exp` from overflowing: it is far past `LEAST_CHANCE`.
    ratio = fmean(exp(min(each, 100)) for each in logs)
    return max(LEAST_CHANCE, 1 / max(1, ratio))
