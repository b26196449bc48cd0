"""The rest of a hand of tricks with every card face up, as the exact solver is told it."""

from collections.abc import Mapping

from msgspec import Struct

from .cards import Cards
from .events import Seat


class OpenCards(Struct, frozen=True, kw_only=True):
    """A position in a game like Pinochle, at which a card is to be played.

    A seat must follow suit, or else trump. Of two equal cards the first played wins. There are at most four
    seats, six ranks and twenty cards of a suit, and no card is worth more than a higher one.
    """

    held: Mapping[Seat, Cards]
    """The cards of each seat that plays, with the seats in the order of play."""
    to_play: Seat
    trick: Cards
    """The cards already played to this trick."""
    ours: tuple[Seat, ...]
    """The side whose points are counted. It plays for the most, and every other seat for the least."""
    won: int
    """The points that this side has taken so far."""
    trump: str
    values: Mapping[str, int]
    """What each rank is worth, from the lowest rank to the highest."""
    last_trick: int
    must_beat_in_plain_suits: bool
    must_overtrump: bool
    """On a plain lead. On a lead of trumps, a seat must always beat if it can."""
