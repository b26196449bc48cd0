"""Playing a whole table of bots from its first event. It needs no store, so it can run in any process."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from ...domain.results import Result
from ...infra.codec import Row, decode
from ..books import TableBook
from .dealer import Guests, play_bots


class Played(Struct):
    rows: list[Row]
    """What play added to the table's stream, encoded and hashed."""
    hash: str
    result: Result


def play_table(stored: Sequence[Row], guests: Guests) -> Played:
    first, *rest = map(decode, stored)
    book = TableBook(first)
    book.read(rest)
    play_bots(book.chain.stream, book.table, [entry.event for entry in book.entries], guests, book.chain.seal)
    if book.table.result is None:
        raise AssertionError(f"{book.chain.stream} has a seat that no bot can move")
    return Played(book.chain.take(), book.chain.hash, book.table.result)


def pack(stored: Sequence[Row]) -> bytes:
    return msgspec.msgpack.encode([(r.originator_id, r.originator_version, r.topic, r.state) for r in stored])


def play_packed(stored: bytes, commands: frozenset[str]) -> bytes:
    """`play_table` for another process. MessagePack carries rows many times faster than pickle."""
    rows = msgspec.msgpack.decode(stored, type=list[Row])
    return msgspec.msgpack.encode(play_table(rows, Guests(commands=commands)))


unpack = msgspec.msgpack.Decoder(Played).decode
