"""What one viewer sees of a hand (PN-15), and the scene that shows it."""

from msgspec import Struct

from ...cards import SUIT_NAMES, Card, Cards
from ...events import Seat
from ...hand import View
from ...scene import Pile, Place, Scene


class SeatView(Struct, frozen=True):
    seat: Seat
    cards: Cards
    """Face down, but for those shown in a meld or a widow. The viewer's own are in `hand`."""
    passed: bool
    bid: int | None
    meld: int | None
    tricks: int
    points: int
    score: int


class Play(Struct, frozen=True):
    seat: Seat
    card: Card


class PinochleView(View, frozen=True):
    step: str
    dealer: Seat
    to_move: Seat | None
    seats: tuple[SeatView, ...]
    bidder: Seat | None
    bid: int
    trump: str | None
    widow: Cards
    buried: Cards
    trick: tuple[Play, ...]


def scene(view: PinochleView) -> Scene:
    middle = Pile("widow", view.widow), Pile("buried", view.buried)
    places = tuple(_place(view, seat) for seat in view.seats)
    return Scene("french", _caption(view), places, tuple(p for p in middle if p.cards), view.to_move)


def _place(view: PinochleView, seat: SeatView) -> Place:
    notes = ["dealer"] if seat.seat == view.dealer else []
    if seat.seat == view.bidder or (view.bidder is None and seat.bid):
        notes.append(f"bid {seat.bid or view.bid}")
    elif view.bidder is None and seat.passed:
        notes.append("passed")
    if seat.meld is not None:
        notes.append(f"meld {seat.meld}")
    if seat.tricks:
        notes.append(f"{seat.points} in {seat.tricks} trick{'s' * (seat.tricks > 1)}")
    cards = view.hand if seat.seat == view.seat else seat.cards
    played = tuple(play.card for play in view.trick if play.seat == seat.seat)
    return Place(seat.seat, (Pile("", cards),), f"score {seat.score}", tuple(notes), played)


def _caption(view: PinochleView) -> str:
    if view.bidder is None:
        return f"The bid stands at {view.bid}" if view.bid else "No bid"
    trump = f" in {SUIT_NAMES[view.trump]}" if view.trump else ""
    return f"Seat {view.bidder} plays for {view.bid}{trump}"
