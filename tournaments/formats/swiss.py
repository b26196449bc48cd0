"""Each round seats those with like results together (TN-14 to TN-16)."""

from collections.abc import Mapping
from itertools import product

from ...domain.table.results import EntrantId
from ...domain.tournament.events import Lineup
from ...domain.tournament.rounds import PlannedRound
from ..ranking.league import League
from ..ranking.records import Value
from .apart import Kin, separated
from .base import ManualSeating, RoundByRound
from .matching import best_pairs
from .sizes import choose_partners, each_alone, in_turn, snake


class Swiss(RoundByRound):
    waits = True

    def length(self) -> int:
        field = -(-self.section.stage.field // self.rules.groups)
        return self.rules.rounds or max(1, (field - 1).bit_length())

    def pair(self, field: list[EntrantId], manual: ManualSeating) -> PlannedRound:
        league = League(self.section)
        standing = {entrant: place for place, level in enumerate(league.tiers()) for entrant in level}
        order = sorted(field, key=lambda entrant: (standing[entrant], self.section.number(entrant)))
        unplayed = {e: league.records[e].unplayed for e in order}
        bye_order = sorted(order, key=lambda e: (unplayed[e], -standing[e], -self.section.number(e)))
        order = self.with_stand_ins(order, manual)
        totals = {entrant: league.total(entrant) for entrant in order}
        kin = Kin(self.tournament.apart)

        if self.rules.min_table == self.rules.max_table == 2 and self.index:
            fewest = [entrant for entrant in bye_order if unplayed[entrant] == unplayed[bye_order[0]]]
            pairs, bye = best_pairs(order, totals, self.tournament.history, kin, fewest)
            return PlannedRound([each_alone(two) for two in pairs], bye)

        sizes = self.sizes(len(order))
        byes = bye_order[: len(order) - sum(sizes)]
        seated = [entrant for entrant in order if entrant not in byes]
        if self.rules.min_table == self.rules.max_table == 2:
            tables = [[seated[table], seated[len(sizes) + table]] for table in range(len(sizes))]
        elif not self.index:
            tables = snake(seated, sizes)
        else:
            tables = in_turn(seated, sizes)
        place = {entrant: index for index, entrant in enumerate(seated)}
        tables = separated(tables, self.tournament.apart, order=seated)
        tables = [sorted(table, key=place.__getitem__) for table in tables]
        if self.index and self.rules.repeats == "avoid":
            tables = self._exchanged(tables, totals, kin)
        tables.sort(key=lambda table: place[table[0]])
        return PlannedRound([self._sides(table) for table in tables], byes)

    def _sides(self, table: list[EntrantId]) -> Lineup:
        return choose_partners(table, self.tournament.settings.per_side, self.tournament.history)

    def _exchanged(
        self, tables: list[list[EntrantId]], totals: Mapping[EntrantId, Value], kin: Kin
    ) -> list[list[EntrantId]]:
        """Exchange entrants until no exchange lowers the repeats, or else the gaps within tables.

        No exchange is made that puts more kin together.
        """
        place = {entrant: index for index, entrant in enumerate(totals)}

        def cost(table: list[EntrantId]) -> tuple[int, Value]:
            gap = max(map(totals.__getitem__, table)) - min(map(totals.__getitem__, table))
            return self.tournament.history.repeats(self._sides(table)), gap * gap

        def swapped(table: list[EntrantId], leaving: EntrantId, coming: EntrantId) -> list[EntrantId]:
            return sorted((coming if e == leaving else e for e in table), key=place.__getitem__)

        def improve(a: int, b: int) -> bool:
            ours, theirs = tables[a], tables[b]
            now = costs[a][0] + costs[b][0], costs[a][1] + costs[b][1]
            if not now[0] and (place[ours[-1]] < place[theirs[0]] or place[theirs[-1]] < place[ours[0]]):
                return False
            together = kin.at(ours) + kin.at(theirs)
            for x, y in product(reversed(ours), theirs):
                tried = swapped(ours, x, y), swapped(theirs, y, x)
                if kin and sum(map(kin.at, tried)) > together:
                    continue
                first, second = map(cost, tried)
                if (first[0] + second[0], first[1] + second[1]) < now:
                    (tables[a], tables[b]), costs[a], costs[b] = tried, first, second
                    return True
            return False

        costs = [cost(table) for table in tables]
        unsettled = set(range(len(tables)))
        while unsettled:
            a = min(unsettled)
            nearest_first = sorted(range(len(tables)), key=lambda b: abs(a - b))[1:]
            if (b := next((b for b in nearest_first if improve(a, b)), None)) is None:
                unsettled.remove(a)
            else:
                unsettled.add(b)
        return tables
