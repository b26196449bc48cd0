"""Where the server's work is done. A lane has a `Club` of its own, and does one job at a time, in order."""

import asyncio
import multiprocessing
import os
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from typing import Any, TypeVar

import cloudpickle
from starlette.exceptions import HTTPException

from ...api.backstage import Backstage
from ...domain.errors import CroupierError
from ...infra import diagnostics
from ...infra.processes.workers import follow_parent

T = TypeVar("T")
Work = Callable[[Backstage], T]


class ThreadLane:
    def __init__(self, name: str, club: Backstage) -> None:
        club.leave_outside_bots_alone()
        self.club = club
        self._thread = ThreadPoolExecutor(1, name)

    def run(self, work: Work[T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, work, self.club)

    def stop(self) -> None:
        """Wait for the job in hand, so that the store is not closed under it."""
        self._thread.shutdown(cancel_futures=True)


class ProcessLane:
    """A lane for long reads, which on a thread would hold the interpreter's lock against every move.

    Its process starts with the first job. A job and its value are pickled.
    """

    def __init__(self, open_club: Callable[[], Backstage], niceness: int = 10) -> None:
        self._open_club, self._niceness = open_club, niceness
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, work: Work[T]) -> T:
        # Forking would copy the store's open connections, and the clients'.
        pool = self._pool = self._pool or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), _begin, (self._open_club, self._niceness)
        )
        value: T
        try:
            value, failure = await asyncio.wrap_future(pool.submit(_do, cloudpickle.dumps(work)))
        except BrokenExecutor:
            diagnostics.info("reader-lost")
            if self._pool is pool:
                self.stop()
            raise HTTPException(503, "That read was cut short. Try again.") from None
        if failure:
            kind, arguments, attributes = failure
            error = kind.__new__(kind)
            error.args = arguments
            vars(error).update(attributes)
            raise error
        return value

    def stop(self) -> None:
        """End the process, without waiting for a read that nobody will be given."""
        if pool := self._pool:
            self._pool = None
            for process in list(pool._processes.values()):
                process.kill()
            # It may have died with half a result sent. The pool waits for the rest until no writer is left.
            pool._result_queue._writer.close()  # type: ignore[attr-defined]
            pool.shutdown(cancel_futures=True)


_club: Backstage
"""In a lane's process, its club."""


def _begin(open_club: Callable[[], Backstage], niceness: int) -> None:
    global _club
    follow_parent()
    if sys.platform != "win32":
        os.nice(niceness)
    _club = open_club()
    _club.leave_outside_bots_alone()


def _do(job: bytes) -> tuple[Any, Any]:
    """Return the job's value, or else the parts of its error: pickle cannot call their constructors."""
    try:
        return pickle.loads(job)(_club), None
    except (CroupierError, HTTPException) as error:
        return None, (type(error), error.args, vars(error))
