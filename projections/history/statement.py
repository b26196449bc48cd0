"""One entrant's statement: every fee, hand, ruling, place and prize behind their line in the standings."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from ...domain.address import stream_id
from ...domain.language import tr, tr_later
from ...domain.table.results import EntrantId
from ...domain.tournament.entrants import Entrant
from ...domain.tournament.events import PrizePosted
from ...domain.tournament.money import Amount, total
from ...domain.tournament.tournament import Tournament
from ...tournaments.proof.spot_check import Checked
from ...tournaments.ranking.league import League
from ...tournaments.rules.fees import still_owed
from ...tournaments.section import sections
from ..prize_rows import prize_won
from ..rows import number, standing_rows
from ..shapes import Number
from .account import PLAY_OFF, TableAccount
from .notes import may_read_reason
from .score_reports import report_rows
from .wording import failure_in_words, places_ruled

_UNPLAYED = {
    "bye": tr_later("Bye"),
    "forfeit-win": tr_later("Forfeit win"),
    "forfeit-loss": tr_later("Forfeit loss"),
    "excused": tr_later("Excused"),
    "absent": tr_later("Absent"),
    "free": tr_later("Free"),
}


class StatementLine(Struct, frozen=True):
    address: str
    text: str
    score: int = 0
    points: Number = 0
    prize: Amount = 0


class Statement(Struct, frozen=True):
    """Its lines add up to the entrant's score, points and prize in the standings."""

    address: str
    name: str
    lines: tuple[StatementLine, ...]
    score: int
    points: Number
    prize: Amount
    rank: int | None
    fee: Amount
    """What the entrant is charged: the entry fee and any re-buys."""
    summary: tuple[str, ...]
    """The place and the fee, in words."""
    ok: bool
    """Every check on the entrant's tables held."""
    checks: tuple[str, ...]


def statement(checked: Checked, entrant: EntrantId) -> Statement:
    """Return an entrant's statement. `checked` must hold all of their tables."""
    tournament, lines, points = checked.tournament, list[StatementLine](), Fraction()
    amount, name = tournament.settings.amount, tournament.entrants[entrant].name
    for stage in tournament.stages:
        for league in map(League, sections(tournament, stage)):
            if entrant not in league.points:
                continue
            if lines and entrant not in league.carried:
                text = tr("Totals restart for stage {stage} (TN-23)", stage=stage.number)
                so_far = sum(line.score for line in lines)
                lines.append(StatementLine(tournament.name, text, score=-so_far, points=number(-points)))
            lines += _stage_lines(checked, league, entrant)
            points = league.points[entrant]
    rank = next(
        (row.rank for row in standing_rows(tournament) if row.name == name and tournament.stages), None
    )
    place = (
        tr("Final place: {place}", place=rank)
        if tournament.finished
        else tr("Place so far: {place}", place=rank)
    )
    for entry in checked.entries:
        if isinstance(posted := entry.event, PrizePosted) and posted.entrant == entrant:
            text = prize_won(posted.prize, rank)
            lines.append(StatementLine(tournament.name, text, prize=amount(posted.amount)))
    fee, terms = _charges(tournament, tournament.entrants[entrant])
    return Statement(
        address=tournament.name,
        name=name,
        lines=tuple(lines),
        score=sum(line.score for line in lines),
        points=number(points),
        prize=total([amount(0), *(line.prize for line in lines)]),
        rank=rank,
        fee=amount(fee),
        summary=(place if rank else tr("Not ranked"), *terms),
        ok=checked.failure is None,
        checks=failure_in_words(checked.failure),
    )


def _charges(tournament: Tournament, entrant: Entrant) -> tuple[int, list[str]]:
    """Return all that an entrant is charged, and its parts in words."""
    settings, rebuys = tournament.settings, tournament.rebuys.count(entrant.id)
    if tournament.abandoned:
        return 0, []
    parts = []
    if settings.fee and entrant.is_charged:
        fee = settings.written(settings.fee)
        if entrant.part_paid:
            owed = settings.written(still_owed(tournament, entrant))
            parts.append(tr("Entry fee: {fee}, of which {owed} is still owing", fee=fee, owed=owed))
        elif entrant.payment == "owing":
            parts.append(tr("Entry fee: {fee}, still owing", fee=fee))
        else:
            parts.append(tr("Entry fee: {fee}", fee=fee))
    elif settings.fee:
        parts.append(tr("Entry fee: free") if entrant.takes_part else tr("Entry fee: not charged"))
    if rebuys:
        parts.append(tr("Re-buys: {count} at {fee}", count=rebuys, fee=settings.written(settings.rebuy_fee)))
    return (settings.fee if entrant.is_charged else 0) + rebuys * settings.rebuy_fee, parts


def _stage_lines(checked: Checked, league: League, entrant: EntrantId) -> Iterator[StatementLine]:
    cup = checked.tournament.name
    for outing in league.ledger.outings(entrant):
        fixture = outing.fixture
        if outing.kind != "played" or fixture is None:
            text = f"{tr(_UNPLAYED[outing.kind])} (TN-10)"
            yield StatementLine(f"{cup}/r{outing.round}", text, outing.score, number(outing.points))
            continue
        account = TableAccount(checked.tournament, fixture, checked.tables[fixture.address])
        side = fixture.side_of(entrant)
        yield from _table_lines(account, side)
        # With no hands the rest is the typed score. With hands it is what the match adds, such as a cut.
        rest = outing.score - account.total[fixture.seats[side][0] - 1]
        corrected = (tr("corrected: {reason}", reason=reason) for reason in fixture.corrections)
        confirmed = (
            tr("reported by {name}, confirmed by {other} (TN-79)", name=row.name, other=row.confirmed_by)
            for row in report_rows(checked.tournament, fixture)
            if row.confirmed_by
        )
        text = "; ".join(
            (tr("Place {place} at the table (TN-9)", place=outing.place), *confirmed, *corrected)
        )
        yield StatementLine(stream_id(cup, fixture.address), text, rest, number(outing.points))
    for change in league.adjustments:
        if change.entrant == entrant:
            yield StatementLine(
                cup, f"{change.reason} (TN-11)", change.score, number(Fraction(change.points))
            )


def _table_lines(account: TableAccount, side: int) -> Iterator[StatementLine]:
    """Return a side's hands as first paid, and then each ruling that changed its score or the places."""
    for hand in account.hands:
        if hand.settled:
            text = tr("Hand {hand}", hand=hand.number) + (f": {tr(PLAY_OFF)}" if hand.play_off else "")
            text = tr("{hand}, taken back (TN-69)", hand=text) if hand.taken_back else text
            yield StatementLine(hand.address, text, hand.first_worth[side])
    rows = {row.dispute: row for row in account.disputes}
    for ruling in account.fixture.rulings:
        row = rows[ruling.dispute]
        placing = "; ".join(places_ruled(row.forfeits, row.places))
        if ruling.changes or placing:
            what = f" ({placing})" if placing else ""
            # A statement is handed to a player, and a reason may name a card that is still to be played.
            why = f": {ruling.reason}" if may_read_reason(account, row) else ""
            text = tr("Ruling on dispute {dispute}", dispute=ruling.dispute) + what + why
            yield StatementLine(row.address, text, ruling.changes[side] if ruling.changes else 0)
