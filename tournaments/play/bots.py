"""The kinds of bot. None is handed more than its seat may see."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import sha256
from random import Random
from typing import TYPE_CHECKING, TypeAlias

import msgspec
from msgspec import Struct

from ...domain.engine.chance import pick
from ...domain.engine.events import Event, Seat
from ...domain.engine.game import AnyGame, AnyHand
from ...domain.engine.hand import View
from ...domain.engine.moves import Legal
from ...domain.errors import BadInput, UnknownName, hint, quote
from ...domain.names import tidy
from ...domain.table.sight import Sight
from ...domain.table.table import Table
from ...domain.tournament.entrants import COMMAND
from ...infra import diagnostics
from ...infra.store.access import Program
from ...infra.store.codec import encode

if TYPE_CHECKING:
    from ...infra.processes.bot_folders import Notes
    from ...infra.processes.child import Child


USUAL_SECONDS = 5.0
STARTING_SECONDS = 10.0


class Seen(Struct, frozen=True):
    n: int
    type: str
    data: Event


class Start(Struct, frozen=True, tag="start"):
    """The first line that a program reads. It takes no answer."""

    address: str
    game: str
    options: Struct
    seat: Seat
    """Where the bot sits now. At duplicate that changes, so go by each turn's `seat`."""
    seats: int
    """How many seats the table has."""


class End(Struct, frozen=True, tag="end"):
    """The last line that a program reads. It takes no answer."""

    address: str
    events: tuple[Seen, ...]
    """What the seat has seen since its last turn."""


class Turn(Struct, frozen=True, tag="turn"):
    """All that a bot is told when it must move."""

    address: str
    seat: Seat
    view: View
    events: tuple[Seen, ...]
    """What the seat has seen since its last turn."""
    legal: Legal
    default: str
    """A legal move, which is made for a bot that gives none."""
    deadline_ms: int
    """The time allowed for the answer, in milliseconds."""


BotFunction: TypeAlias = Callable[[Turn], str]
Chooser: TypeAlias = Callable[[AnyGame, AnyHand, Seat, Random], str]

BUILT_IN: Mapping[str, Chooser] = {
    "random": lambda game, hand, seat, chance: pick(hand.legal(seat), chance),
    "basic": lambda game, hand, seat, chance: game.basic(
        hand.view(seat), hand.legal(seat), hand.options, chance
    ),
}


def read_kind(kind: str) -> str:
    if kind.startswith(COMMAND):
        from ...infra.processes.launch import split_command

        tidy(kind, "command line", longest=2000)
        split_command(kind.removeprefix(COMMAND))
        return kind
    if kind.strip().lower() not in BUILT_IN:
        raise UnknownName(f"No kind of bot is named {quote(kind)}.{hint(kind, [*BUILT_IN, 'cmd:COMMAND'])}")
    return kind.strip().lower()


class Fault(Exception):
    """A bot gave no legal move."""


class Guest(ABC):
    """Somebody else's bot, which is told the events that it may see and may fail in any way."""

    def __init__(self, address: str, table: Table, player: Seat, past: Iterable[Event]) -> None:
        self.address = address
        self.table = table
        self.player = table.seated.players[player - 1]
        self.seconds = table.seated.move_seconds or USUAL_SECONDS
        self._sight = Sight(player, bool(table.seated.duplicate))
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
    def __init__(
        self, function: BotFunction, address: str, table: Table, player: Seat, past: Iterable[Event]
    ) -> None:
        super().__init__(address, table, player, past)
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


class Answer(Struct):
    """The one line that a bot writes for each turn. Other keys are ignored."""

    move: str


class OutsideBot(Guest):
    """A child process. After a crash or a hang it is started again, and told everything afresh."""

    def __init__(
        self, program: Program, address: str, table: Table, player: Seat, past: Iterable[Event]
    ) -> None:
        super().__init__(address, table, player, past)
        self.program = program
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

        # One that never answered must not hold the table for the full allowance three times over.
        allowed, self._time_to_start, self._told = self._time_to_start, min(self._time_to_start, 1.0), 0
        began = time.monotonic()
        try:
            self._child = Child(self.program, self._notes(), self._start_line(seat), allowed + self.seconds)
        except NotStarted as error:
            raise Fault(f"it could not be started: {error}") from None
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
            raise Fault(str(error)) from None
        if starting:
            self._time_to_start = min(STARTING_SECONDS, 1 + 2 * (taken + time.monotonic() - began))
        try:
            return msgspec.json.decode(line, type=Answer).move
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            text = line.decode(errors="replace").strip()
            raise Fault(f'it answered {quote(text)}, and not {{"move": "..."}}') from None

    def _notes(self) -> "Notes":
        """Each player has a folder, so that not even partners who run one program can show their cards."""
        from ...infra.processes.bot_folders import Notes

        cup, _, table = self.address.partition("/")
        mark = sha256(f"{self.player.person} {self.program.command}".encode()).hexdigest()[:8]
        name = f"{cup}/{self.player.entrant}-{mark}"
        # At duplicate the same cards come again, in other hands (TN-47).
        if self.table.seated.duplicate:
            return Notes(f"{name}-{table.replace('/', '-')}", remembered=False)
        return Notes(name, remembered=True)

    def _start_line(self, seat: Seat) -> bytes:
        table = self.table
        return encode(Start(self.address, table.game.id, table.options, seat, table.seats)) + b"\n"

    def leave(self) -> None:
        if self._child:
            self._child.tell(encode(End(self.address, self.news())))
            self._stop(grace=0.5)

    def _stop(self, grace: float) -> None:
        if child := self._child:
            child.stop(grace)
            self._child, self._output = None, child.output
            if self._output:
                diagnostics.info("bot-output", table=self.address, output=self._output)


def checked_kinds(kinds: Sequence[str]) -> list[Chooser]:
    for kind in kinds:
        if read_kind(kind) not in BUILT_IN:
            raise BadInput("A simulation takes built-in bots. Outside bots play in a tournament.")
    return [BUILT_IN[read_kind(kind)] for kind in kinds]
