"""Winners move towards table 1 (TN-18, TN-27)."""

from msgspec.structs import replace

from ...domain.engine.shuffle import lots
from ...domain.table.results import EntrantId
from ...domain.tournament.events import Side
from ...domain.tournament.plans import PlannedRound
from ...domain.tournament.rounds import Fixture
from .base import Draw, ManualSeating, RoundByRound
from .fixed_tables import Ladder, held_in_place, ladder_of
from .sizes import choose_partners, in_turn, snake
from .spreading import separated


class Progressive(RoundByRound):
    waits = True

    def length(self) -> int:
        return self.rules.rounds or 1

    def draw(self, manual: ManualSeating) -> Draw:
        self._ladder = Ladder([], {})
        draw = super().draw(manual)
        for index, number in enumerate(self._ladder.numbers, start=len(manual.tables)):
            draw.tables[index] = replace(draw.tables[index], table=number)
        return draw

    def pair(self, field: list[EntrantId], manual: ManualSeating) -> PlannedRound:
        everyone = self.with_stand_ins(field, manual)
        sizes = self.sizes(len(everyone))
        due = len(everyone) - sum(sizes)
        if self.index:
            tables, byes = self._after_the_moves(everyone, set(field), sizes, due)
        else:
            byes = field[len(field) - due :]
            tables = snake([entrant for entrant in everyone if entrant not in byes], sizes)
        self._ladder = ladder_of(self.section, manual, tables)
        tables = self._around_fixed_tables(tables)
        # Results decide where everyone sits who played the last round, so only the rest can be kept apart.
        played = {entrant for fixture in self._last_fixtures() for entrant in fixture.everyone}
        tables = separated(tables, self.tournament.apart, staying=played | self._ladder.rungs.keys())
        per_side, history = self.tournament.settings.per_side, self.tournament.history
        return PlannedRound([choose_partners(table, per_side, history) for table in tables], byes)

    def _last_fixtures(self) -> list[Fixture]:
        return self.section.fixtures(self.section.rounds[-1]) if self.index else []

    def _around_fixed_tables(self, tables: list[list[EntrantId]]) -> list[list[EntrantId]]:
        if not self._ladder.rungs:
            return tables
        ranked = [self._best_first(fixture) for fixture in self._last_fixtures()]
        return held_in_place(tables, self._ladder.rungs, ranked)

    def _after_the_moves(
        self, everyone: list[EntrantId], field: set[EntrantId], sizes: list[int], due: int
    ) -> tuple[list[list[EntrantId]], list[EntrantId]]:
        last = self.section.rounds[-1]
        present, number = set(everyone), self.section.number
        fixtures = self._last_fixtures()
        tables = [[entrant for entrant in table if entrant in present] for table in self._moved(fixtures)]
        table_of = {entrant: index for index, table in enumerate(tables) for entrant in table}
        waiting = [entrant for entrant in everyone if entrant not in table_of]
        waiting.sort(key=lambda entrant: last.sit_outs.get(entrant) != "bye")

        had = self.byes_so_far()
        byes = sorted(field, key=lambda e: (had[e], -table_of.get(e, -1), -number(e)))[:due]
        waiting = [entrant for entrant in waiting if entrant not in byes]
        for entrant in filter(table_of.__contains__, byes):
            table = tables[table_of[entrant]]
            seat = table.index(entrant)
            table[seat : seat + 1] = [waiting.pop(0)] if waiting else []
        if waiting or sorted(map(len, tables)) != sorted(sizes):
            tables = in_turn([*(entrant for table in tables for entrant in table), *waiting], sizes)
        return tables, byes

    def _moved(self, fixtures: list[Fixture]) -> list[list[EntrantId]]:
        ranked = [self._best_first(fixture) for fixture in fixtures]
        if len(ranked) > 1:
            leaving = [ranked[0].pop(), *(sides.pop(0) for sides in ranked[1:])]
            for sides, coming in zip(ranked, (*leaving[1:], leaving[0]), strict=True):
                sides.append(coming)
        return [[entrant for side in sides for entrant in side] for sides in ranked]

    def _best_first(self, fixture: Fixture) -> list[Side]:
        result = fixture.result
        sides = lots(self.tournament.key, f"{fixture.address}/moves").shuffled(fixture.sides)
        if result:
            places = dict(zip(fixture.sides, result.places, strict=True))
            sides.sort(key=lambda side: (any(entrant in result.absent for entrant in side), places[side]))
        return [*sides, *((entrant,) for entrant in fixture.seating.absent)]
