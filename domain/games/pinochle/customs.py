"""The customs of Auction Pinochle that make a seat open the bidding (AP-3 to AP-6)."""

from collections.abc import Sequence
from typing import Literal

from ...engine.events import Event, Seat
from ...engine.moves import Amounts, Move
from ...errors import IllegalMove
from ...language import tr
from . import events as ev
from .bidding import BID_STEP, Bidding, last_to_open
from .line import FOLDING_BID
from .state import State
from .step import Step

Custom = Literal["free", "dealer_must", "dealer_290", "first_300"]


class CustomBidding(Bidding):
    """The customs that make a seat open, or limit its opening bid (AP-3 to AP-5)."""

    def __init__(self, min_bid: int, custom: Custom) -> None:
        super().__init__(min_bid, stuck=False)
        self.custom = custom

    def bids(self, state: State) -> Sequence[Amounts]:
        if self.custom == "first_300" and not state.calls:
            return [Amounts("bid", 300, None, BID_STEP)]
        if self.custom == "dealer_290" and last_to_open(state):
            at_290 = [Amounts("bid", 290, 290, BID_STEP)] if self.min_bid <= 290 else []
            return [*at_290, Amounts("bid", 320, None, BID_STEP)]
        return super().bids(state)

    def must_bid(self, state: State) -> IllegalMove | None:
        if self.custom == "first_300" and not state.calls:
            return IllegalMove(
                "AP-5", tr("seat {seat} is first hand, and must open at 300 or more", seat=state.waiting[0])
            )
        if self.custom == "dealer_must" and last_to_open(state):
            return IllegalMove(
                "AP-3", tr("seat {seat} is third hand, and must bid after two passes", seat=state.waiting[0])
            )
        return None

    def refusal(self, state: State, seat: Seat, points: int) -> IllegalMove:
        if points not in self.ladder(state.bid)[0]:
            return super().refusal(state, seat, points)
        amounts = tr("290, or 320 or more") if self.min_bid <= 290 else tr("320 or more")
        reason = tr(
            "seat {seat} bid {points}; after two passes, bid {amounts}",
            seat=seat,
            points=points,
            amounts=amounts,
        )
        return self.must_bid(state) or IllegalMove("AP-4", reason)

    def check_result(self, state: State, bid: int | None) -> None:
        super().check_result(state, bid)
        if self.custom == "first_300" and (bid or 0) < 300:
            raise IllegalMove("AP-5", tr("first hand must open at 300 or more, so the bid is never less"))
        if self.custom == "dealer_must" and bid is None:
            raise IllegalMove("AP-3", tr("no hand is thrown in: after two passes, third hand must bid"))


class LookOrFold(Step):
    """A bidder left with the forced opening bid may give up with the widow unseen (AP-6)."""

    name = "look"
    verbs = ("look", "fold")

    def due(self, state: State) -> bool:
        return state.bid == FOLDING_BID and not state.looked

    def decide(self, state: State, seat: Seat, move: Move) -> Sequence[Event]:
        return (ev.Looked(seat) if move.verb == "look" else ev.Folded(seat),)

    def default(self, state: State, seat: Seat) -> str:
        return "fold"
