"""The paired difference: one entrant's total less another's, on each duplicate deal at which they met."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from math import sqrt
from operator import mul, sub
from typing import Literal, NamedTuple, Self

from msgspec import Struct

from ...domain.table.results import EntrantId
from ...domain.tournament.meetings import Pair
from ...domain.tournament.rounds import Fixture
from ..student import t_95

FEWEST_ALIKE = 6
"""Equal differences have no spread to judge by. Between equals, six fall to one side only once in 32."""


class Card(NamedTuple):
    """One entrant's total on each finished deal of a table, over all the deal's rotations."""

    entrant: EntrantId
    fixture: Fixture
    totals: Sequence[int]


class Meeting(NamedTuple):
    """Two entrants on the same deals."""

    first: Card
    second: Card

    @property
    def pair(self) -> Pair:
        return self.first.entrant, self.second.entrant

    @property
    def differences(self) -> list[int]:
        """The first's total less the second's on each deal that both finished, from deal 1."""
        return list(map(sub, self.first.totals, self.second.totals))


class Difference(Struct, frozen=True):
    """By how much the first of two beat the second, and how sure that is."""

    deals: int
    mean: float | None
    """For one deal. None if there is no deal."""
    low: float | None
    high: float | None
    """The 95% interval of the mean, by Student's t. None with fewer than two deals."""
    better: Literal[1, 2] | None
    """Which of the two is better, if the deals show it."""


class Sums(NamedTuple):
    """All that is needed of some differences. Being whole numbers, they add up alike in any order."""

    deals: int = 0
    total: int = 0
    squares: int = 0

    def plus(self, differences: Sequence[int]) -> Self:
        return type(self)(
            self.deals + len(differences),
            self.total + sum(differences),
            self.squares + sum(map(mul, differences, differences)),
        )

    def reversed(self) -> Self:
        """Return the sums as the second of the two sees them."""
        return self._replace(total=-self.total)

    def difference(self) -> Difference:
        if self.deals < 2:
            return Difference(self.deals, float(self.total) if self.deals else None, None, None, None)
        mean = self.total / self.deals
        variance = (self.deals * self.squares - self.total**2) / (self.deals * (self.deals - 1))
        reach = t_95(self.deals - 1) * sqrt(variance / self.deals)
        is_shown = abs(mean) > reach and (variance > 0 or self.deals >= FEWEST_ALIKE)
        better: Literal[1, 2] = 1 if mean > 0 else 2
        return Difference(self.deals, mean, mean - reach, mean + reach, better if is_shown else None)


def cards_at(fixture: Fixture, by_deal: Sequence[Sequence[int]]) -> list[Card]:
    """Return a card for each entrant at a table, from each side's totals, as in `Result.by_deal`."""
    return [
        Card(entrant, fixture, totals)
        for side, totals in zip(fixture.sides, by_deal, strict=False)
        for entrant in side
    ]


def meetings(cards: Iterable[Card], against_house: bool) -> Iterator[Meeting]:
    """Yield each meeting, with the earlier entrant first.

    Opponents meet at a table, and partners do not. Against the house, all who play the same deals meet.
    """
    together = defaultdict[object, list[Card]](list)
    for card in cards:
        fixture = card.fixture
        together[(fixture.round, fixture.seating.deals) if against_house else fixture].append(card)
    for met in together.values():
        for first, second in combinations(sorted(met, key=lambda card: card.entrant), 2):
            if not _are_partners(first, second):
                yield Meeting(first, second)


def _are_partners(first: Card, second: Card) -> bool:
    table = first.fixture
    return table is second.fixture and table.side_of(first.entrant) == table.side_of(second.entrant)


def sums_by_pair(met: Iterable[Meeting]) -> dict[Pair, Sums]:
    """Return the sums of each pair that finished a deal together."""
    found: dict[Pair, Sums] = {}
    for meeting in met:
        if differences := meeting.differences:
            found[meeting.pair] = found.get(meeting.pair, Sums()).plus(differences)
    return found
