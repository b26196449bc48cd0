"""A bundle or a proof, held in memory as a log, so that it is audited and replayed as a store is."""

from collections.abc import Iterable

from ...infra.store.codec import Row
from ...infra.store.memory import MemoryLog
from .links import Failure


class FileLog(MemoryLog):
    """The whole file has been verified, and is intact. `failure` is its first wrong event, if it has one."""

    def __init__(self, rows: Iterable[Row], failure: Failure | None) -> None:
        super().__init__(rows)
        self.failure = failure
