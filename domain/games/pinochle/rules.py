"""What the shared code needs to know of a game under one set of options."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec import Struct

from ...engine.cards import Cards
from .events import Ending
from .melds import MeldTable
from .pack import SINGLE_PACK, Counting
from .tricks import MustBeat


class Clauses(NamedTuple):
    """The clause of the rule sheet for each step of a game. A step that the game lacks cites PN-3."""

    total: str
    score: str
    meld: str
    meld_values: str = "PN-8"
    dix: str = "PN-8"
    card_points: str = "PN-14"
    bid: str = "PN-6"
    all_pass: str = "PN-7"
    widow: str = "PN-3"
    trump: str = "PN-3"
    bury: str = "PN-3"
    concede: str = "PN-3"
    fold: str = "PN-3"


class Saving(NamedTuple):
    """The least that a side must win in play if it is to score (PP-6, DD-8)."""

    tricks: int = 0
    points: int = 0

    def met_by(self, tricks: int, points: int) -> bool:
        return tricks >= self.tricks and points >= self.points


ALWAYS_SAVED = Saving()
SAVINGS = {"trick": Saving(tricks=1), "points": Saving(points=1)}


class Rules(Struct, frozen=True, kw_only=True):
    clauses: Clauses
    misplaced: Mapping[str, str] = {}
    """The clause that a verb breaks when it is not on offer, where there is a closer one than PN-3."""

    players: int
    """The seats that hold cards."""
    partners: bool = False
    pack: Cards = SINGLE_PACK
    hand_size: int
    packet: int = 3
    widow: int = 0
    stock: int = 0

    melds: MeldTable
    only_bidder_melds: bool = False
    break_meld: bool = False
    board: int = 0
    """A side's meld counts only from this figure (DD-6)."""
    no_play: Callable[[int, str, int], Ending | None] = lambda bid, trump, meld: None
    """Why a hand with this bid, trump suit and meld for the bidder's side is not played, if it is not."""

    must_beat: MustBeat
    counting: Counting
    saving: Saving = ALWAYS_SAVED
    short_scores: bool = False

    @property
    def line_unit(self) -> int:
        """What a figure of 1 stands for in a score line."""
        return 10 if self.short_scores else 1
