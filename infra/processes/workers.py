"""Running jobs in other processes, with the results in order."""

import multiprocessing
import os
import signal
import sys
import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any, Self

from ...domain.errors import BadInput, StoreError
from .. import diagnostics

MOST_WORKERS = 256
MOST_ON_WINDOWS = 61
"""Windows can wait on 63 handles at once, and a pool takes two for itself."""
MOST_LOSSES = 5
"""How often in a row one job may be lost with its worker before the run gives up."""

GO_ON = "What was played is stored; run again to go on."


def check_count(workers: int) -> None:
    most = MOST_ON_WINDOWS if sys.platform == "win32" else MOST_WORKERS
    if not 1 <= workers <= most:
        raise BadInput(f"Give from 1 to {most} workers.")


class Workers(ABC):
    """A job is a pure function of its bytes, so one that is lost is simply sent again."""

    count: int
    on_this_machine = False
    lost: tuple[type[BaseException], ...]
    """What `_result` raises for a job that was lost with its worker."""

    def __enter__(self) -> Self:
        return self

    @abstractmethod
    def __exit__(self, *_: object) -> None:
        """Drop the jobs that are still out."""

    @abstractmethod
    def _submit(self, function: Callable[[bytes], bytes], job: bytes) -> Any:
        """Send a job, and return its future."""

    @abstractmethod
    def _result(self, future: Any) -> bytes:
        """Wait for a job's result."""

    @abstractmethod
    def _recover(self) -> None:
        """Get ready to take jobs again, after one was lost."""

    def map(self, function: Callable[[bytes], bytes], jobs: Iterable[bytes]) -> Iterator[bytes]:
        """Yield the result of each job, in order. Few jobs are out at once, so memory stays flat."""
        waiting, out, losses = iter(jobs), deque[tuple[bytes, Any]](), 0
        while True:
            while len(out) < 16 * self.count and (job := next(waiting, None)) is not None:
                out.append((job, self._submit(function, job)))
            if not out:
                return
            try:
                result = self._result(out[0][1])
            except self.lost as error:
                diagnostics.info("worker-lost", cause=type(error).__name__)
                if (losses := losses + 1) > MOST_LOSSES:
                    raise StoreError(f"The workers keep dying. {GO_ON}") from None
                self._recover()
                out = deque((job, self._submit(function, job)) for job, _ in out)
            else:
                out.popleft()
                losses = 0
                yield result


class LocalPool(Workers):
    on_this_machine = True
    lost = (BrokenExecutor, CancelledError)

    def __init__(self, count: int) -> None:
        check_count(count)
        self.count = count
        self._executor = self._start()

    def __exit__(self, *_: object) -> None:
        self._stop()

    def _start(self) -> Executor:
        # Forking would copy the store's open connections into every worker.
        return ProcessPoolExecutor(self.count, multiprocessing.get_context("spawn"), follow_parent)

    def _processes(self) -> list[BaseProcess]:
        return list((getattr(self._executor, "_processes", None) or {}).values())

    def _stop(self) -> None:
        for process in self._processes():
            process.kill()
        # A worker may die with half a result sent. The pool waits for the rest until no writer is left.
        if results := getattr(self._executor, "_result_queue", None):
            results._writer.close()
        self._executor.shutdown(cancel_futures=True)

    def _recover(self) -> None:
        self._stop()
        self._executor = self._start()

    def _submit(self, function: Callable[[bytes], bytes], job: bytes) -> Future[bytes]:
        try:
            with _deaf_to_ctrl_c():
                return self._executor.submit(function, job)
        except BrokenExecutor as error:
            failed = Future[bytes]()
            failed.set_exception(error)
            return failed

    def _result(self, future: Future[bytes]) -> bytes:
        # While it waits for the rest of such a result, the pool does not notice that the worker is dead.
        while True:
            with suppress(TimeoutError):
                future.exception(timeout=1)
                break
            if wait([process.sentinel for process in self._processes()], timeout=0):
                raise BrokenExecutor
        return future.result()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Hold Ctrl-C back. A worker that starts meanwhile inherits that, so none stops it among its imports."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def follow_parent() -> None:
    """Set up a worker process to leave Ctrl-C to its parent, and to exit when the parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            wait([parent.sentinel])
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
