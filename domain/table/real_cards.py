"""A table whose hands are dealt with real cards, and written down afterwards."""

import msgspec

from ..engine.events import Event, Line, Seat, payout
from ..engine.game import AnyGame
from ..engine.referee import as_written
from ..errors import Refused
from .events import HandStarted, Paper, TableSeated
from .table import Table


class RealTable(Table):
    def record(self, dealer: Seat, paper: Paper) -> list[Event]:
        """Begin a hand, and return its events so far.

        If `paper` has a deal, the hand's moves are still to come. A score line or a ruling settles the hand
        at once.
        """
        if self.closed or self.in_hand:
            raise Refused("This table's match is over" if self.closed else "The last hand is unfinished")
        if not 1 <= dealer <= self.seats:
            raise Refused(f"The dealer has one of the {self.seats} seats")
        setup = self.match.next_hand()
        if self.hand and not self.match.may_deal(dealer):
            raise Refused(f"Seat {setup.dealer} deals hand {self.started.hand + 1}, not seat {dealer}")
        if paper.as_written or (paper.dispute and paper.written):
            self._check_figures(paper.written or ())
        events: list[Event] = []
        started = HandStarted(self.started.hand + 1, dealer, msgspec.to_builtins(setup.before), paper=paper)
        hand = self._begin(started, events)
        if paper.deal:
            if hand.proceed(events) and hand.to_move is not None:
                return events
            payouts = hand.payouts()
        elif paper.dispute:
            label = f"ruling on dispute {paper.dispute}"
            amounts = enumerate(paper.written or (0,) * self.seats, start=1)
            payouts = [payout(seat, Line(label, amount, ())) for seat, amount in amounts]
        else:
            scored = hand.decide_line(paper.summary or {}, paper.written)
            for event in scored:
                self._apply(event, events)
            payouts = hand.payouts() if scored and not paper.as_written else as_written(paper.written or ())
        self._settle(payouts, events, void=bool(paper.dispute) and paper.written is None)
        return self._deal_on(events)

    def _check_figures(self, payouts: tuple[int, ...]) -> None:
        """Refuse written payouts that miss a seat, differ between partners, or break a zero sum (TN-8)."""
        if len(payouts) != self.seats:
            raise Refused("Even as written, there must be a figure for each seat", "TN-8")
        if self.game.scoring(self.options).zero_sum and sum(payouts) != 0:
            raise Refused(f"Even as written, the chips must add up to 0, not {sum(payouts)}", "TN-8")
        if any(len({payouts[seat - 1] for seat in seats}) > 1 for seats in self.seated.sides):
            raise Refused("Even as written, partners must show the same figure", "TN-8")


def table_for(address: str, seated: TableSeated, game: AnyGame) -> Table:
    return (RealTable if seated.real_cards else Table)(address, seated, game)
