"""What the queries about people give back, over all the store's tournaments."""

import datetime
from typing import Literal

from msgspec import Struct

from ..domain.tournament.money import Amount
from .shapes import Number


class Rating(Struct, frozen=True):
    rank: int
    name: str
    game: str
    rating: int
    played: int


class SeasonRow(Struct, frozen=True):
    rank: int
    name: str
    score: int
    points: Number
    average: Number
    played: int
    """Tournaments attended, whether or not they are among the best."""
    prize: Amount


class Meeting(Struct, frozen=True):
    """How a finished match came out against one opponent, by their places."""

    opponent: str
    result: Literal["won", "drawn", "lost"]


class Appearance(Struct, frozen=True):
    address: str
    date: datetime.date
    game: str
    partners: tuple[str, ...]
    opponents: tuple[str, ...]
    place: int | None
    score: int | None
    corrections: tuple[str, ...]
    hands: int = 0
    """How many hands of a finished match are on record, and count."""
    bids_made: int = 0
    bids_set: int = 0
    """Bids that the person won and did not make, conceded and folded ones too."""
    against: tuple[Meeting, ...] = ()


class GameTotals(Struct, frozen=True):
    game: str
    matches: int
    won: int
    """Matches in which no side did as well. A first place that is shared is `drawn`."""
    drawn: int
    lost: int
    score: int
    hands: int
    bids: int
    bids_made: int
    bids_set: int


class HeadToHead(Struct, frozen=True):
    opponent: str
    game: str
    matches: int
    won: int
    drawn: int
    lost: int


class PlayerRecord(Struct, frozen=True):
    """One person's tables, and what their finished matches come to."""

    name: str
    tables: tuple[Appearance, ...]
    totals: tuple[GameTotals, ...]
    head_to_head: tuple[HeadToHead, ...]
