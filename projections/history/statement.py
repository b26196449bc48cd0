"""One entrant's statement: every hand, ruling, place and prize behind their line in the standings."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from ...domain.address import stream_id
from ...domain.table.results import EntrantId
from ...domain.tournament.events import PrizePosted
from ...tournaments.proof.spot_check import Checked
from ...tournaments.ranking.league import League
from ...tournaments.section import sections
from ..rows import number
from ..shapes import Number
from .account import PLAY_OFF, TableAccount
from .wording import failure_in_words, places_ruled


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


def statement(checked: Checked, entrant: EntrantId) -> Statement:
    """Return an entrant's statement. `checked` must hold all of their tables."""
    tournament, lines, points = checked.tournament, list[StatementLine](), Fraction()
    for stage in tournament.stages:
        for league in map(League, sections(tournament, stage)):
            if entrant not in league.points:
                continue
            if lines and entrant not in league.carried:
                text, so_far = f"Totals restart for stage {stage.number} (TN-23)", sum(x.score for x in lines)
                lines.append(StatementLine(tournament.name, text, score=-so_far, points=number(-points)))
            lines += _stage_lines(checked, league, entrant)
            points = league.points[entrant]
    for entry in checked.entries:
        if isinstance(posted := entry.event, PrizePosted) and posted.entrant == entrant:
            lines.append(StatementLine(tournament.name, f"Prize for {posted.prize}", prize=posted.amount))
    return Statement(
        address=tournament.name,
        name=tournament.entrants[entrant].name,
        lines=tuple(lines),
        score=sum(line.score for line in lines),
        points=number(points),
        prize=sum(line.prize for line in lines),
        ok=checked.failure is None,
        checks=failure_in_words(checked.failure),
    )


def _stage_lines(checked: Checked, league: League, entrant: EntrantId) -> Iterator[StatementLine]:
    cup = checked.tournament.name
    for outing in league.ledger.outings[entrant]:
        fixture = outing.fixture
        if outing.kind != "played" or fixture is None:
            text = f"{outing.kind.replace('-', ' ').capitalize()} (TN-10)"
            yield StatementLine(f"{cup}/r{outing.round}", text, outing.score, number(outing.points))
            continue
        account = TableAccount(checked.tournament, fixture, checked.tables[fixture.address])
        side = fixture.side_of(entrant)
        yield from _table_lines(account, side)
        # With no hands the rest is the typed score. With hands it is what the match adds, such as a cut.
        rest = outing.score - account.total[fixture.seats[side][0] - 1]
        corrected = "".join(f"; corrected: {reason}" for reason in fixture.corrections)
        text = f"Place {outing.place} at the table (TN-9){corrected}"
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
            text = f"Hand {hand.number}: {PLAY_OFF}" if hand.play_off else f"Hand {hand.number}"
            yield StatementLine(hand.address, text, hand.first_worth[side])
    rows = {row.dispute: row for row in account.disputes}
    for ruling in account.fixture.rulings:
        row = rows[ruling.dispute]
        placing = "; ".join(places_ruled(row.forfeits, row.places))
        if ruling.changes or placing:
            what = f" ({placing})" if placing else ""
            text = f"Ruling on dispute {ruling.dispute}{what}: {ruling.reason}"
            yield StatementLine(row.address, text, ruling.changes[side] if ruling.changes else 0)
