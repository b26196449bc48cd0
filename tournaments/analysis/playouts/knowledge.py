"""What a seat knows when it moves: which cards of the deal it has seen, and which moves were made in secret.

No game is asked. The hand is replayed with a separate string object for each card of the deal, and a card
has been seen if that very object turns up in the seat's events. A game that spells its cards anew only
hides them from this tracing, which costs time and not truth: every redeal is checked by a replay.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import astuple

from ....domain.engine.cards import Card, Cards
from ....domain.engine.deal import Deal, ListedStock
from ....domain.engine.events import Event, Seat
from ....domain.engine.game import AnyHand
from ....domain.engine.moves import Move
from ....domain.engine.record import HandRecord
from ....domain.errors import BadInput, IllegalMove

Place: TypeAlias = int
"""Where a card lay in the deal. Places run through the piles, and then down the stock."""


class Secret(NamedTuple):
    """A card that another seat named in a move and did not show, as in burying it."""

    word: int
    """Which of the move's words it is."""
    place: Place
    among: tuple[Place, ...]
    """The cards that might have been named in its stead."""


class Step(NamedTuple):
    """An earlier move, and what the seat saw of it."""

    seat: Seat
    move: Move
    seen: list[Event]
    secrets: tuple[Secret, ...]


def seen_by(events: Sequence[Event], seat: Seat) -> list[Event]:
    return [seen for event in events if (seen := event.seen_by(seat)) is not None]


class Knowledge:
    """A record just before the move `number`, counted from 1, as the seat that makes that move knows it."""

    def __init__(self, record: HandRecord, number: int) -> None:
        self.record = record
        self.seat = _mover(record, number)
        self.piles: dict[str, slice] = {}
        cards: list[Card] = []
        for name, pile in sorted(record.deal.piles.items()):
            self.piles[name] = slice(len(cards), len(cards) + len(pile))
            cards += pile
        self.stock_starts = len(cards)
        # Joining makes a new object even of one character, which slicing and copying do not.
        self.cards: Cards = tuple("".join((card, "")) for card in (*cards, *record.piles.get("stock", ())))
        self._places = {id(card): place for place, card in enumerate(self.cards)}
        self.shown: set[Place] = set()
        self.told: set[str] = set()
        """Every word in the events that the seat saw, with the cards that could not be traced."""
        self.steps: list[Step] = []

        stock = _WatchedStock(self.cards[self.stock_starts :], len(record.deal.stock))
        piles = {name: self.cards[places] for name, places in self.piles.items()}
        self.hand = record.game.hand(record.setup, Deal(piles, stock))
        self.opening = self._see(self.hand.proceed([]))
        for mover, move in record.moves[: number - 1]:
            self._follow(mover, move)
        self.view, self.legal = self.hand.view(self.seat), self.hand.legal(self.seat)
        self.shown.update(self._places_in(self.view))
        self.in_play = self.stock_starts + stock.drawn
        """How many places have been dealt or drawn so far."""

    def _see(self, events: Sequence[Event]) -> list[Event]:
        seen = seen_by(events, self.seat)
        self.shown.update(self._places_in(seen))
        self.told.update(texts_in(seen))
        return seen

    def _follow(self, mover: Seat, move: Move) -> None:
        names_cards = any(word in self.cards for word in move.words)
        held = list(self._places_in(self.hand.view(mover).hand)) if names_cards else []
        named = self._named(move, held)
        words = tuple(self.cards[named[at]] if at in named else word for at, word in enumerate(move.words))
        seen = self._see(self.hand.play(mover, Move(move.text, move.verb, words)))
        if move.verb in self.record.game.asides and not seen:
            return
        said = set(texts_in(seen))
        hidden = [at for at in named if mover != self.seat and words[at] not in said]
        among = self._might_hold(held) if hidden else ()
        self.steps.append(Step(mover, move, seen, tuple(Secret(at, named[at], among) for at in hidden)))

    def _named(self, move: Move, held: Sequence[Place]) -> dict[int, Place]:
        """Return the place of each word that is one of the mover's cards."""
        # Of two equal cards, take the one already seen: to take the other would tell that there are two.
        left = sorted(held, key=lambda place: place not in self.shown)
        named = {}
        for at, word in enumerate(move.words):
            if (place := next((place for place in left if self.cards[place] == word), None)) is not None:
                named[at] = place
                left.remove(place)
        return named

    def _might_hold(self, held: Sequence[Place]) -> tuple[Place, ...]:
        """Return the places held, and any that an earlier secret move could have passed on instead."""
        places = set(held)
        for step in self.steps:
            for secret in step.secrets:
                if secret.place in held:
                    places.update(secret.among)
        return tuple(sorted(places))

    def _places_in(self, value: object) -> Iterator[Place]:
        return (self._places[id(text)] for text in texts_in(value) if id(text) in self._places)


class _WatchedStock(ListedStock):
    drawn = 0

    def cards(self, start: int, count: int) -> Cards:
        self.drawn = max(self.drawn, start + count)
        return super().cards(start, count)


def texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Struct):
        yield from texts_in(astuple(value))
    elif isinstance(value, dict):
        yield from texts_in(tuple(value.items()))
    elif isinstance(value, tuple | list | set | frozenset):
        for part in value:
            yield from texts_in(part)


def _mover(record: HandRecord, number: int) -> Seat:
    """Return the seat that makes this move. Raises `BadInput` if legal play does not reach it."""
    if record.summary is not None:
        raise BadInput("A score line has no cards and no moves, so there is nothing to play out.")
    count = len(record.moves)
    if not 1 <= number <= count + 1:
        raise BadInput(f"There is no move {number}: the hand has {count}.")
    hand: AnyHand = record.game.hand(record.setup, record.deal)
    hand.proceed([])
    for earlier, (seat, move) in enumerate(record.moves[: number - 1], start=1):
        try:
            hand.play(seat, move)
        except IllegalMove as refusal:
            raise BadInput(
                f"Play does not reach move {number}: move {earlier} breaks {refusal.rule}: {refusal.reason}."
            ) from None
    if hand.to_move is None:
        raise BadInput(f"There is no move {number}: the hand ended with move {number - 1}.")
    if number <= count and hand.legal(seat := record.moves[number - 1][0]):
        return seat
    return hand.to_move
