"""Totals (BK-4), and the cards that one stake rides on."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from ...engine.cards import FRENCH, Card

State: TypeAlias = Literal["open", "stuck", "declared", "shown", "five cards", "bust"]

PIPS = {card: min(10, "A23456789TJQK".index(card[0]) + 1) for card in FRENCH.cards}
ACES = frozenset(card for card in FRENCH.cards if card[0] == "A")


def low_total(cards: Sequence[Card]) -> int:
    return sum(map(PIPS.__getitem__, cards))


def total(cards: Sequence[Card]) -> int:
    low = low_total(cards)
    return low + 10 if low <= 11 and not ACES.isdisjoint(cards) else low


@dataclass(slots=True)
class Holding:
    """What the rule sheet calls a hand. The engine's `Hand` is what the rule sheet calls a deal."""

    cards: list[Card] = field(default_factory=list)
    face_up: set[int] = field(default_factory=set)
    """The places in `cards` that everyone has seen."""
    state: State = "open"
    stake: int = 0
    last_buy: int = 0
    twisted: bool = False
    split: bool = False
    shoot: int = 0
    shot_at_fourth_card: bool = False
    under_at: int | None = None
    """Once it has gone under the pack, how many cards had gone under before it."""

    @property
    def low(self) -> int:
        return low_total(self.cards)

    @property
    def total(self) -> int:
        return total(self.cards)

    @property
    def bust(self) -> bool:
        return self.low > 21

    @property
    def pontoon(self) -> bool:
        return len(self.cards) == 2 and self.total == 21

    @property
    def natural(self) -> bool:
        """Twenty-one in the two cards dealt."""
        return self.pontoon and not self.split

    def show(self) -> None:
        self.face_up = set(range(len(self.cards)))
