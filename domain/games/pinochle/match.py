"""Scores carried from hand to hand (PN-17), and the end of a match (PN-18)."""

from collections.abc import Sequence
from typing import Any

from ...hand import Hand, Options, Setup
from ...match import Match, Outcome, next_dealer, places_by
from .options import Scores


class PinochleMatch(Match[Options, Scores]):
    def __init__(self, options: Options, seats: int, hands: int) -> None:
        super().__init__(options, seats)
        self.hands_left = hands
        self.scores = (0,) * seats
        self.dealer = seats

    def next_hand(self) -> Setup[Options, Scores]:
        return Setup(self.options, self.seats, self.dealer, Scores(self.scores))

    def add(self, hand: Hand[Options, Scores, Any], payouts: Sequence[int]) -> None:
        self.scores = tuple(score + amount for score, amount in zip(self.scores, payouts, strict=False))
        self.dealer = next_dealer(self.dealer, self.seats)
        self.hands_left -= 1

    @property
    def over(self) -> bool:
        return self.hands_left <= 0

    def outcome(self) -> Outcome:
        return Outcome(self.scores, places_by(self.scores))
