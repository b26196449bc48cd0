"""One trick: who wins it (PN-10) and which cards a seat may play to it (PN-11 to PN-13)."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Literal, TypeAlias

from msgspec import Struct

from ...engine.cards import FRENCH, Card, suit_name
from ...engine.events import Seat
from ...engine.scene import WonTrick
from ...errors import IllegalMove
from ...language import tr
from .pack import HEIGHT, ONE_OF_EACH, arranged

MustBeat: TypeAlias = Literal["trump_lead", "overtrump", "always"]
CardSet: TypeAlias = frozenset[Card]


def beats(card: Card, best: Card, trump: str) -> bool:
    return HEIGHT[card] > HEIGHT[best] if card[1] == best[1] else card[1] == trump


@cache
def _shared(cards: CardSet) -> CardSet:
    """Return the one copy of a set: a few sets stay in the processor's cache, where many copies do not."""
    return cards


def _duties(led: str, best: Card, trump: str, must_beat: MustBeat) -> tuple[CardSet, ...]:
    duties = []
    for suit, must_win in (led, led == trump or must_beat == "always"), (trump, must_beat != "trump_lead"):
        cards = frozenset(card for card in ONE_OF_EACH if card[1] == suit)
        if must_win:
            duties.append(frozenset(card for card in cards if beats(card, best, trump)))
        duties.append(cards)
    return tuple(dict.fromkeys(_shared(duty) for duty in duties if duty))


class _Standing(Struct, frozen=True, gc=False):
    """How a trick stands, which depends only on the suit led and the best card so far."""

    duties: tuple[CardSet, ...]
    """Sets of cards in order of duty: a seat must play from the first in which it holds any."""
    beaten_by: Mapping[Card, "_Standing"]
    """Each card that would be the best, and how the trick would then stand."""


_NOT_LED = _Standing((), {})


@lru_cache(maxsize=16)
def _leads(trump: str, must_beat: MustBeat) -> Mapping[Card, _Standing]:
    """Return how a trick stands after each lead."""

    @cache
    def standing(led: str, best: Card) -> _Standing:
        better = {card: standing(led, card) for card in ONE_OF_EACH if beats(card, best, trump)}
        return _Standing(_duties(led, best, trump, must_beat), better)

    return {card: standing(card[1], card) for card in ONE_OF_EACH}


class Trick(Struct, eq=False, gc=False):
    """The trick on the table."""

    must_beat: MustBeat
    cards: list[Card] = []
    seats: list[Seat] = []
    best: Card = ""
    winner: Seat = 0
    _gathered: tuple[Seat, list[Seat], list[Card]] | None = None
    _standing: _Standing = _NOT_LED

    def add(self, seat: Seat, card: Card, trump: str) -> None:
        winners = self._standing.beaten_by if self.cards else _leads(trump, self.must_beat)
        self.cards.append(card)
        self.seats.append(seat)
        if card in winners:
            self.best, self.winner, self._standing = card, seat, winners[card]

    def last_won(self) -> WonTrick | None:
        if self.cards or not self._gathered:
            return None
        winner, seats, cards = self._gathered
        return WonTrick(winner, tuple(zip(seats, cards, strict=True)))

    def gather(self, winner: Seat) -> None:
        self._gathered = winner, self.seats, self.cards
        self.cards, self.seats = [], []
        self.best, self._standing = "", _NOT_LED

    def forced(self, held: Sequence[Card]) -> CardSet | None:
        """Return the cards of one suit from which this hand must play, or None if it may play any."""
        for duty in self._standing.duties:
            if cards := duty.intersection(held):
                return cards
        return None

    def refusal(self, seat: Seat, card: Card, held: Sequence[Card]) -> IllegalMove:
        """Why a card that the seat holds is not allowed."""
        playable = arranged(self.forced(held) or held)
        led, due = self.cards[0][1], playable[0][1]
        if card[1] == due:
            rule, duty = "PN-13", tr("must beat the {card}", card=FRENCH.show(self.best))
        elif due == led:
            rule, duty = "PN-11", tr("must follow {suit}", suit=suit_name(led))
        else:
            rule, duty = "PN-12", tr("must trump, having no {suit}", suit=suit_name(led))
        why = f"{duty}: {FRENCH.show(*playable)}"
        return IllegalMove(
            rule, tr("seat {seat} played {played}, but {why}", seat=seat, played=FRENCH.show(card), why=why)
        )
