"""A file of every line to and from the bots' programs. docs/bots.md gives its form."""

import os
import sys
import time
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Literal, TypeAlias

import msgspec
from msgspec import Struct

from ...domain.errors import BadInput, StoreError
from ..files.text import holds_something, replacing
from ..store.access import Program
from .card_files import is_transcript
from .launch import split_command
from .pipes import Stream
from .readable import BOT_FOLDERS, Readable

Direction: TypeAlias = Literal["to-bot", "from-bot", "stderr"]

MOST_A_TURN = 2**20
"""About how many bytes are kept of each of a program's outputs from one turn to the next."""
_RECORD_SIZE = 128


class Record(Struct, omit_defaults=True):
    at: float
    bot: str
    table: str
    seat: int
    direction: Direction
    line: str
    base64: str | None = None
    """The line's exact bytes, if they are not UTF-8."""
    unfinished: bool = False
    """The program ended before it wrote the line's end."""
    cut: bool = False
    """The program flooded, and what it wrote from here to its next turn is left out."""


class Transcript:
    def __init__(self, file: BinaryIO, shared_path: str | None = None) -> None:
        self._file = file
        self.shared_path = shared_path
        """Where this machine's other processes can add to the transcript, if they safely can."""

    def add(self, records: bytes) -> None:
        """Write whole records at once, so that a kill loses none and other processes' do not cut in."""
        try:
            while records:
                records = records[self._file.write(records) :]
        except OSError as error:
            raise StoreError(f"The transcript cannot be written: {error.strerror}.") from None


class Recorder:
    """Puts in a transcript what passes between croupier and one start of a program."""

    def __init__(self, transcript: Transcript, bot: str, table: str, seat: int) -> None:
        self._transcript, self._who = transcript, (bot, table, seat)
        self._unfinished: dict[Stream, bytes] = {"stdout": b"", "stderr": b""}
        self._room = dict.fromkeys(self._unfinished, MOST_A_TURN)

    def sent(self, line: bytes) -> None:
        self._room = dict.fromkeys(self._room, MOST_A_TURN)
        self._transcript.add(self._record("to-bot", line))

    def received(self, stream: Stream, chunk: bytes) -> None:
        if self._room[stream] < 0:
            return
        *lines, rest = (self._unfinished[stream] + chunk).split(b"\n")
        records = [self._record(_direction(stream), line) for line in lines]
        self._room[stream] -= len(chunk) + _RECORD_SIZE * len(lines)
        if self._room[stream] < 0 or len(rest) > MOST_A_TURN:
            records.append(self._record(_direction(stream), rest, cut=True))
            self._room[stream], rest = -1, b""
        self._unfinished[stream] = rest
        self._transcript.add(b"".join(records))

    def ended(self) -> None:
        for stream, rest in self._unfinished.items():
            if rest:
                self._transcript.add(self._record(_direction(stream), rest, unfinished=True))

    def _record(
        self, direction: Direction, line: bytes, unfinished: bool = False, cut: bool = False
    ) -> bytes:
        text = line.decode(errors="replace")
        exact = None if text.encode() == line else b64encode(line).decode()
        record = Record(round(time.time(), 6), *self._who, direction, text, exact, unfinished, cut)
        return msgspec.json.encode(record) + b"\n"


def _direction(stream: Stream) -> Direction:
    return "from-bot" if stream == "stdout" else "stderr"


@contextmanager
def open_transcript(path: Path, programs: Iterable[Program], *, go_on: bool) -> Iterator[Transcript]:
    """Open a transcript that only its owner may read. An earlier one is replaced, or with `go_on` added to.

    Raises `BadInput` if the file cannot be written, holds something else, or would be open to a confined bot.
    """
    try:
        # A device or a pipe, such as /dev/stderr, is written to as it is.
        is_a_file = path.is_file() or path.is_dir() or not path.exists()
        if is_a_file:
            path = Path(os.path.realpath(path)) if path.is_symlink() else path
            _require_hidden(path, programs)
            _make_ready(path, go_on)
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from None
    with appending(path) as file:
        # On Windows, two processes that append at once can overwrite each other.
        yield Transcript(file, str(path.resolve()) if is_a_file and sys.platform != "win32" else None)


def appending(path: Path) -> BinaryIO:
    try:
        return open(path, "ab", buffering=0, opener=_private)
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from None


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, mode=0o600)


def _make_ready(path: Path, go_on: bool) -> None:
    if go_on and is_transcript(path):
        with path.open("rb+") as file:
            path.chmod(0o600)
            file.seek(-1, os.SEEK_END)
            # A full disk may have left half a record.
            if file.read(1) != b"\n":
                file.write(b"\n")
        return
    # The file is always a new one, for a running bot may have leave to read the old.
    with replacing(path) as scratch:
        if holds_something(path) and not is_transcript(path):
            raise BadInput(f"{path} holds something else, which would be lost. Choose another name.")
        scratch.touch(mode=0o600, exist_ok=False)


def _require_hidden(path: Path, programs: Iterable[Program]) -> None:
    """Refuse the places where a bot is let read a file whatever it holds."""
    if sys.platform != "linux":
        return
    real = Path(os.path.realpath(path))
    open_folders = {
        folder for each in programs for folder in Readable(split_command(each.command), each.store).whole
    }
    if BOT_FOLDERS in str(real) or real.suffix == ".py" or any(map(real.is_relative_to, open_folders)):
        raise BadInput(
            f"A bot could read {path}, and a transcript shows hidden cards. "
            "Name a .jsonl file outside installed software and the bots' own folders."
        )
