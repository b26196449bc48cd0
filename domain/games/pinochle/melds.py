"""Counting meld (PN-8, PN-9, DD-5), and finding the best of it when some cards must be buried (AP-8)."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations, groupby
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from ...engine.cards import SUIT_NAMES, Card, Cards
from ...language import stored_label
from .pack import ONE_OF_EACH, SUITS, arranged, dix_of, lowest_first, without

Values: TypeAlias = tuple[int, ...]
"""What one, two or more of a meld score together."""

NO_TRUMPS = ""
DIX = 10
RUN, ROYAL_MARRIAGE = stored_label("run"), stored_label("royal marriage")
MARRIAGES = {suit: ("K" + suit, "Q" + suit) for suit in SUITS}

_TIMES = (
    "{meld}",
    stored_label("double {meld}"),
    stored_label("triple {meld}"),
    stored_label("quadruple {meld}"),
)
_AROUND = {
    "A": stored_label("aces around"),
    "K": stored_label("kings around"),
    "Q": stored_label("queens around"),
    "J": stored_label("jacks around"),
}


class Meld(Struct, frozen=True, gc=False, cache_hash=True):
    """One meld, with its name, its worth and the cards that make it."""

    name: str
    points: int
    cards: Cards


class Melded(Struct, frozen=True, gc=False):
    """All that one hand melds."""

    points: int
    melds: tuple[Meld, ...]
    cards: Cards
    """The fewest cards that make it (PN-15)."""


class Pattern(NamedTuple):
    """One kind of meld: the cards that a hand needs for it, and the meld for one set, two sets and so on."""

    needs: frozenset[Card]
    melds: tuple[Meld, ...]


def _pattern(name: str, cards: Cards, values: Values, needs: Cards = ()) -> Pattern:
    melds = (Meld(_TIMES[n].format(meld=name), points, cards * (n + 1)) for n, points in enumerate(values))
    return Pattern(frozenset(needs or cards), tuple(melds))


Tally: TypeAlias = int
"""How many there are of each card, with one octal digit for each."""

_DIGIT = {card: 8**place for place, card in enumerate(ONE_OF_EACH)}


def _tally(cards: Iterable[Card]) -> Tally:
    return sum(map(_DIGIT.__getitem__, cards))


def _rivals(patterns: Iterable[Pattern]) -> list[tuple[Pattern, ...]]:
    """Split a class into the melds that vie for the same cards, such as the run and the royal marriage."""
    groups: list[tuple[Pattern, ...]] = []
    for pattern in patterns:
        if groups and pattern.needs & groups[-1][0].needs:
            groups[-1] += (pattern,)
        else:
            groups.append((pattern,))
    return groups


class _Counted(dict[Tally, tuple[Meld, ...]]):
    """The melds of one group of rivals, by the tally of the cards that they want.

    Those are five cards at most, which can be held in few ways, so each way is counted once.
    """

    __slots__ = ("_rivals", "_wanted", "mask")

    def __init__(self, rivals: tuple[Pattern, ...]) -> None:
        self._rivals, self._wanted = rivals, rivals[0].needs
        self.mask = 0o7 * _tally(self._wanted)

    def __missing__(self, tally: Tally) -> tuple[Meld, ...]:
        held = free = [card for card in self._wanted for _ in range(tally // _DIGIT[card] % 8)]
        melds = []
        for needs, by_sets in self._rivals:
            if needs.issubset(held) and (sets := min(map(free.count, by_sets[0].cards))):
                melds.append(meld := by_sets[sets - 1])
                free = without(free, meld.cards)
        return self.setdefault(tally, tuple(melds))


class MeldTable:
    """A game's melds. For each trump suit, `classes` has classes A, B and C in the order of counting."""

    def __init__(
        self,
        run: Values,
        royal_marriage: Values,
        marriage: Values,
        arounds: Sequence[Values],
        pinochle: Values,
        run_extras: bool = False,
    ) -> None:
        def in_trumps(trump: str) -> Iterable[Pattern]:
            cards = tuple(rank + trump for rank in "ATKQJ")
            yield _pattern(RUN, cards, run)
            if run_extras:
                yield _pattern(stored_label("extra king"), ("K" + trump,), royal_marriage, needs=cards)
                yield _pattern(stored_label("extra queen"), ("Q" + trump,), royal_marriage, needs=cards)
            yield _pattern(ROYAL_MARRIAGE, MARRIAGES[trump], royal_marriage)
            yield _pattern(stored_label("dix"), (dix_of(trump),), (DIX, 2 * DIX))

        plain = {
            s: _pattern(stored_label("marriage in {suit}", suit=SUIT_NAMES[s]), MARRIAGES[s], marriage)
            for s in SUITS
        }
        class_b = [
            _pattern(name, tuple(rank + suit for suit in SUITS), values)
            for (rank, name), values in zip(_AROUND.items(), arounds, strict=True)
        ]
        class_c = [_pattern(stored_label("pinochle"), ("QS", "JD"), pinochle)]
        self.classes = {NO_TRUMPS: (list(plain.values()), class_b, class_c)}
        for trump in SUITS:
            class_a = [*in_trumps(trump), *(plain[suit] for suit in SUITS if suit != trump)]
            self.classes[trump] = class_a, class_b, class_c
        self._class_of = {
            meld: number
            for classes in self.classes.values()
            for number, patterns in enumerate(classes)
            for pattern in patterns
            for meld in pattern.melds
        }
        # Most groups are the same whatever is trumps, and are shared.
        counted = cache(_Counted)
        self._groups = {
            trump: [counted(rivals) for patterns in classes for rivals in _rivals(patterns)]
            for trump, classes in self.classes.items()
        }
        # A hand asks about the same cards to announce its meld, to judge a burial and to show the meld.
        self._recent = lru_cache(maxsize=32)(self._count)
        self._melded = lru_cache(maxsize=2048)(self._add_up)

    def ceiling(self) -> int:
        """More than a side can meld in one hand: the pack's every meld, each set of it at its best rate."""
        by_kind = [pattern.melds for patterns in self.classes[SUITS[0]] for pattern in patterns]
        return sum(
            max(meld.points * len(melds) // sets for sets, meld in enumerate(melds, start=1))
            for melds in by_kind
        )

    def count(self, cards: Iterable[Card], trump: str) -> Melded:
        return self._recent(tuple(cards), trump)

    def _count(self, cards: Cards, trump: str) -> Melded:
        held = _tally(cards)
        melds: tuple[Meld, ...] = ()
        for group in self._groups[trump]:
            melds += group[held & group.mask]
        return self._melded(melds)

    def _add_up(self, melds: tuple[Meld, ...]) -> Melded:
        shown: list[Card] = []
        for _, in_class in groupby(melds, self._class_of.__getitem__):
            # A card may serve once in each class, so a class adds only the copies not yet shown.
            shown += without([card for meld in in_class for card in meld.cards], shown)
        return Melded(sum(meld.points for meld in melds), melds, tuple(arranged(shown)))

    def best(self, cards: Sequence[Card], keep: int, trump: str) -> Melded:
        """The highest meld that any `keep` of the cards make."""
        melded = self.count(cards, trump)
        if len(melded.cards) <= keep:
            return melded
        kept = (without(cards, burial) for burial in burials(cards, len(cards) - keep))
        return max((self.count(hand, trump) for hand in kept), key=lambda melded: melded.points)


@cache
def single_pack_table(double_melds: bool, run_extras: bool) -> MeldTable:
    def values(one: int, doubled: int) -> Values:
        return one, doubled if double_melds else 2 * one

    arounds = values(100, 1000), values(80, 800), values(60, 600), values(40, 400)
    return MeldTable(values(150, 1500), (40, 80), (20, 40), arounds, values(40, 300), run_extras)


def burials(cards: Sequence[Card], count: int) -> Iterable[Cards]:
    """Every different set of `count` cards, lowest first (PN-19)."""
    return dict.fromkeys(combinations(lowest_first(cards), count))


def married_suits(cards: Sequence[Card]) -> list[str]:
    return [suit for suit, (king, queen) in MARRIAGES.items() if king in cards and queen in cards]
