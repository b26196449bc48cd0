"""A log in which the work of many commands can share one reading of the store, and one commit."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

from .codec import Entry, Row, decode
from .log import REMEMBERED, Log

A = TypeVar("A")


class BatchingLog(Log):
    """Outside `glancing` and `holding_back`, it is as any other log."""

    def __init__(self, place: str | Path, create: bool) -> None:
        super().__init__(place, create)
        self._held: list[Row] | None = None
        """The rows that wait for `holding_back` to end."""
        self._glancing = False
        self._current: dict[str, Any] = {}
        """The states that lack no event, so long as the log ends at `_expected`."""
        self._expected = 0

    def position(self) -> int:
        """Return where the log ends. From then on `load` gives at least all that came before."""
        # Each row takes a position of its own, so a row of anybody else's puts the end past what is expected.
        if (end := super().position()) != self._expected or len(self._current) > REMEMBERED:
            self._current.clear()
        self._expected = end
        return end

    @contextmanager
    def glancing(self) -> Iterator[None]:
        """Ask the store once whether anybody else has written, where `load` would ask for each stream.

        Inside the `with` block, `load` gives all that was committed before the block began.
        """
        self.position()
        self._glancing = True
        try:
            yield
        finally:
            self._glancing = False

    @contextmanager
    def holding_back(self) -> Iterator[None]:
        """Commit all that is appended inside the `with` block together, when it ends.

        Until then only `load` sees those rows. If the block or the commit fails, no state keeps them.
        """
        held = self._held = []
        try:
            with self.glancing():
                yield
            super().append(held)
            self._expected += len(held)
        except BaseException:
            for stream in {row.originator_id for row in held}:
                self.forget(stream)
            raise
        finally:
            self._held = None

    def append(self, rows: Sequence[Row]) -> None:
        if self._held is None:
            super().append(rows)
        else:
            self._held += rows

    def load(self, stream: str, fold: Callable[[A | None, Iterable[Entry]], A | None]) -> A | None:
        if self._glancing and stream in self._current:
            return cast(A, self._current[stream])
        # The library may by now have dropped the state that is kept here, and be about to make another.
        self._current.pop(stream, None)
        state = super().load(stream, fold)
        if state is not None and self._glancing:
            self._current[stream] = self._with_held_rows(stream, state, fold)
        return state

    def _with_held_rows(self, stream: str, state: Any, fold: Callable[[Any, Iterable[Entry]], Any]) -> Any:
        """Bring a state up with the rows that are held back. It lacks them if it has been forgotten since."""
        own = [row for row in self._held or () if row.originator_id == stream]
        return fold(state, [decode(row) for row in own if row.originator_version > state.version])

    def forget(self, stream: str) -> None:
        # A command forgets its streams when it finds that another writer got in, and must then see the rest.
        self._current.clear()
        super().forget(stream)
