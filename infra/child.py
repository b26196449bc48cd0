"""A child process that speaks lines of text, and that cannot hang, flood or outlive its parent."""

import os
import queue
import shlex
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import IO

from ..domain.errors import BadInput

LONGEST_LINE = 64 * 1024
KEPT_OUTPUT = 4096
"""Bytes of standard error that are kept: the last ones."""
MOST_UNASKED = 8

# It waits for its parent to end, however that happens, and then kills the groups that are still listed.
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


def split_command(command: str) -> list[str]:
    try:
        words = shlex.split(command, posix=os.name != "nt")
    except ValueError as error:
        raise BadInput(f"The bot's command line cannot be read: {str(error).lower()}.") from None
    if not words:
        raise BadInput("Give the bot's command line, as in cmd:python bot.py.")
    return [word.strip('"') for word in words] if os.name == "nt" else words


@cache
def _warden(parent: int) -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-I", "-S", "-c", _WARDEN]
    quiet = subprocess.DEVNULL
    return subprocess.Popen(
        command, 0, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True
    )


def _tell_warden(group: int) -> None:
    """The first mention of a group lists it, and the second strikes it off."""
    if os.name != "nt" and (pipe := _warden(os.getpid()).stdin):
        with suppress(OSError):
            pipe.write(b"%d\n" % group)


class Child:
    def __init__(self, command: str) -> None:
        # The child gets none of croupier's settings, nor those by which PostgreSQL finds the store.
        hidden = ("CROUPIER_", "PG", "POSTGRES_")
        environment = {
            name: value for name, value in os.environ.items() if not name.upper().startswith(hidden)
        }
        pipe = subprocess.PIPE
        try:
            self._process = subprocess.Popen(
                split_command(command),
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                env=environment,
                start_new_session=True,
            )
        except OSError as error:
            raise ChildFailed(f"it could not be started: {error.strerror}") from None
        _tell_warden(self._process.pid)
        self._to_send: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._received: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._output = deque[int](maxlen=KEPT_OUTPUT)
        # Pipes block, and Windows cannot poll them, so each has a thread.
        self._listener = self._serve(self._keep_output, self._process.stderr)
        self._serve(self._write, self._process.stdin)
        self._serve(self._read, self._process.stdout)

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
        """Close its input, wait a moment, then kill it with all that it started."""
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
