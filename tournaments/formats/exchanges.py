"""Exchanging entrants between the tables of a Swiss, to avoid repeats (TN-16)."""

from collections.abc import Iterable, Iterator, Mapping
from heapq import heappop, heappush
from itertools import islice, product
from math import lcm
from typing import NamedTuple

from ...domain.table.results import EntrantId
from ...domain.tournament.meetings import History
from ..ranking.records import Value
from .apart import Kin
from .place_sets import nearest_first
from .sizes import choose_partners

NEIGHBOURS = 64
"""How many of the nearest tables each tries first. In a large field, most repeats are mended there."""


class _Table(NamedTuple):
    entrants: list[EntrantId]
    repeats: int
    lowest: int
    highest: int


def _cost(one: _Table, other: _Table) -> tuple[int, int]:
    gaps = (one.highest - one.lowest) ** 2 + (other.highest - other.lowest) ** 2
    return one.repeats + other.repeats, gaps


class Exchanges:
    """A round's tables, from the top. `totals` is in the order of the standings."""

    def __init__(
        self,
        tables: Iterable[list[EntrantId]],
        totals: Mapping[EntrantId, Value],
        history: History,
        kin: Kin,
        per_side: int,
    ) -> None:
        self._history, self._kin, self._per_side = history, kin, per_side
        # Whole numbers compare many times faster than fractions.
        scale = lcm(*(total.denominator for total in totals.values()))
        self._totals = {entrant: int(total * scale) for entrant, total in totals.items()}
        self._place = {entrant: index for index, entrant in enumerate(totals)}
        self._tables = [self._table(entrants) for entrants in tables]

    def settled(self) -> list[list[EntrantId]]:
        """Return the tables once no exchange lowers the repeats, or else the gaps within tables.

        No exchange is made that puts more kin together.
        """
        changed = set(range(len(self._tables)))
        while changed:
            self._settle_with_neighbours(changed)
            changed = {each for a, b in self._worth_trying() if self._improve(a, b) for each in (a, b)}
        return [table.entrants for table in self._tables]

    def _settle_with_neighbours(self, unsettled: set[int]) -> None:
        queue, last = sorted(unsettled), len(self._tables) - 1
        while queue:
            a = queue[0]
            # Counted from the foot, so that of two tables as near the higher is tried first.
            near = (last - b for b in islice(nearest_first(last - a, last + 1), NEIGHBOURS))
            if (b := next((b for b in near if self._improve(a, b)), None)) is None:
                unsettled.remove(heappop(queue))
            elif b not in unsettled:
                unsettled.add(b)
                heappush(queue, b)

    def _worth_trying(self) -> Iterator[tuple[int, int]]:
        """Yield every two tables of which one has a repeat, or whose totals overlap."""
        tables = self._tables
        for a in range(len(tables)):
            for b in nearest_first(a, len(tables)):
                if not tables[a].repeats:
                    break
                yield a, b
        upwards = sorted(range(len(tables)), key=lambda a: (tables[a].lowest, tables[a].highest))
        for rank, a in enumerate(upwards):
            for b in map(upwards.__getitem__, range(rank + 1, len(upwards))):
                if tables[b].lowest >= tables[a].highest:
                    break
                yield a, b

    def _improve(self, a: int, b: int) -> bool:
        ours, theirs = self._tables[a], self._tables[b]
        overlap = ours.lowest < theirs.highest and theirs.lowest < ours.highest
        if not (ours.repeats or theirs.repeats or overlap):
            return False
        now, kin = _cost(ours, theirs), self._kin
        together = kin.at(ours.entrants) + kin.at(theirs.entrants)
        for x, y in product(reversed(ours.entrants), theirs.entrants):
            tried = self._swapped(ours, x, y), self._swapped(theirs, y, x)
            if kin and sum(map(kin.at, tried)) > together:
                continue
            first, second = map(self._table, tried)
            if _cost(first, second) < now:
                self._tables[a], self._tables[b] = first, second
                return True
        return False

    def _swapped(self, table: _Table, leaving: EntrantId, coming: EntrantId) -> list[EntrantId]:
        return sorted((coming if e == leaving else e for e in table.entrants), key=self._place.__getitem__)

    def _table(self, entrants: list[EntrantId]) -> _Table:
        totals = [self._totals[entrant] for entrant in entrants]
        repeats = self._history.repeats(choose_partners(entrants, self._per_side, self._history))
        return _Table(entrants, repeats, min(totals), max(totals))
