"""What happens in a round. All of it is public, but for the house's face-down cards (CA-8)."""

from typing import Literal, Self, TypeAlias

from msgspec.structs import replace

from ...engine.cards import HIDDEN, Card, Cards
from ...engine.events import Event, PublicEvent, Seat, Viewer

HandNumber: TypeAlias = int | None
"""Which of a seat's hands, counted from 1. None if the seat has not split."""

Finish: TypeAlias = Literal["natural", "bust", "paid", "trick", "standing"]
"""How a hand can end without a move (CA-15). `paid` is a 21 that wins at once; a `trick` stands."""


class BetPlaced(PublicEvent, frozen=True):
    type = "casino.bet-placed"
    seat: Seat
    amount: int


class CardsDealt(Event, frozen=True):
    type = "casino.cards-dealt"
    hands: tuple[Cards, ...]
    """By seat. One that is out has no cards."""
    house: Cards
    face_up: tuple[bool, ...]
    """For each of the house's cards, whether it is shown."""

    def seen_by(self, viewer: Viewer) -> Self:
        return replace(self, house=self.house_showing())

    def house_showing(self) -> Cards:
        return tuple([card if self.face_up[place] else HIDDEN for place, card in enumerate(self.house)])


class InsuranceTaken(PublicEvent, frozen=True):
    type = "casino.insurance-taken"
    seat: Seat
    amount: int


class InsuranceDeclined(PublicEvent, frozen=True):
    type = "casino.insurance-declined"
    seat: Seat


class HandHit(PublicEvent, frozen=True):
    type = "casino.hand-hit"
    seat: Seat
    hand: HandNumber
    card: Card
    total: int
    soft: bool


class HandStood(PublicEvent, frozen=True):
    type = "casino.hand-stood"
    seat: Seat
    hand: HandNumber
    total: int
    soft: bool


class HandDoubled(PublicEvent, frozen=True):
    type = "casino.hand-doubled"
    seat: Seat
    hand: HandNumber
    amount: int
    card: Card
    total: int
    soft: bool


class HandRescued(PublicEvent, frozen=True):
    type = "casino.hand-rescued"
    seat: Seat
    hand: HandNumber
    returned: int


class PairSplit(PublicEvent, frozen=True):
    type = "casino.pair-split"
    seat: Seat
    hand: HandNumber
    cards: Cards
    amount: int


class SplitHandDrew(PublicEvent, frozen=True):
    type = "casino.split-hand-drew"
    seat: Seat
    hand: HandNumber
    card: Card
    total: int
    soft: bool


class HandSurrendered(PublicEvent, frozen=True):
    type = "casino.hand-surrendered"
    seat: Seat


class HandFinished(PublicEvent, frozen=True):
    type = "casino.hand-finished"
    seat: Seat
    hand: HandNumber
    how: Finish
    total: int


class HouseRevealed(PublicEvent, frozen=True):
    type = "casino.house-revealed"
    cards: Cards
    total: int
    soft: bool
    peeked: bool
    """It found a natural, and nobody plays (CA-14)."""


class HouseDrew(PublicEvent, frozen=True):
    type = "casino.house-drew"
    card: Card
    total: int
    soft: bool


class HouseFinished(PublicEvent, frozen=True):
    type = "casino.house-finished"
    how: Finish
    total: int
    contested: bool
    """Some hand was standing, so the house had to play its own out."""


class RoundVoided(PublicEvent, frozen=True):
    type = "casino.round-voided"


EVENT_TYPES = (
    BetPlaced,
    CardsDealt,
    InsuranceTaken,
    InsuranceDeclined,
    HandHit,
    HandStood,
    HandDoubled,
    HandRescued,
    PairSplit,
    SplitHandDrew,
    HandSurrendered,
    HandFinished,
    HouseRevealed,
    HouseDrew,
    HouseFinished,
    RoundVoided,
)
