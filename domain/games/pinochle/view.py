"""What one viewer sees of a hand (PN-15)."""

from collections.abc import Sequence

from msgspec import Struct

from ...engine.cards import HIDDEN, Cards, FaceUp, face_down
from ...engine.events import AUDITOR, Seat, Viewer
from ...engine.hand import View
from .events import Ending
from .pack import arranged
from .state import State


class SeatView(Struct, frozen=True):
    """What is known of one seat."""

    seat: Seat
    """Its number, from 1."""
    cards: Cards
    """Face down, but for those shown in a meld or a widow. The viewer's own are in `hand`."""
    tabled: int
    """How many of its cards, from the first, lie face up on the table (TP-6)."""
    passed: bool
    """It has left the auction."""
    bid: int | None
    """Its latest bid; null before it bids, and once it has passed."""
    meld: int | None
    """The points that it has melded; null until they are told."""
    aces_announced: bool
    """It has announced aces around, though its side missed the board (DD-6)."""
    tricks: int
    """How many tricks it has won in this hand."""
    points: int
    """The points in those tricks."""
    score: int
    """Its score in the match, which includes this hand once that has ended."""


class Play(Struct, frozen=True):
    """One card of a trick."""

    seat: Seat
    """Who played it."""
    card: FaceUp
    """The card, face up."""


class PinochleView(View, frozen=True):
    """A hand of Pinochle as one seat sees it now."""

    hand: tuple[FaceUp, ...]
    """The viewer's own cards, by suit and from high to low. Any that it has tabled come first."""
    step: str
    """What is due. For a move: `bid`, `look`, `trump`, `give`, `bury`, `draw` or `play`."""
    dealer: Seat
    """The seat that dealt."""
    to_move: Seat | None
    """The seat whose move is due, if any."""
    seats: tuple[SeatView, ...]
    """Every seat, in order."""
    bidder: Seat | None
    """Who won the auction; null until it is won, and in a game with none."""
    bid: int
    """The highest bid so far, or 0."""
    trump: str | None
    """The trump suit, `S`, `H`, `D` or `C`; null until it is fixed."""
    widow: Cards
    """The widow, face down. Empty once it is taken, and in a game with none."""
    buried: Cards
    """What the bidder buried: face down to the others until it is shown."""
    face_up: FaceUp | None
    """The card that lies face up by the stock in the two-handed game, until it is taken."""
    stock: int
    """How many cards are still face down in the stock."""
    trick: tuple[Play, ...]
    """The cards played to this trick, from the lead."""
    ending: Ending | None
    """How the hand ended; null while it goes on."""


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
