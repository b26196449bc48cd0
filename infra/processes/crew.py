"""Sharing short jobs between this process and others, with the results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar, cast

from .. import diagnostics
from .workers import LocalPool, check_count

J = TypeVar("J")
R = TypeVar("R")

_OUT_EACH = 3
"""How many jobs each other process has in hand, so that it is never idle while this one is busy."""
_AHEAD = 32
"""How many more results may wait for their turn. They keep this process busy while the others start."""


@dataclass(slots=True)
class _Task(Generic[J, R]):
    job: J
    future: Future[R] | None = None
    """None once `result` is known."""
    result: R | None = None


class Crew:
    """`count` processes, of which this is one. A job must be safe to do twice.

    This process never waits: if another is starting, slow or dead, it does that one's jobs itself.
    """

    def __init__(self, count: int) -> None:
        check_count(count)
        self._others = count - 1
        self._pool: LocalPool | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.__exit__()

    def map(
        self, here: Callable[[J], R], elsewhere: Callable[[J], R], jobs: Iterable[J]
    ) -> Iterator[tuple[J, R]]:
        """Yield each job with its result. The two functions do the same, and `elsewhere` can be pickled."""
        waiting, tasks = iter(jobs), deque[_Task[J, R]]()
        while True:
            out = [task for task in tasks if task.future and not self._collect(task, here)]
            if tasks and not tasks[0].future:
                task = tasks.popleft()
                yield task.job, cast(R, task.result)
            elif len(tasks) < _AHEAD + _OUT_EACH * self._others and (job := next(waiting, None)) is not None:
                future = self._send(elsewhere, job) if len(out) < _OUT_EACH * self._others else None
                tasks.append(_Task(job, future) if future else _Task(job, result=here(job)))
            elif out:
                # The last that was sent is the least likely to have been begun.
                out[-1].future, out[-1].result = None, here(out[-1].job)
            else:
                return

    def _send(self, function: Callable[[J], R], job: J) -> Future[Any] | None:
        try:
            self._pool = self._pool or LocalPool(self._others)
            return self._pool.submit(function, job)
        except OSError as error:
            self._go_on_alone(error)
            return None

    def _collect(self, task: _Task[J, R], here: Callable[[J], R]) -> bool:
        """Take a task's result if it has come. A job that failed is done here, where its error shows."""
        if not ((future := task.future) and future.done()):
            return False
        if error := future.exception():
            self._go_on_alone(error)
        task.future, task.result = None, here(task.job) if error else future.result()
        return True

    def _go_on_alone(self, error: BaseException) -> None:
        if self._others:
            diagnostics.info("worker-lost", cause=type(error).__name__)
        self._others = 0
