"""Reading text files as people really save them, and writing files whole or not at all."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, TextIO

import msgspec

from ...domain.errors import BadInput
from ..signed_notes import holds_a_private_key
from .key_file import SUFFIX, keys_folder, named_key_file

WINDOWS = "cp1252"
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", WINDOWS)
"""Those that the manual promises."""

_BUFFER = 2**20


def detect_encoding(data: bytes) -> str | None:
    """Return which of the `ENCODINGS` the bytes are in, or None if they are not text in any."""
    import chardet

    # All of it is examined, because the only accent of a long roster may be in its last line.
    return chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=ENCODINGS, no_match_encoding=None, compat_names=False
    )["encoding"]


@contextmanager
def open_bytes(path: Path) -> Iterator[BinaryIO]:
    """Open a file to read, or standard input for `-`."""
    if str(path) == "-":
        yield sys.stdin.buffer
        return
    try:
        file = path.open("rb", buffering=_BUFFER)
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}.") from None
    with file:
        yield file


@contextmanager
def open_text(path: Path, encoding: str | None = None) -> Iterator[TextIO]:
    """Open a file to read line by line. With no `encoding`, the start of the file decides it.

    Any line ending reads as a newline. A byte that does not fit the encoding reads as a lone surrogate.
    """
    with open_bytes(path) as raw:
        buffered = raw if isinstance(raw, io.BufferedReader) else io.BufferedReader(raw)  # type: ignore[type-var]
        text = io.TextIOWrapper(
            buffered, encoding or _document_encoding(path, buffered.peek()), "surrogateescape"
        )
        try:
            yield text
        except UnicodeError:
            raise BadInput(f"{path} is cut short or damaged: it is not whole UTF-16.") from None
        finally:
            text.detach()


def _document_encoding(path: Path, start: bytes) -> str:
    # JSON and TOML are UTF-8 by their specifications, and loading chardet would slow `referee` by a third.
    with suppress(UnicodeError):
        codecs.getincrementaldecoder("utf-8")().decode(start)
        return "utf-8-sig"
    if encoding := detect_encoding(start):
        return encoding
    raise BadInput(f"{path} is not text in UTF-8, UTF-16 or Windows-1252.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path beside `path`. The file there replaces `path` if the block raises no error."""
    scratch = path.parent / f".{path.name}.{os.getpid()}.part"
    try:
        if path.is_dir():
            raise BadInput(f"{path} is a folder. Name a file.")
        if _is_a_database(path) or _is_a_database(Path(re.sub(r"-(wal|shm|journal)$", "", str(path)))):
            raise BadInput(f"{path} is part of a database, which would be lost. Choose another name.")
        if _is_a_club_key(path):
            raise BadInput(f"{path} is the place of a club's key, which would be lost. Choose another name.")
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from None
    finally:
        # Where it could not be made, removing it fails too, and that would hide the first error.
        with suppress(OSError):
            scratch.unlink()


def _is_a_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(15) == b"SQLite format 3"


def _is_a_club_key(path: Path) -> bool:
    """Whether a file holds a key, or is where one is looked for, though it be damaged or not yet made."""
    real, named = Path(os.path.realpath(path)), named_key_file()
    if named and str(real) == os.path.realpath(named):
        return True
    if real.suffix == SUFFIX and (_is_a_database(real.with_suffix("")) or real.parent == keys_folder()):
        return True
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return holds_a_private_key(file.read(1024))


def holds_something(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


@contextmanager
def written_whole(path: Path, *, replace: bool, private: bool) -> Iterator[BinaryIO]:
    """Open a file to write, which appears whole or not at all.

    Without `replace`, a file that is already there is refused. A `private` file is for its owner alone.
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
    """Write JSON lines. They show cards, so only the file's owner may read it."""
    with written_whole(path, replace=force, private=True) as file:
        file.writelines(msgspec.json.encode(record) + b"\n" for record in records)
