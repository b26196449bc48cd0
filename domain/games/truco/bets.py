"""Where each of the three bets stands. All of this is public."""

from enum import Enum, auto

from msgspec import Struct, field

from ...engine.events import Seat
from .calls import TRUCO_CALLS
from .events import BestFlorTold, CountTold
from .sides import Seats, Side, side_of


class Stage(Enum):
    UNCALLED = auto()
    OPEN = auto()
    ANSWERED = auto()
    SETTLED = auto()


class Truco(Struct):
    stake: int = 1
    caller: Seat = 0
    """The seat whose call is open or was refused, or 0."""
    refused: bool = False
    accepted_by: Side | None = None

    @property
    def called(self) -> bool:
        return bool(self.caller) or self.stake > 1

    @property
    def call(self) -> str | None:
        """The call that is open, or else the next that can be made."""
        return TRUCO_CALLS[self.stake - 1] if self.stake <= len(TRUCO_CALLS) else None

    def answer(self, seat: Seat, accepted: bool) -> None:
        if accepted:
            self.stake, self.caller, self.accepted_by = self.stake + 1, 0, side_of(seat)
        else:
            self.refused = True


class Envido(Struct):
    stage: Stage = Stage.UNCALLED
    bids: tuple[str, ...] = ()
    bidder: Seat = 0
    double: bool = False
    accepted: bool = False
    told: list[CountTold] = field(default_factory=list)
    """Each count took the lead from the one before it."""

    def bid(self, seat: Seat, bid: str, double: bool) -> None:
        self.stage, self.bids, self.bidder, self.double = Stage.OPEN, (*self.bids, bid), seat, double

    def answer(self, accepted: bool) -> None:
        self.stage, self.accepted = Stage.ANSWERED, accepted


class Flor(Struct):
    stage: Stage = Stage.UNCALLED
    announcer: Seat = 0
    """0 if the flors were never announced (TR-30)."""
    holders: Seats = ()
    to_ask: Seats = ()
    answers: tuple[str, ...] = ()
    """What the seats with flors said after the announcement."""
    caller: Seat = 0
    refused: bool = False
    best: BestFlorTold | None = None

    def announce(self, seat: Seat, holders: Seats, to_ask: Seats) -> None:
        self.stage, self.announcer, self.holders, self.to_ask = Stage.OPEN, seat, holders, to_ask

    def pass_over(self, seat: Seat) -> None:
        self.to_ask = tuple(other for other in self.to_ask if other != seat)
        if not self.to_ask:
            self.stage = Stage.ANSWERED

    def answer(self, seat: Seat, call: str, holders: Seats) -> None:
        self.answers, self.caller, self.to_ask = (*self.answers, call), seat, ()
        self.holders = tuple(sorted({*self.holders, *holders}))
        if call in ("flor", "achico"):
            self.stage = Stage.ANSWERED
