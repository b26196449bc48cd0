"""The undealt cards, and the bust hands that go under them (BK-7)."""

from ...engine.cards import Card, Cards
from ...engine.shuffle import Stock


class Undealt:
    """What has come off the stock and gone under it. Only a `Stock` knows the cards in between."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.drawn: list[Card] = []
        self.under: list[Card] = []

    @property
    def left(self) -> int:
        return self.size + len(self.under) - len(self.drawn)

    @property
    def redrawn(self) -> int:
        """How many of the cards that went under have come round again."""
        return max(0, len(self.drawn) - self.size)

    def top(self, stock: Stock, count: int) -> Cards:
        fresh = min(count, max(0, self.size - len(self.drawn)))
        again = tuple(self.under[self.redrawn : self.redrawn + count - fresh])
        return stock.cards(len(self.drawn), fresh) + again if fresh else again

    def listed(self) -> Cards:
        """A record's `stock`, which does not list a card a second time."""
        return tuple(self.drawn[: self.size])
