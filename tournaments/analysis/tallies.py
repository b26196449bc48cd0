"""Adding up the first cards that each person, each seat and the house were dealt."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ...domain.engine.cards import Card, Cards
from ...domain.engine.game import AnyGame
from .card_kinds import Kind, kinds_of
from .first_cards import HOUSE, FirstCards, LeftOut

HolderKind = Literal["person", "house", "seat", "dealer"]


class Holder(NamedTuple):
    """Whoever was dealt some cards. The `dealer` is whichever seat dealt each hand."""

    kind: HolderKind
    id: str = ""
    """A person's id, or a seat's number."""


@dataclass(slots=True)
class Tally:
    hands: int = 0
    got: Counter[Card] = field(default_factory=Counter)
    fresh: Counter[tuple[Cards, int]] = field(default_factory=Counter)
    """How many times so many cards were taken from a whole pack."""
    from_shoes: defaultdict[Kind, float] = field(default_factory=lambda: defaultdict(float))
    """How many of each kind chance gives in the hands that came from a partly dealt shoe."""
    duplicate_deals: dict[Hashable, str] = field(default_factory=dict)
    """The pile that was counted in each duplicate deal."""


class Tallies:
    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.kinds = kinds_of(game)
        self.by_holder: defaultdict[Holder, Tally] = defaultdict(Tally)
        self.hands = 0
        self.left_out = Counter[LeftOut]()

    def add(self, hand: FirstCards | LeftOut, people: Sequence[str | None]) -> None:
        """Count a hand. `people` has the person who was first given each seat, where that is known."""
        if isinstance(hand, str):
            self.left_out[hand] += 1
            return
        shares, counted = self._shares_of_shoe(hand), False
        for pile, cards in hand.piles.items():
            for holder in self._holders(hand, pile, people):
                tally = self.by_holder[holder]
                if hand.duplicate_deal:
                    if hand.duplicate_deal in tally.duplicate_deals:
                        continue
                    tally.duplicate_deals[hand.duplicate_deal] = pile
                self._count(tally, cards, hand.pack, shares)
                counted = True
        if counted:
            self.hands += 1
        else:
            self.left_out["repeated"] += 1

    def _count(self, tally: Tally, cards: Cards, pack: Cards, shares: dict[Kind, float]) -> None:
        tally.hands += 1
        if not pack:
            cards = cards[: len(self.game.pools)]
            tally.fresh.update((pool, 1) for pool in self.game.pools[: len(cards)])
        elif not shares:
            tally.fresh[pack, len(cards)] += 1
        for kind, share in shares.items():
            tally.from_shoes[kind] += share * len(cards)
        tally.got.update(cards)

    def _shares_of_shoe(self, hand: FirstCards) -> dict[Kind, float]:
        if not (left := hand.left_in_shoe):
            return {}
        size = sum(left.values())
        return {kind: sum(left.get(card, 0) for card in kind.cards) / size for kind in self.kinds}

    def _holders(self, hand: FirstCards, pile: str, people: Sequence[str | None]) -> Iterator[Holder]:
        if pile == HOUSE:
            yield Holder("house")
            return
        if person := people[hand.order[int(pile) - 1] - 1]:
            yield Holder("person", person)
        yield Holder("seat", pile)
        if int(pile) == hand.dealer and not self.game.against_house:
            yield Holder("dealer")
