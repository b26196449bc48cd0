"""What happens in a hand of Pinochle, and who sees it (PN-15)."""

from typing import Literal, Self, TypeAlias

from msgspec.structs import replace

from ...engine.cards import HIDDEN, Card, Cards, face_down
from ...engine.events import Event, PublicEvent, Seat, Viewer
from .melds import Meld

Ending: TypeAlias = Literal[
    "played",
    "conceded",
    "folded",
    "thrown-in",
    "made-by-meld",
    "no-marriage",
    "off-the-board",
    "out-of-reach",
    "renege",
]


class HandDealt(Event, frozen=True):
    """The cards are dealt. A seat sees only its own."""

    type = "pinochle.hand-dealt"
    hands: tuple[Cards, ...]
    """By seat."""
    widow: Cards

    def seen_by(self, viewer: Viewer) -> Self:
        hands = [cards if seat == viewer else face_down(cards) for seat, cards in enumerate(self.hands, 1)]
        return replace(self, hands=tuple(hands), widow=face_down(self.widow))


class BidMade(PublicEvent, frozen=True):
    """A seat bids."""

    type = "pinochle.bid-made"
    seat: Seat
    points: int


class Passed(PublicEvent, frozen=True):
    """A seat leaves the auction."""

    type = "pinochle.passed"
    seat: Seat


class AuctionWon(PublicEvent, frozen=True):
    """The highest bidder takes the contract, at this bid."""

    type = "pinochle.auction-won"
    seat: Seat
    points: int


class DealerStuck(PublicEvent, frozen=True):
    """Nobody has bid, so the dealer must take the contract, at this bid."""

    type = "pinochle.dealer-stuck"
    seat: Seat
    points: int


class Looked(PublicEvent, frozen=True):
    """The bidder chooses to look at the widow, and not to fold."""

    type = "pinochle.looked"
    seat: Seat


class Folded(PublicEvent, frozen=True):
    """The bidder folds without looking at the widow."""

    type = "pinochle.folded"
    seat: Seat


class WidowTurned(PublicEvent, frozen=True):
    """The widow is shown to all, and the bidder takes it."""

    type = "pinochle.widow-turned"
    seat: Seat
    cards: Cards


class TrumpNamed(PublicEvent, frozen=True):
    """The bidder names trumps."""

    type = "pinochle.trump-named"
    seat: Seat
    suit: str
    """`S`, `H`, `D` or `C`."""


class LastCardShown(PublicEvent, frozen=True):
    """The dealer's last card fixes trumps (PP-8)."""

    type = "pinochle.last-card-shown"
    seat: Seat
    card: Card


class DixSwapped(PublicEvent, frozen=True):
    """A seat gives the dealer a dix for the card that fixed trumps (PP-9)."""

    type = "pinochle.dix-swapped"
    seat: Seat
    dealer: Seat
    dix: Card
    card: Card


class CardsGiven(Event, frozen=True):
    """A seat passes cards to its partner. Only those two see them."""

    type = "pinochle.cards-given"
    seat: Seat
    partner: Seat
    cards: Cards

    def seen_by(self, viewer: Viewer) -> Self:
        return self if viewer in (self.seat, self.partner) else replace(self, cards=face_down(self.cards))


class MeldAnnounced(PublicEvent, frozen=True):
    """A seat says what its meld is worth, without showing it."""

    type = "pinochle.meld-announced"
    seat: Seat
    points: int


class CardsBuried(Event, frozen=True):
    """The bidder lays cards away, which the others do not see."""

    type = "pinochle.cards-buried"
    seat: Seat
    cards: Cards

    def seen_by(self, viewer: Viewer) -> Self:
        return self if viewer == self.seat else replace(self, cards=face_down(self.cards))


class MeldShown(PublicEvent, frozen=True):
    """A seat shows its meld."""

    type = "pinochle.meld-shown"
    seat: Seat
    points: int
    melds: tuple[Meld, ...]
    cards: Cards
    """The fewest cards that make all the melds."""


class BoardMissed(PublicEvent, frozen=True):
    """The seat's side melds too little to count, so it shows nothing but announces aces around (DD-6)."""

    type = "pinochle.board-missed"
    seat: Seat
    aces: bool


class PlayCalledOff(PublicEvent, frozen=True):
    """The bidder's cards or meld decide the hand (AP-9, DD-4, DD-6)."""

    type = "pinochle.play-called-off"
    seat: Seat
    ending: Ending


class Conceded(PublicEvent, frozen=True):
    """The bidder gives up the contract."""

    type = "pinochle.conceded"
    seat: Seat


class CardPlayed(PublicEvent, frozen=True):
    """A seat plays a card to the trick."""

    type = "pinochle.card-played"
    seat: Seat
    card: Card


class TrickWon(PublicEvent, frozen=True):
    """A seat wins the trick."""

    type = "pinochle.trick-won"
    seat: Seat
    points: int
    last: bool
    """It was the last trick of the hand."""


class TrumpTurned(PublicEvent, frozen=True):
    """The top card of the stock fixes trumps (TP-1)."""

    type = "pinochle.trump-turned"
    card: Card


class DixScored(PublicEvent, frozen=True):
    """A seat scores for the nine of trumps in the two-handed game."""

    type = "pinochle.dix-scored"
    seat: Seat
    points: int
    dix: Card
    how: Literal["turned", "exchanged", "tabled"]
    face_up: Card
    """The card that lay face up, which the seat takes if the dix is exchanged."""


class MeldTabled(PublicEvent, frozen=True):
    """A seat lays a meld face up in the two-handed game."""

    type = "pinochle.meld-tabled"
    seat: Seat
    meld: Meld
    fresh: Cards
    """The cards that were concealed until now."""
    reused: tuple[int, ...]
    """Where the others lie among the seat's tabled cards, earliest first and counted from 0 (TP-8)."""


class CardDrawn(Event, frozen=True):
    """A seat draws from the stock. The other does not see the card, unless it is `shown`."""

    type = "pinochle.card-drawn"
    seat: Seat
    card: Card
    shown: bool

    def seen_by(self, viewer: Viewer) -> Self:
        return self if self.shown or viewer == self.seat else replace(self, card=HIDDEN)


class FaceUpTaken(PublicEvent, frozen=True):
    """The stock has run out, and the loser of the trick takes the face-up card."""

    type = "pinochle.face-up-taken"
    seat: Seat
    card: Card


class BuriedShown(PublicEvent, frozen=True):
    """The buried cards are shown to all."""

    type = "pinochle.buried-shown"
    seat: Seat
    cards: Cards


class Reneged(PublicEvent, frozen=True):
    """A score line says that the hand ended with this seat's renege (PN-23)."""

    type = "pinochle.reneged"
    seat: Seat


class HandScored(PublicEvent, frozen=True):
    """The figures that a hand is paid from, played or written as a score line. The lists are by side."""

    type = "pinochle.hand-scored"
    ending: Ending
    bidder: Seat | None
    bid: int
    trump: str | None
    meld: tuple[int, ...]
    points: tuple[int, ...]
    saved: tuple[bool, ...]
    """Whether each side won enough in tricks for its meld and points to count."""
    buried: int = 0
    """How many of the bidder's points were buried. A score line does not say."""
    unit: int = 1
    """What a figure of 1 stands for: 10 with short scores."""

    def side_of(self, seat: Seat) -> int:
        return (seat - 1) % len(self.meld)

    @property
    def bidding_side(self) -> int | None:
        return None if self.bidder is None else self.side_of(self.bidder)

    def total(self, side: int) -> int:
        return self.meld[side] + self.points[side] if self.saved[side] else 0

    @property
    def made(self) -> bool:
        side = self.bidding_side
        return side is not None and self.ending in ("played", "made-by-meld") and self.total(side) >= self.bid


EVENT_TYPES = (
    HandDealt,
    BidMade,
    Passed,
    AuctionWon,
    DealerStuck,
    Looked,
    Folded,
    WidowTurned,
    TrumpNamed,
    LastCardShown,
    DixSwapped,
    CardsGiven,
    MeldAnnounced,
    CardsBuried,
    MeldShown,
    BoardMissed,
    PlayCalledOff,
    Conceded,
    CardPlayed,
    TrickWon,
    TrumpTurned,
    DixScored,
    MeldTabled,
    CardDrawn,
    FaceUpTaken,
    BuriedShown,
    Reneged,
    HandScored,
)
