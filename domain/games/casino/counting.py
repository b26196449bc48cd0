"""What cards count (CA-10)."""

from collections.abc import Mapping
from functools import lru_cache

from ...engine.cards import FRENCH, NUMBERS, Card, Cards
from ...language import tr

ACE, TEN = 1, 10
"""The pips of an ace, and of any ten or picture."""

_RANKS = {"A": ACE, **dict.fromkeys("TJQK", TEN), **{rank: int(rank) for rank in "23456789"}}
PIPS: Mapping[Card, int] = {card: _RANKS[card[0]] for card in FRENCH.cards} | {
    number: int(number) for number in NUMBERS.cards
}
ACES = frozenset(card for card in FRENCH.cards if card[0] == "A")
"""The number 1 is not an ace: it never counts 11."""


def with_card(total: int, soft: bool, card: Card) -> tuple[int, bool]:
    """The total, and whether it is soft, once this card has joined a hand that had `total`."""
    total += PIPS[card]
    if total <= 11 and card in ACES:
        return total + 10, True
    if soft and total > 21:
        return total - 10, False
    return total, soft


@lru_cache(maxsize=4096)
def count(cards: Cards) -> tuple[int, bool]:
    """The total of these cards, and whether it is soft."""
    total, soft = 0, False
    for card in cards:
        total, soft = with_card(total, soft, card)
    return total, soft


def spoken(total: int, soft: bool) -> str:
    return tr("soft {total}", total=total) if soft else str(total)
