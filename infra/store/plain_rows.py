"""Reading many rows of one stream at once, where none names an author or a reason for its move.

One call that decodes or encodes them all is much faster than a call for each.
"""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any

import msgspec
from msgspec import Raw, Struct

from ...domain.engine.events import Event
from .codec import BODY_STARTS, Row


class _Body(Struct, omit_defaults=True, kw_only=True, gc=False):
    """A `Body` without `how` and `by`. A row that has either is not written back as it was."""

    at: int
    move: str | None = None
    data: Raw


class _State(Struct, gc=False):
    hash: str
    body: _Body


_BODY = slice(BODY_STARTS, -1)
_decode_lines = msgspec.json.Decoder(_State).decode_lines
_encode_lines = msgspec.json.Encoder().encode_lines


class PlainRows:
    """What some rows claim, which is so only if they both `follow` and `hold`. Damage may raise any error."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._numbers = [row.originator_version for row in rows]
        self._topics = [row.topic for row in rows]
        self._stored = [row.state for row in rows]
        self._lines = b"\n".join([*self._stored, b""])
        states = self._states = _decode_lines(self._lines)
        self.hashes = [state.hash for state in states]
        self.times = [state.body.at for state in states]
        self.moves = [state.body.move for state in states]

    def follow(self, address: str, n: int, hash_: str, at: int) -> bool:
        """Whether the rows' numbers, times and hashes go on from those of the event before them."""
        numbers, times = list(range(n + 1, n + 1 + len(self._stored))), [at, *self.times]
        if self._numbers != numbers or times != sorted(times):
            return False
        links = zip([hash_, *self.hashes[:-1]], numbers, self._topics, self._stored, strict=True)
        # This is the hash of `sealed`, without the cost of a call and a stored form for each event.
        return self.hashes == [
            sha256(f"{previous}\n{address}\n{number}\n{topic}\n".encode() + state[_BODY]).hexdigest()
            for previous, number, topic, state in links
        ]

    def hold(self, events: Sequence[Event]) -> bool:
        """Whether each row is, byte for byte, the stored form of its event.

        The encoder ends a line only after each event, so no row can pass with a part of its neighbour's.
        """
        if [event.type for event in events] != self._topics:
            return False
        state: Any
        for state, event in zip(self._states, events, strict=True):
            state.body.data = event
        return _encode_lines(self._states) == self._lines
