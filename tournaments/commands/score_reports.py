"""Scores that players hand in from their table, and that another side confirms (TN-78, TN-79)."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ...domain.engine.referee import judge
from ...domain.engine.scene import with_names
from ...domain.errors import BadInput, Refused
from ...domain.language import tr
from ...domain.table.events import HandSettled
from ...domain.table.real_cards import RealTable
from ...domain.table.results import Result
from ...domain.tournament.events import ReportConfirmed, ReportedHand, ScoreReported
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.score_reports import latest_by_side, objections
from ...domain.tournament.tournament import Tournament
from ..rules.checks.score_reports import side_that_may_speak
from ..rules.score_sheets import paper_of, result_of_sheet
from ..settings import as_stored
from ..streams import TableStream
from .desk import Desk
from .recording import Written, difference_in_words, read_at, real_table, record_closing, require_legal
from .slips import Slip, typed_result


def side_to_report(tournament: Tournament, fixture: Fixture, stream: TableStream, person: str) -> int:
    """Return a person's side, or refuse if they cannot now report or confirm here."""
    side = side_that_may_speak(tournament, fixture, person)
    if stream.has_hands:
        raise Refused(tr("The director is recording this table's hands, so hand in the rest there"), "TN-78")
    return side


class DraftSheet:
    """A table's score sheet before it is reported. The rules add it up, and nothing is stored."""

    def __init__(self, stream: TableStream) -> None:
        self.stream = TableStream(stream.entries[0])
        table = self.stream.table
        assert isinstance(table, RealTable)
        self.table = table
        self.hands: list[ReportedHand] = []
        self.paid: list[tuple[int, ...]] = []
        """Each hand's payouts, by seat."""

    def add(self, written: object, names: Sequence[str]) -> None:
        """Referee the next hand, and count it."""
        if self.table.closed:
            raise Refused(tr("The match ended with hand {hand}", hand=len(self.hands)), "TN-5")
        record, _ = read_at(self.stream, written)
        if record.summary is None:
            raise BadInput("A report holds score lines. Only the director records a hand with every card.")
        if (verdict := require_legal(judge(record))).agrees is False:
            raise Refused(difference_in_words(verdict, names).rstrip("."))
        self.count(ReportedHand(record.setup.dealer, as_stored(record.summary), record.payouts))

    def count(self, hand: ReportedHand) -> None:
        events = self.table.record(hand.dealer, paper_of(hand))
        self.paid += [event.payouts for event in events if isinstance(event, HandSettled)]
        self.hands.append(hand)


def report(desk: Desk, fixture: Fixture, person: str, slip: Slip, written: Sequence[Written]) -> int | None:
    """Hand in a table's scores, or its hands, and return the report's number.

    The same figures again add nothing. Those that another side has reported confirm its report. Return
    None if the table has these figures as its result already, and they came from no report.
    """
    desk.require_alive()
    tournament = desk.tournament
    if fixture.reported and not fixture.struck and fixture.side_with(person) is not None:
        return _come_late(desk, fixture, slip, written)
    side = side_to_report(tournament, fixture, desk.table(fixture), person)
    result, hands = _figures(desk, fixture, slip, written)
    standing = latest_by_side(fixture.score_reports)
    alike = [each for each in standing if (each.event.result, each.event.hands) == (result, hands)]
    for each in alike:
        if each.side != side and not objections(standing, each, side):
            confirm(desk, fixture, person, each.number)
            return each.number
    if own := next((each for each in alike if each.side == side), None):
        desk.notes.append(tr("Your side has already reported these figures."))
        return own.number
    desk.record(ScoreReported(tournament.reports_made + 1, fixture.address, person, result, hands))
    return tournament.reports_made


def _come_late(desk: Desk, fixture: Fixture, slip: Slip, written: Sequence[Written]) -> int | None:
    """Answer a report for a table that has its result. It may be one that was sent twice."""
    stands = fixture.reported
    assert stands is not None
    try:
        result, _ = _figures(desk, fixture, slip, written)
    except (BadInput, Refused):
        result = None
    if result is None or (result.scores, result.places) != (stands.scores, stands.places):
        raise _too_late()
    desk.notes.append(tr("This table already has that result."))
    return fixture.confirmation.report.number if fixture.confirmation else None


def _too_late() -> Refused:
    return Refused(
        tr("This table already has a different result. If it is wrong, tell the director"), "TN-78"
    )


def _figures(
    desk: Desk, fixture: Fixture, slip: Slip, written: Sequence[Written]
) -> tuple[Result, tuple[ReportedHand, ...]]:
    if bool(written) == bool(slip.scores or slip.in_order):
        raise BadInput(tr("Give each side's score, or the hands, and not both."))
    if not written:
        return typed_result(desk, fixture, slip, set()), ()
    stream, names = desk.table(fixture), desk.tournament.seat_names(fixture)
    if not takes_a_sheet(desk.game.seat_counts, stream):
        raise Refused(tr("A short table reports its totals only"), "TN-52")
    draft = DraftSheet(stream)
    for place, hand in written:
        with _blaming(place, names):
            draft.add(hand(draft.table), names)
    return result_of_sheet(fixture.address, stream.seated, draft.hands, slip.on_time), tuple(draft.hands)


@contextmanager
def _blaming(place: str, names: Sequence[str]) -> Iterator[None]:
    try:
        yield
    except (BadInput, Refused) as error:
        error.reword(lambda said: with_names(f"{place}: {said}" if place else said, names))
        raise


def takes_a_sheet(seat_counts: Sequence[int], stream: TableStream) -> bool:
    return len(stream.seated.players) in seat_counts


def confirm(desk: Desk, fixture: Fixture, person: str, number: int) -> None:
    """Make another side's report the table's result."""
    desk.require_alive()
    named, side = fixture.score_report(number), fixture.side_with(person)
    if named and side not in (None, named.side) and fixture.reported and not fixture.struck:
        stands, said = fixture.reported, named.event.result
        if (stands.scores, stands.places) != (said.scores, said.places):
            raise _too_late()
        desk.notes.append(tr("This table already has that result."))
        return
    side_to_report(desk.tournament, fixture, desk.table(fixture), person)
    if named is None:
        raise Refused(tr("This table has no report {number}", number=number), "TN-79")
    desk.record(ReportConfirmed(number, fixture.address, person, named.event.result))
    for hand in named.event.hands:
        events = real_table(desk, fixture).record(hand.dealer, paper_of(hand))
        desk.rows += desk.table(fixture).write(events, by=desk.by)
    if named.event.hands:
        record_closing(desk, fixture)
    if fixture.reported is None:
        desk.close(fixture, named.event.result)
