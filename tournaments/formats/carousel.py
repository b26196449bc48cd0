"""Half the field stays put, and the other half moves up a table each round (TN-50)."""

from ...domain.errors import Refused
from ...domain.table.results import EntrantId
from ...domain.tournament.plans import PlannedRound
from .apart import Families
from .base import ManualSeating
from .round_robin import RoundRobin
from .sizes import each_alone
from .spreading import spread


def meetings(tables: int, index: int) -> list[tuple[int, int]]:
    """Return the places in the order that meet in a round. Both count from 0."""
    return [(2 * table, 2 * ((table - index) % tables) + 1) for table in range(tables)]


def carousel_order(order: list[EntrantId], rounds: int | None, families: Families) -> list[EntrantId]:
    """Return the order changed so that kin stay put together, or move together, or never reach each other."""
    if not families:
        return order
    tables = (len(order) + 1) // 2
    if rounds is None or rounds >= tables:
        moving, staying = (frozenset(range(first, 2 * tables, 2)) for first in (1, 0))
        return spread(order, [moving, staying] * tables, families)
    meets = [set[int]() for _ in range(2 * tables)]
    for index in range(rounds):
        for a, b in meetings(tables, index):
            meets[a].add(b)
            meets[b].add(a)
    return spread(order, [frozenset(places) for places in meets], families)


class Carousel(RoundRobin):
    def length(self) -> int:
        tables = self.count // 2
        if (self.rules.rounds or 0) > tables:
            raise Refused(f"A carousel of {tables} tables has {tables} rounds at most; set fewer", "TN-50")
        return self.rules.rounds or tables

    def scheduled(self, index: int) -> PlannedRound:
        order, pairs = self.section.order, meetings(self.count // 2, index)
        seated = [each_alone((order[a], order[b])) for a, b in pairs if b < len(order)]
        return PlannedRound(seated, [order[a] for a, b in pairs if b == len(order)])

    def pair(self, field: list[EntrantId], manual: ManualSeating) -> PlannedRound:
        available = set(field)
        tables = [t for t in self.scheduled(self.index).tables if all(side[0] in available for side in t)]
        seated = {side[0] for table in tables for side in table}
        loose = self.with_stand_ins([entrant for entrant in field if entrant not in seated], manual)
        # Those whose opponents have gone play each other, so that byes stay few and fair.
        byes = self.byes_so_far()
        fewest_first = sorted(loose, key=lambda entrant: (byes[entrant], -self.section.number(entrant)))
        rest = self.paired_off(loose, fewest_first[:1])
        return PlannedRound([*tables, *rest.tables], rest.byes)

    def check_late_entry(self) -> None:
        if len(self.section.order) % 2 == 0:
            raise Refused("A newcomer to a carousel can only replace its blank, and it has none", "TN-50")
