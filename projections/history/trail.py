"""The audit trail: what the director did, the disputes, and one player's statement."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from ...domain.address import stream_id
from ...domain.engine.record import read_record
from ...domain.engine.referee import judge
from ...domain.engine.scene import with_names
from ...domain.errors import BadInput, StoreError
from ...domain.table.events import HandSettled, HandStarted
from ...domain.tournament.events import PrizePosted, RoundPlanned, RulingMade
from ...domain.tournament.rounds import Dispute, Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.plugins import find_game
from ...infra.store.codec import Damaged
from ...infra.store.log import Log
from ...tournaments.proof.links import Failure
from ...tournaments.proof.spot_check import fault_at
from ...tournaments.ranking.league import League
from ...tournaments.rules.typed_results import side_name
from ...tournaments.rules.worth import worth_after_rulings
from ...tournaments.section import sections
from ...tournaments.streams import MISFITS, open_table
from ..rows import number
from ..shapes import DisputeRow, Number, moment
from .wording import at_the_desk

PLAY_OFF = "play-off, for places only"


class Action(Struct, frozen=True):
    address: str
    n: int
    type: str
    at: datetime.datetime
    by: str
    text: str


class Trail(Struct, frozen=True):
    address: str
    head: str
    names: tuple[str, ...]
    payouts: tuple[int, ...]
    """The prize paid to each of those entrants."""
    actions: tuple[Action, ...]
    ok: bool
    """The tournament's own hashes hold. Its tables are not checked."""
    checks: tuple[str, ...]


class StatementLine(Struct, frozen=True):
    address: str
    text: str
    score: int = 0
    points: Number = 0
    prize: int = 0


class Statement(Struct, frozen=True):
    """Its lines add up to the entrant's score, points and prize in the standings."""

    address: str
    name: str
    lines: tuple[StatementLine, ...]
    score: int
    points: Number
    prize: int
    ok: bool
    """Every check on the entrant's tables held."""
    checks: tuple[str, ...]


def failed(fault: Failure | None) -> tuple[str, ...]:
    return (f"FAILED at event {fault.n} of {fault.stream}: {fault.cause}",) if fault else ()


@contextmanager
def despite(fault: Failure | None) -> Iterator[None]:
    """If what is damaged cannot even be shown, the error is the fault that was found."""
    try:
        yield
    except (Damaged, *MISFITS) as error:
        if fault is None:
            raise
        raise Damaged(fault.stream, fault.n, fault.cause) from error


def _with_amounts(log: Log | None, tournament: Tournament, ruling: RulingMade) -> RulingMade:
    """A ruling that put in a hand left its amounts to that hand."""
    if log and tournament.settings.real_cards and ruling.kind == "adjust" and not ruling.changes:
        fixture = tournament.fixtures[tournament.disputes[ruling.dispute].opened.table]
        for entry in log.entries(stream_id(tournament.name, fixture.address)):
            paper = entry.event.paper if isinstance(entry.event, HandStarted) else None
            if paper and paper.dispute == ruling.dispute and paper.written:
                # The first seats are one of each side.
                return replace(ruling, changes=paper.written[: len(fixture.sides)])
    return ruling


def dispute_row(tournament: Tournament, dispute: Dispute, log: Log | None = None) -> DisputeRow:
    """Without the log, a hand that a ruling put in shows no amounts."""
    opened, fixture = dispute.opened, tournament.fixtures[dispute.opened.table]
    ruling = dispute.ruling and _with_amounts(log, tournament, dispute.ruling)
    return DisputeRow(
        dispute=opened.dispute,
        address=tournament.address_of(fixture) + (f"/h{opened.hand}" if opened.hand else ""),
        status=ruling.kind if ruling else "open",
        for_=tournament.entrants[opened.entrant].name,
        reason=opened.reason,
        opened_at=moment(dispute.opened_at),
        opened_by=dispute.opened_by,
        evidence=opened.evidence,
        finding=with_names(_finding(opened.evidence), tournament.seat_names(fixture))
        if opened.evidence
        else None,
        ruling=ruling.reason if ruling else None,
        changes={
            side_name(tournament, fixture, side): change
            for side, change in enumerate(ruling.changes if ruling else ())
        },
        ruled_at=moment(dispute.ruled_at) if ruling else None,
        ruled_by=dispute.ruled_by if ruling else None,
    )


def _finding(evidence: object) -> str:
    try:
        verdict = judge(read_record(evidence, find_game))
    except BadInput as error:
        return f"The record is not valid: {error}"
    if not verdict.legal:
        penalty = f" {verdict.penalty}" if verdict.penalty else ""
        return (
            f"Illegal{f' at move {verdict.move}' if verdict.move else ''}: "
            f"{verdict.reason} ({verdict.rule}).{penalty}"
        )
    paid = ", ".join(f"seat {seat} {amount:+}" for seat, amount in enumerate(verdict.payouts or (), start=1))
    return f"Legal, and pays {paid}." if verdict.finished else "Legal so far, and unfinished."


def trail(log: Log, tournament: Tournament) -> Trail:
    actions, by, head = [], "", ""
    for entry in log.entries(tournament.name):
        by, head, event = entry.body.by or by, entry.hash, entry.event
        if isinstance(event, RulingMade):
            event = _with_amounts(log, tournament, event)
        if not isinstance(event, RoundPlanned):
            facts = tournament.name, entry.originator_version, event.type, moment(entry.body.at), by
            actions.append(Action(*facts, at_the_desk(event, tournament)))
    for address, fixture in tournament.fixtures.items() if tournament.settings.real_cards else ():
        for entry in log.entries(stream_id(tournament.name, address)):
            if isinstance(started := entry.event, HandStarted) and started.paper:
                text = (
                    f"Recorded {tournament.lasting(fixture)}/h{started.hand}"
                    + " as written, against the rules' figures" * started.paper.as_written
                )
                facts = (
                    entry.originator_id,
                    entry.originator_version,
                    started.type,
                    moment(entry.body.at),
                    entry.body.by or "",
                )
                actions.append(Action(*facts, text))
    paid = dict.fromkeys(tournament.entrants, 0)
    for (entrant, _), amount in tournament.paid.items():
        paid[entrant] += amount
    prizes = tuple(tournament.names(list(paid))), tuple(paid.values())
    actions.sort(key=lambda action: action.at)
    fault = fault_at(log, tournament.name, ())
    return Trail(tournament.name, head, *prizes, tuple(actions), fault is None, failed(fault))


def statement(log: Log, tournament: Tournament, name: str) -> Statement:
    entrant, lines = tournament.entrant_named(name), list[StatementLine]()
    tables = {fixture.address for fixture in tournament.matches() if entrant.id in fixture.entrants}
    fault = fault_at(log, tournament.name, tables)
    points = Fraction()
    for stage in tournament.stages:
        try:
            leagues = [League(section) for section in sections(tournament, stage)]
            leagues = [league for league in leagues if entrant.id in league.points]
        except MISFITS as error:
            raise StoreError(
                f"The standings of {tournament.name} cannot be worked out. Run verify."
            ) from error
        for league in leagues:
            if lines and entrant.id not in league.carried:
                restart = -sum(line.score for line in lines), number(-points)
                lines.append(
                    StatementLine(
                        tournament.name, f"Totals restart for stage {stage.number} (TN-23)", *restart
                    )
                )
            with despite(fault):
                lines += _stage_lines(log, tournament, league, entrant.id)
            points = league.points[entrant.id]
    for entry in log.entries(tournament.name):
        if isinstance(posted := entry.event, PrizePosted) and posted.entrant == entrant.id:
            lines.append(StatementLine(tournament.name, f"Prize for {posted.prize}", prize=posted.amount))
    score, prize = sum(line.score for line in lines), sum(line.prize for line in lines)
    totals = score, number(points), prize
    return Statement(tournament.name, entrant.name, tuple(lines), *totals, fault is None, failed(fault))


def _stage_lines(log: Log, tournament: Tournament, league: League, entrant: int) -> Iterator[StatementLine]:
    for outing in league.ledger.outings[entrant]:
        if outing.kind != "played" or outing.fixture is None:
            text = f"{outing.kind.replace('-', ' ').capitalize()} (TN-10)"
            yield StatementLine(
                f"{tournament.name}/r{outing.round}", text, outing.score, number(outing.points)
            )
            continue
        lines = list(_table_lines(log, tournament, outing.fixture, outing.fixture.side_of(entrant)))
        yield from lines
        # With no hands this is the typed score. With hands it is what the match's own rules add,
        # such as a cut.
        rest = outing.score - sum(line.score for line in lines)
        corrected = "".join(f"; corrected: {reason}" for reason in outing.fixture.corrections)
        text = f"Place {outing.place} at the table (TN-9){corrected}"
        yield StatementLine(
            stream_id(tournament.name, outing.fixture.address), text, rest, number(outing.points)
        )
    for change in league.adjustments:
        if change.entrant == entrant:
            yield StatementLine(
                tournament.name, f"{change.reason} (TN-11)", change.score, number(Fraction(change.points))
            )


def _table_lines(log: Log, tournament: Tournament, fixture: Fixture, side: int) -> Iterator[StatementLine]:
    originator = stream_id(tournament.name, fixture.address)
    stream = open_table(log, tournament.name, fixture.address, remember=False)
    for entry in stream.entries:
        if isinstance(settled := entry.event, HandSettled):
            address, text = f"{originator}/h{settled.hand}", f"Hand {settled.hand}"
            if stream.table.is_play_off(settled.hand):
                yield StatementLine(address, f"{text}: {PLAY_OFF}")
            else:
                yield StatementLine(
                    address,
                    text,
                    worth_after_rulings(fixture, settled.payouts, settled.order, (), False)[side],
                )
    for ruling in fixture.rulings:
        if ruling.changes:
            row = dispute_row(tournament, tournament.disputes[ruling.dispute])
            yield StatementLine(
                row.address, f"Ruling on dispute {ruling.dispute}: {ruling.reason}", ruling.changes[side]
            )
