"""Sharing jobs between this process and others, with the results in order.

Nobody may be the worse for the others: this process works while they start, and does the jobs of any that
is slow or has failed. So a job must be safe to do twice.
"""

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

from .. import diagnostics
from .crew_member import Member

J = TypeVar("J")
R = TypeVar("R")

MOST_SPARES = 3
"""One process stores all that comes back, and could not keep up with more."""
_AHEAD = 8
"""While a result is late, this process may do so many times as many jobs as another has in hand."""


def spare_cores() -> int:
    """Return how many other processes are worth starting when nobody has asked for any."""
    if os.name != "posix":
        return 0
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores - 1, MOST_SPARES)


@dataclass(slots=True, eq=False)
class _Task:
    job: Any
    is_done: bool = False
    result: Any = None


class Crew:
    """This process and some `others`, or else one on each spare core. It works alone until `start`."""

    def __init__(self, others: int | None = None) -> None:
        self._others = others
        self._in_hand = 0
        self._owed: dict[Member, deque[_Task]] = {}
        """What each member has still to answer, in order."""
        self._starting: set[Member] = set()
        self._longest_job = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while self._owed:
            self._owed.popitem()[0].stop()

    def start(self, elsewhere: Callable[[Any], object], in_hand: int = 3) -> None:
        """Start the others, unless that was done. Each is to import `elsewhere`, and hold `in_hand` jobs."""
        # Python may be embedded in a program that is not one.
        if self._in_hand or not Path(sys.executable or "").name.lower().startswith(("python", "pypy")):
            return
        self._in_hand = in_hand
        with suppress(OSError):
            for _ in range(spare_cores() if self._others is None else self._others):
                member = Member(elsewhere)
                self._owed[member] = deque([_Task(None)])
                self._starting.add(member)

    def map(
        self, here: Callable[[J], R], elsewhere: Callable[[J], R], jobs: Iterable[J]
    ) -> Iterator[tuple[J, R]]:
        """Yield each job with its result. The two functions do the same, and `elsewhere` can be pickled."""
        waiting, tasks = map(_Task, jobs), deque[_Task]()
        while True:
            for member in list(self._owed):
                self._collect(member)
                while self._has_room(tasks) and self._wants_a_job(member) and (task := next(waiting, None)):
                    member.give(elsewhere, task.job)
                    self._owed[member].append(task)
                    tasks.append(task)
            if tasks and tasks[0].is_done:
                task = tasks.popleft()
                yield task.job, task.result
            elif tasks and not self._holder(tasks[0]):
                self._do(tasks[0], here)
            elif self._has_room(tasks) and (task := next(waiting, None)):
                self._do(task, here)
                tasks.append(task)
            elif tasks:
                self._take_back(tasks, here)
            else:
                return

    def _has_room(self, tasks: deque[_Task]) -> bool:
        return len(tasks) <= self._in_hand * (len(self._owed) + _AHEAD)

    def _wants_a_job(self, member: Member) -> bool:
        is_ready = member in self._owed and member not in self._starting
        return is_ready and len(self._owed[member]) < self._in_hand

    def _holder(self, task: _Task) -> Member | None:
        return next((member for member, owed in self._owed.items() if task in owed), None)

    def _do(self, task: _Task, here: Callable[[Any], object]) -> None:
        began = time.monotonic()
        task.result, task.is_done = here(task.job), True
        self._longest_job = max(self._longest_job, time.monotonic() - began)

    def _take_back(self, tasks: deque[_Task], here: Callable[[Any], object]) -> None:
        """Do the last job that nobody has begun; or else the first, unless its answer comes soon."""
        begun = {owed[0] for owed in self._owed.values() if owed}
        task = next((task for task in reversed(tasks) if not (task.is_done or task in begun)), tasks[0])
        if task in begun and (member := self._holder(task)):
            self._collect(member, within=2 * self._longest_job)
        if not task.is_done:
            self._do(task, here)

    def _collect(self, member: Member, within: float = 0) -> None:
        """Take a member's answers. If it has failed, its jobs are left to be done here, where errors show."""
        owed = self._owed[member]
        try:
            while owed and member.has_answered(within):
                answer, task, within = member.answer(), owed.popleft(), 0
                self._starting.discard(member)
                if not task.is_done:
                    task.result, task.is_done = answer, True
        except (EOFError, OSError) as error:
            diagnostics.info("worker-lost", cause=type(error).__name__)
            del self._owed[member]
            member.stop()
