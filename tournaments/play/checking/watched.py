"""A program that is run as at any table, while every line to and from it is noted."""

import time
from collections.abc import Iterable
from contextlib import suppress

import msgspec

from ....domain.engine.events import Event, Seat
from ....domain.tournament.entrants import COMMAND
from ....infra.processes.transcript import Record, Transcript
from ....infra.store.access import Program
from ..guests import Fault, OutsideBot, Place

_RECORDS = msgspec.json.Decoder(Record)


class Lines(Transcript):
    """A transcript in memory, which passes its records on to the user's, if there is one."""

    def __init__(self, kept: Transcript | None) -> None:
        self._kept = kept
        self.sent: list[str] = []
        self.heard: list[str] = []
        """All that came on standard output, even the lines that a table would drop."""
        self.unfinished = False
        """Whether the last line heard had no end."""

    def add(self, records: bytes) -> None:
        for record in _RECORDS.decode_lines(records):
            if record.direction == "to-bot":
                self.sent.append(record.line)
            elif record.direction == "from-bot" and record.line.strip():
                self.heard.append(record.line)
                self.unfinished = record.unfinished
        if self._kept:
            self._kept.add(records)


class WatchedBot(OutsideBot):
    """It is started once, and never again."""

    def __init__(
        self, program: Program, place: Place, past: Iterable[Event], kept: Transcript | None
    ) -> None:
        self.lines = Lines(kept)
        self.status: int | None = None
        """Its exit status. None if it had to be killed."""
        super().__init__(program, place, past, None, self.lines, COMMAND + program.command)

    def allow_for_first_move(self, seconds: float) -> None:
        """Cut the extra time for a first move, which would hide slowness at the turn that is being tried."""
        if self._starting:
            allowed, taken = self._starting
            self._starting = min(allowed, taken + seconds), taken

    def await_lines(self, lines: int, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while self._child and len(self.lines.heard) < lines and (left := deadline - time.monotonic()) > 0:
            self._child.listen(left)

    def answers_once_input_ends(self, seat: Seat, turn: str, seconds: float) -> bool:
        """Start the program, give it a turn and close its input, which makes it flush what it has written."""
        with suppress(Fault):
            self.start(seat)
            assert self._child
            self._child.tell(turn.encode())
            self._stop(seconds)
        return bool(self.lines.heard)

    def kill(self) -> None:
        self._stop(grace=0)

    def _stop(self, grace: float) -> None:
        if child := self._child:
            super()._stop(grace)
            self.status = child.status
