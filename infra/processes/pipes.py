"""A child's three pipes, served so that neither a full one nor an empty one can block croupier."""

import os
import queue
import select
import sys
import threading
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Literal, TypeAlias

Stream: TypeAlias = Literal["stdout", "stderr"]

_CHUNK = 64 * 1024
_LONGEST_WAIT = 3600.0
"""The system takes no wait of any length, so a caller with a later deadline asks again."""


class Pipes(ABC):
    """Takes over the descriptor of a child's input, and those of its two outputs."""

    @abstractmethod
    def __init__(self, stdin: int, outputs: dict[int, Stream]) -> None: ...

    @abstractmethod
    def send(self, data: bytes) -> None:
        """Write to the child, now or once it reads. What a closed pipe refuses is dropped."""

    @abstractmethod
    def end_input(self) -> None:
        """Close the child's input, once all has been sent."""

    @abstractmethod
    def receive(self, seconds: float) -> list[tuple[Stream, bytes]]:
        """Wait for output, for `seconds` at most. No bytes mean that a stream has ended."""

    @abstractmethod
    def close(self) -> None:
        """Let go of the pipes of a child that has ended."""


if sys.platform != "win32":

    class PolledPipes(Pipes):
        """All is done in the caller's thread, since waking another costs more than a quick bot's move."""

        def __init__(self, stdin: int, outputs: dict[int, Stream]) -> None:
            self._stdin: int | None = stdin
            self._outputs = outputs
            self._unsent = b""
            self._ending = False
            self._poll = select.poll()
            os.set_blocking(stdin, False)
            for pipe in outputs:
                self._poll.register(pipe, select.POLLIN)

        def send(self, data: bytes) -> None:
            if self._unsent:
                self._unsent += data
            elif self._stdin is not None and (rest := _write_some(self._stdin, data)):
                self._unsent = rest
                self._poll.register(self._stdin, select.POLLOUT)

        def end_input(self) -> None:
            self._ending = True
            if self._stdin is not None and not self._unsent:
                os.close(self._stdin)
                self._stdin = None

        def receive(self, seconds: float) -> list[tuple[Stream, bytes]]:
            received = []
            for pipe, _ in self._poll.poll(1000 * min(seconds, _LONGEST_WAIT)):
                if pipe == self._stdin:
                    self._send_more(pipe)
                    continue
                received.append((self._outputs[pipe], chunk := os.read(pipe, _CHUNK)))
                if not chunk:
                    self._poll.unregister(pipe)
            return received

        def _send_more(self, stdin: int) -> None:
            self._unsent = _write_some(stdin, self._unsent)
            if not self._unsent:
                self._poll.unregister(stdin)
                if self._ending:
                    self.end_input()

        def close(self) -> None:
            self._unsent = b""
            self.end_input()
            while self._outputs:
                os.close(self._outputs.popitem()[0])


def _write_some(pipe: int, data: bytes) -> bytes:
    """Write what a pipe has room for, and return the rest."""
    try:
        return data[os.write(pipe, data) :]
    except BlockingIOError:
        return data
    except OSError:
        return b""


class ThreadedPipes(Pipes):
    """Windows cannot poll a pipe, so there each has a thread."""

    def __init__(self, stdin: int, outputs: dict[int, Stream]) -> None:
        self._unsent: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._received: queue.Queue[tuple[Stream, bytes]] = queue.Queue(maxsize=64)
        self._closed = False
        threading.Thread(target=self._write, args=(stdin,), daemon=True).start()
        for output in outputs.items():
            threading.Thread(target=self._read, args=output, daemon=True).start()

    def _write(self, pipe: int) -> None:
        with suppress(OSError), os.fdopen(pipe, "wb") as file:
            for data in iter(self._unsent.get, None):
                file.write(data)
                file.flush()

    def _read(self, pipe: int, stream: Stream) -> None:
        with suppress(OSError), os.fdopen(pipe, "rb", buffering=0) as file:
            while not self._closed and (chunk := file.read(_CHUNK)):
                self._received.put((stream, chunk))
        self._received.put((stream, b""))

    def send(self, data: bytes) -> None:
        self._unsent.put(data)

    def end_input(self) -> None:
        self._unsent.put(None)

    def receive(self, seconds: float) -> list[tuple[Stream, bytes]]:
        try:
            first = self._received.get(timeout=min(seconds, _LONGEST_WAIT))
        except queue.Empty:
            return []
        return [first, *(self._received.get() for _ in range(self._received.qsize()))]

    def close(self) -> None:
        self._closed = True
        self.end_input()
        # This frees any thread that waits for room in the queue.
        self.receive(0)


def open_pipes(stdin: int, outputs: dict[int, Stream]) -> Pipes:
    if sys.platform == "win32":
        return ThreadedPipes(stdin, outputs)
    return PolledPipes(stdin, outputs)


def holds_unread(pipe: int) -> bool:
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe))[0])
    waiting = select.poll()
    waiting.register(pipe, select.POLLIN)
    return bool(waiting.poll(0))
