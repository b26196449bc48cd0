"""CalicoJack's endless numbers (CA-30, CA-31), and how anyone can draw them again.

Each round has a shoe of its own, whose pack is empty. "Below m" is the next number below m from that shoe's
mix, by step 4 of the shuffle in docs/formats.md. The numbers are drawn in this order:

1. The first cards, for each seat that is in, in table order, and then for the house: 1 + (below 11).
2. The second cards, in the same order: 1 + (below 9).
3. For each further card, whoever takes it, three numbers: `plain` = 1 + (below 9), then `luck` = below 60,
   then `choice` = below 6. All three are drawn whether or not they are needed.

A further card is `plain`, unless the draws are weighted, CA-31 gives that draw a chance of 1 in n, and n
divides `luck`. It is then the card that makes a total of 20 + `choice` % 2 for a seat, or of
22 + `choice` % 3 for the house.

So a place in the stock holds the same three numbers, whatever was played before it.
"""

import sys
from copy import copy
from typing import NamedTuple

from ...engine.cards import NUMBERS, Card, Cards
from ...engine.deal import Piles
from ...engine.shuffle import Draws, Stock
from ...errors import InvalidRecord
from ...language import tr_later
from .layout import Holding, Layout

HIGHEST_FIRST, HIGHEST_PLAIN = 11, 9
POOLS = NUMBERS.cards[:HIGHEST_FIRST], NUMBERS.cards[:HIGHEST_PLAIN]
TOP_CARDS = {tr_later("10s and 11s"): ("10", "11")}
BUST_CHANCES = {18: 10, 19: 4, 20: 2}
"""For each target, the house draws a bust card once in so many."""


class Weighting(NamedTuple):
    """Once in `one_in` draws, the card is one of `cards`, each as likely."""

    one_in: int
    cards: tuple[int, ...]


class Numbers(Stock):
    """The stock of a round. Read as an ordinary stock, it gives the plain numbers."""

    def __init__(self, draws: Draws) -> None:
        self._below = draws.below
        self._top: Cards = ()
        self._places: list[tuple[int, int, int]] = []

    def __len__(self) -> int:
        return sys.maxsize

    def cards(self, start: int, count: int) -> Cards:
        return tuple(self.weighted(place, None) for place in range(start, start + count))

    def under(self, top: Cards) -> "Numbers":
        # It must stay `Numbers`, or the later draws would lose their weighting.
        covered = copy(self)
        covered._top = top + self._top
        return covered

    def weighted(self, place: int, weighting: Weighting | None) -> Card:
        if place < len(self._top):
            return self._top[place]
        place -= len(self._top)
        while len(self._places) <= place:
            # Every chance of CA-31 divides 60, and each number of cards to choose from divides 6.
            self._places.append((1 + self._below(HIGHEST_PLAIN), self._below(60), self._below(6)))
        plain, luck, choice = self._places[place]
        if weighting and luck % weighting.one_in == 0:
            return str(weighting.cards[choice % len(weighting.cards)])
        return str(plain)


def deal(draws: Draws, hands: int) -> tuple[Cards, Numbers]:
    """Two rounds of cards for this many hands, the house's included, and the stock."""
    cards = [
        str(1 + draws.below(highest)) for highest in (HIGHEST_FIRST, HIGHEST_PLAIN) for _ in range(hands)
    ]
    return tuple(cards), Numbers(draws)


def check_dealt(piles: Piles) -> None:
    for name, cards in piles.items():
        for card, highest, which in zip(
            cards, (HIGHEST_FIRST, HIGHEST_PLAIN), ("first", "second"), strict=False
        ):
            if int(card) > highest:
                raise InvalidRecord(f"deal.{name}: a {which} card is 1 to {highest}, not {card} (CA-30).")


def draw(stock: Stock, layout: Layout, hand: Holding) -> Card:
    """The next number for this hand. One that a record lists must be one that could have been drawn."""
    place, weighting = len(layout.drawn), _weighting(layout, hand)
    if isinstance(stock, Numbers):
        return stock.weighted(place, weighting)
    card = stock.card(place)
    if int(card) > HIGHEST_PLAIN and not (weighting and int(card) in weighting.cards):
        raise InvalidRecord(
            f"deal.stock: card {place + 1} is {card}, which cannot be drawn there, on {hand.total} (CA-30)."
        )
    return card


def _weighting(layout: Layout, hand: Holding) -> Weighting | None:
    if layout.options.draws == "uniform":
        return None
    if hand is not layout.house:
        short = 21 - hand.total
        return Weighting(short, (short - 1, short)) if 16 <= hand.total <= 19 else None
    one_in = BUST_CHANCES.get(layout.best_standing)
    return Weighting(one_in, tuple(bust - hand.total for bust in (22, 23, 24))) if one_in else None
