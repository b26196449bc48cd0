"""Every round is fixed in advance, so that everyone meets as many others as can be (TN-17, TN-27)."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing

from ...domain.engine.shuffle import lots
from ...domain.table.results import EntrantId
from ...domain.tournament.events import Lineup, RoundPlanned
from ...domain.tournament.meetings import History
from ...domain.tournament.plans import Plan, PlannedRound
from ..parts import in_parts
from .apart import Kin
from .base import FORESIGHT, ManualSeating, RoundByRound
from .designs import Design, known_design
from .schedule import Schedule
from .sizes import each_alone, in_turn
from .spreading import separated

SEATS_AT_ONCE = 10_000
ROUNDS_AT_ONCE = 24
"""A schedule with more than both is made a stretch at a time, or round 1 would wait for all the rest."""

_LARGE = 100
"""In a larger field, kin are parted before the search begins, which would take long to do it."""


class Rotation(RoundByRound):
    def length(self) -> int:
        return self.rules.rounds or 1

    def pair(self, field: list[EntrantId], manual: ManualSeating) -> PlannedRound:
        if self._still_holds(field, manual):
            return self._stored[self.index]
        past = self.tournament.history, History(manual.tables)
        with closing(Schedule(past, self._short_tables_so_far(), Kin(self.tournament.apart))) as schedule:
            plan = self._planned_afresh(schedule, field, manual)
        for index, planned in plan.items():
            self.result.events += self._as_events(index, planned)
        return plan[self.index]

    def tables_after(self, index: int) -> list[Lineup]:
        return [table for planned in self._stored_from(index + 1) for table in planned.tables]

    def _stored_from(self, index: int) -> list[PlannedRound]:
        return [self._stored[each] for each in range(index, index + FORESIGHT) if each in self._stored]

    @property
    def _stored(self) -> Plan:
        return self.section.stage.plans.get(self.section.group, Plan())

    @property
    def _stretch_ends(self) -> int:
        """The index of the round after the last that would be planned now."""
        stretch = max(ROUNDS_AT_ONCE, SEATS_AT_ONCE // self.section.stage.field)
        return min(self.length(), (self.index // stretch + 1) * stretch)

    def _still_holds(self, field: list[EntrantId], manual: ManualSeating) -> bool:
        """Whether the stored schedule fits this field and length, and the last round's byes followed it."""
        planned = self._stored.get(self.index)
        if not planned or manual.entrants:
            return False
        if self._stored.last + 1 not in (self._stretch_ends, self.length()):
            return False
        placed = {*planned.byes, *(e for table in planned.tables for side in table for e in side)}
        if last := self.section.stage.rounds.get(self.section.stage.first_round + self.index - 1):
            byes = {e for e, kind in last.sit_outs.items() if kind == "bye" and e in self.section.numbers}
            if byes != set(self._stored.get(self.index - 1, planned).byes):
                return False
        return placed == set(self.with_stand_ins(field, manual)) and not self._joins_kin_needlessly()

    def _joins_kin_needlessly(self) -> bool:
        """Whether a family that was named after the schedule was made would be better off with a new one."""
        families = self.tournament.apart
        for planned in self._stored_from(self.index) if families else ():
            tables = [[entrant for side in table for entrant in side] for table in planned.tables]
            if separated(tables, families) != tables:
                return True
        return False

    def _as_events(self, index: int, planned: PlannedRound) -> Iterator[RoundPlanned]:
        yield RoundPlanned(self.section.group, index, True, tuple(planned.tables[:200]), tuple(planned.byes))
        for tables in in_parts(planned.tables[200:], 200):
            yield RoundPlanned(self.section.group, index, False, tables, ())

    def _planned_afresh(
        self, schedule: Schedule, field: list[EntrantId], manual: ManualSeating
    ) -> dict[int, PlannedRound]:
        families = self.tournament.apart
        draws = lots(self.tournament.key, f"{self.section.key}/rotation/{self.index}")
        had = self.byes_so_far() + Counter(manual.byes)
        later = self.with_stand_ins(self.section.active(), ManualSeating())
        fields = [self.with_stand_ins(field, manual), *[later] * (self._stretch_ends - self.index - 1)]
        design = self._design_for(later) if fields[0] == later else None

        for turn, everyone in enumerate(fields):
            if design:
                tables = [[everyone[place] for place in table] for table in design(self.index + turn)]
                tables = separated(tables, families) if len(everyone) > _LARGE else tables
                schedule.add_round(map(self._sides, tables), [])
                continue
            sizes = self.sizes(len(everyone))
            in_line = sorted(
                filter(self.section.numbers.__contains__, reversed(everyone)), key=had.__getitem__
            )
            byes = in_line[: len(everyone) - sum(sizes)]
            had.update(byes)
            playing = [entrant for entrant in everyone if entrant not in byes]
            tables = separated(in_turn(draws.shuffled(playing), sizes), families)
            schedule.add_round(map(self._sides, tables), byes)
            schedule.settle([turn])
        schedule.free_the_byes({entrant: had[entrant] for entrant in self.section.active()})
        if families or not design:
            schedule.wander(draws)
        schedule.settle(range(len(fields)))
        self.result.notes.append(self._report(schedule, later))
        plan = [PlannedRound(schedule.tables(turn), schedule.byes(turn)) for turn in range(len(fields))]
        if not (design or families or self.tournament.rounds or manual.entrants) and later == field:
            plan = _opening_in_order(plan, field)
        return dict(enumerate(plan, start=self.index))

    def _design_for(self, field: list[EntrantId]) -> Design | None:
        """Return the perfect schedule for the field, if one is known and each round has followed it."""
        sizes = self.sizes(len(field))
        if not sizes or sum(sizes) < len(field):
            return None
        design = known_design(len(field), sizes[0], self.tournament.settings.per_side)
        if design is None or self.index == 0:
            return design
        followed = all(
            {frozenset(fixture.entrants) for fixture in self.section.fixtures(round_)}
            == {frozenset(field[place] for place in table) for table in design(index)}
            for index, round_ in enumerate(self.section.rounds)
        )
        return design if followed else None

    def _sides(self, table: list[EntrantId]) -> Lineup:
        per_side = self.tournament.settings.per_side
        if per_side == 1 or len(table) != 2 * per_side:
            return each_alone(table)
        return tuple(table[:per_side]), tuple(table[per_side:])

    def _short_tables_so_far(self) -> Counter[EntrantId]:
        counts = Counter[EntrantId]()
        for round_ in self.section.rounds:
            tables = [fixture.entrants for fixture in self.section.fixtures(round_)]
            largest = max(map(len, tables), default=0)
            counts.update(entrant for table in tables if len(table) < largest for entrant in table)
        return counts

    def _report(self, schedule: Schedule, field: list[EntrantId]) -> str:
        partnerships, repeats = schedule.repeats()
        short = sorted(schedule.short[entrant] for entrant in field) or [0]
        parts = [f"repeated partnerships: {partnerships}"] if self.tournament.settings.per_side > 1 else []
        parts.append(f"repeats: {repeats}")
        parts.append(f"short tables each: {short[0]}" + (f" to {short[-1]}" if short[-1] > short[0] else ""))
        last = self.section.stage.first_round + self._stretch_ends - 1
        rest = " Later rounds are drawn when they are reached." if self._stretch_ends < self.length() else ""
        return f"The schedule runs to round {last} ({', '.join(parts)}).{rest}"


def _opening_in_order(plan: list[PlannedRound], field: list[EntrantId]) -> list[PlannedRound]:
    """Return the plan with its entrants relabelled so that round 1 goes by start numbers.

    Before anyone has met, and with nobody to keep apart, relabelling makes a schedule no worse.
    """
    opening = [*(entrant for table in plan[0].tables for side in table for entrant in side), *plan[0].byes]
    new = dict(zip(opening, field, strict=True)).__getitem__
    return [
        PlannedRound(
            [tuple(tuple(map(new, side)) for side in table) for table in each.tables],
            list(map(new, each.byes)),
        )
        for each in plan
    ]
