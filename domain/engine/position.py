"""A hand at a card to be played, which may be known only from the cards still held."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .hand import Hand

HandMaker = Callable[[], Hand[Any, Any, Any]]
"""Gives the same hand afresh at each call, since a hand cannot be copied or taken back."""


class Position(NamedTuple):
    """The hand at both extremes of what is not known. Whatever holds for the two holds for the true one."""

    at_worst: HandMaker
    at_best: HandMaker
    """Worst and best for the bidder."""
    left_out: tuple[str, ...] = ()
    """What is not known, in words."""
