"""A child process that speaks lines of text, and that cannot hang, flood or outlive its parent."""

import os
import queue
import select
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache
from typing import IO

from ..store.access import Program
from .bot_folders import Notes
from .launch import NotStarted, launch

LONGEST_LINE = 64 * 1024
KEPT_OUTPUT = 4096
"""Bytes of standard error that are kept: the last ones."""
MOST_UNASKED = 8

# The warden is a process that waits for croupier to end, however that happens, and then kills the process
# groups that are still listed.
_WARDEN = """
import os, signal, sys
groups = set()
for line in sys.stdin:
    groups ^= {int(line)}
for group in groups:
    try:
        os.killpg(group, signal.SIGKILL)
    except OSError:
        pass
"""


class ChildFailed(Exception):
    """The child did not answer as it should. The text says how."""


@cache
def _warden(parent: int) -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-I", "-S", "-c", _WARDEN]
    quiet = subprocess.DEVNULL
    return subprocess.Popen(
        command, 0, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True
    )


def _tell_warden(group: int) -> None:
    """Add a process group to the warden's list, or take the group off if it is already listed."""
    if os.name != "nt" and (pipe := _warden(os.getpid()).stdin):
        with suppress(OSError):
            pipe.write(b"%d\n" % group)


def _holds_unread(pipe: int) -> bool:
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe))[0])
    waiting = select.poll()
    waiting.register(pipe, select.POLLIN)
    return bool(waiting.poll(0))


class Child:
    def __init__(self, program: Program, notes: Notes | None, greeting: bytes, seconds: float) -> None:
        """Start a program, and wait for it to read `greeting`. Raises `NotStarted` if it does not in time."""
        with ExitStack() as starting, ExitStack() as ending:
            # The child's end of the pipe is kept open here too, to see when the child has read the greeting.
            its_end, our_end = os.pipe()
            starting.callback(os.close, its_end)
            starting.callback(os.close, our_end)
            os.write(our_end, greeting)
            self._process = launch(program, notes, its_end, ending)
            _tell_warden(self._process.pid)
            self._to_send: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
            self._received: queue.SimpleQueue[bytes] = queue.SimpleQueue()
            self._output = deque[int](maxlen=KEPT_OUTPUT)
            # Pipes block, and Windows cannot poll them, so each has a thread.
            self._listener = self._serve(self._keep_output, self._process.stderr)
            self._serve(self._write, os.fdopen(os.dup(our_end), "wb"))
            self._serve(self._read, self._process.stdout)
            self._ending = ending.pop_all()
            try:
                self._await_reading(its_end, seconds)
            except BaseException:
                self.stop()
                raise

    def _await_reading(self, pipe: int, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while True:
            status = self._process.poll()
            if not _holds_unread(pipe):
                return
            if status is not None:
                self._listener.join(1)
                raise NotStarted(f"it ended with status {status} before it read a line{self._last_words()}")
            if time.monotonic() > deadline:
                raise NotStarted(f"it read nothing in {seconds:.3g} seconds{self._last_words()}")
            time.sleep(0.002)

    def _last_words(self) -> str:
        """Return the line of standard error that most likely names the cause, ready to end a sentence."""
        lines = self.output.strip().splitlines()
        errors = [line for line in lines if "error" in line.lower() and not line[0].isspace()]
        return f": {(errors or lines)[-1][-300:]}" if lines else ""

    @staticmethod
    def _serve(work: Callable[[IO[bytes]], None], pipe: IO[bytes] | None) -> threading.Thread:
        def until_closed() -> None:
            if pipe:
                with suppress(OSError, ValueError), pipe:
                    work(pipe)

        thread = threading.Thread(target=until_closed, daemon=True)
        thread.start()
        return thread

    def _write(self, pipe: IO[bytes]) -> None:
        for line in iter(self._to_send.get, None):
            pipe.write(line + b"\n")
            pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        while (line := pipe.readline(LONGEST_LINE + 2)) and self._received.qsize() <= MOST_UNASKED:
            if line.strip():
                self._received.put(line)
        self._received.put(b"")

    def _keep_output(self, pipe: IO[bytes]) -> None:
        while chunk := os.read(pipe.fileno(), 1 << 16):
            self._output.extend(chunk[-KEPT_OUTPUT:])

    @property
    def output(self) -> str:
        return bytes(self._output.copy()).decode(errors="replace").replace("\0", "")

    def tell(self, line: bytes) -> None:
        self._to_send.put(line)

    def ask(self, line: bytes, seconds: float) -> bytes:
        if self._received.qsize() > MOST_UNASKED:
            raise ChildFailed("it wrote lines that nobody asked for")
        # An answer to a line that needed none is dropped, or every later answer would be one behind.
        while not self._received.empty():
            if not self._received.get():
                raise ChildFailed("it stopped")
        self.tell(line)
        try:
            answer = self._received.get(timeout=seconds)
        except queue.Empty:
            raise ChildFailed(f"it did not answer in {seconds:.3g} seconds") from None
        if not answer:
            raise ChildFailed("it stopped")
        if len(answer.rstrip(b"\r\n")) > LONGEST_LINE:
            raise ChildFailed("it wrote a line of over 64 KB")
        return answer

    def stop(self, grace: float = 0) -> None:
        """Close the child's input, wait up to `grace` seconds, then kill its whole process group."""
        self._to_send.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(grace)
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        _tell_warden(self._process.pid)
        self._listener.join(0.2)
        self._ending.close()
