"""Telling, by its contents and under any name, a file that could give cards away."""

import bz2
import gzip
import lzma
import re
import sqlite3
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

from ..signed_notes import holds_a_private_key

_ENOUGH = 8192
"""Bytes that are read from the start of a file."""

_SQLITE = b"SQLite format 3\0"
_SQLITE_COMPANIONS = ("-wal", "-shm", "-journal")
_TELLING_STARTS = (
    b"\x37\x7f\x06\x82",  # SQLite's write-ahead log, in either byte order
    b"\x37\x7f\x06\x83",
    b"\xd9\xd5\x05\xf9",  # SQLite's journal
    b"PRAGMA foreign_keys=OFF;",  # the dumps of both databases
    b"--\n-- PostgreSQL database",
    b"PGDMP",
    b"\x28\xb5\x2f\xfd",  # Zstandard, 7-Zip and RAR, which cannot be looked into
    b"7z\xbc\xaf",
    b"Rar!\x1a",
)
_OUR_OUTPUT = re.compile(rb"\"key\": ?\"[0-9a-f]{64}\"|<meta name=\"generator\" content=\"croupier\"")
"""The saved output of `events` or `replay`, which holds the keys of the deals; or one of croupier's pages."""
_TRANSCRIPT = re.compile(rb'"seat": ?\d+,\s*"direction": ?"(to-bot|from-bot|stderr)",\s*"line": ?"')
_UNREADABLE = (OSError, EOFError, RuntimeError, ValueError, lzma.LZMAError, zlib.error, zipfile.BadZipFile)


def may_hold_cards(path: Path) -> bool:
    """Whether a file could give cards away.

    That is a store or part of one, a bundle, a proof, saved events, a transcript, a page, settings with a
    seed, or an archive of these. A club's key counts too, and so does a file that cannot be read.
    """
    if path.name.endswith(_SQLITE_COMPANIONS):
        return True
    try:
        with path.open("rb") as file:
            start = file.read(_ENOUGH)
        if not start:
            # An empty file may be a store or a bundle that is about to be written.
            return path.suffix != ".py"
        if start.startswith(_SQLITE):
            return _is_store(path)
        return any(map(_is_telling, _unpacked(path, start)))
    except (*_UNREADABLE, sqlite3.Error):
        return True


def is_bundle_or_proof(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return _is_bundle(file.read(_ENOUGH))
    except OSError:
        return False


def is_transcript(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(_ENOUGH)
    return start.startswith(b'{"at":') and bool(_TRANSCRIPT.search(start))


def _is_store(path: Path) -> bool:
    """Whether a SQLite file is a croupier store, and not a bot's own database such as an opening book."""
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    # A new store's tables are still in its write-ahead log.
    return not tables or "stored_events" in tables


def _unpacked(path: Path, start: bytes) -> list[bytes]:
    """Return the first bytes of each file in an archive, or just `start` if the file is no archive."""
    if start.startswith(b"PK\3\4"):
        with zipfile.ZipFile(path) as archive:
            return [archive.open(member).read(_ENOUGH) for member in archive.infolist()]
    for mark, packing in ((b"\x1f\x8b", gzip), (b"BZh", bz2), (b"\xfd7zXZ", lzma)):
        if start.startswith(mark):
            with packing.open(path) as file:
                return [file.read(_ENOUGH)]
    return [start]


def _is_telling(start: bytes) -> bool:
    is_tar = start[257:262] == b"ustar"
    is_a_copy = is_tar or start.startswith((_SQLITE, *_TELLING_STARTS)) or _is_bundle(start)
    is_output = bool(_OUR_OUTPUT.search(start) or _TRANSCRIPT.search(start))
    return is_a_copy or is_output or _has_seed(start) or holds_a_private_key(start)


def _is_bundle(start: bytes) -> bool:
    # Without its zero bytes and its mark, the start of a bundle reads the same in any Unicode encoding.
    line = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \r\n").partition(b"\n")[0]
    header, event = (b'"tournament"', b'"head"'), (b'"stream"', b'"hash"')
    return line.startswith(b"{") and any(all(key in line for key in keys) for keys in (header, event))


def _has_seed(start: bytes) -> bool:
    """Whether a file begins like settings with a seed, from which every card of a tournament follows.

    A program that happens to assign `game` and `seed` does not count.
    """
    names = (rb"""(?m)^game *= *["']""", rb"""(?m)^seed *= *["'\d]""")
    is_program = re.search(rb"(?m)\A#!|^(import|from|def|require) ", start)
    return not is_program and all(re.search(name, start) for name in names)
