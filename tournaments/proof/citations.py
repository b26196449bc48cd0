"""Disputes and rulings lie in the tournament's stream, and must agree with the tables that they cite."""

from collections import defaultdict
from collections.abc import Iterator

from ...domain.errors import Refused
from ...domain.table.events import HandSettled
from ...domain.tournament.events import DisputeOpened, RulingMade
from ...domain.tournament.tournament import Tournament
from ..commands.disputes import by_seat, reversal
from .settled import SettledHands
from .table_check import Settled, TableCheck

_NOT_THERE = "it cites an event that is not in the table's stream"
_OTHER_HAND = "it does not cite the hand that it names"


class Citations:
    """A table's rows are read when it closes, so a dispute can come before them or after."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.hands = SettledHands()
        self._early = defaultdict[str, list[tuple[int, DisputeOpened]]](list)
        """By table: the disputes that were opened while it was in play."""
        self._late: list[tuple[int, DisputeOpened]] = []
        self._rulings: list[tuple[int, RulingMade]] = []
        self._carried_out: set[int] = set()
        """The disputes whose rulings a table's own stream holds."""
        self._wrong: list[tuple[int, str]] = []

    def add_dispute(self, n: int, opened: DisputeOpened) -> None:
        closed = self.tournament.fixtures[opened.table].last_event
        (self._late if closed else self._early[opened.table]).append((n, opened))

    def add_ruling(self, n: int, ruling: RulingMade) -> None:
        self._rulings.append((n, ruling))

    def add_table(self, table: TableCheck) -> None:
        address = table.links.address
        self.hands.add(table)
        for n, opened in self._early.pop(address, ()):
            hand = _hand(table.hands, opened.hand)
            # Only a hand with real cards is disputed before it is settled.
            sooner = hand and opened.n < hand.n and self.tournament.settings.real_cards
            if opened.n < 1 or table.hashes[opened.n - 1 : opened.n] != [opened.hash]:
                self._wrong.append((n, _NOT_THERE))
            elif hand and hand.n != opened.n and not sooner:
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
        """Once all is read: the number of each event that is wrong, and why."""
        yield from self._wrong
        for n, opened in self._late:
            if hand := _hand(self.hands.at(opened.table), opened.hand):
                if opened.n != hand.n or not opened.hash.startswith(hand.hash.hex()):
                    yield n, _OTHER_HAND
            elif (opened.n, opened.hash) != self.tournament.fixtures[opened.table].last_event:
                yield n, _NOT_THERE
        yield from self._wrong_rulings()

    def _wrong_rulings(self) -> Iterator[tuple[int, str]]:
        worth: dict[tuple[str, int], list[int]] = {}
        for n, ruling in self._rulings:
            opened = self.tournament.disputes[ruling.dispute].opened
            fixture, hand = (
                self.tournament.fixtures[opened.table],
                _hand(self.hands.at(opened.table), opened.hand),
            )
            if ruling.at_table and ruling.dispute not in self._carried_out:
                yield n, "the table's stream does not hold its changes"
            elif (ruling.forfeits is None) == (ruling.kind == "forfeit"):
                yield n, "only a ruling of forfeit names a side that forfeits"
            elif ruling.changes and ruling.kind not in (("adjust", "void") if hand else ("adjust",)):
                yield n, f"a ruling of the kind {ruling.kind} changes no score here"
            elif hand and opened.hand and (ruling.at_table or ruling.dispute not in self._carried_out):
                back = reversal(fixture, HandSettled(opened.hand, hand.payouts, order=hand.order))
                left = worth.setdefault(
                    (opened.table, opened.hand), [0 if hand.play_off else -a for a in back]
                )
                left[:] = map(sum, zip(left, ruling.changes or [0] * len(left), strict=False))
                if ruling.kind == "void" and any(left):
                    yield n, "it does not reverse the payouts of the hand that it voids"


def _hand(hands: list[Settled], number: int | None) -> Settled | None:
    return hands[number - 1] if number and 1 <= number <= len(hands) else None
