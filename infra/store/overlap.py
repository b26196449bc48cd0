"""Python's work and SQLite's at the same time: SQLite lets other threads run within a statement or a sync."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress


class Overlap:
    """One thread serves every call. A new one each time may get a heap of its own, which is never freed."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)

    def close(self) -> None:
        self._thread.shutdown()

    def at_once(self, here: Callable[[], object], aside: Callable[[], None]) -> None:
        """Call one function on this thread and one on the other. If both fail, the error is that of `here`.

        Neither is still running when this ends, so the caller may close what they used.
        """
        future = self._thread.submit(aside)
        try:
            here()
            future.result()
        finally:
            _outlast(future)


def _outlast(future: Future[None]) -> None:
    while not future.done():
        # An error is on its way out already. A further Ctrl-C would close a connection in mid-statement.
        with suppress(KeyboardInterrupt):
            wait([future])
