"""What one viewer sees of a deal (BK-18)."""

from itertools import islice

from msgspec import Struct

from ...engine.cards import HIDDEN, Cards
from ...engine.events import AUDITOR, Seat, Viewer
from ...engine.hand import View
from .events import Step
from .holding import Holding, State, total
from .layout import Layout
from .turns import Turn


class HandView(Struct, frozen=True):
    """One of a seat's hands."""

    cards: Cards
    """Face down unless shown. The viewer's own are in the view's `hand`, one hand after another."""
    size: int
    """How many cards lie here. A bust hand stays in sight until its cards are drawn again (BK-7)."""
    total: int | None
    """What the hand counts; null unless the viewer has seen all its cards."""
    state: State
    """`open` until the hand is finished, and then how it finished."""
    stake: int
    """The chips staked on it, with those paid for cards."""
    shoot: int
    """The chips bet on it against the kitty, in Shoot Pontoon."""


class SeatView(Struct, frozen=True):
    """What is known of one seat."""

    seat: Seat
    """Its number, from 1."""
    chips: int
    """Its chips, including its stakes, which change owner only in the settlement."""
    hands: tuple[HandView, ...]
    """One hand, or more after a split. Empty for a seat that is out."""


class PontoonView(View, frozen=True):
    """A deal as one seat sees it now."""

    hand: Cards
    """The viewer's own cards, one hand after another. A banker's are face down until he looks."""
    banker: Seat
    """The seat that holds the bank."""
    to_move: Seat | None
    """The seat whose move is due, if any."""
    step: Step | None
    """What that move is about; null if none is due."""
    playing: int | None
    """Which hand of the seat on the clock its move is for, counted from 1."""
    seats: tuple[SeatView, ...]
    """Every seat, in order."""
    kitty: int
    """The chips in the kitty, in Shoot Pontoon. Otherwise 0."""
    asking_price: int | None
    """The least that the banker will take for the bank, once it is offered."""
    high_bidder: Seat | None
    """Who has bid most for the bank, if anybody has bid."""
    high_bid: int | None
    """The highest bid for the bank, if any."""
    next_banker: Seat | None
    """Who banks the next deal; null until this one has ended."""

    def cards_of(self, seat: Seat) -> list[Cards]:
        """Hand by hand, whether they are the viewer's own or not."""
        own = iter(self.hand)
        hands = self.seats[seat - 1].hands
        return [tuple(islice(own, hand.size)) if seat == self.seat else hand.cards for hand in hands]


def view_of(layout: Layout, turn: Turn | None, viewer: Viewer) -> PontoonView:
    own: Cards = ()
    seats = []
    for seat, stack in layout.chips.items():
        sees_all = viewer == AUDITOR or (viewer == seat and (seat != layout.banker or layout.banker_looked))
        hands = []
        for hand in layout.hands.get(seat, ()):
            seen = [card if sees_all or at in hand.face_up else HIDDEN for at, card in enumerate(hand.cards)]
            cards = tuple(seen[_drawn_again(hand, layout) :])
            if viewer == seat:
                own += cards
            points = total(seen) if seen and HIDDEN not in seen else None
            shown = () if viewer == seat else cards
            hands.append(HandView(shown, len(cards), points, hand.state, hand.stake, hand.shoot))
        seats.append(SeatView(seat, stack, tuple(hands)))
    return PontoonView(
        seat=viewer,
        hand=own,
        banker=layout.banker,
        to_move=turn.seat if turn else None,
        step=turn.step if turn else None,
        playing=turn.hand if turn else None,
        seats=tuple(seats),
        kitty=layout.kitty,
        asking_price=layout.asking_price,
        high_bidder=layout.high_bid.seat if layout.high_bid else None,
        high_bid=layout.high_bid.amount if layout.high_bid else None,
        next_banker=layout.ended.next_banker if layout.ended else None,
    )


def _drawn_again(hand: Holding, layout: Layout) -> int:
    return 0 if hand.under_at is None else max(0, layout.pack.redrawn - hand.under_at)
