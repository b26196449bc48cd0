"""Each round seats those with like results together (TN-14 to TN-16)."""

from ...domain.table.results import EntrantId
from ...domain.tournament.plans import PlannedRound
from ..ranking.league import League
from .apart import Kin
from .base import ManualSeating, RoundByRound
from .exchanges import Exchanges
from .matching import best_pairs
from .sizes import choose_partners, each_alone, in_turn, snake
from .spreading import separated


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
        kin, history = Kin(self.tournament.apart), self.tournament.history
        per_side = self.tournament.settings.per_side

        if self.rules.min_table == self.rules.max_table == 2 and self.index:
            fewest = [entrant for entrant in bye_order if unplayed[entrant] == unplayed[bye_order[0]]]
            pairs, bye = best_pairs(order, totals, history, kin, fewest)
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
            tables = Exchanges(tables, totals, history, kin, per_side).settled()
        tables.sort(key=lambda table: place[table[0]])
        return PlannedRound([choose_partners(table, per_side, history) for table in tables], byes)
