"""What one viewer sees of a hand (PN-15), and the scene that shows it."""

from collections.abc import Sequence

from msgspec import Struct

from ...engine.cards import HIDDEN, SUIT_NAMES, Card, Cards, face_down
from ...engine.events import AUDITOR, Seat, Viewer
from ...engine.hand import View
from ...engine.scene import Pile, Place, Scene, counted
from .events import Ending
from .pack import arranged
from .state import State


class SeatView(Struct, frozen=True):
    seat: Seat
    cards: Cards
    """Face down, but for those shown in a meld or a widow. The viewer's own are in `hand`."""
    tabled: int
    """How many of its cards, from the first, lie face up on the table (TP-6)."""
    passed: bool
    bid: int | None
    meld: int | None
    aces_announced: bool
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
    face_up: Card | None
    stock: int
    """The cards still face down in it."""
    trick: tuple[Play, ...]
    ending: Ending | None


def view_of(
    state: State, viewer: Viewer, step: str, to_move: Seat | None, scores: Sequence[int]
) -> PinochleView:
    sees_buried = viewer in (AUDITOR, state.bidder) or state.buried_shown
    return PinochleView(
        seat=viewer,
        hand=_cards(state, viewer) if viewer in state.seats else (),
        step=step,
        dealer=state.dealer,
        to_move=to_move,
        seats=tuple(_seat_view(state, seat, viewer, scores[seat - 1]) for seat in state.seats),
        bidder=state.bidder or None,
        bid=state.bid,
        trump=state.trump or None,
        widow=state.widow if viewer == AUDITOR else face_down(state.widow),
        buried=state.buried if sees_buried else face_down(state.buried),
        face_up=state.face_up,
        stock=state.rules.stock - len(state.drawn) if state.dealt else 0,
        trick=tuple(map(Play, state.trick.seats, state.trick.cards)),
        ending=state.ending,
    )


def _cards(state: State, seat: Seat) -> Cards:
    return (*state.on_table(seat), *state.concealed(seat)) if state.tabled else tuple(state.held[seat])


def _seat_view(state: State, seat: Seat, viewer: Viewer, score: int) -> SeatView:
    on_table = state.on_table(seat)
    if viewer == seat:
        cards: Cards = ()
    elif viewer == AUDITOR:
        cards = _cards(state, seat)
    else:
        known = on_table or arranged(state.shown.get(seat, ()))
        cards = (*known, *(HIDDEN,) * (len(state.held[seat]) - len(known)))
    call = state.calls.get(seat, 0)
    return SeatView(
        seat=seat,
        cards=cards,
        tabled=len(on_table),
        passed=call is None,
        bid=call or None,
        meld=state.meld.get(seat),
        aces_announced=seat in state.aces_announced,
        tricks=state.tricks[seat],
        points=state.points[seat],
        score=score,
    )


def scene(view: PinochleView) -> Scene:
    middle = (
        Pile("widow", view.widow),
        Pile("buried", view.buried),
        Pile("face up", (view.face_up,) if view.face_up else ()),
        Pile("stock", (HIDDEN,) * view.stock),
    )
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
    if seat.aces_announced:
        notes.append("aces around")
    if seat.tricks:
        notes.append(f"{seat.points} in {counted(seat.tricks, 'trick')}")
    cards = view.hand if seat.seat == view.seat else seat.cards
    piles = [Pile("", cards[seat.tabled :])]
    if seat.tabled:
        piles.append(Pile("tabled", cards[: seat.tabled]))
    played = tuple(play.card for play in view.trick if play.seat == seat.seat)
    return Place(seat.seat, tuple(piles), f"score {seat.score}", tuple(notes), played)


def _caption(view: PinochleView) -> str:
    trumps = SUIT_NAMES[view.trump] if view.trump else None
    if view.bidder:
        contract = f"{view.bid} in {trumps}" if trumps else view.bid
        if view.ending in (None, "played"):
            return f"Seat {view.bidder} plays for {contract}"
        return f"Seat {view.bidder} bid {contract}: {str(view.ending).replace('-', ' ')}"
    if trumps:
        return f"{trumps.capitalize()} are trumps"
    if view.step == "bid":
        return f"The bid stands at {view.bid}" if view.bid else "No bid yet"
    return "Thrown in" if view.ending == "thrown-in" else f"Seat {view.dealer} deals"
