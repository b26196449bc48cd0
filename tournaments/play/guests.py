"""Guests: somebody else's bots, as functions or as programs, and the faults that they can make."""

import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from ...domain.engine.events import Event, Seat
from ...domain.engine.game import AnyHand
from ...domain.errors import quote
from ...domain.table.events import HandStarted
from ...domain.table.sight import Sight
from ...domain.table.table import Table
from ...infra import diagnostics
from ...infra.store.access import Program
from ...infra.store.codec import encode
from .bots import Answer, BotFunction, End, Seen, Start, Turn

if TYPE_CHECKING:
    from ...infra.processes.bot_folders import Notes
    from ...infra.processes.child import Child
    from ...infra.processes.transcript import Transcript


USUAL_SECONDS = 5.0
STARTING_SECONDS = 10.0
MOST_MOVES = 500
"""The rules put no ceiling on bids or signals, so a guest that moves this often in one hand is at fault."""

K = TypeVar("K")


class Fault(Exception):
    """A bot gave no legal move."""


class Breakdown(Fault):
    """A program crashed, hung or flooded, and was stopped."""


def cause_of(fault: Exception) -> str:
    """Return a fault's text, cut short and fit to be stored."""
    return str(fault).encode(errors="replace").decode().replace("\0", "")[:500]


def count_move(moves: Counter[K], seat_in_hand: K) -> None:
    """Count a guest's move in a hand. Raises `Fault` if it is one too many."""
    moves[seat_in_hand] += 1
    if moves[seat_in_hand] > MOST_MOVES:
        raise Fault(f"it made {MOST_MOVES} moves in one hand")


class Place(NamedTuple):
    """Where a guest sits. There need be no stored table."""

    address: str
    game: str
    options: Struct
    seats: int
    player: Seat
    """The seat that the guest was first given."""
    move_seconds: float | None = None
    duplicate: bool = False


def place_at(address: str, table: Table, player: Seat) -> Place:
    seconds, duplicate = table.seated.move_seconds, bool(table.seated.duplicate)
    return Place(address, table.game.id, table.options, table.seats, player, seconds, duplicate)


def notes_at(address: str, table: Table, player: Seat, program: Program) -> "Notes":
    """Each player has a folder, so that not even partners who run one program can show their cards."""
    from ...infra.processes.bot_folders import Notes

    cup, _, table_name = address.partition("/")
    who = table.seated.players[player - 1]
    mark = sha256(f"{who.person} {program.command}".encode()).hexdigest()[:8]
    name = f"{cup}/{who.entrant}-{mark}"
    # At duplicate the same cards come again, in other hands (TN-47).
    if table.seated.duplicate:
        return Notes(f"{name}-{table_name.replace('/', '-')}", remembered=False)
    return Notes(name, remembered=True)


class Guest(ABC):
    """Somebody else's bot, which is told the events that it may see and may fail in any way."""

    def __init__(self, place: Place, past: Iterable[Event]) -> None:
        self.place, self.address = place, place.address
        self.seconds = place.move_seconds or USUAL_SECONDS
        self._sight = Sight(place.player, place.duplicate)
        self._seen: list[Seen] = []
        self._told = 0
        self.watch(past)

    def watch(self, events: Iterable[Event]) -> None:
        for event in events:
            if (seen := self._sight.see(event)) is not None:
                self._seen.append(Seen(self._sight.n, seen.type, seen))

    def news(self) -> tuple[Seen, ...]:
        news, self._told = tuple(self._seen[self._told :]), len(self._seen)
        return news

    def forget_old_hands(self) -> None:
        """Drop the hands before the last that the guest was told of, so that endless play fills no memory."""
        starts = [n for n in range(self._told) if self._seen[n].type == HandStarted.type]
        if starts:
            del self._seen[starts[0] : starts[-1]]
            self._told -= starts[-1] - starts[0]

    def turn(self, hand: AnyHand, seat: Seat) -> Turn:
        view, legal = hand.view(seat), tuple(hand.legal(seat))
        return Turn(self.address, seat, view, self.news(), legal, hand.default(), round(1000 * self.seconds))

    @property
    def output(self) -> str:
        return ""

    @abstractmethod
    def move(self, hand: AnyHand, seat: Seat) -> str:
        """Raises `Fault`."""

    def leave(self) -> None:
        return


class FunctionBot(Guest):
    def __init__(self, function: BotFunction, place: Place, past: Iterable[Event]) -> None:
        super().__init__(place, past)
        self._function = function

    def move(self, hand: AnyHand, seat: Seat) -> str:
        # An error in making the turn is the game's, and must not count as the bot's fault.
        turn = self.turn(hand, seat)
        try:
            answer: object = self._function(turn)
        except Exception as error:
            raise Fault(f"it raised {type(error).__name__}: {quote(str(error))}") from error
        if not isinstance(answer, str):
            raise Fault(f"it answered {quote(answer)}, which is not text")
        return answer


class OutsideBot(Guest):
    """A child process. After a crash or a hang it is started again, and told everything afresh."""

    def __init__(
        self,
        program: Program,
        place: Place,
        past: Iterable[Event],
        notes: "Notes | None" = None,
        transcript: "Transcript | None" = None,
        name: str = "",
    ) -> None:
        """Without `notes`, nothing that a confined program writes is kept. `name` is for the `transcript`."""
        super().__init__(place, past)
        self.program, self._notes, self._transcript, self._name = program, notes, transcript, name
        self._child: Child | None = None
        self._output = ""
        self._time_to_start = STARTING_SECONDS
        self._starting: tuple[float, float] | None = None
        """Until its first move: the seconds that it had to start, and those that it took to read a line."""

    @property
    def output(self) -> str:
        return self._child.output if self._child else self._output

    def start(self, seat: Seat) -> None:
        """Start the program, which is shown no card yet. Raises `Fault` if it reads nothing."""
        from ...infra.processes.child import Child
        from ...infra.processes.launch import NotStarted
        from ...infra.processes.transcript import Recorder

        recorder = Recorder(self._transcript, self._name, self.address, seat) if self._transcript else None
        # One that never answered must not hold the table for the full allowance three times over.
        allowed, self._time_to_start, self._told = self._time_to_start, min(self._time_to_start, 1.0), 0
        began = time.monotonic()
        try:
            self._child = Child(
                self.program, self._notes, self._start_line(seat), allowed + self.seconds, recorder
            )
        except NotStarted as error:
            raise Breakdown(f"it could not be started: {error}") from error
        self._starting = allowed, time.monotonic() - began

    def move(self, hand: AnyHand, seat: Seat) -> str:
        from ...infra.processes.child import ChildFailed

        if self._child is None:
            self.start(seat)
        assert self._child
        began, starting, self._starting = time.monotonic(), self._starting, None
        allowed, taken = starting or (0.0, 0.0)
        try:
            line = self._child.ask(encode(self.turn(hand, seat)), self.seconds + max(0.0, allowed - taken))
        except ChildFailed as error:
            self._stop(grace=0)
            raise Breakdown(str(error)) from None
        if starting:
            self._time_to_start = min(STARTING_SECONDS, 1 + 2 * (taken + time.monotonic() - began))
        try:
            return msgspec.json.decode(line, type=Answer).move
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            text = line.decode(errors="replace").strip()
            raise Fault(f'it answered {quote(text)}, and not {{"move": "..."}}') from None

    def _start_line(self, seat: Seat) -> bytes:
        place = self.place
        return encode(Start(place.address, place.game, place.options, seat, place.seats)) + b"\n"

    def leave(self) -> None:
        if self._child:
            try:
                self._child.tell(encode(End(self.address, self.news())))
            finally:
                self._stop(grace=0.5)

    def _stop(self, grace: float) -> None:
        if child := self._child:
            self._child = None
            child.stop(grace)
            self._output = child.output
            if self._output:
                diagnostics.info("bot-output", table=self.address, output=self._output)
