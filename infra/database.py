"""What the log needs to know of the database that holds it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from eventsourcing.persistence import InfrastructureFactory

from ..domain.errors import StoreError
from .codec import FORMAT

if TYPE_CHECKING:
    from sqlalchemy import Engine

LOCK_SECONDS = 60

OWN_TABLES = (
    "CREATE TABLE store_format (version INTEGER NOT NULL)",
    f"INSERT INTO store_format VALUES ({FORMAT})",
    "CREATE TABLE tokens (hash TEXT PRIMARY KEY, tournament TEXT NOT NULL, person TEXT NOT NULL)",
    "CREATE TABLE trusted_commands (tournament TEXT NOT NULL, command TEXT NOT NULL)",
)
"""What belongs to this store alone. It is not in the log, so no bundle carries it, and `rebuild` keeps it."""


class Database(ABC):
    name: str
    """How messages name it. It never holds a password."""
    read_only = False

    @abstractmethod
    def factory(self) -> InfrastructureFactory[Any]:
        """The library's factory for this database, once it is known to be a store that can be read."""

    @abstractmethod
    def query(self, sql: str, *values: object) -> list[Sequence[Any]]:
        """Rows of a query that the library's recorder does not offer, with `?` for each value."""

    @abstractmethod
    def execute(self, sql: str, *values: object) -> None:
        """Change one of the `OWN_TABLES`, durably."""

    @abstractmethod
    def back_up(self, target: Path) -> None:
        """Copy the store as it stands at one moment to a new SQLite file, while others may write."""

    @abstractmethod
    def engine(self) -> "Engine":
        """For the read models. A transaction begun with the option `writing` excludes other writers."""

    def check_format(self, found: object) -> None:
        if not isinstance(found, int):
            raise StoreError(f"{self.name} is damaged: it has lost its format version. Restore a backup.")
        if found > FORMAT:
            raise StoreError(
                f"{self.name} is in format {found}, "
                f"and this croupier reads up to format {FORMAT}. Upgrade it."
            )

    def trouble(self, error: BaseException) -> StoreError:
        """A driver's error as one sentence."""
        cause = str(getattr(error, "orig", None) or error).strip().split("\n")[0].rstrip(".")
        for signs, advice in _ADVICE.items():
            if any(sign in cause.lower() for sign in signs):
                return StoreError(f"{self.name} {advice} ({cause}).")
        return StoreError(f"{self.name} cannot be used ({cause}).")


_ADVICE = {
    ("not a database",): "is not a croupier store; check the path",
    ("malformed", "corrupt"): "is damaged; restore a backup",
    ("is full", "no space", "disk i/o"): "cannot be written; free some disk space and try again",
    ("locked", "lock timeout"): "is held by another program; try again when it is done",
    ("readonly", "read-only", "permission denied"): "is read-only",
    ("connection", "shutting down", "starting up"): "cannot be reached; check that the server is running",
}
