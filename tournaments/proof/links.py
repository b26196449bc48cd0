"""Checking a stream's numbers and hashes, and naming the first event that fails."""

import msgspec
from msgspec import Raw

from ...infra.store.codec import BODY_STARTS, NO_HASH, Body, Row, decode_raw, sealed


class Failure(Exception):
    """A check that does not hold at event `n` of a stream.

    `intact` is true if the event is as it was hashed, and yet is wrong.
    """

    def __init__(self, stream: str, n: int, cause: str, intact: bool) -> None:
        super().__init__(stream, n, cause)
        self.stream, self.n, self.cause, self.intact = stream, n, cause, intact


class Links:
    def __init__(self, stream: str) -> None:
        self.stream = stream
        self.address = stream.partition("/")[2]
        self.n, self.hash, self.at = 0, NO_HASH, 0

    def broken(self, cause: str, n: int | None = None) -> Failure:
        return Failure(self.stream, self.n if n is None else n, cause, intact=False)

    def wrong(self, cause: str) -> Failure:
        return Failure(self.stream, self.n, cause, intact=True)

    def add(self, row: Row) -> Body[Raw]:
        """Check the next row's number, hash and time, and return its body with the event unread."""
        n = self.n + 1
        if row.originator_version != n:
            raise self._out_of_place(row, n)
        state = row.state if type(row.state) is bytes else str(row.state).encode()
        stored = state[BODY_STARTS:-1]
        hash_, due = sealed(self.hash, self.address, n, row.topic, stored)
        if state != due:
            raise self.broken("it does not match its hash: it was altered, or put in afterwards", n)
        try:
            body = decode_raw(stored)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise self.broken(f"its body cannot be read: {error}", n) from None
        if body.at < self.at:
            raise self.broken("it is dated before the event that it follows", n)
        self.n, self.hash, self.at = n, hash_, body.at
        return body

    def _out_of_place(self, row: Row, n: int) -> Failure:
        if isinstance(row.originator_version, int) and row.originator_version < n:
            return self.broken("it is there twice, or out of its place", row.originator_version)
        return self.broken("it is missing, or out of its place", n)
