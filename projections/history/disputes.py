"""A dispute and its ruling, as a row for people to read."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...domain.address import stream_id
from ...domain.engine.hand import Penalty
from ...domain.engine.record import read_record
from ...domain.engine.referee import Verdict
from ...domain.engine.scene import seat_name, with_names
from ...domain.errors import BadInput, Refused
from ...domain.language import tr
from ...domain.table.events import HandStarted
from ...domain.tournament.events import DisputeOpened, RulingMade
from ...domain.tournament.rounds import Dispute, Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.plugins import find_game
from ...infra.store.codec import Damaged, Entry
from ...infra.store.log import Log
from ...tournaments.commands.penalties import amendment, judge_at
from ...tournaments.proof.damage import reporting_damage
from ...tournaments.rules.typed_results import side_name
from ...tournaments.streams import TableStream
from ..shapes import DisputeRow, moment


def with_amounts(tournament: Tournament, ruling: RulingMade, table: Iterable[Entry]) -> RulingMade:
    """Return a ruling with its changes, for showing.

    A ruling that stands in for a hand has no changes of its own: they are that hand's payouts, and are looked
    up in the events of its `table`.
    """
    if tournament.settings.real_cards and ruling.kind == "adjust" and not ruling.changes:
        fixture = tournament.fixtures[tournament.disputes[ruling.dispute].opened.table]
        for entry in table:
            paper = entry.event.paper if isinstance(entry.event, HandStarted) else None
            if paper and paper.dispute == ruling.dispute and paper.written:
                return replace(ruling, changes=tuple(paper.written[seats[0] - 1] for seats in fixture.seats))
    return ruling


def dispute_row(tournament: Tournament, dispute: Dispute, table: Iterable[Entry]) -> DisputeRow:
    """Return a dispute's row. `table` gives the events of the disputed table, and is read only if need be."""
    opened, fixture = dispute.opened, tournament.fixtures[dispute.opened.table]
    ruling = dispute.ruling and with_amounts(tournament, dispute.ruling, table)
    sides = [side_name(tournament, fixture, side) for side in range(len(fixture.sides))]
    names = tournament.seat_names(fixture)
    finding, penalty = _finding(fixture, opened.evidence) if opened.evidence else (None, None)
    may_be_a_score_line = tournament.settings.real_cards and opened.hand is not None and not opened.evidence
    may_be_due = ruling is None and (penalty is not None or may_be_a_score_line)
    return DisputeRow(
        dispute=opened.dispute,
        address=tournament.address_of(fixture) + (f"/h{opened.hand}" if opened.hand else ""),
        status=ruling.kind if ruling else "open",
        for_=tournament.entrants[opened.entrant].name,
        reason=opened.reason,
        opened_at=moment(dispute.opened_at),
        opened_by=dispute.opened_by,
        evidence=opened.evidence,
        finding=finding and with_names(finding, names),
        ruling=ruling.reason if ruling else None,
        changes=dict(zip(sides, ruling.changes, strict=False)) if ruling else {},
        ruled_at=moment(dispute.ruled_at) if ruling else None,
        ruled_by=dispute.ruled_by if ruling else None,
        forfeits=sides[ruling.forfeits] if ruling and ruling.forfeits is not None else None,
        places=dict(zip(sides, ruling.places, strict=False)) if ruling else {},
        penalty=penalty and replace(penalty, remedy=with_names(penalty.remedy, names)),
        customary=may_be_due and _is_due_a_penalty(tournament, opened, table),
    )


def _is_due_a_penalty(tournament: Tournament, opened: DisputeOpened, table: Iterable[Entry]) -> bool:
    """Ask as `ruling --customary` does, so that nobody is advised to give a ruling that it refuses."""
    entries = iter(table)
    if (first := next(entries, None)) is None:
        return False
    try:
        stream = TableStream(first)
        stream.read(entries)
        amendment(tournament, opened, stream)
    except (Refused, BadInput, Damaged):
        # Damage is for the audit's own checks to name.
        return False
    return True


def dispute_rows(log: Log, tournament: Tournament) -> list[DisputeRow]:
    """Return every dispute of a tournament, in the order in which they were opened."""
    rows = []
    for dispute in tournament.disputes.values():
        table = stream_id(tournament.name, dispute.opened.table)
        with reporting_damage(log, table):
            rows.append(dispute_row(tournament, dispute, log.entries(table)))
    return rows


def _finding(fixture: Fixture, evidence: object) -> tuple[str, Penalty | None]:
    """Return what the referee makes of a hand record, and the penalty if it is one that pays."""
    try:
        verdict = judge_at(fixture, read_record(evidence, find_game))
    except BadInput as error:
        return tr("The record is not valid: {error}", error=error), None
    return _in_words(verdict), verdict.penalty if verdict.penalty and verdict.penalty.payouts else None


def _in_words(verdict: Verdict) -> str:
    if not verdict.legal:
        why = f"{verdict.reason} ({verdict.rule})"
        found = (
            tr("Illegal at move {move}: {why}.", move=verdict.move, why=why)
            if verdict.move
            else tr("Illegal: {why}.", why=why)
        )
        return f"{found} {verdict.penalty}" if verdict.penalty else found
    paid = ", ".join(
        f"{seat_name(seat)} {amount:+}" for seat, amount in enumerate(verdict.payouts or (), start=1)
    )
    return (
        tr("Legal, and pays {paid}.", paid=paid) if verdict.finished else tr("Legal so far, and unfinished.")
    )
