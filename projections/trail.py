"""The audit trail: what the director did, the disputes, and one player's statement."""

import datetime
from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from ..domain.address import stream_id
from ..domain.errors import BadInput
from ..domain.record import read_record
from ..domain.referee import judge
from ..domain.rounds import Dispute, Fixture
from ..domain.scene import with_names
from ..domain.table_events import HandSettled, HandStarted
from ..domain.tournament import Tournament
from ..domain.tournament_events import PrizePosted, RoundPlanned
from ..infra.games import find_game
from ..infra.log import Log
from ..tournaments.books import open_table
from ..tournaments.desk.disputes import reversal
from ..tournaments.ranking.league import League
from ..tournaments.result_checks import side_name
from ..tournaments.section import sections
from .reports import DisputeRow, Number, moment
from .rows import number
from .wording import at_the_desk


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


def dispute_row(tournament: Tournament, dispute: Dispute) -> DisputeRow:
    opened, ruling, fixture = dispute.opened, dispute.ruling, tournament.fixtures[dispute.opened.table]
    return DisputeRow(
        dispute=opened.dispute,
        address=stream_id(tournament.name, opened.table) + (f"/h{opened.hand}" if opened.hand else ""),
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
        if not isinstance(event, RoundPlanned):
            facts = tournament.name, entry.originator_version, event.type, moment(entry.body.at), by
            actions.append(Action(*facts, at_the_desk(event, tournament)))
    for address in tournament.fixtures if tournament.settings.real_cards else ():
        for entry in log.entries(stream_id(tournament.name, address)):
            if isinstance(started := entry.event, HandStarted) and started.paper:
                text = (
                    f"Recorded {address}/h{started.hand}"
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
    return Trail(tournament.name, head, *prizes, tuple(sorted(actions, key=lambda action: action.at)))


def statement(log: Log, tournament: Tournament, name: str) -> Statement:
    entrant, lines = tournament.entrant_named(name), list[StatementLine]()
    points = Fraction()
    for stage in tournament.stages:
        for league in (
            league for league in map(League, sections(tournament, stage)) if entrant.id in league.points
        ):
            if lines and entrant.id not in league.carried:
                restart = -sum(line.score for line in lines), number(-points)
                lines.append(
                    StatementLine(
                        tournament.name, f"Totals restart for stage {stage.number} (TN-23)", *restart
                    )
                )
            lines += _stage_lines(log, tournament, league, entrant.id)
            points = league.points[entrant.id]
    for entry in log.entries(tournament.name):
        if isinstance(posted := entry.event, PrizePosted) and posted.entrant == entrant.id:
            lines.append(StatementLine(tournament.name, f"Prize for {posted.prize}", prize=posted.amount))
    score, prize = sum(line.score for line in lines), sum(line.prize for line in lines)
    return Statement(tournament.name, entrant.name, tuple(lines), score, number(points), prize)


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
    stream = stream_id(tournament.name, fixture.address)
    for entry in open_table(log, tournament.name, fixture.address, remember=False).entries:
        if isinstance(settled := entry.event, HandSettled):
            yield StatementLine(
                f"{stream}/h{settled.hand}", f"Hand {settled.hand}", -reversal(fixture, settled)[side]
            )
    for ruling in fixture.rulings:
        if ruling.changes:
            row = dispute_row(tournament, tournament.disputes[ruling.dispute])
            yield StatementLine(
                row.address, f"Ruling on dispute {ruling.dispute}: {ruling.reason}", ruling.changes[side]
            )
