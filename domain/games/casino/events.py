"""What happens in a round. All of it is public, but for the house's face-down cards (CA-8)."""

from typing import Literal, Self, TypeAlias

from msgspec.structs import replace

from ...engine.cards import HIDDEN, Card, Cards, FaceUp
from ...engine.events import Event, PublicEvent, Seat, Viewer

HandNumber: TypeAlias = int | None
"""Which of a seat's hands, counted from 1. None if the seat has not split."""

Finish: TypeAlias = Literal["natural", "bust", "paid", "trick", "standing"]
"""How a hand can end without a move (CA-15). `paid` is a 21 that wins at once; a `trick` stands."""


class BetPlaced(PublicEvent, frozen=True):
    """A seat makes its opening bet."""

    type = "casino.bet-placed"
    seat: Seat
    amount: int


class CardsDealt(Event, frozen=True):
    """The first cards are dealt. The seats' are face up."""

    type = "casino.cards-dealt"
    hands: tuple[tuple[FaceUp, ...], ...]
    """By seat. One that is out has no cards."""
    house: Cards
    face_up: tuple[bool, ...]
    """For each of the house's cards, whether it is shown."""

    def seen_by(self, viewer: Viewer) -> Self:
        return replace(self, house=self.house_showing())

    def house_showing(self) -> Cards:
        return tuple([card if self.face_up[place] else HIDDEN for place, card in enumerate(self.house)])


class InsuranceTaken(PublicEvent, frozen=True):
    """A seat bets that the house has a natural."""

    type = "casino.insurance-taken"
    seat: Seat
    amount: int


class InsuranceDeclined(PublicEvent, frozen=True):
    """A seat takes no insurance."""

    type = "casino.insurance-declined"
    seat: Seat


class HandHit(PublicEvent, frozen=True):
    """A hand takes a card."""

    type = "casino.hand-hit"
    seat: Seat
    hand: HandNumber
    """Which of the seat's hands, from 1; null if it has not split."""
    card: Card
    total: int
    soft: bool


class HandStood(PublicEvent, frozen=True):
    """A hand takes no more cards."""

    type = "casino.hand-stood"
    seat: Seat
    hand: HandNumber
    """Which of the seat's hands, from 1; null if it has not split."""
    total: int
    soft: bool


class HandDoubled(PublicEvent, frozen=True):
    """A seat adds `amount` to a hand's stake, and takes a card."""

    type = "casino.hand-doubled"
    seat: Seat
    hand: HandNumber
    """Which of the seat's hands, from 1; null if it has not split."""
    amount: int
    card: Card
    total: int
    soft: bool


class HandRescued(PublicEvent, frozen=True):
    """A seat takes back its last double, and gives up the hand (CA-19)."""

    type = "casino.hand-rescued"
    seat: Seat
    hand: HandNumber
    """Which of the seat's hands, from 1; null if it has not split."""
    returned: int


class PairSplit(PublicEvent, frozen=True):
    """A pair becomes two hands, each with a stake of `amount`."""

    type = "casino.pair-split"
    seat: Seat
    hand: HandNumber
    """Which of the seat's hands, from 1; null if it has not split."""
    cards: Cards
    amount: int


class SplitHandDrew(PublicEvent, frozen=True):
    """One half of a split pair is dealt its second card."""

    type = "casino.split-hand-drew"
    seat: Seat
    hand: HandNumber
    """Which of the seat's hands, from 1; null if it has not split."""
    card: Card
    total: int
    soft: bool


class HandSurrendered(PublicEvent, frozen=True):
    """A seat surrenders its hand."""

    type = "casino.hand-surrendered"
    seat: Seat


class HandFinished(PublicEvent, frozen=True):
    """A hand ends without a move (CA-15). `paid` is a 21 that wins at once; a `trick` stands."""

    type = "casino.hand-finished"
    seat: Seat
    hand: HandNumber
    """Which of the seat's hands, from 1; null if it has not split."""
    how: Finish
    total: int


class HouseRevealed(PublicEvent, frozen=True):
    """The house shows its cards."""

    type = "casino.house-revealed"
    cards: Cards
    total: int
    soft: bool
    peeked: bool
    """It found a natural, and nobody plays (CA-14)."""


class HouseDrew(PublicEvent, frozen=True):
    """The house takes a card."""

    type = "casino.house-drew"
    card: Card
    total: int
    soft: bool


class HouseFinished(PublicEvent, frozen=True):
    """The house's hand is finished, and the round is over."""

    type = "casino.house-finished"
    how: Finish
    total: int
    contested: bool
    """Some hand was standing, so the house had to play its own out."""


class RoundVoided(PublicEvent, frozen=True):
    """The cards ran out, so the round counts for nothing."""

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
