"""Reading text files as people really save them, and writing files whole or not at all."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO, TextIO

import msgspec

from ...domain.errors import BadInput

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
WINDOWS = "cp1252"


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode(WINDOWS, "replace"), error.end


codecs.register_error("croupier-windows", _as_windows)


def guess_encoding(start: bytes) -> str:
    """UTF-16 or UTF-32 if the first bytes say so, and otherwise UTF-8, with or without its mark."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if b"\0" in start[:2] and start[:2] != b"\0\0":
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8-sig"


@contextmanager
def open_bytes(path: Path) -> Iterator[BinaryIO]:
    """A file to read, or standard input for `-`."""
    if str(path) == "-":
        yield sys.stdin.buffer
        return
    try:
        file = path.open("rb")
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}.") from None
    with file:
        yield file


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """Any line ending reads as a newline, and bytes that are not UTF-8 read as Windows-1252."""
    with open_bytes(path) as raw:
        buffered = raw if isinstance(raw, io.BufferedReader) else io.BufferedReader(raw)  # type: ignore[type-var]
        encoding = guess_encoding(buffered.peek(4)[:4])
        text = io.TextIOWrapper(buffered, encoding, "croupier-windows" if "8" in encoding else "replace")
        try:
            yield text
        finally:
            text.detach()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path beside `path`, which takes its place only once all has gone well."""
    scratch = path.parent / f".{path.name}.{os.getpid()}.part"
    try:
        if path.is_dir():
            raise BadInput(f"{path} is a folder. Name a file.")
        if _is_a_database(path) or _is_a_database(Path(re.sub(r"-(wal|shm|journal)$", "", str(path)))):
            raise BadInput(f"{path} is part of a database, which would be lost. Choose another name.")
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from None
    finally:
        scratch.unlink(missing_ok=True)


def _is_a_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(15) == b"SQLite format 3"


def holds_something(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


@contextmanager
def written_whole(path: Path, *, replace: bool, private: bool) -> Iterator[BinaryIO]:
    """A file that appears whole or not at all.

    Without `replace`, one that is already there is refused. A `private` file is for its owner alone.
    """
    if path.exists() and not (path.is_file() or path.is_dir()):
        # A device or a pipe, such as /dev/stdout, cannot be replaced.
        with path.open("wb") as stream:
            yield stream
        return
    with replacing(path) as scratch:
        if holds_something(path) and not replace:
            raise BadInput(
                f"{path} holds something else, which would be lost. Choose another name, or add --force."
            )
        with open(scratch, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())


def write_page(path: Path, page: str, *, force: bool, private: bool) -> None:
    with written_whole(
        path, replace=force or path.suffix.lower() in (".html", ".htm"), private=private
    ) as file:
        file.write(page.encode())


def write_lines(path: Path, records: Iterable[object], force: bool) -> None:
    """Write JSON lines that show cards, and so are for their owner alone."""
    with written_whole(path, replace=force, private=True) as file:
        file.writelines(msgspec.json.encode(record) + b"\n" for record in records)
