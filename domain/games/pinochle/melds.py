"""Counting meld (PN-8, PN-9), and choosing the best of it when some cards must be buried (AP-8, AP-10)."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct

from ...cards import SUIT_NAMES, Card, Cards
from .pack import SUITS, arranged, lowest_first, without

Values = tuple[int, ...]
"""What one, two or more of a meld score together."""


class MeldTable(NamedTuple):
    run: Values
    royal_marriage: Values
    marriage: Values
    dix: Values
    arounds: tuple[Values, Values, Values, Values]
    """Aces, kings, queens and jacks."""
    pinochle: Values
    run_extras: bool = False


@cache
def single_pack_table(double_melds: bool, run_extras: bool) -> MeldTable:
    def values(one: int, doubled: int) -> Values:
        return one, doubled if double_melds else 2 * one

    arounds = values(100, 1000), values(80, 800), values(60, 600), values(40, 400)
    return MeldTable(values(150, 1500), (40, 80), (20, 40), (10, 20), arounds, values(40, 300), run_extras)


class Meld(Struct, frozen=True, gc=False):
    name: str
    points: int
    cards: Cards


class Melded(NamedTuple):
    """All that one hand melds."""

    melds: tuple[Meld, ...]
    points: int
    cards: Cards
    """The fewest cards that make it (PN-15)."""


_TIMES = ("", "double ", "triple ", "quadruple ")
_AROUNDS = tuple(
    (f"{name} around", tuple(rank + suit for suit in SUITS))
    for rank, name in zip("AKQJ", ("aces", "kings", "queens", "jacks"), strict=True)
)
_RUNS = {suit: tuple(rank + suit for rank in "ATKQJ") for suit in SUITS}
_MARRIAGES = {suit: ("K" + suit, "Q" + suit) for suit in SUITS}
PINOCHLE = ("QS", "JD")


def count_meld(cards: Sequence[Card], trump: str | None, table: MeldTable) -> Melded:
    arounds = [
        meld
        for (name, needs), values in zip(_AROUNDS, table.arounds, strict=True)
        for meld in _sets(cards, name, needs, values)
    ]
    classes = _sequences(cards, trump, table), arounds, _sets(cards, "pinochle", PINOCHLE, table.pinochle)
    shown: list[Card] = []
    for melds in classes:
        # A card may serve once in each class, so a class adds only the copies not yet shown.
        shown += without((card for meld in melds for card in meld.cards), shown)
    found = tuple(meld for melds in classes for meld in melds)
    return Melded(found, sum(meld.points for meld in found), arranged(shown))


def _sets(cards: Sequence[Card], name: str, needs: Cards, values: Values) -> list[Meld]:
    copies = min(map(cards.count, needs))
    return [Meld(_TIMES[copies - 1] + name, values[copies - 1], needs * copies)] if copies else []


def _sequences(cards: Sequence[Card], trump: str | None, table: MeldTable) -> list[Meld]:
    melds = []
    if trump:
        melds += _sets(cards, "run", _RUNS[trump], table.run)
        spare = without(cards, melds[0].cards) if melds else cards
        if melds and table.run_extras:
            extras = zip(("extra king", "extra queen"), _MARRIAGES[trump], strict=True)
            melds += [Meld(name, table.royal_marriage[0], (card,)) for name, card in extras if card in spare]
        else:
            melds += _sets(spare, "royal marriage", _MARRIAGES[trump], table.royal_marriage)
    for suit in SUITS:
        if suit != trump:
            melds += _sets(cards, f"marriage in {SUIT_NAMES[suit]}", _MARRIAGES[suit], table.marriage)
    if trump:
        melds += _sets(cards, "dix", ("9" + trump,), table.dix)
    return melds


def best_meld(cards: Sequence[Card], keep: int, trump: str, table: MeldTable) -> Melded:
    """The highest meld that any `keep` of the cards make."""
    melded = count_meld(cards, trump, table)
    if len(melded.cards) <= keep:
        return melded
    kept = (without(cards, burial) for burial in burials(cards, len(cards) - keep))
    return max((count_meld(hand, trump, table) for hand in kept), key=lambda melded: melded.points)


def burials(cards: Sequence[Card], count: int) -> Iterator[Cards]:
    """Every different set of `count` cards, lowest first (PN-19)."""
    return iter(dict.fromkeys(combinations(lowest_first(cards), count)))
