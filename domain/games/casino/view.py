"""What one viewer sees of a round (CA-8)."""

from msgspec import Struct

from ...engine.cards import Cards, FaceUp
from ...engine.events import AUDITOR, Seat, Viewer
from ...engine.hand import View
from .layout import Layout, Phase, State
from .settlement import winnings


class HandView(Struct, frozen=True, gc=False):
    """One of a seat's hands."""

    cards: tuple[FaceUp, ...]
    """All face up. Empty for the viewer's own current hand, whose cards are the view's `hand`."""
    total: int
    """What the hand counts."""
    soft: bool
    """An ace is counted as 11 in that total."""
    stake: int
    """The chips on it, including doubles."""
    doubles: int
    """How many times it has been doubled."""
    state: State
    """`open` until the hand is finished, and then how. `paid` is a 21 that won at once."""


class SeatView(Struct, frozen=True, gc=False):
    """One seat's chips and cards."""

    seat: Seat
    """Its number, from 1."""
    out: bool
    """It has too few chips for the lowest bet, and sits out."""
    stack: int
    """Its chips when the round began."""
    spare: int
    """The chips that it has not put up."""
    bet: int
    """Its opening bet, or 0 before it bets."""
    insurance: int
    """The chips that it has put on insurance."""
    hands: tuple[HandView, ...]
    """Empty before the deal; then one hand, or more after a split."""
    current: int
    """The place in `hands`, from 0, of the one being played, or else of the next or the last."""


class CasinoView(View, frozen=True, gc=False):
    """A round as one seat sees it now."""

    hand: tuple[FaceUp, ...]
    """The cards of the viewer's current hand. Its total and stake, and any other hands, are in `seats`."""
    phase: Phase
    """How far the round has got. A move is due only in `betting`, `insurance` and `play`."""
    dealer: Seat
    """The marker: the seat after this one bets and plays first (CA-5). The house has no seat."""
    to_move: Seat | None
    """The seat whose move is due, if any."""
    seats: tuple[SeatView, ...]
    """Every seat, in order."""
    house: Cards
    """The house's cards, with any that is still face down."""
    house_state: State
    """`open` until the house has played, and then how its hand finished."""
    payouts: tuple[int, ...]
    """What each seat wins or loses. Empty until the round is over."""


def view_of(layout: Layout, dealer: Seat, viewer: Viewer) -> CasinoView:
    own: Cards = ()
    seats = []
    for box in layout.boxes:
        hands = []
        for hand in box.hands:
            cards = hand.cards
            if box.seat == viewer and hand is box.hand:
                own, cards = cards, ()
            hands.append(HandView(cards, hand.total, hand.soft, hand.stake, len(hand.doubles), hand.state))
        out = box.stack < layout.options.min_bet
        seats.append(
            SeatView(box.seat, out, box.stack, box.spare, box.bet, box.insurance, tuple(hands), box.current)
        )
    to_move = layout.waiting[0].seat if layout.waiting else None
    house = layout.house.cards if viewer == AUDITOR else layout.showing
    paid = tuple(winnings(layout, box) for box in layout.boxes) if layout.phase in ("over", "void") else ()
    return CasinoView(
        viewer, own, layout.phase, dealer, to_move, tuple(seats), house, layout.house.state, paid
    )
