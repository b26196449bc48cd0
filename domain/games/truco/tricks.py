"""Who takes a trick (TR-9), and who takes the tricks (TR-10)."""

from collections.abc import Sequence

from ...engine.events import Seat
from .events import CardPlayed
from .pack import FACE_DOWN, HAND_SIZE, RANK
from .sides import Side, side_of


def rank_of(play: CardPlayed) -> int:
    return FACE_DOWN if play.down else RANK[play.card]


def winning_play(trick: Sequence[CardPlayed]) -> CardPlayed | None:
    """None for a parda."""
    best = max(trick, key=rank_of)
    tied = any(rank_of(play) == rank_of(best) and side_of(play.seat) != side_of(best.seat) for play in trick)
    return None if tied else best


def winning_side(takers: Sequence[Seat | None], mano: Seat) -> Side | None:
    """The side that has won, given who took each trick so far; None while the next trick matters."""
    if len(takers) < 2:
        return None
    won = [side_of(seat) for seat in takers if seat]
    lead = won.count(0) - won.count(1)
    if lead:
        return 0 if lead > 0 else 1
    if len(takers) < HAND_SIZE:
        return None
    return won[0] if won else side_of(mano)
