"""Python's work and SQLite's at the same time: SQLite lets other threads run within a statement or a sync."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress


def at_once(here: Callable[[], object], aside: Callable[[], None]) -> None:
    """Call one function on this thread and one on another. If both fail, the error is that of `here`.

    Neither is still running when this ends, so the caller may close what they used.
    """
    with ThreadPoolExecutor(1) as thread:
        future = thread.submit(aside)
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
