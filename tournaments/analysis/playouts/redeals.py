"""Deals that a seat could not tell from the true one."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Literal, NamedTuple, TypeAlias

from ....domain.engine.cards import Card, Cards
from ....domain.engine.deal import Deal
from ....domain.engine.events import Event
from ....domain.engine.moves import Move
from ....domain.engine.shuffle import Draws, Shoe, Stacked, Stock, digest
from ....domain.errors import IllegalMove
from .changes import Changes, Layout, Picks
from .knowledge import Knowledge, Place, Secret, seen_by

Method: TypeAlias = Literal["afresh", "swaps", "as-they-lay"]

TRIAL_CARDS, TRIAL_FITS = 12_000, 4
"""Shuffling goes on only if this many deals fit before so many cards are dealt. If not, swaps are quicker."""
SETTLING_TRIES, TRIES_BETWEEN_DEALS = 3_000, 40
"""The changes that a chain tries before its first deal, to forget the true one, and between deals."""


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
        self.unmoved: set[Place] = set()
        """The unseen cards that a chain of swaps has not yet shifted from where they truly lay."""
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
        for _ in range(TRIAL_CARDS // max(len(self._unseen), 3)):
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
        rest, events = self._pack_without(cards), self._true_events()
        while True:
            yield Redeal(self._deal(cards, self._stock(rest)), events)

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
        known, in_play = self._known, self._known.in_play
        here = Layout([*self._true_cards, *self._pack_without(self._true_cards)], self._true_picks)
        changes = Changes(known, here.cards, self._draws)
        self.unmoved = {place for place in self._unseen if known.cards[place] not in known.told}
        events, has_moved = self._true_events(), False
        for tries in count(1):
            if (there := changes.of(here)) != here:
                rest = Stacked(there.cards[in_play:])
                if redeal := self._replay(there.cards[:in_play], there.picks, rest):
                    here, events, has_moved = there, redeal.events, True
                    self.unmoved = {
                        place for place in self.unmoved if here.cards[place] == known.cards[place]
                    }
            if tries >= SETTLING_TRIES and not has_moved:
                yield from self.as_they_lay()
            if tries >= SETTLING_TRIES and tries % TRIES_BETWEEN_DEALS == 0:
                yield Redeal(
                    self._deal(here.cards[:in_play], self._stock(tuple(here.cards[in_play:]))), events
                )

    def _true_events(self) -> list[Event]:
        rest = self._stock(self._pack_without(self._true_cards))
        true = self._replay(self._true_cards, self._true_picks, rest)
        assert true, "the true deal fits what was seen of it"
        return true.events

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
