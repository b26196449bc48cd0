"""Testing what was dealt against chance, with an allowance for the number of tests."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import prod

from ...domain.engine.cards import Cards
from .card_kinds import Kind
from .chance import Draw, Spread, binomial_spread, exact_spread, shoe_bound
from .tallies import Holder, Tallies, Tally

LEVEL = 0.05
"""The share of honest events that may be called unusual."""
WEIGHTS = {"aces": 7, "top": 1, "other": 2}
"""How the level is shared among groups of tests. A night has too few hands to look hard at everything."""


@dataclass(slots=True)
class Comparison:
    """One holder's cards of one kind. That makes two tests: for too few, and for too many."""

    holder: Holder
    kind: Kind
    tally: Tally
    got: int
    expected: float
    spread: Spread
    allowance: float = 1
    """What a chance is multiplied by, to allow for all the other tests."""

    @property
    def group(self) -> str:
        return self.kind.role if self.holder.kind in ("person", "house") else "other"

    @property
    def many(self) -> bool:
        return self.got > self.expected

    @property
    def unusual(self) -> bool:
        return self.adjusted(self.got) <= LEVEL

    def tail(self, count: int, many: bool) -> float:
        return self.spread.at_least(count) if many else self.spread.at_most(count)

    def adjusted(self, count: int) -> float:
        """Return the lowest level at which a count would make the event unusual."""
        many = count > self.expected
        chance = self.tail(count, many)
        if self.tally.from_shoes:
            chance = max(chance, shoe_bound(self.tally.got.total(), self.expected, count, many))
        return min(1.0, chance * self.allowance)

    def limits(self) -> tuple[int | None, int | None]:
        """Return the highest count that is unusually low and the lowest that is unusually high, if any."""
        unusual = [count for count in self.spread.counts if self.adjusted(count) <= LEVEL]
        return (
            max((count for count in unusual if count < self.expected), default=None),
            min((count for count in unusual if count > self.expected), default=None),
        )


def compare(tallies: Tallies) -> list[Comparison]:
    """Compare each holder's cards of each kind with chance."""

    @cache
    def wanted(pack: Cards, kind: Kind) -> int:
        return sum(card in kind.cards for card in pack)

    @cache
    def spread_of(draws: frozenset[tuple[Draw, int]]) -> Spread:
        return exact_spread(dict(sorted(draws)))

    comparisons = []
    for holder, tally in tallies.by_holder.items():
        for kind in tallies.kinds:
            draws = Counter[Draw]()
            for (pack, taken), times in tally.fresh.items():
                draws[Draw(len(pack), wanted(pack, kind), taken)] += times
            expected = sum(times * draw.taken * draw.wanted / draw.pack for draw, times in draws.items())
            if tally.from_shoes:
                expected += tally.from_shoes[kind]
                spread = binomial_spread(tally.got.total(), expected)
            else:
                spread = spread_of(frozenset(draws.items()))
            # A rank that the pack lacks is no test.
            if len(spread.counts) > 1:
                got = sum(tally.got[card] for card in kind.cards)
                comparisons.append(Comparison(holder, kind, tally, got, expected, spread))
    _allow_for_each_other(comparisons)
    return comparisons


def _allow_for_each_other(comparisons: Sequence[Comparison]) -> None:
    """Share out the level by weight. Bonferroni's rule holds however the tests depend on each other."""
    sizes = Counter(comparison.group for comparison in comparisons)
    whole = sum(WEIGHTS[group] for group in sizes)
    for comparison in comparisons:
        comparison.allowance = 2 * sizes[comparison.group] * whole / WEIGHTS[comparison.group]


def somebody_does(one: Comparison, field: Sequence[Comparison], many: bool) -> float:
    """Return about how often somebody in the field has as few as `one`, or as `many`, for their hands.

    This describes, and decides nothing. It takes the players' cards to be independent, but for those who
    held the very same cards at duplicate.
    """
    chance = one.tail(one.got, many)
    distinct = {frozenset(each.tally.duplicate_deals.items()) or each.holder: each for each in field}
    return 1 - prod(1 - each.spread.as_rare(chance, many) for each in distinct.values())
