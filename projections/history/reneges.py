"""Adding to an audit what each disputed renege cost."""

from msgspec.structs import replace

from ...domain.engine.record import read_record
from ...domain.engine.referee import judge
from ...infra.plugins import find_game
from ...tournaments.analysis.reneges import Hindsight, RenegeVerdict
from ..shapes import DisputeRow
from .audit import HandAudit, TableAudit


def with_hindsight(found: HandAudit | TableAudit) -> HandAudit | TableAudit:
    """A table's audit has the figures only for open disputes. Once ruled on, they are in the hand's."""
    hindsight, is_a_hand = Hindsight(), isinstance(found, HandAudit)
    names = found.names if isinstance(found, HandAudit) else tuple(found.table.seats)

    def filled_in(row: DisputeRow) -> DisputeRow:
        if not row.penalty or not (is_a_hand or row.status == "open"):
            return row
        record = read_record(row.evidence, find_game)._replace(names=names)
        verdict = hindsight.added_to(judge(record), record)
        if not isinstance(verdict, RenegeVerdict):
            return row
        return replace(row, instead=verdict.instead, why_not=verdict.why_not)

    return replace(found, rulings=tuple(map(filled_in, found.rulings)))
