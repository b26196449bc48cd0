"""A duplicate match: the same deals again with the players moved round (TN-46)."""

from collections.abc import Sequence
from itertools import permutations
from typing import Any

from ..engine.game import AnyGame, AnyHand
from ..engine.hand import Setup
from ..engine.match import Match, Outcome, places_by
from .events import Duplicate, Order
from .results import Sides


def orders(game: AnyGame, sides: Sides, full: bool) -> tuple[Order, ...]:
    """Return the orders in which the players sit: each rotation of the sides, or with `full` every order.

    Against the house, each side plays the deals alone.
    """
    if game.against_house:
        return sides
    turned = permutations(sides) if full else (sides[turn:] + sides[:turn] for turn in range(len(sides)))
    return tuple(tuple(seat for seats in zip(*order, strict=True) for seat in seats) for order in turned)


class DuplicateMatch(Match[Any, Any]):
    """A match that plays the same deals in each order. The outcome is by each player's first seat."""

    def __init__(self, game: AnyGame, options: Any, players: int, duplicate: Duplicate) -> None:
        super().__init__(options, len(duplicate.orders[0]))
        self.game = game
        self.duplicate = duplicate
        self.played = 0
        self.by_deal = [[0] * duplicate.deals for _ in range(players)]

    @property
    def deal(self) -> int:
        return self.played % self.duplicate.deals + 1

    @property
    def order(self) -> Order:
        return self.duplicate.orders[min(self.played // self.duplicate.deals, len(self.duplicate.orders) - 1)]

    def next_hand(self) -> Setup[Any, Any]:
        return self.game.lone_hand(self.options, self.seats, dealer=(self.deal - 2) % self.seats + 1)

    def add(self, hand: AnyHand, payouts: Sequence[int]) -> None:
        for player, amount in zip(self.order, payouts, strict=False):
            self.by_deal[player - 1][self.deal - 1] += amount
        self.played += 1

    @property
    def over(self) -> bool:
        return self.played >= self.duplicate.deals * len(self.duplicate.orders)

    def outcome(self) -> Outcome:
        totals = tuple(map(sum, self.by_deal))
        return Outcome(totals, places_by(totals))
