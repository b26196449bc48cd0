"""Running jobs on a Dask cluster, whose workers must have croupier, and any outside bots, installed."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

from ...domain.errors import BadInput, CroupierError, StoreError
from .workers import GO_ON, MOST_WORKERS, LocalPool, Workers

ANSWER_SECONDS = 10
"""How long the scheduler may take to answer."""
NO_WORKER_SECONDS = 20
"""How long jobs wait while there is no worker, in case one is being started."""
_LOOK_SECONDS = 1
_LOGGERS = ("distributed", "distributed.client")


class Cluster(Workers):
    def __init__(self, address: str) -> None:
        try:
            self._dask = import_module("distributed")
        except ImportError:
            raise BadInput('A cluster needs the cluster extra: pip install ".[cluster]".') from None
        self._address = address
        self.lost = (CancelledError, self._dask.KilledWorker)
        # Dask logs a traceback for each call that a lost scheduler fails, beside raising the error.
        self._levels = {logger: logger.level for logger in map(logging.getLogger, _LOGGERS)}
        for logger in self._levels:
            logger.setLevel(logging.CRITICAL + 1)
        try:
            self._client = self._dask.Client(address, timeout=ANSWER_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            self._restore_logging()
            raise StoreError(f"The cluster at {address} cannot be reached ({error}).") from None
        try:
            self.count = min(MOST_WORKERS, max(1, self._threads()))
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):
            self._client.close(timeout=_LOOK_SECONDS)
        # Otherwise Dask tries again when the client is collected, and stalls whichever thread that is in.
        self._client.status = "closed"
        self._restore_logging()

    def _restore_logging(self) -> None:
        for logger, level in self._levels.items():
            logger.setLevel(level)

    @contextmanager
    def _asking_the_scheduler(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            # With no scheduler, Dask raises errors of many kinds, and `Exception` itself.
            if isinstance(error, OSError) or self._client.status != "running":
                raise StoreError(f"The scheduler at {self._address} does not answer. {GO_ON}") from None
            raise

    def _threads(self) -> int:
        with self._asking_the_scheduler():
            by_worker = self._client.sync(self._client.scheduler.ncores, callback_timeout=ANSWER_SECONDS)
        return int(sum(by_worker.values()))

    def _submit(self, function: Callable[[bytes], bytes], job: bytes) -> Any:
        with self._asking_the_scheduler():
            return self._client.submit(function, job, pure=False)

    def _result(self, future: Any) -> bytes:
        # The scheduler would keep a job for ever, for a worker that may never come.
        last_seen = time.monotonic()
        while True:
            with suppress(TimeoutError):
                return self._fetch(future)
            if self._threads():
                last_seen = time.monotonic()
            elif time.monotonic() - last_seen > NO_WORKER_SECONDS:
                raise StoreError(
                    f"The cluster at {self._address} has had no worker for {NO_WORKER_SECONDS} seconds. "
                    f"{GO_ON}"
                )

    def _fetch(self, future: Any) -> bytes:
        try:
            result: bytes = future.result(timeout=ANSWER_SECONDS if future.done() else _LOOK_SECONDS)
        except Exception as error:
            if isinstance(error, (*self.lost, TimeoutError, CroupierError)):
                raise
            # This raises an error of its own if the scheduler is the cause.
            self._threads()
            cause = f"{type(error).__name__}: {error}".partition("\n")[0].rstrip(".")
            raise StoreError(
                f"The cluster at {self._address} failed at a job ({cause}). Check that its scheduler and "
                f"workers have this version of croupier. {GO_ON}"
            ) from error
        return result

    def _recover(self) -> None:
        # The scheduler replaces its workers. If it has gone itself, this says so.
        self._threads()


def workers_for(count: int, cluster: str | None) -> Workers | None:
    """Return the workers that `--workers` and `--cluster` ask for, or None if this process is enough."""
    return Cluster(cluster) if cluster else None if count == 1 else LocalPool(count)
