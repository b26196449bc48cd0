"""The tie-breaks that go by opponents' points: the Buchholz kinds and Sonneborn-Berger (TN-38 to TN-41)."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import lcm

from ...domain.table.results import EntrantId
from ...domain.tournament.settings import Measure
from .ledger import Ledger
from .outings import VOLUNTARY, Outing
from .records import Facing, Value

_ANY_TABLE = lcm(*range(1, 9))
"""The number of opponents at any table divides this."""


class Opposition:
    """Strengths are counted in whole units of a point: a Swiss adds them all up again for every round."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        section, records = ledger.section, ledger.records
        self._unfinished = {round_.number for round_ in ledger.unfinished}
        adjusted = _adjusted(ledger)
        points = [ledger.scorer.draw, *adjusted.values(), *(record.points for record in records.values())]
        self._units = _ANY_TABLE * lcm(*(each.denominator for each in points))
        self._adjusted = {entrant: int(value * self._units) for entrant, value in adjusted.items()}
        self._own = {entrant: int(record.points * self._units) for entrant, record in records.items()}
        self._all_drawn = (len(section.rounds) - len(self._unfinished)) * int(
            ledger.scorer.draw * self._units
        )

    def buchholz(self, measure: Measure, entrant: EntrantId) -> Value:
        faced = self._ledger.records[entrant].faced
        strengths = {facing: self._strength(entrant, facing) for facing in faced}
        whole = sum(strengths[facing] * times for facing, times in faced.items())
        dropped = sum(strengths[facing] for facing in _dropped(measure, strengths, faced))
        return Fraction(whole - dropped, self._units)

    def buchholz_parts(
        self, measure: Measure, entrant: EntrantId, outings: Sequence[Outing]
    ) -> list[Value | None]:
        faced = self._ledger.records[entrant].faced
        strengths = {facing: self._strength(entrant, facing) for facing in faced}
        counted = [None if outing.round in self._unfinished else Facing.of(outing) for outing in outings]
        for facing in _dropped(measure, strengths, faced):
            counted[counted.index(facing)] = None
        return [Fraction(strengths[facing], self._units) if facing else None for facing in counted]

    def sonneborn_berger(self, entrant: EntrantId) -> Value:
        record, worth = self._ledger.records[entrant], self._ledger.scorer.worth
        units = sum(share * self._adjusted.get(opponent, 0) for opponent, share in record.shares.items())
        if not self._ledger.terms.round_robin:
            unplayed = ((facing, times) for facing, times in record.faced.items() if facing.kind != "played")
            units += sum(times * worth(f.kind) * self._strength(entrant, f) for f, times in unplayed)
        return Fraction(units, self._units)

    def sonneborn_berger_part(self, entrant: EntrantId, outing: Outing) -> Value | None:
        if self._ledger.terms.is_a_meeting(outing):
            units = sum(result * self._adjusted.get(opponent, 0) for opponent, result in outing.against)
            return Fraction(units, self._units * (len(outing.against) or 1))
        if outing.round in self._unfinished:
            return None
        return outing.points * self._strength(entrant, Facing.of(outing)) / self._units

    def _strength(self, entrant: EntrantId, facing: Facing) -> int:
        """Return the opponents' strength in one outing of a complete round (TN-39)."""
        kind, opponents = facing
        if not opponents:
            return min(self._all_drawn, self._own[entrant])
        theirs = sum([self._adjusted.get(opponent, 0) for opponent in opponents]) // len(opponents)
        return theirs if kind == "played" else min(theirs, self._own[entrant])


def _adjusted(ledger: Ledger) -> dict[EntrantId, Value]:
    """Return each entrant's points as an opponent. Whoever goes home counts as drawing the rest (TN-38)."""
    tables = (fixture for round_ in ledger.unfinished for fixture in ledger.section.fixtures(round_))
    playing = {entrant for fixture in tables if not fixture.reported for entrant in fixture.entrants}
    return {
        entrant: record.points + (0 if ledger.terms.round_robin or entrant in playing else record.gone_home)
        for entrant, record in ledger.records.items()
    }


def _dropped(measure: Measure, strengths: Mapping[Facing, int], times: Mapping[Facing, int]) -> list[Facing]:
    """Return the outings that a measure leaves out: the least, and for the median the greatest too."""
    if measure == "buchholz" or not strengths:
        return []
    least = min([f for f in strengths if f.kind in VOLUNTARY] or strengths, key=strengths.__getitem__)
    rest = [f for f in strengths if f != least or times[f] > 1] if measure == "buchholz-median" else []
    return [least, max(rest, key=strengths.__getitem__)] if rest else [least]
