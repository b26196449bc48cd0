"""What happens in a deal, and who sees it (BK-18). A seat's hands are numbered from 1."""

from typing import Literal, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ...engine.cards import HIDDEN, Card, Cards, face_down
from ...engine.events import Event, PublicEvent, Seat, Viewer

Step: TypeAlias = Literal["kitty", "bet", "double", "shoot", "play", "offer", "auction"]
Succession: TypeAlias = Literal["kept", "won", "bought", "rotated", "broke"]
Round: TypeAlias = tuple[Card | None, ...]
"""One card for each seat, and none for a seat that is out."""


def _own_only(cards: Round, viewer: Viewer | None) -> Round:
    return tuple(card if seat == viewer else card and HIDDEN for seat, card in enumerate(cards, start=1))


class DealBegun(PublicEvent, frozen=True):
    type = "pontoon.deal-begun"
    banker: Seat
    chips: int
    kitty: int


class KittyPutUp(PublicEvent, frozen=True):
    type = "pontoon.kitty-put-up"
    seat: Seat
    amount: int
    kitty: int


class Passed(PublicEvent, frozen=True):
    type = "pontoon.passed"
    seat: Seat
    step: Step


class FirstCardsDealt(Event, frozen=True):
    type = "pontoon.first-cards-dealt"
    banker: Seat
    cards: Round

    def seen_by(self, viewer: Viewer) -> Self:
        return replace(self, cards=_own_only(self.cards, None if viewer == self.banker else viewer))


class BetMade(PublicEvent, frozen=True):
    type = "pontoon.bet-made"
    seat: Seat
    amount: int


class StakePosted(PublicEvent, frozen=True):
    """A stake that the rules fix, where there is no betting."""

    type = "pontoon.stake-posted"
    seat: Seat
    amount: int


class ShootBetMade(PublicEvent, frozen=True):
    type = "pontoon.shoot-bet-made"
    seat: Seat
    hand: int
    amount: int


class BankerLooked(Event, frozen=True):
    """The banker picks up his first card, which has lain unseen during the betting."""

    type = "pontoon.banker-looked"
    seat: Seat
    card: Card

    def seen_by(self, viewer: Viewer) -> Self:
        return self if viewer == self.seat else replace(self, card=HIDDEN)


class StakesDoubled(PublicEvent, frozen=True):
    type = "pontoon.stakes-doubled"
    seat: Seat
    stakes: tuple[int, ...]
    """What each seat now has at stake."""


class SecondCardsDealt(Event, frozen=True):
    type = "pontoon.second-cards-dealt"
    cards: Round

    def seen_by(self, viewer: Viewer) -> Self:
        return replace(self, cards=_own_only(self.cards, viewer))


class HandShown(PublicEvent, frozen=True):
    """Two dealt cards are turned up by rule."""

    type = "pontoon.hand-shown"
    seat: Seat
    cards: Cards
    reason: Literal["pontoon", "natural", "turn"]


class Declared(PublicEvent, frozen=True):
    type = "pontoon.declared"
    seat: Seat
    hand: int
    cards: Cards


class PairSplit(PublicEvent, frozen=True):
    type = "pontoon.pair-split"
    seat: Seat
    hand: int
    cards: Cards
    stake: int


class SplitDealt(Event, frozen=True):
    """A card for the hand that was split, and one for the new hand after it."""

    type = "pontoon.split-dealt"
    seat: Seat
    hand: int
    cards: Cards

    def seen_by(self, viewer: Viewer) -> Self:
        return self if viewer == self.seat else replace(self, cards=face_down(self.cards))


class CardBought(Event, frozen=True):
    type = "pontoon.card-bought"
    seat: Seat
    hand: int
    amount: int
    card: Card

    def seen_by(self, viewer: Viewer) -> Self:
        return self if viewer == self.seat else replace(self, card=HIDDEN)


class CardTwisted(PublicEvent, frozen=True):
    type = "pontoon.card-twisted"
    seat: Seat
    hand: int
    card: Card


class Stuck(PublicEvent, frozen=True):
    type = "pontoon.stuck"
    seat: Seat
    hand: int


class FiveCardsMade(PublicEvent, frozen=True):
    type = "pontoon.five-cards-made"
    seat: Seat
    hand: int
    rule: str


class WentBust(PublicEvent, frozen=True):
    type = "pontoon.went-bust"
    seat: Seat
    hand: int
    cards: Cards


class Shown(Struct, frozen=True):
    seat: Seat
    hand: int
    cards: Cards
    rank: str
    """`18`, `pontoon`, `bust`."""


class HandsShown(PublicEvent, frozen=True):
    """Every hand, from eldest, with the banker's last."""

    type = "pontoon.hands-shown"
    hands: tuple[Shown, ...]


class HandJudged(PublicEvent, frozen=True):
    """What a hand adds to its punter's account. No chips move yet."""

    type = "pontoon.hand-judged"
    seat: Seat
    hand: int
    cards: Cards
    rank: str
    against: str
    stake: int
    odds: int
    """In stakes, and negative for a loss."""
    rule: str


class ShootSettled(PublicEvent, frozen=True):
    type = "pontoon.shoot-settled"
    seat: Seat
    hand: int
    amount: int
    """From the kitty, or if negative into it."""
    bust: bool


class AccountSettled(PublicEvent, frozen=True):
    """The figures are the punter's, and negative when he owes."""

    type = "pontoon.account-settled"
    seat: Seat
    account: int
    due: int
    """The account, once cut to the cover."""
    paid: int


class NaturalPaid(PublicEvent, frozen=True):
    type = "pontoon.natural-paid"
    seat: Seat
    winner: Seat
    owed: int
    due: int
    """What is owed, once cut to the winner's chips at the start of the deal."""
    paid: int


class BankKept(PublicEvent, frozen=True):
    type = "pontoon.bank-kept"
    seat: Seat


class BankOffered(PublicEvent, frozen=True):
    type = "pontoon.bank-offered"
    seat: Seat
    price: int


class BidMade(PublicEvent, frozen=True):
    type = "pontoon.bid-made"
    seat: Seat
    amount: int


class BankSold(PublicEvent, frozen=True):
    type = "pontoon.bank-sold"
    seat: Seat
    buyer: Seat
    price: int


class KittyTakenBack(PublicEvent, frozen=True):
    type = "pontoon.kitty-taken-back"
    seat: Seat
    amount: int


class DealEnded(PublicEvent, frozen=True):
    type = "pontoon.deal-ended"
    next_banker: Seat
    reason: Succession
    shuffle: bool


EVENT_TYPES = (
    DealBegun,
    KittyPutUp,
    Passed,
    FirstCardsDealt,
    BetMade,
    StakePosted,
    ShootBetMade,
    BankerLooked,
    StakesDoubled,
    SecondCardsDealt,
    HandShown,
    Declared,
    PairSplit,
    SplitDealt,
    CardBought,
    CardTwisted,
    Stuck,
    FiveCardsMade,
    WentBust,
    HandsShown,
    HandJudged,
    ShootSettled,
    AccountSettled,
    NaturalPaid,
    BankKept,
    BankOffered,
    BidMade,
    BankSold,
    KittyTakenBack,
    DealEnded,
)
