"""Deals that a seat could not tell from the true one."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Literal, NamedTuple, TypeAlias

from ....domain.engine.cards import Card, Cards
from ....domain.engine.deal import Deal
from ....domain.engine.events import Event
from ....domain.engine.moves import Move
from ....domain.engine.shuffle import Draws, Shoe, Stock, digest
from ....domain.errors import IllegalMove
from .knowledge import Knowledge, Place, Secret, seen_by

Method: TypeAlias = Literal["afresh", "swaps", "as-they-lay"]
Picks: TypeAlias = dict[int, tuple[Place, ...]]
"""For each step that has secrets, the places of the cards that it names."""

TRIAL_SHUFFLES, TRIAL_FITS = 400, 4
"""Shuffling goes on only if this many of the first shuffles fit. If not, swaps are the quicker way."""
SETTLING_SWAPS, SETTLING_TRIES = 8, 120
"""Before a chain's first deal, for each unseen card in play: the changes to make, and the most to try."""
TRIES_BETWEEN_DEALS = 30


class Redeal(NamedTuple):
    deal: Deal
    events: list[Event]
    """All that has happened so far, had these been the cards."""


class Redealer:
    """Deals the unseen cards again. `gone` are cards known to have left the shoe in earlier hands.

    `spend` is told how many events each replay took, and may raise an exception to stop the dealing.
    """

    def __init__(self, known: Knowledge, seed: str, gone: Cards, spend: Callable[[int], None]) -> None:
        self.method: Method = "afresh"
        self._known, self._spend = known, spend
        self._game, self._setup = known.record.game, known.record.setup
        self._pack = self._game.pack(self._setup.options)
        self._supply = Counter(self._pack) - Counter(gone)
        self._draws = Draws(digest("croupier/playouts/1", seed))
        self._secrets = (f"{seed}/{number}".encode() for number in count())
        self._true_cards = list(known.cards[: known.in_play])
        self._true_picks = {
            at: tuple(secret.place for secret in step.secrets)
            for at, step in enumerate(known.steps)
            if step.secrets
        }
        self._unseen = [place for place in range(known.in_play) if place not in known.shown]
        self._pool = self._pack_without([known.cards[place] for place in known.shown])

    def afresh(self) -> Iterator[Redeal]:
        """Yield deals without end. `method` says how they are made, once the first has been yielded."""
        fits: list[Redeal] = []
        for _ in range(TRIAL_SHUFFLES):
            if redeal := self._shuffle():
                fits.append(redeal)
            if len(fits) == TRIAL_FITS:
                yield from fits
                yield from filter(None, (self._shuffle() for _ in count()))
        # Swapping would give a game with no pack numbers that it never draws in that place.
        yield from self._chain() if self._pack else self.as_they_lay()

    def as_they_lay(self) -> Iterator[Redeal]:
        """Yield the true deal without end, with a new shuffle of the cards that the record does not list."""
        self.method = "as-they-lay"
        cards = self._known.cards
        rest = self._pack_without(cards)
        true = self._replay(cards, self._true_picks, self._stock(rest))
        assert true, "the true deal fits what was seen of it"
        while True:
            yield Redeal(self._deal(cards, self._stock(rest)), true.events)

    def _pack_without(self, cards: Sequence[Card]) -> Cards:
        # In the pack's own order, which tells nothing of where the cards truly lay.
        return tuple((self._supply - Counter(cards)).elements())

    def _stock(self, cards: Cards) -> Stock:
        shoe = Shoe("playout", cards, next(self._secrets))
        return shoe if self._pack else self._game.deal(self._setup, shoe).stock

    def _shuffle(self) -> Redeal | None:
        """Shuffle all that is unseen, and return the deal if it fits."""
        known, cards = self._known, self._true_cards.copy()
        shoe = Shoe("playout", self._pool, next(self._secrets))
        if self._pack:
            fresh, rest = shoe.cards(0, len(self._unseen)), shoe.after(len(self._unseen))
        else:
            # With no pack, no card bears on another, so each can come from the same place in a new deal.
            piles, stock = self._game.deal(self._setup, shoe)
            drawn = stock.cards(0, known.in_play - known.stock_starts)
            dealt = [*(card for name in known.piles for card in piles.get(name, ())), *drawn]
            fresh, rest = tuple(dealt[place] for place in self._unseen), self._stock(())
        for place, card in zip(self._unseen, fresh, strict=True):
            cards[place] = card
        picks = {at: self._pick(known.steps[at].secrets) for at in self._true_picks}
        return self._replay(cards, picks, rest)

    def _pick(self, secrets: Sequence[Secret]) -> tuple[Place, ...]:
        return tuple(self._draws.shuffled(secrets[0].among)[: len(secrets)])

    def _chain(self) -> Iterator[Redeal]:
        """Walk from the true deal by small changes, keeping each one that fits.

        Any change is as likely to be tried as its undoing, so in the long run all deals that fit are equally
        likely (the Metropolis rule).
        """
        self.method = "swaps"
        in_play = self._known.in_play
        cards, picks = [*self._true_cards, *self._pack_without(self._true_cards)], self._true_picks
        heaps = self._heaps(len(cards))
        here = self._replay(cards[:in_play], picks, self._stock(tuple(cards[in_play:])))
        assert here, "the true deal fits what was seen of it"
        changes = 0
        for tries in count(1):
            other_cards, other_picks = self._change(cards, picks, heaps)
            if (other_cards, other_picks) != (cards, picks):
                rest = self._stock(tuple(other_cards[in_play:]))
                if there := self._replay(other_cards[:in_play], other_picks, rest):
                    cards, picks, here, changes = other_cards, other_picks, there, changes + 1
            size = max(len(self._unseen), 1)
            is_settled = changes >= SETTLING_SWAPS * size or tries >= SETTLING_TRIES * size
            if is_settled and not changes:
                yield from self.as_they_lay()
            if is_settled and tries % TRIES_BETWEEN_DEALS == 0:
                yield Redeal(self._deal(cards[:in_play], self._stock(tuple(cards[in_play:]))), here.events)

    def _heaps(self, size: int) -> list[list[Place]]:
        """Return the unseen places of each pile, of the cards drawn, and of those still undealt."""
        known = self._known
        spans = *known.piles.values(), slice(known.stock_starts, known.in_play), slice(known.in_play, size)
        heaps = ([place for place in range(size)[span] if place not in known.shown] for span in spans)
        return [heap for heap in heaps if heap]

    def _change(
        self, cards: list[Card], picks: Picks, heaps: Sequence[list[Place]]
    ) -> tuple[list[Card], Picks]:
        """Return the deal with one secret card chosen anew, or with some cards of two heaps exchanged."""
        below, shuffled = self._draws.below, self._draws.shuffled
        if picks and below(4) == 0:
            at = list(picks)[below(len(picks))]
            places, among = list(picks[at]), self._known.steps[at].secrets[0].among
            if (place := among[below(len(among))]) not in places:
                places[below(len(places))] = place
            return cards, {**picks, at: tuple(places)}
        if len(heaps) < 2:
            return cards, picks
        one, other = shuffled(heaps)[:2]
        # Some facts, such as points of envido, outlive only a change of several cards at once.
        most = min(len(one), len(other), 3 if below(3) == 0 else 1)
        changed = cards.copy()
        for _ in range(most):
            here, there = one[below(len(one))], other[below(len(other))]
            changed[here], changed[there] = changed[there], changed[here]
        return changed, picks

    def _deal(self, cards: Sequence[Card], rest: Stock) -> Deal:
        piles = {name: tuple(cards[places]) for name, places in self._known.piles.items()}
        return Deal(piles, rest.under(tuple(cards[self._known.stock_starts :])))

    def _replay(self, cards: Sequence[Card], picks: Picks, rest: Stock) -> Redeal | None:
        """Return the deal with its events, or None if a move is illegal or the seat would see a change."""
        known, deal = self._known, self._deal(cards, rest)
        hand = self._game.hand(self._setup, deal)
        events = hand.proceed([])
        try:
            if seen_by(events, known.seat) != known.opening:
                return None
            for at, (seat, move, seen, secrets) in enumerate(known.steps):
                made = _naming(move, secrets, [cards[place] for place in picks[at]]) if secrets else move
                caused = hand.play(seat, made)
                events += caused
                if seen_by(caused, known.seat) != seen:
                    return None
        except IllegalMove:
            return None
        finally:
            self._spend(len(events))
        fits = hand.view(known.seat) == known.view and hand.legal(known.seat) == known.legal
        return Redeal(deal, events) if fits else None


def _naming(move: Move, secrets: Sequence[Secret], cards: Sequence[Card]) -> Move:
    words = list(move.words)
    for secret, card in zip(secrets, cards, strict=True):
        words[secret.word] = card
    return Move(" ".join((move.verb, *words)), move.verb, tuple(words))
