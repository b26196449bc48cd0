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
    """A deal begins."""

    type = "pontoon.deal-begun"
    banker: Seat
    chips: int
    """The banker's chips."""
    kitty: int


class KittyPutUp(PublicEvent, frozen=True):
    """The banker puts chips into the kitty."""

    type = "pontoon.kitty-put-up"
    seat: Seat
    amount: int
    kitty: int
    """What the kitty now holds."""


class Passed(PublicEvent, frozen=True):
    """A seat declines what this `step` offers it."""

    type = "pontoon.passed"
    seat: Seat
    step: Step


class FirstCardsDealt(Event, frozen=True):
    """Each seat is dealt a card. A punter sees his own, and the banker does not yet see his."""

    type = "pontoon.first-cards-dealt"
    banker: Seat
    cards: Round
    """By seat; null for one that is out."""

    def seen_by(self, viewer: Viewer) -> Self:
        return replace(self, cards=_own_only(self.cards, None if viewer == self.banker else viewer))


class BetMade(PublicEvent, frozen=True):
    """A punter bets on his first card."""

    type = "pontoon.bet-made"
    seat: Seat
    amount: int


class StakePosted(PublicEvent, frozen=True):
    """A stake that the rules fix, where there is no betting."""

    type = "pontoon.stake-posted"
    seat: Seat
    amount: int


class ShootBetMade(PublicEvent, frozen=True):
    """A punter makes a side bet on a hand, against the kitty."""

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
    """The banker doubles the stakes."""

    type = "pontoon.stakes-doubled"
    seat: Seat
    stakes: tuple[int, ...]
    """What each seat now has at stake."""


class SecondCardsDealt(Event, frozen=True):
    """Each seat is dealt a second card, and sees only its own."""

    type = "pontoon.second-cards-dealt"
    cards: Round
    """By seat; null for one that is out."""

    def seen_by(self, viewer: Viewer) -> Self:
        return replace(self, cards=_own_only(self.cards, viewer))


class HandShown(PublicEvent, frozen=True):
    """Two dealt cards are turned up by rule."""

    type = "pontoon.hand-shown"
    seat: Seat
    cards: Cards
    reason: Literal["pontoon", "natural", "turn"]


class Declared(PublicEvent, frozen=True):
    """A seat shows a hand as a pontoon, or with three cards as a royal pontoon."""

    type = "pontoon.declared"
    seat: Seat
    hand: int
    cards: Cards


class PairSplit(PublicEvent, frozen=True):
    """A punter shows a pair and splits it into two hands."""

    type = "pontoon.pair-split"
    seat: Seat
    hand: int
    cards: Cards
    stake: int
    """What is staked on the new hand."""


class SplitDealt(Event, frozen=True):
    """A card for the hand that was split, and one for the new hand after it."""

    type = "pontoon.split-dealt"
    seat: Seat
    hand: int
    cards: Cards

    def seen_by(self, viewer: Viewer) -> Self:
        return self if viewer == self.seat else replace(self, cards=face_down(self.cards))


class CardBought(Event, frozen=True):
    """A punter adds to his stake, for a card that the others do not see."""

    type = "pontoon.card-bought"
    seat: Seat
    hand: int
    amount: int
    card: Card

    def seen_by(self, viewer: Viewer) -> Self:
        return self if viewer == self.seat else replace(self, card=HIDDEN)


class CardTwisted(PublicEvent, frozen=True):
    """A seat takes a card face up."""

    type = "pontoon.card-twisted"
    seat: Seat
    hand: int
    card: Card


class Stuck(PublicEvent, frozen=True):
    """A seat takes no more cards on this hand."""

    type = "pontoon.stuck"
    seat: Seat
    hand: int


class FiveCardsMade(PublicEvent, frozen=True):
    """A hand has five cards and is not bust."""

    type = "pontoon.five-cards-made"
    seat: Seat
    hand: int
    rule: str


class WentBust(PublicEvent, frozen=True):
    """A hand is over 21, and is shown."""

    type = "pontoon.went-bust"
    seat: Seat
    hand: int
    cards: Cards


class Shown(Struct, frozen=True):
    """One hand at the showdown."""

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
    """A side bet against the kitty is won or lost."""

    type = "pontoon.shoot-settled"
    seat: Seat
    hand: int
    amount: int
    """From the kitty, or if negative into it."""
    bust: bool


class AccountSettled(PublicEvent, frozen=True):
    """A punter settles with the banker. The figures are the punter's, and negative when he owes."""

    type = "pontoon.account-settled"
    seat: Seat
    account: int
    due: int
    """The account, once cut to the cover."""
    paid: int


class NaturalPaid(PublicEvent, frozen=True):
    """A seat pays the `winner` for a natural."""

    type = "pontoon.natural-paid"
    seat: Seat
    winner: Seat
    owed: int
    due: int
    """What is owed, once cut to the winner's chips at the start of the deal."""
    paid: int


class BankKept(PublicEvent, frozen=True):
    """The banker does not offer the bank for sale (PO-12)."""

    type = "pontoon.bank-kept"
    seat: Seat


class BankOffered(PublicEvent, frozen=True):
    """The banker offers the bank, for this price or more (PO-12)."""

    type = "pontoon.bank-offered"
    seat: Seat
    price: int


class BidMade(PublicEvent, frozen=True):
    """A seat bids for the bank."""

    type = "pontoon.bid-made"
    seat: Seat
    amount: int


class BankSold(PublicEvent, frozen=True):
    """The banker sells the bank to the highest bidder."""

    type = "pontoon.bank-sold"
    seat: Seat
    buyer: Seat
    price: int


class KittyTakenBack(PublicEvent, frozen=True):
    """The banker takes back what is left in the kitty."""

    type = "pontoon.kitty-taken-back"
    seat: Seat
    amount: int


class DealEnded(PublicEvent, frozen=True):
    """The deal is over."""

    type = "pontoon.deal-ended"
    next_banker: Seat
    reason: Succession
    """Why that seat banks next."""
    shuffle: bool
    """Whether the pack is shuffled before the next deal."""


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
