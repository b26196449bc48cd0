"""Who is to be kept from whose table: families and clubs (TN-63)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

from ...domain.table.results import EntrantId

Families = Sequence[frozenset[EntrantId]]


class Kin:
    """Who is to be kept from whom. Two who share both a family and a club count twice."""

    def __init__(self, families: Families) -> None:
        self.families = families
        found = defaultdict(list)
        for index, family in enumerate(families):
            for entrant in family:
                found[entrant].append(index)
        self._families = {entrant: frozenset(indexes) for entrant, indexes in found.items()}

    def __bool__(self) -> bool:
        return bool(self._families)

    def of(self, entrant: EntrantId) -> frozenset[int]:
        """Return the indexes of an entrant's families."""
        return self._families.get(entrant, frozenset())

    def between(self, entrant: EntrantId, others: Iterable[EntrantId]) -> int:
        """Return how many of the others are an entrant's kin."""
        ours = self._families.get(entrant)
        return sum(len(ours.intersection(self._families.get(other, ()))) for other in others) if ours else 0

    def at(self, table: Iterable[EntrantId]) -> int:
        """Return how many pairs at a table are kin."""
        members = [self._families[entrant] for entrant in table if entrant in self._families]
        return sum(len(ours & theirs) for ours, theirs in combinations(members, 2))

    def members_among(self, entrants: Iterable[EntrantId]) -> Counter[int]:
        """Return how many of these entrants each family has, by its index."""
        return Counter(family for entrant in entrants for family in self.of(entrant))

    def are_spread_evenly(self, tables: Sequence[Iterable[EntrantId]]) -> bool:
        """Whether no table has two more of a family than another has."""
        shares = defaultdict(list)
        for table in tables:
            for family, count in self.members_among(table).items():
                shares[family].append(count)
        return all(
            max(each) <= 1 + (min(each) if len(each) == len(tables) else 0) for each in shares.values()
        )
