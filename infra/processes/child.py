"""A child process that speaks lines of text, and that cannot hang, flood or outlive its parent."""

import os
import signal
import subprocess
import sys
import time
from collections import deque
from contextlib import ExitStack, suppress
from functools import cache

from ..store.access import Program
from .bot_folders import Notes
from .launch import NotStarted, launch
from .pipes import Stream, holds_unread, open_pipes
from .transcript import Recorder

LONGEST_LINE = 64 * 1024
KEPT_OUTPUT = 4096
"""Bytes of standard error that are kept: the last ones."""
MOST_UNASKED = 8
_GLANCE = 0.001
"""Seconds between looks at what no pipe gives news of: that a child has read, or has ended."""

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


class Child:
    def __init__(
        self,
        program: Program,
        notes: Notes | None,
        greeting: bytes,
        seconds: float,
        recorder: Recorder | None = None,
    ) -> None:
        """Start a program, and wait for it to read `greeting`. Raises `NotStarted` if it does not in time."""
        self._recorder = recorder
        self.status: int | None = None
        """Once it is stopped: its exit status, or None if it had to be killed."""
        self._open: set[Stream] = {"stdout", "stderr"}
        self._lines = deque[bytes]()
        self._unfinished = self._output = b""
        if recorder:
            recorder.sent(greeting.removesuffix(b"\n"))
        with ExitStack() as starting, ExitStack() as ending:
            # The child's end of the pipe is kept open here too, to see when the child has read the greeting.
            its_end, our_end = os.pipe()
            starting.callback(os.close, its_end)
            starting.callback(os.close, our_end)
            os.write(our_end, greeting)
            self._process = launch(program, notes, its_end, ending)
            _tell_warden(self._process.pid)
            assert self._process.stdout
            assert self._process.stderr
            with self._process.stdout as out, self._process.stderr as errors:
                outputs: dict[int, Stream] = {
                    os.dup(out.fileno()): "stdout",
                    os.dup(errors.fileno()): "stderr",
                }
            self._pipes = open_pipes(os.dup(our_end), outputs)
            ending.callback(self._pipes.close)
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
            if not holds_unread(pipe):
                return
            if status is not None:
                self._listen_to_the_end(1)
                raise NotStarted(f"it ended with status {status} before it read a line{self._last_words()}")
            if time.monotonic() > deadline:
                raise NotStarted(f"it read nothing in {seconds:.3g} seconds{self._last_words()}")
            self.listen(_GLANCE)

    def _last_words(self) -> str:
        """Return the line of standard error that most likely names the cause, ready to end a sentence."""
        lines = self.output.strip().splitlines()
        errors = [line for line in lines if "error" in line.lower() and not line[0].isspace()]
        return f": {(errors or lines)[-1][-300:]}" if lines else ""

    def listen(self, seconds: float) -> None:
        """Take in what the child has written, waiting up to `seconds` for something to come."""
        for stream, chunk in self._pipes.receive(seconds):
            if self._recorder:
                self._recorder.received(stream, chunk)
            if not chunk:
                self._open.discard(stream)
            if stream == "stderr":
                self._output = (self._output + chunk)[-KEPT_OUTPUT:]
            elif len(self._lines) <= MOST_UNASKED:
                self._split(chunk)

    def _split(self, chunk: bytes) -> None:
        *lines, self._unfinished = (self._unfinished + chunk).split(b"\n")
        if not chunk or len(self._unfinished) > LONGEST_LINE + len(b"\r"):
            lines.append(self._unfinished)
            self._unfinished = b""
        self._lines.extend(filter(bytes.strip, lines))

    def _listen_to_the_end(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while self._open and (left := deadline - time.monotonic()) > 0:
            self.listen(left)

    @property
    def output(self) -> str:
        return self._output.decode(errors="replace").replace("\0", "")

    def tell(self, line: bytes) -> None:
        if self._recorder:
            self._recorder.sent(line)
        self._pipes.send(line + b"\n")

    def ask(self, line: bytes, seconds: float) -> bytes:
        self.listen(0)
        if len(self._lines) > MOST_UNASKED:
            raise ChildFailed("it wrote lines that nobody asked for")
        # An answer to a line that needed none is dropped, or every later answer would be one behind.
        self._lines.clear()
        self.tell(line)
        deadline = time.monotonic() + seconds
        while not self._lines:
            if "stdout" not in self._open:
                raise ChildFailed("it stopped")
            if (left := deadline - time.monotonic()) <= 0:
                raise ChildFailed(f"it did not answer in {seconds:.3g} seconds")
            self.listen(left)
        answer = self._lines.popleft()
        if len(answer.rstrip(b"\r")) > LONGEST_LINE:
            raise ChildFailed("it wrote a line of over 64 KB")
        return answer

    def stop(self, grace: float = 0) -> None:
        """Close the child's input, wait up to `grace` seconds, then kill its whole process group."""
        with self._ending:
            try:
                # With no grace, a child that saw its input end might just flush an answer that it never gave.
                if grace:
                    self._pipes.end_input()
                deadline = time.monotonic() + grace
                while self._process.poll() is None and time.monotonic() < deadline:
                    self.listen(_GLANCE)
            finally:
                self.status = self._process.poll()
                self._kill()
                self._pipes.end_input()
            self._listen_to_the_end(0.2)
            if self._recorder:
                self._recorder.ended()

    def _kill(self) -> None:
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        _tell_warden(self._process.pid)
