"""What a search for hands gives."""

from typing import Any, NamedTuple

from msgspec import Struct

from ....domain.engine.game import AnyGame


class FoundHand(Struct, frozen=True):
    address: str
    names: tuple[str, ...]
    """Who sat in each seat of this hand."""
    payouts: tuple[int, ...]
    """By seat, after any rulings."""
    first_paid: tuple[int, ...]
    facts: dict[str, Any]
    """By name. Seats are given as names, and a fact that the hand does not have is None."""
    seats: tuple[int, ...]
    """The seats of the player who was asked about, if one was."""
    payout: int | None
    """That player's payout."""


class FoundHands(NamedTuple):
    rows: list[FoundHand]
    in_all: int
    """How many hands fit, before any limit."""
    game: AnyGame
    asked: list[str]
    """The facts that the search compared, or sorted by."""
    notes: list[str]
