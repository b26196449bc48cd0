"""A store in one SQLite file."""

import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from itertools import groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast
from uuid import UUID

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteCursor,
    SQLiteDatastore,
    SQLiteFactory,
)
from eventsourcing.utils import Environment

from ...domain.errors import StoreError
from .codec import FORMAT, Row
from .database import LOCK_SECONDS, MARK_FORMAT, OWN_TABLES, TABLE_NAMES, Database, Sql
from .layout import Shape
from .sqlite_opening import Opening, create_private, uri_of

if TYPE_CHECKING:
    from sqlalchemy import Engine

_OLDEST_SQLITE = (3, 24)
"""The first that has `ON CONFLICT`."""

_ROWS_A_STATEMENT = 2048 if sqlite3.sqlite_version_info >= (3, 32) else 128
"""A thread waits for Python's lock after each statement, so they are long. An old SQLite takes 999 values."""
_BYTES_A_STATEMENT = 2_000_000

_CHECKPOINT_SECONDS = 1
"""How long a checkpoint waits for others to end their transactions. Writers wait behind it."""

_SELECT_EVENTS = "SELECT originator_version, topic, state FROM stored_events WHERE originator_id = ? "

_REFUSE = "SELECT RAISE(ABORT, 'stored_events is append-only')"
_GUARDS = (
    f"CREATE TRIGGER stored_events_no_update BEFORE UPDATE ON stored_events BEGIN {_REFUSE}; END",
    f"CREATE TRIGGER stored_events_no_delete BEFORE DELETE ON stored_events BEGIN {_REFUSE}; END",
    # REPLACE deletes without firing the trigger above, whether it collides on the key or on the rowid.
    # A rowid that is left to SQLite shows here as -1, and need not be looked up.
    f"""CREATE TRIGGER stored_events_no_replace BEFORE INSERT ON stored_events
        WHEN EXISTS (SELECT 1 FROM stored_events
                     WHERE originator_id = NEW.originator_id AND originator_version = NEW.originator_version)
          OR (NEW.rowid <> -1 AND EXISTS (SELECT 1 FROM stored_events WHERE rowid = NEW.rowid))
        BEGIN {_REFUSE}; END""",
)

_ADVICE = {
    ("not a database",): "is not a croupier store; check the path",
    ("malformed", "corrupt"): "is damaged; restore a backup",
    ("is full", "no space", "disk i/o"): "cannot be written; free some disk space and try again",
    ("locked",): "is held by another program; try again when it is done",
    ("readonly",): "is read-only",
}
_IN_THE_SOURCE = ("SQLITE_BUSY", "SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_IOERR_READ", "SQLITE_IOERR_SHORT")
"""The errors of a backup that come from the store, and not from the copy."""


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        found, needed = (".".join(map(str, each)) for each in (sqlite3.sqlite_version_info, _OLDEST_SQLITE))
        raise StoreError(
            f"This Python has SQLite {found}, and croupier needs {needed} or later. Upgrade SQLite, or use "
            "another build of Python."
        )


def connect_to(uri: str, wait: float = LOCK_SECONDS) -> sqlite3.Connection:
    """Return a connection whose commits and checkpoints are on the disk when they end."""
    connection = sqlite3.connect(uri, wait, isolation_level=None, check_same_thread=False, uri=True)
    try:
        # Without fullfsync, macOS leaves what was synced in the drive's cache. Other systems ignore it.
        connection.executescript(
            "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA temp_store=MEMORY; PRAGMA cache_size=-2000"
        )
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def explain(error: BaseException, name: str) -> StoreError:
    """SQLite's error with the file of that name, as one sentence."""
    cause = str(getattr(error, "orig", None) or error).strip().split("\n")[0].rstrip(".")
    fitting = (advice for signs, advice in _ADVICE.items() if any(sign in cause.lower() for sign in signs))
    return StoreError(f"{name} {next(fitting, 'cannot be used')} ({cause}).")


def _values_for_a_statement(rows: Iterator[Row]) -> list[object]:
    values, size = list[object](), 0
    for row in islice(rows, _ROWS_A_STATEMENT):
        # sqlite3 binds a bytearray at once, but first looks for an adapter for bytes.
        values += row.originator_id, row.originator_version, row.topic, bytearray(row.state)
        if (size := size + len(row.state)) > _BYTES_A_STATEMENT:
            break
    return values


class _Recorder(SQLiteApplicationRecorder):
    """The library's recorder, made faster, and made to mark an older store's format as it writes."""

    def __init__(self, datastore: SQLiteDatastore, file: "SQLiteFile") -> None:
        super().__init__(datastore)
        self._file = file

    def _insert_events(self, c: SQLiteCursor, stored_events: Sequence[StoredEvent], **_: Any) -> None:
        # The library has no public way to add to its transaction, and the mark of the format must commit
        # with the first event. It also runs a statement for each row, which makes `run` a fifth slower.
        rows = iter(cast(Iterable[Row], stored_events))
        while values := _values_for_a_statement(rows):
            # A statement of each length would be slow to prepare and large to keep, so a few are padded.
            count = len(values) // 4
            room = 1 << (count - 1).bit_length()
            values += [0] * 4 * (room - count)
            values.append(count)
            places = "(?,?,?,?)" + ",(?,?,?,?)" * (room - 1)
            c.execute(f"INSERT INTO stored_events SELECT * FROM (VALUES {places}) LIMIT ?", values)
            if self._file.format < FORMAT and c.sqlite_cursor.execute(MARK_FORMAT).rowcount:
                # Format 1 left its stores open to every user. This is done once, so a later chmod stands.
                self._file.opening.restrict_default_mode()

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        # With the library's `StoredEvent` in place of `Row`, `export` takes half as long again.
        bounds = {"AND originator_version > ? ": gt, "AND originator_version <= ? ": lte}
        given = {clause: bound for clause, bound in bounds.items() if bound is not None}
        order = f"ORDER BY originator_version {'DESC' if desc else 'ASC'} LIMIT ?"
        with self.datastore.transaction(commit=False) as cursor:
            cursor.sqlite_cursor.row_factory = None
            values = originator_id, *given.values(), limit or -1
            cursor.execute(_SELECT_EVENTS + "".join(given) + order, values)
            stream = str(originator_id)
            rows = [Row(stream, n, topic, state) for n, topic, state in cursor.sqlite_cursor.fetchall()]
            return cast(Sequence[StoredEvent], rows)


class _Pool(SQLiteConnectionPool):
    """The library's pool, with connections that are opened as `Opening` says.

    Reading must not change a store, and the library's own connections switch any file to WAL. It has no
    public way to supply a connection, or to drop the idle ones when reading turns to writing.
    """

    def __init__(self, file: "SQLiteFile") -> None:
        super().__init__(db_name=str(file.path), pool_timeout=LOCK_SECONDS)
        self._file = file
        self._last_writer: SQLiteConnection | None = None

    def _create_connection(self) -> SQLiteConnection:
        connection = self._file.connect()
        connection.row_factory = sqlite3.Row
        return SQLiteConnection(connection, max_age=None)

    def get_connection(
        self, timeout: float | None = None, *, is_writer: bool | None = None
    ) -> SQLiteConnection:
        self._file.ready_for(writing=bool(is_writer))
        self._line_up(writing=bool(is_writer))
        connection = super().get_connection(timeout, is_writer=is_writer)
        if is_writer:
            self._last_writer = connection
        return connection

    def _line_up(self, writing: bool) -> None:
        """Put the connection that last wrote first in line for a writer, and last for a reader.

        Connections that took turns to write would each keep the long statements, and each empty the other's
        cache. Filling those again and again, on two threads, leaves the heap full of holes.
        """
        with self._put_condition:
            if self._last_writer and self._last_writer in self._pool:
                self._pool.remove(self._last_writer)
                self._pool.insert(0 if writing else len(self._pool), self._last_writer)

    def close_idle(self) -> None:
        while self._pool:
            self._pool.popleft().close()


class _Factory(SQLiteFactory):
    def __init__(self, file: "SQLiteFile") -> None:
        super().__init__(Environment(env={"SQLITE_DBNAME": file.name, "ORIGINATOR_ID_TYPE": "text"}))
        self.datastore.pool = self.pool = _Pool(file)
        self._file = file

    def application_recorder(self) -> _Recorder:
        return _Recorder(self.datastore, self._file)


class _Sql(Sql):
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def run(self, statement: str, *values: object) -> list[Sequence[Any]]:
        return self._connection.execute(statement, values).fetchall()

    def run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        self._connection.executemany(statement, rows)

    def shapes(self) -> dict[str, Shape]:
        found = self.run(
            f"""SELECT lower(m.name), c.name, c.pk FROM sqlite_master AS m
                LEFT JOIN pragma_table_info(CASE m.type WHEN 'table' THEN m.name END) AS c
                WHERE m.type != 'trigger' AND lower(m.name) IN ({", ".join("?" for _ in TABLE_NAMES)})
                ORDER BY 1, c.cid""",
            *TABLE_NAMES,
        )
        shapes = {}
        for table, rows in groupby(found, lambda row: row[0]):
            in_key = {column: place for _, column, place in rows if column}
            shapes[table] = Shape(tuple(in_key), tuple(column for column in in_key if in_key[column]))
        return shapes


@contextmanager
def sqlite_transaction(connection: sqlite3.Connection, writing: bool) -> Iterator[Sql]:
    with connection:
        connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
        yield _Sql(connection)


class SQLiteFile(Database):
    position_column = "rowid"
    state_holds = "instr(state, ?) > 0"
    commits_on_a_thread = True

    def __init__(self, path: Path, create: bool, name: str | None = None) -> None:
        require_recent_sqlite()
        self.path = path
        self.name = name or str(path)
        if path.is_dir():
            raise StoreError(f"{path} is a folder, not a store.")
        if not path.exists() and not create:
            raise StoreError(
                f"There is no store at {path}. Name one with --db, or make one with new or demo."
            )
        if not path.parent.is_dir():
            raise StoreError(f"{path} cannot be made: there is no folder {path.parent}.")
        self._create = create
        try:
            if create and (not path.exists() or (path.is_file() and not path.stat().st_size)):
                create_private(path.resolve())
            self.opening = Opening(path)
        except OSError as error:
            raise StoreError(f"{path} cannot be opened: {error.strerror}.") from None
        self.read_only, self.place = self.opening.read_only, str(self.opening.file)
        self._factory = _Factory(self)

    def connect(self) -> sqlite3.Connection:
        return connect_to(self.opening.uri)

    def trouble(self, error: BaseException) -> StoreError:
        return explain(error, self.name)

    def ready_for(self, writing: bool) -> None:
        """Close the connections that will not do for the next piece of work."""
        if self.opening.update(writing):
            self._disconnect()

    def _disconnect(self) -> None:
        self._factory.pool.close_idle()
        if connection := vars(self).pop("_models_connection", None):
            connection.close()

    def factory(self) -> SQLiteFactory:
        deadline = time.monotonic() + LOCK_SECONDS
        while True:
            try:
                self._prepare()
                return self._factory
            except sqlite3.OperationalError as error:
                if "locked" not in str(error) or time.monotonic() > deadline:
                    raise
                # The switch to WAL does not wait for others that are opening the same new file.
                time.sleep(0.02)

    def _prepare(self) -> None:
        anything = "SELECT 1 FROM sqlite_master LIMIT 1"
        if self._create and not self._models_connection.execute(anything).fetchall():
            self.ready_for(writing=True)
            with closing(self.connect()) as connection:
                connection.executescript("PRAGMA page_size=8192; PRAGMA journal_mode=WAL")
                with sqlite_transaction(connection, writing=True) as sql:
                    if not sql.run(anything):
                        events = self._factory.application_recorder().create_table_statements
                        for statement in (*events, *_GUARDS, *OWN_TABLES):
                            sql.run(statement)
        with self.transaction(writing=False) as sql:
            self.check_tables(sql.shapes())
            self.check_format(sql.run("SELECT MAX(version) FROM store_format")[0][0])

    def not_a_store(self, taken: Iterable[str]) -> StoreError:
        return StoreError(f"{self.name} is not a croupier store; check the path.")

    def query(self, sql: str, *values: object) -> list[Sequence[Any]]:
        # One statement needs no transaction, whose beginning and end would each let go of the interpreter.
        with self._factory.datastore.get_connection(commit=False) as connection:
            cursor = connection.cursor()
            cursor.execute(sql, values)
            return list(cursor.fetchall())

    def key_file(self) -> Path:
        from ..files.key_file import SUFFIX

        return Path(f"{self.path.resolve()}{SUFFIX}")

    def execute(self, sql: str, *values: object) -> None:
        with self._factory.datastore.transaction(commit=True) as cursor:
            cursor.execute(sql, values)

    @cached_property
    def _models_connection(self) -> sqlite3.Connection:
        connection = self.connect()
        # The read models need not wait for the disk: what a power cut takes is projected again.
        connection.execute("PRAGMA synchronous=NORMAL")
        return connection

    @contextmanager
    def transaction(self, writing: bool) -> Iterator[Sql]:
        self.ready_for(writing)
        with sqlite_transaction(self._models_connection, writing) as sql:
            yield sql

    def back_up(self, target: Path) -> None:
        self.ready_for(writing=False)
        try:
            with closing(self.connect()) as source, closing(connect_to(uri_of(target))) as copy:
                source.backup(copy)
        except sqlite3.Error as error:
            if error.sqlite_errorname.startswith(_IN_THE_SOURCE):
                raise self.trouble(error) from error
            raise

    @cached_property
    def engine(self) -> "Engine":
        from sqlalchemy import NullPool, create_engine, event

        # A connection that was kept could outlive the way in which the file was opened for it.
        engine = create_engine("sqlite://", creator=self.connect, poolclass=NullPool)
        event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
        return engine

    def expect_writes(self) -> None:
        self.ready_for(writing=True)

    def checkpoint(self) -> None:
        if self.opening.may_have_changed:
            with closing(connect_to(self.opening.writing_uri, _CHECKPOINT_SECONDS)) as connection:
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._disconnect()
        self._factory.close()
        # SQLite does this by itself only for the last connection of all. If it fails, nothing is lost.
        with suppress(sqlite3.Error):
            self.checkpoint()
        self.opening.close()
