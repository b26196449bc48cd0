"""Being told to stop: SIGTERM and SIGHUP end a command as Ctrl-C does, so that it closes its store."""

import signal
import threading
from typing import Any, Self


class Stopping:
    """While it is entered, the first of those signals raises `KeyboardInterrupt`."""

    def __init__(self) -> None:
        self.exit_code = 128 + signal.SIGINT
        self._interrupts = True
        self._usual: dict[int, Any] = {}

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():
            self._handle(signal.SIGTERM, self._stop)
            # Windows has no SIGHUP.
            if hasattr(signal, "SIGHUP"):
                self._handle(signal.SIGHUP, self._hang_up)
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._usual.items():
            signal.signal(number, handler)

    def let_finish(self) -> None:
        """From now on no such signal interrupts, for the command is already closing its store."""
        self._interrupts = False

    def _handle(self, number: int, handler: Any) -> None:
        # A signal that the caller has chosen to ignore, as nohup does, stays ignored.
        if signal.getsignal(number) is not signal.SIG_IGN:
            self._usual[number] = signal.signal(number, handler)

    def _hang_up(self, number: int, _: object) -> None:
        # The web server puts in a handler of its own for SIGTERM, which ends its requests first.
        self.exit_code = 128 + number
        signal.raise_signal(signal.SIGTERM)

    def _stop(self, number: int, _: object) -> None:
        if self._interrupts:
            self.let_finish()
            if self.exit_code == 128 + signal.SIGINT:
                self.exit_code = 128 + number
            raise KeyboardInterrupt
