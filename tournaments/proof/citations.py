"""Disputes and rulings lie in the tournament's stream, and must agree with the tables that they cite."""

from collections import defaultdict
from collections.abc import Iterator

from ...domain.errors import Refused
from ...domain.tournament.events import DisputeOpened, RulingMade, TournamentEvent
from ...domain.tournament.tournament import Tournament
from ..rules.worth import by_seat, rulings_on, worth_after_rulings
from .settled import SettledHands
from .table_summary import Settled, TableSummary

_NOT_THERE = "it cites an event that is not in the table's stream"
_OTHER_HAND = "it does not cite the hand that it names"


class Citations:
    """Checks each dispute and ruling against the table that it cites.

    A table's rows are read when the table closes, so a dispute can come before those rows or after.
    """

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.hands = SettledHands()
        self._early = defaultdict[str, list[tuple[int, DisputeOpened]]](list)
        """By table: the disputes that were opened while it was in play."""
        self._before_a_take_back: list[tuple[int, DisputeOpened]] = []
        """The disputes on a hand that was then taken back. Such a dispute can only be dismissed."""
        self._late: list[tuple[int, DisputeOpened]] = []
        self._rulings: list[tuple[int, RulingMade]] = []
        self._carried_out: set[int] = set()
        """The disputes whose rulings a table's own stream holds."""
        self._wrong: list[tuple[int, str]] = []

    def add(self, n: int, event: TournamentEvent) -> None:
        if isinstance(event, DisputeOpened):
            closed = self.tournament.fixtures[event.table].last_event
            (self._late if closed else self._early[event.table]).append((n, event))
        elif isinstance(event, RulingMade):
            self._rulings.append((n, event))

    def add_table(self, table: TableSummary) -> None:
        address = table.links.address
        self.hands.add(table)
        for n, opened in self._early.pop(address, ()):
            hand = _hand(table.hands, opened.hand)
            # Only a hand with real cards is disputed before it is settled.
            sooner = hand and opened.n < hand.n and self.tournament.settings.real_cards
            if opened.n < 1 or table.hashes[opened.n - 1 : opened.n] != [opened.hash]:
                self._wrong.append((n, _NOT_THERE))
            elif hand and hand.taken_back and opened.n <= hand.n:
                self._before_a_take_back.append((n, opened))
            elif (hand and hand.cited_as[0] != opened.n and not sooner) or (
                opened.hand
                and not hand
                and not (self.tournament.settings.real_cards and opened.hand == len(table.hands) + 1)
            ):
                self._wrong.append((n, _OTHER_HAND))
        for paper in table.ruled_hands:
            ruling = self._ruling_at(address, paper.dispute or 0)
            if ruling.changes or ruling.kind != ("void" if paper.written is None else "adjust"):
                raise Refused(f"a hand is not as the ruling on dispute {ruling.dispute} has it")
        for amended in table.amendments:
            ruling = self._ruling_at(address, amended.dispute)
            due = by_seat(self.tournament.fixtures[address], ruling.changes)
            if not ruling.at_table or amended.changes != due:
                raise Refused(f"its scores change, but not as the ruling on dispute {ruling.dispute} has it")

    def _ruling_at(self, address: str, number: int) -> RulingMade:
        dispute = self.tournament.disputes.get(number)
        if (
            not (dispute and dispute.ruling and dispute.opened.table == address)
            or number in self._carried_out
        ):
            raise Refused("it cites no true ruling")
        self._carried_out.add(number)
        return dispute.ruling

    def wrong(self) -> Iterator[tuple[int, str]]:
        """Once all is read, yield the number of each event that is wrong, and why."""
        yield from self._wrong
        for n, opened in self._before_a_take_back:
            ruled = self.tournament.disputes[opened.dispute].ruling
            if ruled and ruled.kind != "dismiss":
                yield n, "its hand was ruled on, and yet was taken back (TN-69)"
        checked = set(self.hands)
        for n, opened in self._late:
            if opened.table in checked and (cause := self._wrong_citation(opened)):
                yield n, cause
        for n, ruling in self._rulings:
            opened = self.tournament.disputes[ruling.dispute].opened
            if opened.table in checked and (cause := self._wrong_ruling(opened, ruling)):
                yield n, cause

    def _wrong_citation(self, opened: DisputeOpened) -> str | None:
        """Return what is wrong with a dispute that was opened after its table had ended."""
        hands = self.hands.at(opened.table)
        if hand := _hand(hands, opened.hand):
            n, hash_ = hand.cited_as
            return None if opened.n == n and opened.hash.startswith(hash_.hex()) else _OTHER_HAND
        if (opened.n, opened.hash) != self.tournament.fixtures[opened.table].last_event:
            return _NOT_THERE
        unrecorded = opened.hand == len(hands) + 1 or opened.evidence is not None
        return (
            None
            if opened.hand is None or (self.tournament.settings.real_cards and unrecorded)
            else _OTHER_HAND
        )

    def _wrong_ruling(self, opened: DisputeOpened, ruling: RulingMade) -> str | None:
        fixture, in_the_table = self.tournament.fixtures[opened.table], ruling.dispute in self._carried_out
        stands_as_a_hand = ruling.kind == "adjust" and not (ruling.changes or ruling.places)
        if (ruling.at_table or stands_as_a_hand) and not in_the_table:
            return "the table's stream does not hold its changes"
        if ruling.kind != "void" or (in_the_table and not ruling.at_table):
            return None
        hand = _hand(self.hands.at(opened.table), opened.hand)
        if hand is None or not ruling.changes:
            voids_the_table = fixture.struck and not ruling.changes
            return None if voids_the_table else "it does not reverse the payouts of a hand that was recorded"
        so_far = rulings_on(self.tournament, fixture, opened.hand)
        so_far = so_far[: so_far.index(ruling) + 1]
        adds_nothing = hand.play_off or hand.taken_back is not None
        left = worth_after_rulings(fixture, hand.payouts, hand.order, so_far, adds_nothing)
        return "it does not reverse the payouts of the hand that it voids" if any(left) else None


def _hand(hands: list[Settled], number: int | None) -> Settled | None:
    return hands[number - 1] if number and 1 <= number <= len(hands) else None
