"""What one viewer sees of a round (CA-8), and the scene that shows it."""

from msgspec import Struct

from ...engine.cards import HIDDEN, Cards
from ...engine.events import AUDITOR, Seat, Viewer
from ...engine.hand import View
from ...engine.scene import Pile, Place, Scene, counted
from .counting import count, spoken
from .layout import Layout, Phase, State
from .payouts import payouts
from .traits import Traits
from .words import result


class HandView(Struct, frozen=True, gc=False):
    cards: Cards
    """Empty for the viewer's own current hand, whose cards are the view's `hand`."""
    total: int
    soft: bool
    stake: int
    doubles: int
    state: State


class SeatView(Struct, frozen=True, gc=False):
    seat: Seat
    out: bool
    stack: int
    """Its chips when the round began."""
    spare: int
    """What it has not put up."""
    bet: int
    insurance: int
    hands: tuple[HandView, ...]
    current: int
    """The place in `hands`, from 0, of the one being played, or else of the next or the last."""


class CasinoView(View, frozen=True, gc=False):
    phase: Phase
    dealer: Seat
    to_move: Seat | None
    seats: tuple[SeatView, ...]
    house: Cards
    house_state: State
    payouts: tuple[int, ...]
    """By seat, once the round is over."""


def view_of(layout: Layout, dealer: Seat, viewer: Viewer) -> CasinoView:
    own: Cards = ()
    seats = []
    for box in layout.boxes:
        hands = []
        for hand in box.hands:
            cards = hand.cards
            if box.seat == viewer and hand is box.hands[box.current]:
                own, cards = cards, ()
            hands.append(HandView(cards, hand.total, hand.soft, hand.stake, len(hand.doubles), hand.state))
        out = box.stack < layout.options.min_bet
        seats.append(
            SeatView(box.seat, out, box.stack, box.spare, box.bet, box.insurance, tuple(hands), box.current)
        )
    to_move = layout.waiting[0].seat if layout.waiting else None
    house = layout.house.cards if viewer == AUDITOR else layout.showing
    paid = tuple(made.amount for made in payouts(layout)) if layout.phase in ("over", "void") else ()
    return CasinoView(
        viewer, own, layout.phase, dealer, to_move, tuple(seats), house, layout.house.state, paid
    )


_CAPTIONS = {
    "betting": "Place your bets",
    "dealing": "No more bets",
    "insurance": "Insurance is open, and pays 2:1",
    "house": "The house plays",
    "over": "The round is over",
    "void": "The shoe ran out, and the round is void",
}


def scene(view: CasinoView, traits: Traits) -> Scene:
    places = tuple(_place(view, seat, traits) for seat in view.seats)
    middle = (Pile(_house_label(view, traits), view.house),) if view.house else ()
    caption = _CAPTIONS.get(view.phase, f"Seat {view.to_move} plays")
    return Scene(traits.pack.name, caption, places, middle, view.to_move)


def _house_label(view: CasinoView, traits: Traits) -> str:
    if HIDDEN in view.house:
        return "house"
    return f"house: {_standing(*count(view.house), view.house_state, traits)}"


def _standing(total: int, soft: bool, state: State, traits: Traits) -> str:
    match state:
        case "open" | "standing":
            return spoken(total, soft)
        case "natural":
            return traits.dialect.natural
        case "trick":
            return "five-card trick"
        case _:
            return f"{total} {state}"


def _place(view: CasinoView, seat: SeatView, traits: Traits) -> Place:
    piles = []
    for place, hand in enumerate(seat.hands):
        cards = view.hand if seat.seat == view.seat and place == seat.current else hand.cards
        label = f"{_standing(hand.total, hand.soft, hand.state, traits)}, stake {hand.stake}"
        piles.append(Pile(f"hand {place + 1}: {label}" if len(seat.hands) > 1 else label, cards))
    notes = ["marker"] if seat.seat == view.dealer else []
    if seat.bet:
        notes.append(f"bet {seat.bet}")
    if seat.insurance:
        notes.append(f"insurance {seat.insurance}")
    if seat.seat == view.to_move and len(seat.hands) > 1:
        notes.append(f"on hand {seat.current + 1}")
    chips = seat.spare
    if seat.out:
        notes.append("out")
    elif view.payouts:
        chips = seat.stack + view.payouts[seat.seat - 1]
        notes.append(result(view.payouts[seat.seat - 1]))
    return Place(seat.seat, tuple(piles), counted(chips, "chip"), tuple(notes))
