"""What the log needs to know of the database that holds it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from eventsourcing.persistence import InfrastructureFactory

from ...domain.errors import StoreError, listed, quote
from .codec import FORMAT
from .layout import MODELS, Shape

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

MARKS = "croupier_marks"
MARKS_TABLE = f"CREATE TABLE IF NOT EXISTS {MARKS} (name TEXT PRIMARY KEY, value BIGINT NOT NULL)"
"""This too is the store's alone, but only a store that has been served has it."""

MARK_FORMAT = f"UPDATE store_format SET version = {FORMAT} WHERE version < {FORMAT}"
"""Run with the first write to an older store, since an older croupier may not know the new events."""

_COLUMNS = {
    "stored_events": {"originator_id", "originator_version", "topic", "state"},
    "store_format": {"version"},
    "tokens": {"hash", "tournament", "person"},
    "trusted_commands": {"tournament", "command"},
}
TABLE_NAMES = (*_COLUMNS, MARKS, *MODELS)


def is_marks_table(shape: Shape) -> bool:
    return (shape.columns, shape.key) == (("name", "value"), ("name",))


class ForeignTable(StoreError):
    """Something that croupier did not make has the name of one of its tables."""

    def __init__(self, store: str, names: Iterable[str]) -> None:
        super().__init__(
            f"{store} holds {listed(map(quote, sorted(names)))}, which croupier did not make, under a name "
            "that croupier needs; rename what is yours, or use another store."
        )


class Sql(ABC):
    """Plain SQL within one transaction, with `?` for each value."""

    @abstractmethod
    def run(self, statement: str, *values: object) -> list[Sequence[Any]]:
        """Run one statement, and give its rows, if it has any."""

    @abstractmethod
    def run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        """Run one statement for each of the rows. A value that its column cannot hold is a `ValueError`."""

    @abstractmethod
    def shapes(self) -> dict[str, Shape]:
        """Return the columns and key of each of the `TABLE_NAMES` that exists."""


class Place(ABC):
    """A database that can hold the read models."""

    name: str
    """How messages name it. It never holds a password."""

    @abstractmethod
    def transaction(self, writing: bool) -> AbstractContextManager[Sql]:
        """Open a transaction. One that is `writing` shuts out other writers of the read models."""

    def snapshot(self) -> AbstractContextManager[Sql]:
        """Open a transaction that only reads, and sees the read models as they stood at one moment."""
        return self.transaction(writing=False)

    @property
    @abstractmethod
    def engine(self) -> "Engine":
        """For queries of the read models. A transaction sees them as they stood at one moment."""

    @abstractmethod
    def close(self) -> None:
        """Let go of every connection."""


class Database(Place):
    read_only = False
    why_read_only = "is read-only"
    """The words that follow its name in a refusal."""
    place: str
    """Where another process finds the same events. It may hold a password."""
    position_column: str
    """The column of `stored_events` that gives the order of commits."""
    state_holds: str
    """The condition that a row of `stored_events` has the bytes `?` in its state."""
    commits_on_a_thread = False
    """Whether a commit may be left to another thread, where Ctrl-C cannot cut short its waits."""
    format = FORMAT
    """The store's format when it was opened."""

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
    def key_file(self) -> Path:
        """Return where the key of this store's club is kept, unless the environment names another file."""

    def add_table(self, statement: str) -> None:
        """Run a `CREATE TABLE IF NOT EXISTS`, which others may be running too."""
        self.execute(statement)

    @abstractmethod
    def back_up(self, target: Path) -> None:
        """Copy the store as it stands at one moment to an empty SQLite file, while others may write.

        What goes wrong with the store is a `StoreError`, and with the file a `sqlite3.Error`.
        """

    def expect_writes(self) -> None:
        """Say that the store is in use, so that `close` may tidy up after a writer that was killed."""

    def checkpoint(self) -> None:
        """If the store is a file, and was written while it was open, move every commit into that file."""

    def check_tables(self, shapes: Mapping[str, Shape]) -> None:
        """Refuse a database in which the tables of the log are missing, or are somebody else's."""
        foreign = [
            name for name, columns in _COLUMNS.items() if name in shapes and columns - {*shapes[name].columns}
        ]
        if not {"stored_events", "store_format"} <= shapes.keys() - foreign:
            raise self.not_a_store(shapes)
        if foreign:
            raise ForeignTable(self.name, foreign)

    def has_marks(self, shapes: Mapping[str, Shape]) -> bool:
        """Whether the table of marks has been made. Anything else of its name is refused."""
        if MARKS in shapes and not is_marks_table(shapes[MARKS]):
            raise ForeignTable(self.name, [MARKS])
        return MARKS in shapes

    @abstractmethod
    def not_a_store(self, taken: Iterable[str]) -> StoreError:
        """The refusal of a database that holds no store, and in which these names are taken."""

    def check_format(self, found: object) -> None:
        if not isinstance(found, int):
            raise StoreError(f"{self.name} is damaged: it has lost its format version. Restore a backup.")
        if found > FORMAT:
            raise StoreError(
                f"{self.name} is in format {found}, "
                f"and this croupier reads up to format {FORMAT}. Upgrade it."
            )
        self.format = found

    @abstractmethod
    def trouble(self, error: BaseException) -> StoreError:
        """A driver's error as one sentence."""
