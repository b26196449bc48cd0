"""Sharing jobs between this process and the machine's spare cores.

Nobody asks for these processes, so nobody may be the worse for them. Unlike a pool's workers, they do not
import the program's main module. This process never waits for one to start, and if one fails in any way,
its jobs are done here.
"""

import os
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Generic, Self, TypeVar

from .. import diagnostics

J = TypeVar("J")
R = TypeVar("R")

MOST_SPARES = 3
"""One process stores all that comes back, and could not keep up with more."""

_PROGRAM = f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import serve; serve(int(sys.argv[1]))"


def spare_cores() -> int:
    """Return how many processes are worth starting. Python may be embedded in a program that is not one."""
    if os.name != "posix" or not Path(sys.executable or "").name.lower().startswith("python"):
        return 0
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores - 1, MOST_SPARES)


@dataclass(frozen=True)
class Work(Generic[J, R]):
    """Two ways to one result: `here(job)`, and `unpack(there(pack(job)))` with `there` in another process."""

    here: Callable[[J], R]
    pack: Callable[[J], bytes]
    there: Callable[[bytes], bytes]
    unpack: Callable[[bytes], R]


class _Spare:
    """A process that answers its jobs in the order sent. An answer of None means that it has failed."""

    def __init__(self, function: Callable[[bytes], bytes]) -> None:
        self._line, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-c", _PROGRAM, str(theirs.fileno()), *map(str, sys.path)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        self._has_started = False
        self.owed = 0
        with suppress(OSError):
            self._line.send(function)

    @property
    def is_ready(self) -> bool:
        if not self._has_started and self.has_answered:
            self._has_started = self._receive() is not None
        return self._has_started and not self._line.closed

    @property
    def has_answered(self) -> bool:
        return self._line.closed or self._line.poll()

    def send(self, job: bytes) -> None:
        self.owed += 1
        # If it has died, `answer` will say so.
        with suppress(OSError):
            self._line.send_bytes(job)

    def answer(self) -> bytes | None:
        self.owed -= 1
        return self._receive()

    def _receive(self) -> bytes | None:
        if not self._line.closed:
            try:
                return self._line.recv_bytes()
            except (EOFError, OSError) as error:
                diagnostics.info("worker-lost", cause=type(error).__name__)
                self.stop()
        return None

    def stop(self) -> None:
        self._line.close()
        self._process.kill()
        self._process.wait()


class Spares(Generic[J, R]):
    def __init__(self, work: Work[J, R]) -> None:
        self._work = work
        self._spares: list[_Spare] = []
        self._depth = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for spare in self._spares:
            spare.stop()

    def start(self, depth: int) -> None:
        """Start the processes, unless that was done. Each is to have `depth` jobs in hand."""
        if not self._depth:
            self._depth = depth
            with suppress(OSError):
                for _ in range(spare_cores()):
                    self._spares.append(_Spare(self._work.there))

    def map(self, jobs: Iterable[J]) -> Iterator[R]:
        """Yield the result of each job, in order. All must be taken before `map` is called again."""
        work, waiting = self._work, iter(jobs)
        out = deque[tuple[J, _Spare | R]]()
        while True:
            for spare in self._spares:
                while spare.owed < self._depth and spare.is_ready and (job := next(waiting, None)):
                    spare.send(work.pack(job))
                    out.append((job, spare))
            has_room = len(out) <= self._depth * (len(self._spares) + 1)
            if not (out and _is_done(out[0][1])) and has_room and (job := next(waiting, None)):
                out.append((job, work.here(job)))
            elif out:
                yield self._result(*out.popleft())
            else:
                return

    def _result(self, job: J, source: _Spare | R) -> R:
        if not isinstance(source, _Spare):
            return source
        answer = source.answer()
        return self._work.here(job) if answer is None else self._work.unpack(answer)


def _is_done(source: object) -> bool:
    return not isinstance(source, _Spare) or source.has_answered


def serve(descriptor: int) -> None:
    """Be a spare process, until the parent has gone or anything fails."""
    line, working, sending = Connection(descriptor), ThreadPoolExecutor(1), ThreadPoolExecutor(1)

    def send(answer: Future[bytes]) -> None:
        try:
            line.send_bytes(answer.result())
        except BaseException:
            os._exit(1)

    # The parent may be waiting for the rest of an answer, so the thread that sends must soon get its turn.
    sys.setswitchinterval(0.0005)
    try:
        function = line.recv()
        line.send_bytes(b"ready")
        while True:
            sending.submit(send, working.submit(function, line.recv_bytes()))
    finally:
        os._exit(1)
