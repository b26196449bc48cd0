"""Spreading each family over the tables or the groups, by exchanges between near neighbours (TN-63).

The judge repeats this for a stage's start numbers, so what it gives for a log must never change.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import islice

from ...domain.table.results import EntrantId
from .apart import Families, Kin
from .place_sets import EVERY_PLACE, PlaceSet, nearest_among, nearest_first, place_set

_NEAR = 8
"""How many of the nearest places are tried before working out which of the rest could help."""


def separated(
    tables: Sequence[Sequence[EntrantId]],
    families: Families,
    groups: Families = (),
    order: Sequence[EntrantId] | None = None,
    staying: Collection[EntrantId] = (),
) -> list[list[EntrantId]]:
    """Return the tables, with each family spread over them by exchanges between near neighbours in `order`.

    Without an `order`, the tables are taken to be a snake. The `groups` of an earlier stage are spread too,
    where that joins no family. Those who are `staying` keep their seats.
    """
    if not (families or groups):
        return [list(table) for table in tables]
    order = _as_dealt(tables) if order is None else order
    place = {entrant: index for index, entrant in enumerate(order)}
    company = [frozenset(place[entrant] for entrant in table) for table in tables]
    meets = {index: table for table in company for index in table}
    changed = spread(order, [meets[index] for index in range(len(order))], families, groups, staying)
    return [[changed[place[entrant]] for entrant in table] for table in tables]


def _as_dealt(tables: Sequence[Sequence[EntrantId]]) -> list[EntrantId]:
    """Return the order from which a snake deals these tables."""
    rows = range(max(map(len, tables), default=0))
    return [table[row] for row in rows for table in tables[:: -1 if row % 2 else 1] if row < len(table)]


def spread(
    order: Sequence[EntrantId],
    meets: Sequence[frozenset[int]],
    families: Families,
    groups: Families = (),
    staying: Collection[EntrantId] = (),
) -> list[EntrantId]:
    """Return `order` once no exchange of two lowers the meetings of kin. Place i meets those in `meets[i]`.

    The later of two who would meet gives way, to the nearest place that helps. At tables, this spreads
    families that do not overlap as evenly as any seating could.
    """
    weights = [len(order) + 1] * len(families) + [1] * len(groups)
    free = [place for place, entrant in enumerate(order) if entrant not in staying]
    places = _Places(order, meets, Kin([*families, *groups]), weights, free)
    while sum(map(places.improve, reversed(free))):
        pass
    return places.order


class _Company:
    """The places that some others meet. All at one table have the same company, which is that table."""

    def __init__(self, places: frozenset[int], met_by: Sequence[int]) -> None:
        self.places, self.met_by = places, place_set(met_by)
        self.members = Counter[int]()
        """How many of each family are in these places."""

    @cached_property
    def as_a_set(self) -> PlaceSet:
        return place_set(self.places)


class _Places:
    def __init__(
        self,
        order: Sequence[EntrantId],
        meets: Sequence[frozenset[int]],
        kin: Kin,
        weights: list[int],
        free: Sequence[int],
    ) -> None:
        self.order, self._kin, self._weights, self._free = list(order), kin, weights, place_set(free)
        met_by = defaultdict(list)
        for place in range(len(order)):
            met_by[meets[place]].append(place)
        companies = {places: _Company(places, others) for places, others in met_by.items()}
        self._company = [companies[meets[place]] for place in range(len(order))]
        self._companies_with = defaultdict[int, list[_Company]](list)
        for company in companies.values():
            for place in company.places:
                self._companies_with[place].append(company)
        self._held = defaultdict[int, PlaceSet](int)
        """The places that each family holds."""
        self._crowds = defaultdict[int, dict[int, PlaceSet]](dict)
        """For each family, the places whose company has one of its members, those with two, and so on."""
        self._stuck: set[tuple[frozenset[int], _Company]] = set()
        """Members of one club at one table have the same choices, so only one of them need look."""
        for place in range(len(order)):
            self._count(place, 1)
        self._together = {f for place in range(len(order)) for f in self._families_met(place)}
        """Every family of which two meet, and perhaps some that have since been parted."""

    def improve(self, place: int) -> bool:
        plight = self._kin.of(self.order[place]), self._company[place]
        if not self._families_met(place) or plight in self._stuck:
            return False
        for other in self._places_to_try(place):
            if self._gain(place, other) + self._gain(other, place) > 0:
                self._exchange(place, other)
                return True
        self._stuck.add(plight)
        return False

    def _families_met(self, place: int) -> list[int]:
        """Return those of an entrant's families of which they meet another member."""
        company = self._company[place]
        oneself = place in company.places
        return [family for family in self._kin.of(self.order[place]) if company.members[family] > oneself]

    def _places_to_try(self, place: int) -> Iterator[int]:
        """Yield, nearest first, every free place with which an exchange could help."""
        yield from (n for n in islice(nearest_first(place, len(self.order)), _NEAR) if self._free >> n & 1)
        company, ours = self._company[place], self._kin.of(self.order[place])
        at_a_table = place in company.places
        # Two who meet each other, and are not at one table, count in each other's company before an exchange.
        met = 0 if at_a_table else company.as_a_set
        hopeful = 0
        for family in ours:
            count = company.members[family] - at_a_table
            no_better = self._with_at_least(count, family) & ~met | self._with_at_least(count + 1, family)
            hopeful |= ~no_better & ~self._held[family]
        for family in self._together - ours:
            count = company.members[family] + at_a_table
            worse_off = self._with_at_least(count + 1, family) | self._with_at_least(count, family) & met
            if theirs := worse_off & self._held[family]:
                hopeful |= theirs
            elif not self._with_at_least(1 + at_a_table, family) & self._held[family]:
                self._together.remove(family)
        yield from nearest_among(place, hopeful & self._free)

    def _with_at_least(self, count: int, family: int) -> PlaceSet:
        """Return the places whose company has so many of a family, or more."""
        if not count:
            return EVERY_PLACE
        return sum(places for members, places in self._crowds[family].items() if members >= count)

    def _gain(self, place: int, to: int) -> int:
        """Return the meetings that one entrant is spared by changing places with another."""
        here, there = self._company[place], self._company[to]
        oneself = (to in here.places) - (place in here.places)
        return sum(
            self._weights[family] * (here.members[family] - there.members[family] + oneself)
            for family in self._kin.of(self.order[place]) - self._kin.of(self.order[to])
        )

    def _exchange(self, a: int, b: int) -> None:
        for place in (a, b):
            self._count(place, -1)
        self.order[a], self.order[b] = self.order[b], self.order[a]
        for place in (a, b):
            self._count(place, 1)
        self._together.update(self._families_met(a), self._families_met(b))
        self._stuck.clear()

    def _count(self, place: int, step: int) -> None:
        for family in self._kin.of(self.order[place]):
            self._held[family] ^= 1 << place
            crowds = self._crowds[family]
            for company in self._companies_with[place]:
                before = company.members[family]
                company.members[family] += step
                for members in filter(None, (before, before + step)):
                    if places := crowds.pop(members, 0) ^ company.met_by:
                        crowds[members] = places
