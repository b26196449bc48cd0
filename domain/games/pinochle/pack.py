"""The cards: their ranks (PN-1), their points (PN-14), and the order that time-outs use (PN-19)."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

from ...cards import FRENCH, Card, Cards

Count: TypeAlias = Literal["classic", "fives", "counters"]

SUITS = "SHDC"
RANKS = "9JQKTA"
LAST_TRICK = 10

_ONE_OF_EACH = tuple(card for card in FRENCH.cards if card[0] in RANKS)
SINGLE_PACK: Cards = _ONE_OF_EACH * 2

HEIGHT: Mapping[Card, int] = {card: RANKS.index(card[0]) for card in _ONE_OF_EACH}
_LOWEST_FIRST = {card: (HEIGHT[card], "CDHS".index(card[1])) for card in _ONE_OF_EACH}
_AS_HELD = {card: (SUITS.index(card[1]), -HEIGHT[card]) for card in _ONE_OF_EACH}


def _points(*by_rank: int) -> Mapping[Card, int]:
    return {card: by_rank[HEIGHT[card]] for card in _ONE_OF_EACH}


POINTS: Mapping[Count, Mapping[Card, int]] = {
    "classic": _points(0, 2, 3, 4, 10, 11),
    "fives": _points(0, 0, 5, 5, 10, 10),
    "counters": _points(0, 0, 0, 10, 10, 10),
}


def lowest_first(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=_LOWEST_FIRST.__getitem__)


def arranged(cards: Iterable[Card]) -> Cards:
    """Cards as a player holds them: by suit, high to low."""
    return tuple(sorted(cards, key=_AS_HELD.__getitem__))


def without(cards: Iterable[Card], gone: Iterable[Card]) -> list[Card]:
    """The cards, less one copy of each that is gone."""
    left = list(cards)
    for card in gone:
        if card in left:
            left.remove(card)
    return left
