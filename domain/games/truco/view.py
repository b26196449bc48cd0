"""What one viewer sees of a hand (TR-37)."""

from collections.abc import Mapping, Sequence, Set

from msgspec import Struct

from ...engine.cards import HIDDEN, Card, Cards, FaceUp
from ...engine.events import AUDITOR, Seat, Viewer
from ...engine.hand import View
from .bout import Bout
from .options import Score
from .sides import Seats, sits_with


class Play(Struct, frozen=True):
    """A card that a seat has played."""

    card: Card
    """Hidden if another seat played it face down, unless it is shown at the end."""
    down: bool
    """It was played face down."""


class SeatView(Struct, frozen=True):
    """What is known of one seat."""

    seat: Seat
    """Its number, from 1. Odd seats play against even seats."""
    cards: Cards
    """Its cards not yet played: face down, unless shown at the end. The viewer's own are in `hand`."""
    played: tuple[Play, ...]
    """Its card in each trick so far."""
    folded: bool
    """It has left the hand."""
    flor: bool
    """It is known to have a flor."""
    count: int | None
    """The count that it told, for envido or for the best flor; null if it told none."""
    signal: str | None
    """Its latest signal, if it made one and the viewer is on its side."""


class TrucoView(View, frozen=True):
    """A hand of Truco as one seat sees it now."""

    hand: tuple[FaceUp, ...]
    """The viewer's own cards that it has not played."""
    step: str
    """`play`, or the call to be answered: `truco`, `envido`, `double-bet`, `flor` or `contraflor`.

    Any other value means that no move is due.
    """
    dealer: Seat
    """The seat that dealt."""
    to_move: Seat | None
    """The seat whose move is due, if any."""
    score: Score
    """The points in this game: the odd seats', then the even seats'."""
    target: int
    """The points that win the game."""
    seats: tuple[SeatView, ...]
    """Every seat, in order."""
    duel: int | None
    """Which duel of a pica-pica hand this is, or null. The fields that follow are then that duel's."""
    playing: Seats
    """The seats dealt into this hand or duel, in the order of play from mano."""
    tricks: tuple[Seat | None, ...]
    """Who took each finished trick; null for a parda."""
    stake: int
    """What the tricks are worth, from 1 to 4, by the truco calls accepted so far."""
    truco_call: str | None
    """The `truco`, `retruco` or `vale-cuatro` that has yet to be answered, if any."""
    envido_bids: tuple[str, ...]
    """The bids for envido so far, in order: `envido`, `real-envido` or `falta-envido`."""
    flor_answers: tuple[str, ...]
    """What the seats with flors have said since a flor was announced, in order."""


def view_of(
    viewer: Viewer,
    bouts: Sequence[Bout],
    bout: Bout,
    dealer: Seat,
    score: Score,
    signals: Mapping[Seat, str],
    shown: Set[Card],
) -> TrucoView:
    bout_of = {seat: each for each in bouts for seat in each.seats}
    truco = bout.truco
    return TrucoView(
        seat=viewer,
        hand=tuple(bout_of[viewer].held.get(viewer, ())) if viewer in bout_of else (),
        step=bout.step.value,
        dealer=dealer,
        to_move=bout.to_move,
        score=score,
        target=bout.options.target,
        seats=tuple(_seat_view(viewer, s, bout_of[s], signals.get(s), shown) for s in sorted(bout_of)),
        duel=bout.duel or None,
        playing=bout.seats,
        tricks=tuple(bout.takers),
        stake=truco.stake,
        truco_call=truco.call if truco.caller and bout.to_move else None,
        envido_bids=bout.envido.bids,
        flor_answers=bout.flor.answers,
    )


def _seat_view(viewer: Viewer, seat: Seat, bout: Bout, signal: str | None, shown: Set[Card]) -> SeatView:
    sees_all = viewer in (seat, AUDITOR)
    held = () if viewer == seat else bout.held.get(seat, ())
    # Shown cards come first, so that the place of one says nothing of the order of the deal.
    seen = [card for card in held if sees_all or card in shown] if sees_all or shown else []
    played = []
    for trick in bout.tricks:
        for play in trick:
            if play.seat == seat:
                is_hidden = play.down and not (sees_all or play.card in shown)
                played.append(Play(HIDDEN if is_hidden else play.card, play.down))
    return SeatView(
        seat=seat,
        cards=(*seen, *(HIDDEN,) * (len(held) - len(seen))),
        played=tuple(played),
        folded=seat not in bout.live,
        flor=seat in bout.flor.holders,
        count=_count_told(bout, seat),
        signal=signal if signal and (viewer == AUDITOR or sits_with(viewer, seat)) else None,
    )


def _count_told(bout: Bout, seat: Seat) -> int | None:
    for told in (*bout.envido.told, bout.flor.best):
        if told and told.seat == seat:
            return told.count
    return None
