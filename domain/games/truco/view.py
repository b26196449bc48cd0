"""What one viewer sees of a hand (TR-37)."""

from collections.abc import Mapping, Sequence, Set

from msgspec import Struct

from ...engine.cards import HIDDEN, Card, Cards
from ...engine.events import AUDITOR, Seat, Viewer
from ...engine.hand import View
from .bout import Bout
from .options import Score
from .sides import Seats, sits_with


class Play(Struct, frozen=True):
    card: Card
    down: bool


class SeatView(Struct, frozen=True):
    seat: Seat
    cards: Cards
    """Those not played: face down, unless shown at the end. The viewer's own are in `hand`."""
    played: tuple[Play, ...]
    """One for each trick."""
    folded: bool
    flor: bool
    """It is known to have one."""
    count: int | None
    """The count that it told, for envido or for the best flor."""
    signal: str | None
    """Its latest, if the viewer is on its side."""


class TrucoView(View, frozen=True):
    step: str
    """`play`, or the call to be answered: `truco`, `envido`, `double-bet`, `flor` or `contraflor`.

    Any other value means that no move is due.
    """
    dealer: Seat
    to_move: Seat | None
    score: Score
    target: int
    seats: tuple[SeatView, ...]
    duel: int | None
    """Which duel of a pica-pica hand this is. The fields below are then that duel's."""
    playing: Seats
    """In the order of play, from mano."""
    tricks: tuple[Seat | None, ...]
    """Who took each finished trick; None for a parda."""
    stake: int
    truco_call: str | None
    """The call that is open or waits."""
    envido_bids: tuple[str, ...]
    flor_answers: tuple[str, ...]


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
    def seen(card: Card) -> Card:
        return card if viewer in (seat, AUDITOR) or card in shown else HIDDEN

    # Sorted, so that the place of a shown card says nothing of the order of the deal.
    cards = () if viewer == seat else sorted(map(seen, bout.held.get(seat, ())), key=HIDDEN.__eq__)
    plays = [play for trick in bout.tricks for play in trick if play.seat == seat]
    counts = [told.count for told in (*bout.envido.told, bout.flor.best) if told and told.seat == seat]
    return SeatView(
        seat=seat,
        cards=tuple(cards),
        played=tuple(Play(seen(play.card) if play.down else play.card, play.down) for play in plays),
        folded=seat not in bout.live,
        flor=seat in bout.flor.holders,
        count=counts[0] if counts else None,
        signal=signal if viewer == AUDITOR or sits_with(viewer, seat) else None,
    )
