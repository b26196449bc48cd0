"""One hand of any game, as a decider."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from ..errors import InvalidRecord
from .cards import Cards
from .deal import Deal, Piles
from .events import Event, PayoutMade, Seat, Viewer
from .moves import Legal, Move
from .scene import Account


class View(Struct, frozen=True):
    """The present state as one viewer sees it. It has no history, and each visible card appears once."""

    seat: Viewer
    hand: Cards
    """The viewer's own cards, which appear nowhere else in the view."""


Options = TypeVar("Options", bound=Struct)
Before = TypeVar("Before", bound=Struct)
AView = TypeVar("AView", bound=View)


class Setup(Struct, Generic[Options, Before], frozen=True):
    """All that is known of a hand before its cards."""

    options: Options
    seats: int
    dealer: Seat
    before: Before


class Hand(ABC, Generic[Options, Before, AView]):
    """`decide` and `follow` judge and change nothing; `evolve` records and never judges.

    `evolve`, `view` and `payouts` never look at `deal`. They take every card from the
    events, so a stored hand replays from the log alone, even after a rule has been corrected.
    """

    void = False
    """True if the hand ended without counting and must be dealt again."""

    def __init__(self, setup: Setup[Options, Before], deal: Deal) -> None:
        self.options = setup.options
        self.seats = setup.seats
        self.dealer = setup.dealer
        self.before = setup.before
        self.deal = deal

    @property
    @abstractmethod
    def to_move(self) -> Seat | None:
        """The seat on the clock. Once nothing more follows by rule, None means that the hand has ended."""

    @abstractmethod
    def decide(self, seat: Seat, move: Move) -> Sequence[Event]:
        """The events of the move itself, at least one. Raises `IllegalMove`, also if the hand has ended."""

    @abstractmethod
    def follow(self) -> Sequence[Event]:
        """The next events that follow by rule, such as the deal or a trick won; none if a move is due."""

    @abstractmethod
    def evolve(self, event: Event) -> None: ...

    @abstractmethod
    def legal(self, seat: Seat) -> Legal:
        """Exactly the moves that `decide` accepts from this seat now, on the clock or not."""

    @abstractmethod
    def default(self) -> str:
        """The move that the seat on the clock makes if it runs out of time."""

    @abstractmethod
    def view(self, viewer: Viewer) -> AView:
        """What the viewer sees. A replay asks after every event, and before the first."""

    @abstractmethod
    def payouts(self) -> Sequence[PayoutMade]:
        """One payout for each seat, in seat order, once the hand has ended."""

    @abstractmethod
    def account(self) -> Account:
        """How the hand came out, for its audit, once it has ended."""

    @abstractmethod
    def dealt(self) -> Piles:
        """The `deal` of this hand's record, from its events, once it has ended."""

    def opening_bet(self, seat: Seat) -> int:
        """The unit in which a simulation measures this seat's payout."""
        return 1

    def decide_line(self, summary: Mapping[str, object], written: Sequence[int] | None) -> Sequence[Event]:
        """Judge a score line, in place of the deal and all the moves.

        A game that can pay a line from its `summary` returns events that leave the hand ended. Any other
        returns none, and the `written` payouts stand; it raises `IllegalMove` if no hand could pay them.
        """
        if summary:
            raise InvalidRecord("summary: in this game it is empty, and the payouts are taken as written.")
        if written is None:
            raise InvalidRecord("payouts: a score line of this game must give them.")
        return ()

    def penalty(self, seat: Seat, move: Move, rule: str) -> "Penalty | None":
        """What custom prescribes when this move, refused under `rule`, was made with real cards."""
        return None

    def play(self, seat: Seat, move: Move) -> list[Event]:
        """Make a move, and go on until the next is due."""
        events = list(self.decide(seat, move))
        for event in events:
            self.evolve(event)
        return self.proceed(events)

    def proceed(self, events: list[Event]) -> list[Event]:
        """Apply all that follows by rule, adding it to `events`."""
        while following := self.follow():
            for event in following:
                self.evolve(event)
            events += following
        return events


class Penalty(Struct, frozen=True):
    rule: str
    remedy: str
    payouts: tuple[int, ...] | None = None
    """What replaces the hand's payouts; None if the slip is simply put right."""

    def __str__(self) -> str:
        paid = ", ".join(f"seat {seat} {amount:+}" for seat, amount in enumerate(self.payouts or (), start=1))
        return f"By custom ({self.rule}): {self.remedy.rstrip('.')}" + (f", paying {paid}." if paid else ".")
