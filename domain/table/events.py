"""The engine's own events in a table's stream. Every hand of every game lies between two of them."""

from typing import Any, Literal, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ..engine.cards import Cards
from ..engine.events import Event, PayoutMade, Seat, Viewer
from .results import EntrantId, Result, Sides

Order = tuple[Seat, ...]
"""At duplicate, the player now in each seat. A player is named by the seat that they were first given."""

Leaving: TypeAlias = Literal["time-outs", "resigned", "left"]
"""Why a person gave up a match: by running out of time too often, by resigning, or by leaving the event."""


class Player(Struct, frozen=True, omit_defaults=True):
    """Who was given a seat."""

    entrant: EntrantId
    person: str
    bot: str | None = None
    """The kind of bot, unless this is a person."""


class Duplicate(Struct, frozen=True):
    """A duplicate table's plan: all its deals are played once for each order of the players (TN-46)."""

    deals: int
    orders: tuple[Order, ...]


class Paper(Struct, frozen=True, omit_defaults=True):
    """What is known of a hand that was played with real cards: its deal, its score line, or its ruling."""

    deal: dict[str, Cards] | None = None
    summary: dict[str, Any] | None = None
    written: tuple[int, ...] | None = None
    as_written: bool = False
    """The table's own figures were paid, though the rules give others."""
    dispute: int | None = None


class TableSeated(Event, frozen=True, omit_defaults=True):
    """The table's first event: its game, its house rules and its players."""

    type = "table-seated"
    tournament: str
    game: str
    revision: int
    """The revision of the game's rules."""
    options: dict[str, Any]
    players: tuple[Player, ...]
    """By the seat that each was first given."""
    sides: Sides
    """The seats of each side, seat 1's side first."""
    key: str = ""
    pack: Cards = ()
    seeded: bool = False
    real_cards: bool = False
    move_seconds: float | None = None
    duplicate: Duplicate | None = None
    grace_seconds: float = 0
    time_outs: int | None = None
    """How many in a row forfeit the match, or 0 for no limit. If unset, time-outs never bear on a result."""

    def seen_by(self, viewer: Viewer) -> Self:
        # A bot's command line can name private paths.
        players = tuple(replace(p, bot=p.bot and p.bot.partition(":")[0]) for p in self.players)
        return replace(self, key="", pack=(), players=players)


class HandStarted(Event, frozen=True, omit_defaults=True):
    """A hand begins. At duplicate the players change seats here."""

    type = "hand-started"
    hand: int
    """Its number at this table, from 1."""
    dealer: Seat
    before: dict[str, Any]
    shoe: int = 0
    """The shoe's number at this table, from 1. With real cards there is none."""
    commitment: str = ""
    """A hash that commits the table to this shoe's shuffle."""
    next_commitment: str = ""
    entropy: tuple[str, ...] = ()
    """The text that each seat gave for the shuffle. Empty unless the shoe is new and a seat gave some."""
    order: Order = ()
    """At duplicate, the player now in each seat, named by the seat that they were first given."""
    paper: Paper | None = None

    def seen_by(self, viewer: Viewer) -> Self:
        # Entropy is free text, and so would be a way to talk across the table.
        entropy = tuple(given if seat == viewer else "" for seat, given in enumerate(self.entropy, start=1))
        return replace(
            self, entropy=entropy if any(entropy) else (), paper=self.paper and replace(self.paper, deal=None)
        )


class HandSettled(Event, frozen=True, omit_defaults=True):
    """A hand is over, and has been paid."""

    type = "hand-settled"
    hand: int
    payouts: tuple[int, ...]
    """By seat."""
    salt: str = ""
    void: bool = False
    """The hand ended without counting."""
    order: Order = ()
    """At duplicate, the player in each seat, named by the seat that they were first given."""

    def seen_by(self, viewer: Viewer) -> Self:
        return replace(self, salt="")


class EntropyGiven(Event, frozen=True):
    """A seat gives text to be mixed into the next shuffle. The others are not told."""

    type = "entropy-given"
    seat: Seat
    entropy: str

    def seen_by(self, viewer: Viewer) -> Self | None:
        return self if viewer == self.seat else None


class FaultRecorded(Event, frozen=True):
    """A bot did not give a legal move, so the default move is made for it."""

    type = "fault-recorded"
    seat: Seat
    cause: str
    """What went wrong. Empty for the other seats."""
    output: str = ""
    """The end of what the bot wrote to standard error. Empty for every seat."""

    def seen_by(self, viewer: Viewer) -> Self:
        # The cause can quote a move that names the seat's cards.
        return replace(self, cause=self.cause if viewer == self.seat else "", output="")


class ScoresAmended(Event, frozen=True):
    """A ruling changed each seat's score while a race to a target was still in play."""

    type = "scores-amended"
    dispute: int
    changes: tuple[int, ...]


class TimeCalled(Event, frozen=True):
    """The match ends after the hand in play, at a table that croupier deals (TN-68)."""

    type = "time-called"
    hand: int


class PlayerLeft(Event, frozen=True):
    """A person gives up the match (TN-71). They are named by the seat that they were first given."""

    type = "player-left"
    player: Seat
    why: Leaving


class ClockStopped(Event, frozen=True):
    """The director has paused the tournament (TN-74)."""

    type = "clock-stopped"


class ClockStarted(Event, frozen=True):
    """The clock runs again, having stood still `since` a time: that of a pause, or of a server's stop."""

    type = "clock-started"
    since: int
    """In microseconds since 1970."""


class HandTakenBack(Event, frozen=True):
    """A hand that was recorded wrongly counts for nothing, and its `payouts` are undone (TN-69)."""

    type = "hand-taken-back"
    hand: int
    payouts: tuple[int, ...]


class TableFinished(Event, frozen=True):
    """The match is over."""

    type = "table-finished"
    result: Result

    def seen_by(self, viewer: Viewer) -> Self:
        # Other tables may have these deals still to play (TN-47).
        return replace(self, result=replace(self.result, by_deal=()))


class TableStruck(Event, frozen=True):
    """The table counts for nothing: it was unseated, reseated or voided."""

    type = "table-struck"
    reason: str


ASIDES = (EntropyGiven, FaultRecorded, ScoresAmended, TimeCalled, PlayerLeft, ClockStopped, ClockStarted)
"""These leave the hand in play as it was, so they begin no turn and make no move stale."""

TABLE_EVENTS = (
    TableSeated,
    HandStarted,
    PayoutMade,
    HandSettled,
    EntropyGiven,
    FaultRecorded,
    ScoresAmended,
    TimeCalled,
    PlayerLeft,
    ClockStopped,
    ClockStarted,
    HandTakenBack,
    TableFinished,
    TableStruck,
)
