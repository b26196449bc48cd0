"""The engine's own events in a table's stream. Every hand of every game lies between two of them."""

from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from .cards import Cards
from .events import Event, PayoutMade, Seat, Viewer
from .results import EntrantId, Result, Sides


class Player(Struct, frozen=True, omit_defaults=True):
    entrant: EntrantId
    person: str
    bot: str | None = None


class TableSeated(Event, frozen=True, omit_defaults=True):
    type = "table-seated"
    tournament: str
    game: str
    revision: int
    options: dict[str, Any]
    players: tuple[Player, ...]
    sides: Sides
    key: str = ""
    pack: Cards = ()
    seeded: bool = False
    real_cards: bool = False

    def seen_by(self, viewer: Viewer) -> Self:
        # A bot's command line can name private paths.
        players = tuple(replace(p, bot=p.bot and p.bot.partition(":")[0]) for p in self.players)
        return replace(self, key="", pack=(), players=players)


class HandStarted(Event, frozen=True, omit_defaults=True):
    type = "hand-started"
    hand: int
    dealer: Seat
    before: dict[str, Any]
    shoe: int | None = None
    """The shoe's number at this table. None if the hand was dealt with real cards."""
    commitment: str = ""
    next_commitment: str = ""
    entropy: tuple[str, ...] = ()
    """What the seats gave for this shoe, if it is new and any gave some."""


class HandSettled(Event, frozen=True, omit_defaults=True):
    type = "hand-settled"
    hand: int
    payouts: tuple[int, ...]
    salt: str = ""
    void: bool = False

    def seen_by(self, viewer: Viewer) -> Self:
        return replace(self, salt="")


class TableFinished(Event, frozen=True):
    type = "table-finished"
    result: Result


class TableStruck(Event, frozen=True):
    """The table counts for nothing: it was unseated, reseated or voided."""

    type = "table-struck"
    reason: str


TABLE_EVENTS = (TableSeated, HandStarted, PayoutMade, HandSettled, TableFinished, TableStruck)
