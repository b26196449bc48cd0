"""A ready-made hand that keeps track of the cards, and shows each seat only its own."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from .cards import HIDDEN, Card, Cards, face_down
from .deal import Deal, Piles
from .events import AUDITOR, Event, PublicEvent, Seat, Viewer
from .hand import Before, Hand, Options, Scores, Setup, View
from .scene import WonTrick


class CardsDealt(Event, frozen=True):
    """The cards are dealt. A seat sees only its own."""

    type = "cards.dealt"
    hands: tuple[Cards, ...]
    """By seat."""

    def seen_by(self, viewer: Viewer) -> Self:
        hands = enumerate(self.hands, start=1)
        return self.__class__(tuple(cards if seat == viewer else face_down(cards) for seat, cards in hands))


class CardDrawn(Event, frozen=True):
    """A seat took the top card of the stock, which the others do not see."""

    type = "cards.drawn"
    seat: Seat
    card: Card

    def seen_by(self, viewer: Viewer) -> Self:
        return self if viewer == self.seat else self.__class__(self.seat, HIDDEN)


class CardTurned(PublicEvent, frozen=True):
    """The top card of the stock was turned face up in the middle of the table."""

    type = "cards.turned"
    card: Card


class CardPlayed(PublicEvent, frozen=True):
    """A seat laid one of its cards face up, to a trick or at a showdown."""

    type = "cards.played"
    seat: Seat
    card: Card


class TrickWon(PublicEvent, frozen=True):
    """A seat gathered all the cards that were played."""

    type = "cards.trick-won"
    seat: Seat


CARD_EVENTS = (CardsDealt, CardDrawn, CardTurned, CardPlayed, TrickWon)


class SeatView(Struct, frozen=True):
    """What is known of one seat."""

    seat: Seat
    """Its number, from 1."""
    cards: Cards
    """Face down, except to an auditor. The viewer's own cards are in the view's `hand` instead."""
    played: Cards
    """Its cards in this trick."""
    tricks: int
    """How many tricks it has won in this hand."""
    score: int | None
    """Its score before this hand; null if the game carries something other than scores."""
    notes: tuple[str, ...]
    """The game's own words about the seat, such as `bid 3`."""


class DealtView(View, frozen=True):
    """A hand as one seat sees it now."""

    dealer: Seat
    """The seat that dealt."""
    to_move: Seat | None
    """The seat whose move is due, if any."""
    seats: tuple[SeatView, ...]
    """Every seat, in order."""
    trick: tuple[Seat, ...]
    """The seats that have played to this trick, in the order in which they played."""
    turned: Cards
    """The cards turned face up from the stock, in order."""
    caption: str
    """The game's own line about the play, such as `hearts are trumps`."""


class DealtHand(Hand[Options, Before, DealtView]):
    """A hand in which each seat holds cards that only it may see.

    It deals, applies the events of this module, and gives each viewer's view. A subclass writes `to_move`,
    `legal`, `decide` and `payouts`. If it overrides `follow` or `evolve`, it calls `super()` first.
    """

    def __init__(self, setup: Setup[Options, Before], deal: Deal) -> None:
        super().__init__(setup, deal)
        self.held: dict[Seat, list[Card]] = {seat: [] for seat in range(1, self.seats + 1)}
        self.trick: list[CardPlayed] = []
        """The cards played since the last trick was won, in order."""
        self.tricks = Counter[Seat]()
        """How many tricks each seat has won."""
        self.taken: dict[Seat, list[Card]] = {seat: [] for seat in self.held}
        """The cards in the tricks that each seat has won."""
        self.turned: list[Card] = []
        self._won_trick: WonTrick | None = None
        self._first_cards: tuple[Cards, ...] = ()
        self._from_stock: list[Card] = []

    def top_card(self) -> Card:
        """Return the stock's top card, for a `CardDrawn` or a `CardTurned`.

        It changes once that event is applied, so draw one card in each call of `decide` or `follow`.
        """
        return self.deal.stock.card(len(self._from_stock))

    def follow(self) -> Sequence[Event]:
        if self._first_cards:
            return ()
        return (CardsDealt(tuple(self.deal.piles[str(seat)] for seat in self.held)),)

    def evolve(self, event: Event) -> None:
        match event:
            case CardsDealt(hands=hands):
                self._first_cards = hands
                self.held = {seat: list(cards) for seat, cards in enumerate(hands, start=1)}
            case CardDrawn(seat=seat, card=card):
                self._from_stock.append(card)
                self.held[seat].append(card)
            case CardTurned(card=card):
                self._from_stock.append(card)
                self.turned.append(card)
            case CardPlayed(seat=seat, card=card):
                self.held[seat].remove(card)
                self.trick.append(event)
            case TrickWon(seat=seat):
                self.tricks[seat] += 1
                self.taken[seat] += [played.card for played in self.trick]
                self._won_trick = WonTrick(seat, tuple((played.seat, played.card) for played in self.trick))
                self.trick = []

    def won_trick(self) -> WonTrick | None:
        return None if self.trick else self._won_trick

    def caption(self) -> str:
        """Return a line about the play, such as `hearts are trumps`. Everybody sees it."""
        return ""

    def notes(self, seat: Seat) -> Sequence[str]:
        """Return a few words to show beside a seat, such as `bid 3`. Everybody sees them."""
        return ()

    def view(self, viewer: Viewer) -> DealtView:
        return DealtView(
            seat=viewer,
            hand=tuple(self.held.get(viewer, ())),
            dealer=self.dealer,
            to_move=self.to_move,
            seats=tuple(self._seat_view(seat, viewer) for seat in self.held),
            trick=tuple(played.seat for played in self.trick),
            turned=tuple(self.turned),
            caption=self.caption(),
        )

    def _seat_view(self, seat: Seat, viewer: Viewer) -> SeatView:
        cards = () if seat == viewer else tuple(self.held[seat])
        return SeatView(
            seat=seat,
            cards=cards if viewer == AUDITOR else face_down(cards),
            played=tuple(played.card for played in self.trick if played.seat == seat),
            tricks=self.tricks[seat],
            score=self.before.of(seat) if isinstance(self.before, Scores) else None,
            notes=tuple(self.notes(seat)),
        )

    def dealt(self) -> Piles:
        hands = {str(seat): cards for seat, cards in enumerate(self._first_cards, start=1)}
        return {**hands, "stock": tuple(self._from_stock)} if self._from_stock else hands
