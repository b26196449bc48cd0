"""A log that is only read, and lies in memory, so that a file can be looked into with no store."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar, cast

from .codec import Entry, Row
from .log import Log

A = TypeVar("A")


class MemoryLog(Log):
    """Gives streams and their states, but has no order of commits and no read models.

    Each stream's rows must be numbered from 1, with no gap.
    """

    def __init__(self, rows: Iterable[Row]) -> None:
        self.appended = False
        self._streams = defaultdict[str, list[Row]](list)
        self._loaded: dict[str, Any] = {}
        for row in rows:
            self._streams[row.originator_id].append(row)

    def close(self) -> None:
        self._streams.clear()
        self._loaded.clear()

    def _page(self, stream: str, after: int | None, limit: int, desc: bool = False) -> Sequence[Row]:
        rows, start = self._streams.get(stream, []), after or 0
        return rows[max(start, len(rows) - limit) :][::-1] if desc else rows[start : start + limit]

    def load(self, stream: str, fold: Callable[[A | None, Iterable[Entry]], A | None]) -> A | None:
        if stream not in self._loaded:
            self._loaded[stream] = fold(None, self.entries(stream))
        return cast(A | None, self._loaded[stream])

    def remembers(self, stream: str) -> bool:
        return True

    def forget(self, stream: str) -> None:
        self._loaded.pop(stream, None)

    def tournaments(self) -> list[str]:
        return [stream for stream in self._streams if "/" not in stream]

    def tables(self, cup: str) -> list[str]:
        return sorted(stream.partition("/")[2] for stream in self._streams if stream.startswith(f"{cup}/"))
