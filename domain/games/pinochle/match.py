"""Scores carried from hand to hand (PN-17), and the end of a match (PN-18, CP-9)."""

from collections.abc import Sequence
from typing import Any, TypeVar

from ...engine.events import Seat
from ...engine.hand import Hand, Options, Setup
from ...engine.match import Match, Outcome, next_dealer, places_by
from .hand import PinochleHand
from .options import Scores, TargetOptions
from .rules import Rules

ToTarget = TypeVar("ToTarget", bound=TargetOptions)

TARGET_RISE = 250


class PinochleMatch(Match[Options, Scores]):
    """A fixed number of hands."""

    def __init__(self, options: Options, seats: int, hands: int) -> None:
        super().__init__(options, seats)
        self.hands_left = hands
        self.scores = (0,) * seats
        self.dealer = seats

    def next_hand(self) -> Setup[Options, Scores]:
        return Setup(self.options, self.seats, self.dealer, Scores(self.scores))

    def add(self, hand: Hand[Options, Scores, Any], payouts: Sequence[int]) -> None:
        self.scores = tuple(score + amount for score, amount in zip(self.scores, payouts, strict=False))
        self.dealer = next_dealer(hand.dealer, self.seats)
        self.hands_left -= 1

    @property
    def over(self) -> bool:
        return self.hands_left <= 0

    def outcome(self) -> Outcome:
        return Outcome(self.scores, places_by(self.scores))


class TargetMatch(PinochleMatch[ToTarget]):
    """Hands until a side wins at the target, or until `stop_after` of them."""

    is_a_race = True

    def __init__(self, options: ToTarget, seats: int, rules: Rules, bid_out: bool = False) -> None:
        super().__init__(options, seats, options.stop_after)
        self.target = options.target
        self.bid_out = bid_out
        self.winner: int | None = None
        """The side that has won, counted from 0."""
        self._sides = 2 if rules.partners else seats
        self._line_unit = rules.line_unit

    def add(self, hand: Hand[ToTarget, Scores, Any], payouts: Sequence[int]) -> None:
        super().add(hand, payouts)
        there = self._at_the_target()
        bidder = hand.state.bidder if isinstance(hand, PinochleHand) else 0
        bidders_there = bool(bidder) and self._side_of(bidder) in there
        if self.bid_out:
            # Only a bid that is made is paid more than nothing, by play or by a penalty.
            if bidders_there and payouts[bidder - 1] > 0:
                self.winner = self._side_of(bidder)
        elif bidders_there:
            self.winner = self._side_of(bidder)
        elif len(there) == 1:
            self.winner = there[0]
        elif there:
            self.target += TARGET_RISE

    def amend(self, changes: Sequence[int], between_hands: bool) -> None:
        self.scores = tuple(score + change for score, change in zip(self.scores, changes, strict=True))
        if between_hands and not self.bid_out and len(there := self._at_the_target()) == 1:
            self.winner = there[0]

    def _at_the_target(self) -> list[int]:
        scores = enumerate(self.scores[: self._sides])
        return [side for side, score in scores if score * self._line_unit >= self.target]

    def _side_of(self, seat: Seat) -> int:
        return (seat - 1) % self._sides

    @property
    def over(self) -> bool:
        return self.winner is not None or super().over

    def outcome(self) -> Outcome:
        merits = [(self._side_of(seat) == self.winner, score) for seat, score in enumerate(self.scores, 1)]
        return Outcome(self.scores, places_by(merits))
