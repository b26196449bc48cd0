"""The cards of one hand, whether they came from a shoe or were written in a record."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from ..errors import InvalidRecord, hint, quote
from .cards import Cards
from .shuffle import Stacked, Stock

Piles: TypeAlias = Mapping[str, Cards]
"""A record's `deal`: cards by seat (`"1"`, `"2"`) and by the piles that the game's rule sheet names."""


class Deal(NamedTuple):
    """The piles that were dealt, and the cards that are left to draw."""

    piles: Piles
    stock: Stock


NO_CARDS = Deal({}, Stacked(()))


class ListedStock(Stock):
    """A record's `stock`: `size` undealt cards, of which only the top ones are written down."""

    def __init__(self, listed: Cards, size: int) -> None:
        self._listed, self._size = listed, size

    def __len__(self) -> int:
        return self._size

    def cards(self, start: int, count: int) -> Cards:
        if start + count > len(self._listed):
            raise InvalidRecord(
                f"deal.stock: the play draws {start + count} or more, but it lists {len(self._listed)}."
            )
        return self._listed[start : start + count]


def check_sizes(piles: Piles, sizes: Mapping[str, int | range]) -> None:
    """Refuse a pile that is missing, extra or of the wrong size. A pile that may be empty may be missing."""
    for name in piles:
        if name not in sizes:
            raise InvalidRecord(f"deal: this hand has no pile {quote(name)}.{hint(name, sizes)}")
    for name, size in sizes.items():
        if name not in piles and (isinstance(size, int) or 0 not in size):
            raise InvalidRecord(f"deal.{name}: this pile is missing.")
        held = len(piles.get(name, ()))
        if held != size if isinstance(size, int) else held not in size:
            wanted = size if isinstance(size, int) else f"{size.start} to {size.stop - 1}"
            raise InvalidRecord(f"deal.{name}: there should be {wanted} cards, not {held}.")


def from_pack(piles: Piles, pack: Cards) -> Deal:
    """Return the deal that a record describes. Raises `InvalidRecord` if the pack lacks any of its cards."""
    supply, used = Counter(pack), Counter[str]()
    for name, cards in piles.items():
        for card in cards:
            used[card] += 1
            if used[card] > supply[card]:
                has = f"only {supply[card]} of" if supply[card] else "no"
                raise InvalidRecord(f"deal.{name}: the pack has {has} {card}.")
    listed = piles.get("stock", ())
    dealt = {name: cards for name, cards in piles.items() if name != "stock"}
    return Deal(dealt, ListedStock(listed, len(pack) - used.total() + len(listed)))
