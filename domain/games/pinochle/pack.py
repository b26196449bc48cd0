"""The cards: their ranks (PN-1), their points (PN-14, DD-7), and the order that time-outs use (PN-19)."""

from bisect import insort
from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

from msgspec import Struct

from ...engine.cards import FRENCH, Card, Cards

Count: TypeAlias = Literal["classic", "fives", "counters"]

SUITS = ("S", "H", "D", "C")
RANKS = "9JQKTA"

ONE_OF_EACH: Cards = tuple(card for card in FRENCH.cards if card[0] in RANKS)
SINGLE_PACK: Cards = ONE_OF_EACH * 2
DOUBLE_PACK: Cards = tuple(card for card in ONE_OF_EACH if card[0] != "9") * 4

HEIGHT: Mapping[Card, int] = {card: RANKS.index(card[0]) for card in ONE_OF_EACH}
_LOWEST_FIRST = {card: HEIGHT[card] * len(SUITS) - SUITS.index(card[1]) for card in ONE_OF_EACH}
_AS_HELD = {card: SUITS.index(card[1]) * len(RANKS) - HEIGHT[card] for card in ONE_OF_EACH}
_as_held = _AS_HELD.__getitem__


class Counting(Struct, frozen=True):
    """What cards and the last trick are worth."""

    values: Mapping[Card, int]
    last_trick: int = 10
    total: int = 250

    def points(self, cards: Iterable[Card]) -> int:
        values, points = self.values, 0
        for card in cards:
            points += values[card]
        return points


def _values(**by_rank: int) -> Mapping[Card, int]:
    return {card: by_rank.get(card[0], 0) for card in ONE_OF_EACH}


COUNTINGS: Mapping[Count, Counting] = {
    "classic": Counting(_values(A=11, T=10, K=4, Q=3, J=2)),
    "fives": Counting(_values(A=10, T=10, K=5, Q=5)),
    "counters": Counting(_values(A=10, T=10, K=10)),
}
DOUBLE_DECK_COUNTING = Counting(_values(A=1, T=1, K=1), last_trick=2, total=50)


def dix_of(trump: str) -> Card:
    return "9" + trump


def lowest_first(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=_LOWEST_FIRST.__getitem__)


def arranged(cards: Iterable[Card]) -> list[Card]:
    """Cards as a player holds them: by suit, high to low."""
    return sorted(cards, key=_as_held)


def put_in_place(card: Card, held: list[Card]) -> None:
    """Add a card to a hand that is `arranged`, and keep it so."""
    insort(held, card, key=_as_held)


def suit_length(cards: Iterable[Card], suit: str) -> int:
    return [card[1] for card in cards].count(suit)


def without(cards: Iterable[Card], gone: Iterable[Card]) -> list[Card]:
    """The cards, less one copy of each that is gone."""
    left = list(cards)
    for card in gone:
        if card in left:
            left.remove(card)
    return left
