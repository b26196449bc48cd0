"""Many players' commands in one commit, for a server."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property, partial

from ...domain.address import Address
from ...infra.store import access
from ...infra.store.batching import BatchingLog
from ...tournaments.commands.desk import Desk
from ..opened import log_recorded
from .joining import Joining


class Batch:
    """Commands that have been run, and are not yet committed."""

    def __init__(self, holders: dict[str, access.Holder]) -> None:
        self.holders = holders
        self.log_lines: list[Callable[[], None]] = []
        self.must_end = False
        """A tournament has changed. The next command might take it to the read models, so none may follow."""


class Batching(Joining):
    _batch: Batch | None = None

    @cached_property
    def _log(self) -> BatchingLog:
        return BatchingLog(self._db, self._create)

    def glancing(self) -> AbstractContextManager[None]:
        """Return a context for many small pieces of work, in which the store is asked for news just once."""
        return self._log.glancing()

    @contextmanager
    def in_one_commit(self, tokens: Iterable[str]) -> Iterator[Batch]:
        """Commit the commands of the `with` block together, when it ends. Show nobody their values till then.

        A command that fails leaves the others as they are. The `tokens` are looked up together, as the block
        begins. The read models are left for `catch_up`.
        """
        batch = self._batch = Batch(self.token_holders(tokens))
        try:
            with self._log.holding_back():
                yield batch
        finally:
            self._batch = None
        for write in batch.log_lines:
            write()

    def _holder_of(self, token: str) -> access.Holder | None:
        return (self._batch and self._batch.holders.get(token)) or super()._holder_of(token)

    def _follow_commit(self, where: Address, desk: Desk, owed: bool) -> None:
        if self._batch is None:
            super()._follow_commit(where, desk, owed)
        else:
            self._batch.must_end |= desk.changed
            self._batch.log_lines.append(partial(log_recorded, where, desk))
