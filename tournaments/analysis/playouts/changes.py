"""Small random changes to the cards that a seat has not seen. Each is exactly as likely as its undoing."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from ....domain.engine.cards import Card
from ....domain.engine.shuffle import Draws
from .knowledge import Knowledge, Place

Picks: TypeAlias = dict[int, tuple[Place, ...]]
"""For each step that has secrets, the places of the cards that it names."""

SMALL_HEAP = 3


class Layout(NamedTuple):
    cards: list[Card]
    """The whole pack, by place."""
    picks: Picks


class Changes:
    def __init__(self, known: Knowledge, cards: Sequence[Card], draws: Draws) -> None:
        self._steps, self._below, self._shuffled = known.steps, draws.below, draws.shuffled
        self._suits = tuple(known.record.game.grammar.pack.suits)
        self._unseen = [place for place in range(len(cards)) if place not in known.shown]
        self._copies = Counter(cards[place] for place in self._unseen)
        spans = *known.piles.values(), slice(known.stock_starts, known.in_play)
        heaps = ([place for place in range(len(cards))[span] if place not in known.shown] for span in spans)
        self._heaps = [heap for heap in heaps if heap]
        self._undealt = list(range(known.in_play, len(cards)))

    def of(self, layout: Layout) -> Layout:
        kind = self._below(8)
        if kind < 2 and layout.picks:
            return layout._replace(picks=self._another_secret(layout.picks))
        if kind == 2 and len(self._suits) > 1:
            return layout._replace(cards=self._suits_exchanged(layout.cards))
        return layout._replace(cards=self._swapped(layout.cards))

    def _another_secret(self, picks: Picks) -> Picks:
        at = list(picks)[self._below(len(picks))]
        places, among = list(picks[at]), self._steps[at].secrets[0].among
        if (place := among[self._below(len(among))]) not in places:
            places[self._below(len(places))] = place
        return {**picks, at: tuple(places)}

    def _suits_exchanged(self, cards: list[Card]) -> list[Card]:
        """Exchange two suits in most ranks. A pair or a run outlives this, and no swap of single cards."""
        one, other = self._shuffled(self._suits)[:2]
        twins: dict[Card, Card] = {}
        for card in sorted(self._copies):
            twin = card.removesuffix(one) + other
            if card.endswith(one) and self._copies[twin] == self._copies[card] and self._below(4):
                twins |= {card: twin, twin: card}
        changed = cards.copy()
        for place in self._unseen:
            changed[place] = twins.get(cards[place], cards[place])
        return changed

    def _swapped(self, cards: list[Card]) -> list[Card]:
        """Exchange a card or a few between two heaps, one of which may be the undealt cards."""
        if not self._heaps:
            return cards
        one, *others = self._shuffled(self._heaps)
        other = others[0] if others and not (self._undealt and self._below(3)) else self._undealt
        # What was declared of a small hand, such as its envido, ties its cards together.
        is_small = len(one) <= SMALL_HEAP
        count = 1 + self._below(SMALL_HEAP) if is_small or self._below(4) == 0 else 1
        changed = cards.copy()
        for here, there in zip(self._some(one, count), self._some(other, count), strict=False):
            changed[here], changed[there] = cards[there], cards[here]
        return changed

    def _some(self, heap: Sequence[Place], count: int) -> list[Place]:
        left = list(heap)
        return [left.pop(self._below(len(left))) for _ in range(min(count, len(heap)))]
