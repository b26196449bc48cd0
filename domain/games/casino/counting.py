"""What cards count (CA-10)."""

from collections.abc import Mapping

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


def count(cards: Cards, total: int = 0, soft: bool = False) -> tuple[int, bool]:
    """The total, and whether it is soft, once these cards have joined a hand that had `total`."""
    for card in cards:
        total += PIPS[card]
        if total <= 11 and card in ACES:
            total, soft = total + 10, True
        elif soft and total > 21:
            total, soft = total - 10, False
    return total, soft


def spoken(total: int, soft: bool) -> str:
    return tr("soft {total}", total=total) if soft else str(total)
