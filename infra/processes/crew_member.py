"""Both ends of the line to one of a crew's other processes.

Unlike a pool's worker, the process imports only what its jobs need, and never the program's main module.
"""

import gc
import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

if sys.platform == "win32":
    from multiprocessing.connection import Pipe
    from multiprocessing.connection import PipeConnection as Line
else:
    from multiprocessing.connection import Connection as Line
    from multiprocessing.connection import Pipe

_PROGRAM = f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import serve; serve(int(sys.argv[1]))"


class Member:
    """A process that first answers None, once it has imported `function`, and then its jobs in order."""

    def __init__(self, function: Callable[[Any], object]) -> None:
        self._line, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-c", _PROGRAM, str(theirs.fileno()), *map(str, sys.path)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                **_inheriting(theirs.fileno()),
            )
        self._send(function)

    def give(self, function: Callable[[Any], object], job: object) -> None:
        self._send((function, job))

    def has_answered(self, within: float = 0) -> bool:
        return self._line.poll(within)

    def answer(self) -> Any:
        """Raises `EOFError` or `OSError` if the process has failed, as `has_answered` may."""
        return self._line.recv()

    def stop(self) -> None:
        self._line.close()
        self._process.kill()
        self._process.wait()

    def _send(self, message: object) -> None:
        # If it has died, `answer` will say so.
        with suppress(OSError):
            self._line.send(message)


def _inheriting(handle: int) -> dict[str, Any]:
    """Return how to start a process that has just this handle of its parent's, and does not hear Ctrl-C."""
    if sys.platform == "win32":
        os.set_handle_inheritable(handle, True)
        handles = subprocess.STARTUPINFO(lpAttributeList={"handle_list": [handle]})
        return {"startupinfo": handles, "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"pass_fds": [handle], "start_new_session": True}


def serve(handle: int) -> None:
    """Be a member of a crew, until the parent has gone or anything fails."""
    line, working, sending = Line(handle), ThreadPoolExecutor(1), ThreadPoolExecutor(1)

    def send(answer: Future[object]) -> None:
        try:
            line.send(answer.result())
        except BaseException:
            os._exit(1)

    # The parent may be waiting for the rest of an answer, so the thread that sends must soon get its turn.
    sys.setswitchinterval(0.0005)
    # Importing makes many objects and no garbage.
    gc.set_threshold(100_000)
    try:
        line.recv()
        line.send(None)
        while True:
            sending.submit(send, working.submit(*line.recv()))
    finally:
        os._exit(1)
