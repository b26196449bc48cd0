"""What happens in a hand of Pinochle, and who sees it (PN-15)."""

from typing import Literal, Self, TypeAlias

from msgspec.structs import replace

from ...cards import Card, Cards, face_down
from ...events import Event, Seat, Viewer
from .melds import Meld

Ending: TypeAlias = Literal["played", "conceded", "folded", "thrown-in"]


class HandDealt(Event, frozen=True):
    type = "pinochle.hand-dealt"
    hands: tuple[Cards, ...]
    widow: Cards

    def seen_by(self, viewer: Viewer) -> Self:
        hands = [cards if seat == viewer else face_down(cards) for seat, cards in enumerate(self.hands, 1)]
        return replace(self, hands=tuple(hands), widow=face_down(self.widow))


class BidMade(Event, frozen=True):
    type = "pinochle.bid-made"
    seat: Seat
    points: int


class Passed(Event, frozen=True):
    type = "pinochle.passed"
    seat: Seat


class AuctionWon(Event, frozen=True):
    type = "pinochle.auction-won"
    seat: Seat
    points: int


class Looked(Event, frozen=True):
    type = "pinochle.looked"
    seat: Seat


class Folded(Event, frozen=True):
    type = "pinochle.folded"
    seat: Seat


class WidowTurned(Event, frozen=True):
    type = "pinochle.widow-turned"
    seat: Seat
    cards: Cards


class TrumpNamed(Event, frozen=True):
    type = "pinochle.trump-named"
    seat: Seat
    suit: str


class MeldAnnounced(Event, frozen=True):
    type = "pinochle.meld-announced"
    seat: Seat
    points: int


class CardsBuried(Event, frozen=True):
    type = "pinochle.cards-buried"
    seat: Seat
    cards: Cards

    def seen_by(self, viewer: Viewer) -> Self:
        return self if viewer == self.seat else replace(self, cards=face_down(self.cards))


class MeldShown(Event, frozen=True):
    type = "pinochle.meld-shown"
    seat: Seat
    points: int
    melds: tuple[Meld, ...]
    cards: Cards


class Conceded(Event, frozen=True):
    type = "pinochle.conceded"
    seat: Seat


class CardPlayed(Event, frozen=True):
    type = "pinochle.card-played"
    seat: Seat
    card: Card


class TrickWon(Event, frozen=True):
    type = "pinochle.trick-won"
    seat: Seat
    points: int
    last: bool


class BuriedShown(Event, frozen=True):
    type = "pinochle.buried-shown"
    seat: Seat
    cards: Cards


class HandScored(Event, frozen=True):
    """The figures that a hand is paid from. The lists are by seat."""

    type = "pinochle.hand-scored"
    ending: Ending
    bidder: Seat | None
    bid: int
    trump: str | None
    meld: tuple[int, ...]
    points: tuple[int, ...]
    buried: int


EVENT_TYPES = (
    HandDealt,
    BidMade,
    Passed,
    AuctionWon,
    Looked,
    Folded,
    WidowTurned,
    TrumpNamed,
    MeldAnnounced,
    CardsBuried,
    MeldShown,
    Conceded,
    CardPlayed,
    TrickWon,
    BuriedShown,
    HandScored,
)
