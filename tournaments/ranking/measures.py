"""The totals and tie-breaks (TN-36 to TN-42), each as the sum of its rounds' parts."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate

from ...domain.engine.shuffle import lots
from ...domain.table.results import EntrantId
from ...domain.tournament.events import TieBroken
from ...domain.tournament.settings import Measure
from .ledger import VOLUNTARY, ZERO, Ledger, Outing

Value = Fraction | int
Parts = list[Value | None]
"""What each outing gives to a measure. None where the round has no part, or its part is dropped."""

PLAYOFF = "standings"
"""The name under which a director's order for the `playoff` tie-break is recorded."""


class Measures:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.section = ledger.section
        self._round_robin = self.section.rules.format == "round-robin"
        self._points = {e: _total(o.points for o in outings) for e, outings in ledger.outings.items()}

    def value(self, measure: Measure, entrant: EntrantId) -> Value | None:
        """Return an entrant's value in a measure.

        Higher is better, except in `start-number`, `lot` and `playoff`. None ranks last.
        """
        match measure:
            case "points":
                return self._points[entrant]
            case "start-number":
                return self.section.number(entrant)
            case "lot":
                return self._lot[entrant]
            case "playoff":
                return self._playoff.get(entrant)
            case "best-round":
                return max((p for p in self.parts(measure, entrant) if p is not None), default=None)
            case _:
                return _total(self.parts(measure, entrant))

    def parts(self, measure: Measure, entrant: EntrantId) -> Parts:
        outings = self.ledger.outings[entrant]
        match measure:
            case "points":
                return [outing.points for outing in outings]
            case "score":
                return [outing.score for outing in outings]
            case "margin":
                return [outing.margin for outing in outings]
            case "wins":
                return [int(outing.won) for outing in outings]
            case "games":
                return [outing.games for outing in outings]
            case "best-round":
                return [outing.score if outing.kind == "played" else None for outing in outings]
            case "cumulative":
                return list(accumulate(outing.points for outing in outings))
            case "sonneborn-berger":
                return [self._sonneborn_berger(entrant, outing) for outing in outings]
            case "buchholz" | "buchholz-cut" | "buchholz-median":
                return self._buchholz(measure, entrant)
            case _:
                return [None] * len(outings)

    def head_to_head(self, level: Sequence[EntrantId]) -> dict[EntrantId, Fraction] | None:
        """Return what each level entrant earned against the others (TN-37).

        Return None unless every two of them have played as opponents.
        """
        sums, among = {}, set(level)
        for entrant in level:
            met: dict[EntrantId, list[Fraction]] = {}
            for outing in self.ledger.outings[entrant]:
                if outing.kind == "played" or self._round_robin:
                    for opponent, comparison in outing.against:
                        if opponent in among:
                            met.setdefault(opponent, []).append(comparison)
            if len(met) < len(level) - 1:
                return None
            sums[entrant] = sum(map(_mean, met.values()), ZERO)
        return sums

    @cached_property
    def _adjusted(self) -> dict[EntrantId, Value]:
        """Each entrant's points as an opponent. Whoever goes home counts as drawing the rest (TN-38)."""
        adjusted = dict(self._points)
        playing = {e for f in self.section.all_fixtures() if not f.reported for e in f.entrants}
        for entrant, outings in self.ledger.outings.items():
            if self._round_robin or entrant in playing:
                continue
            for outing in reversed(outings):
                if outing.kind not in VOLUNTARY:
                    break
                if outing.kind != "forfeit-loss":
                    adjusted[entrant] += self.ledger.draw - outing.points
        return adjusted

    def _opposition(self, entrant: EntrantId, outing: Outing) -> Value | None:
        """Return the opponents' strength in one outing, or None if its round is not complete (TN-39)."""
        if outing.round not in self.ledger.completed:
            return None
        if not outing.against:
            return min(len(self.ledger.completed) * self.ledger.draw, self._points[entrant])
        theirs = _mean([self._adjusted.get(opponent, 0) for opponent, _ in outing.against])
        return theirs if outing.kind == "played" else min(theirs, self._points[entrant])

    def _buchholz(self, measure: Measure, entrant: EntrantId) -> Parts:
        outings = self.ledger.outings[entrant]
        values = [self._opposition(entrant, outing) for outing in outings]
        counted = {index: value for index, value in enumerate(values) if value is not None}
        if measure != "buchholz" and counted:
            voluntary = [index for index in counted if outings[index].kind in VOLUNTARY]
            del counted[min(voluntary or counted, key=counted.__getitem__)]
        if measure == "buchholz-median" and counted:
            del counted[max(counted, key=counted.__getitem__)]
        return [counted.get(index) for index in range(len(outings))]

    def _sonneborn_berger(self, entrant: EntrantId, outing: Outing) -> Value | None:
        if outing.kind == "played" or self._round_robin:
            return _mean([result * self._adjusted.get(opponent, 0) for opponent, result in outing.against])
        opposition = self._opposition(entrant, outing)
        return None if opposition is None else outing.points * opposition

    @cached_property
    def _lot(self) -> dict[EntrantId, int]:
        # Each entrant's lot is its own, so a late entry never reorders the others.
        key = self.section.tournament.key
        drawn = sorted(self.ledger.outings, key=lambda e: lots(key, f"standings/{e}").below(1 << 48))
        return {entrant: place for place, entrant in enumerate(drawn, start=1)}

    @cached_property
    def _playoff(self) -> dict[EntrantId, int]:
        orders = [
            t.order for t in self.section.tournament.tie_breaks.get(PLAYOFF, ()) if isinstance(t, TieBroken)
        ]
        return {entrant: place for order in orders for place, entrant in enumerate(order, start=1)}


def _total(parts: Iterable[Value | None]) -> Value:
    """Return the exact sum of the parts. Adding by denominator is several times faster than one by one."""
    by_denominator: dict[int, int] = {}
    for part in parts:
        if part:
            by_denominator[part.denominator] = by_denominator.get(part.denominator, 0) + part.numerator
    return sum(top if bottom == 1 else Fraction(top, bottom) for bottom, top in by_denominator.items())


def _mean(values: Sequence[Value]) -> Fraction:
    return Fraction(_total(values), len(values)) if values else ZERO
