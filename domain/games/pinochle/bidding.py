"""The auction (PN-5 to PN-7)."""

from collections.abc import Sequence
from functools import lru_cache

from ...engine.events import Event, Seat
from ...engine.moves import Amounts, Legal, Move
from ...errors import IllegalMove
from ...language import tr
from . import events as ev
from .state import State
from .step import Step

BID_STEP = 10


def last_to_open(state: State) -> bool:
    """Everyone else has passed, and nobody has bid."""
    return len(state.waiting) == 1 and not state.bid


class Bidding(Step):
    """A game changes the amounts in `ladder` and `advice`, and adds customs in `bids` and `must_bid`."""

    name = "bid"
    verbs = ("bid", "pass")

    def __init__(self, min_bid: int, stuck: bool) -> None:
        super().__init__()
        self.min_bid = min_bid
        self.stuck = stuck
        self._above = lru_cache(maxsize=256)(self.ladder)

    def ladder(self, standing: int) -> list[Amounts]:
        """The bids that beat the standing one, or that open if it is 0."""
        return [Amounts("bid", standing + BID_STEP if standing else self.min_bid, None, BID_STEP)]

    def advice(self, standing: int) -> str:
        return tr("bid {least} or more, in tens", least=self.ladder(standing)[0].least)

    def bids(self, state: State) -> Sequence[Amounts]:
        return self._above(state.bid)

    def must_bid(self, state: State) -> IllegalMove | None:
        """Why the seat on the clock may not pass, if it may not."""
        return None

    def refusal(self, state: State, seat: Seat, points: int) -> IllegalMove:
        """Why this amount is not among `bids`."""
        return IllegalMove(
            state.rules.clauses.bid,
            tr("seat {seat} bid {points}; {advice}", seat=seat, points=points, advice=self.advice(state.bid)),
        )

    def check_result(self, state: State, bid: int | None) -> None:
        """Refuse a score line's bid, or its lack of one, if no auction could end so."""
        if bid is None and self.stuck:
            raise IllegalMove("PN-7", tr("no hand is thrown in: if nobody bids, the dealer is stuck"))
        if bid is not None and not any(bid in amounts for amounts in self.ladder(0)):
            raise IllegalMove(
                state.rules.clauses.bid, tr("nobody can bid {bid}; {advice}", bid=bid, advice=self.advice(0))
            )

    def due(self, state: State) -> bool:
        return not state.bidder

    def turn(self, state: State) -> Seat | None:
        decided = len(state.waiting) == 1 and (state.bid or self.stuck)
        return None if decided else state.waiting[0]

    def follow(self, state: State) -> Sequence[Event]:
        seat = state.waiting[0]
        return (ev.AuctionWon(seat, state.bid) if state.bid else ev.DealerStuck(seat, self.min_bid),)

    def decide(self, state: State, seat: Seat, move: Move) -> Sequence[Event]:
        if move.verb == "pass":
            if refusal := self.must_bid(state):
                raise refusal
            return (ev.Passed(seat),)
        points = move.number
        for amounts in self.bids(state):
            if points in amounts:
                return (ev.BidMade(seat, points),)
        raise self.refusal(state, seat, points)

    def legal(self, state: State, seat: Seat) -> Legal:
        return [*self.bids(state)] if self.must_bid(state) else ["pass", *self.bids(state)]

    def default(self, state: State, seat: Seat) -> str:
        return f"bid {self.bids(state)[0].least}" if self.must_bid(state) else "pass"
