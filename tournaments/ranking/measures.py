"""The totals and tie-breaks (TN-36 to TN-42), and the part that each round has in them."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate

from ...domain.engine.shuffle import lots
from ...domain.table.results import EntrantId
from ...domain.tournament.events import TieBroken
from ...domain.tournament.settings import Measure
from .ledger import Ledger
from .opposition import Opposition
from .outings import ZERO, Outing
from .records import Value

Parts = list[Value | None]
"""What each outing gives to a measure. None where the round has no part, or its part is dropped."""

PLAYOFF = "standings"
"""The name under which a director's order for the `playoff` tie-break is recorded."""


class Measures:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.section = ledger.section

    def value(self, measure: Measure, entrant: EntrantId) -> Value | None:
        """Return an entrant's value in a measure.

        Higher is better, except in `start-number`, `lot` and `playoff`. None ranks last. A measure that goes
        by opponents must be among the section's tie-breaks or side prizes.
        """
        record = self.ledger.records[entrant]
        match measure:
            case "points":
                return record.points
            case "score":
                return record.score
            case "margin":
                return record.margin
            case "wins":
                return record.wins
            case "games":
                return record.games
            case "best-round":
                return record.best_round
            case "cumulative":
                return record.cumulative
            case "sonneborn-berger":
                return self._opposition.sonneborn_berger(entrant)
            case "buchholz" | "buchholz-cut" | "buchholz-median":
                return self._opposition.buchholz(measure, entrant)
            case "start-number":
                return self.section.number(entrant)
            case "lot":
                return self._lot[entrant]
            case "playoff":
                return self._playoff.get(entrant)
            case _:
                return 0

    def parts(self, measure: Measure, entrant: EntrantId, outings: Sequence[Outing]) -> Parts:
        """Return what each of an entrant's outings gives to its value in a measure."""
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
                return [self._opposition.sonneborn_berger_part(entrant, outing) for outing in outings]
            case "buchholz" | "buchholz-cut" | "buchholz-median":
                return self._opposition.buchholz_parts(measure, entrant, outings)
            case _:
                return [None] * len(outings)

    def head_to_head(self, level: Sequence[EntrantId]) -> dict[EntrantId, Fraction] | None:
        """Return what each level entrant earned against the others (TN-37).

        Return None unless every two of them have played as opponents.
        """
        sums = {}
        for entrant in level:
            record = self.ledger.records[entrant]
            others = [other for other in level if other != entrant]
            if not all(other in record.met for other in others):
                return None
            sums[entrant] = sum((Fraction(record.earned[other], record.met[other]) for other in others), ZERO)
        return sums

    @cached_property
    def _opposition(self) -> Opposition:
        return Opposition(self.ledger)

    @cached_property
    def _lot(self) -> dict[EntrantId, int]:
        # Each entrant's lot is its own, so a late entry never reorders the others.
        key = self.section.tournament.key
        drawn = sorted(self.ledger.records, key=lambda e: lots(key, f"standings/{e}").below(1 << 48))
        return {entrant: place for place, entrant in enumerate(drawn, start=1)}

    @cached_property
    def _playoff(self) -> dict[EntrantId, int]:
        orders = [
            t.order for t in self.section.tournament.tie_breaks.get(PLAYOFF, ()) if isinstance(t, TieBroken)
        ]
        return {entrant: place for order in orders for place, entrant in enumerate(order, start=1)}
