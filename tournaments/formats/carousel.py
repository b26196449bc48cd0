"""Half the field stays put, and the other half moves up a table each round (TN-50)."""

from ...domain.errors import Refused
from ...domain.table.results import EntrantId
from ...domain.tournament.rounds import PlannedRound
from .base import ManualSeating
from .matching import best_pairs
from .round_robin import RoundRobin
from .sizes import each_alone


class Carousel(RoundRobin):
    def length(self) -> int:
        tables = self.count // 2
        if (self.rules.rounds or 0) > tables:
            raise Refused(f"A carousel of {tables} tables has {tables} rounds at most; set fewer", "TN-50")
        return self.rules.rounds or tables

    def scheduled(self, index: int) -> PlannedRound:
        order, tables = self.section.order, self.count // 2
        pairs = [(2 * table, 2 * ((table - index) % tables) + 1) for table in range(tables)]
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
        pairs, bye = best_pairs(loose, dict.fromkeys(loose, 0), self.tournament.history, fewest_first[:1])
        return PlannedRound([*tables, *map(each_alone, pairs)], bye)

    def check_late_entry(self) -> None:
        if len(self.section.order) % 2 == 0:
            raise Refused("A newcomer to a carousel can only replace its blank, and it has none", "TN-50")
