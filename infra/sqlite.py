"""A store in one SQLite file."""

import os
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from itertools import islice, starmap
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast
from uuid import UUID

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteCursor,
    SQLiteFactory,
)
from eventsourcing.utils import Environment

from ..domain.errors import StoreError
from .codec import Row
from .database import LOCK_SECONDS, OWN_TABLES, Database

if TYPE_CHECKING:
    from sqlalchemy import Connection, Engine

_ROWS_A_STATEMENT = 240
"""Their values must stay within the 999 that an old SQLite allows."""

_REFUSE = "SELECT RAISE(ABORT, 'stored_events is append-only')"
_GUARDS = (
    f"CREATE TRIGGER stored_events_no_update BEFORE UPDATE ON stored_events BEGIN {_REFUSE}; END",
    f"CREATE TRIGGER stored_events_no_delete BEFORE DELETE ON stored_events BEGIN {_REFUSE}; END",
    # REPLACE deletes without firing the trigger above, whether it collides on the key or on the rowid.
    f"""CREATE TRIGGER stored_events_no_replace BEFORE INSERT ON stored_events
        WHEN EXISTS (SELECT 1 FROM stored_events
                     WHERE originator_id = NEW.originator_id AND originator_version = NEW.originator_version)
          OR EXISTS (SELECT 1 FROM stored_events WHERE rowid = NEW.rowid)
        BEGIN {_REFUSE}; END""",
)


class _Recorder(SQLiteApplicationRecorder):
    """The library's recorder, less what it does for each row and no caller here wants."""

    def _insert_events(self, c: SQLiteCursor, stored_events: Sequence[StoredEvent], **_: Any) -> None:
        rows = iter(stored_events)
        while part := list(islice(rows, _ROWS_A_STATEMENT)):
            values: list[object] = []
            for row in part:
                # sqlite3 binds a bytearray at once, but first looks for an adapter for bytes.
                values += row.originator_id, row.originator_version, row.topic, bytearray(row.state)
            c.execute(self.insert_events_statement + ",(?,?,?,?)" * (len(part) - 1), values)

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        bounds = {"AND originator_version > ? ": gt, "AND originator_version <= ? ": lte}
        given = {clause: bound for clause, bound in bounds.items() if bound is not None}
        order = f"ORDER BY originator_version {'DESC' if desc else 'ASC'} LIMIT ?"
        with self.datastore.transaction(commit=False) as cursor:
            cursor.sqlite_cursor.row_factory = None
            values = originator_id, *given.values(), limit or -1
            cursor.execute(self.select_events_statement + "".join(given) + order, values)
            return cast(Sequence[StoredEvent], list(starmap(Row, cursor.fetchall())))


class _Pool(SQLiteConnectionPool):
    def __init__(self, file: "SQLiteFile") -> None:
        super().__init__(db_name=str(file.path), pool_timeout=LOCK_SECONDS)
        self._file = file

    def _create_connection(self) -> SQLiteConnection:
        connection = self._file.connect()
        connection.row_factory = sqlite3.Row
        return SQLiteConnection(connection, max_age=None)


class _Factory(SQLiteFactory):
    application_recorder_class = _Recorder


class SQLiteFile(Database):
    def __init__(self, path: Path, create: bool) -> None:
        self.path = path
        self.name = str(path)
        if path.is_dir():
            raise StoreError(f"{path} is a folder, not a store.")
        if not path.exists() and not create:
            raise StoreError(
                f"There is no store at {path}. Name one with --db, or make one with new or demo."
            )
        if not path.parent.is_dir():
            raise StoreError(f"{path} cannot be made: there is no folder {path.parent}.")
        self._create = create
        self._uri = path.absolute().as_uri()
        self.read_only = path.exists() and not all(os.access(p, os.W_OK) for p in (path, path.parent))
        self._mode = "mode=ro" if self.read_only else "mode=rwc" if create else "mode=rw"
        settings = {"SQLITE_DBNAME": self.name, "ORIGINATOR_ID_TYPE": "text", "CREATE_TABLE": "no"}
        self._factory = _Factory(Environment(env=settings))
        self._factory.datastore.pool = _Pool(self)

    def connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            f"{self._uri}?{self._mode}", LOCK_SECONDS, isolation_level=None, check_same_thread=False, uri=True
        )
        try:
            connection.executescript(
                "PRAGMA synchronous=FULL; PRAGMA temp_store=MEMORY; PRAGMA cache_size=-8000"
            )
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def factory(self) -> SQLiteFactory:
        deadline = time.monotonic() + LOCK_SECONDS
        while True:
            try:
                with closing(self.connect()) as connection:
                    self._prepare(connection)
                return self._factory
            except sqlite3.OperationalError as error:
                if self._mode == "mode=ro" and not Path(f"{self.path}-wal").exists():
                    # A read-only folder has no room for the WAL's index. With no WAL, none is needed.
                    self._mode = "immutable=1"
                elif "locked" in str(error) and time.monotonic() < deadline:
                    # The switch to WAL does not wait for others that are opening the same new file.
                    time.sleep(0.02)
                else:
                    raise

    def _prepare(self, connection: sqlite3.Connection) -> None:
        def tables() -> set[str]:
            return {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}

        if self._create and not tables():
            connection.executescript("PRAGMA page_size=8192; PRAGMA journal_mode=WAL")
            connection.execute("BEGIN IMMEDIATE")
            if not tables():
                events = _Recorder(self._factory.datastore).create_table_statements
                for statement in (*events, *_GUARDS, *OWN_TABLES):
                    connection.execute(statement)
            connection.execute("COMMIT")
        if not {"stored_events", "store_format"} <= tables():
            raise StoreError(f"{self.name} is not a croupier store; check the path.")
        self.check_format(connection.execute("SELECT MAX(version) FROM store_format").fetchone()[0])

    def query(self, sql: str, *values: object) -> list[Sequence[Any]]:
        with self._factory.datastore.transaction(commit=False) as cursor:
            cursor.execute(sql, values)
            return list(cursor.fetchall())

    def execute(self, sql: str, *values: object) -> None:
        with self._factory.datastore.transaction(commit=True) as cursor:
            cursor.execute(sql, values)

    def back_up(self, target: Path) -> None:
        with closing(self.connect()) as source, closing(sqlite3.connect(target)) as copy:
            source.backup(copy)

    def engine(self) -> "Engine":
        from sqlalchemy import QueuePool, StaticPool, create_engine, event

        if self.read_only:
            engine = create_engine("sqlite://", creator=self._scratch_copy, poolclass=StaticPool)
        else:
            engine = create_engine("sqlite://", creator=self.connect, poolclass=QueuePool)

        @event.listens_for(engine, "begin")
        def begin(connection: "Connection") -> None:
            writing = connection.get_execution_options().get("writing")
            connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")

        return engine

    def _scratch_copy(self) -> sqlite3.Connection:
        """The read models of a read-only store, copied to memory, where they can catch up."""
        memory = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        with closing(self.connect()) as source:
            source.execute("BEGIN")
            listing = (
                "SELECT type, name, sql FROM sqlite_master WHERE tbl_name != 'stored_events' AND sql NOTNULL"
            )
            for kind, name, sql in source.execute(f"{listing} AND type IN ('table', 'index')").fetchall():
                if name.isidentifier() and not name.startswith("sqlite_"):
                    memory.execute(sql)
                    if kind == "table":
                        rows = source.execute(f'SELECT * FROM "{name}"')
                        marks = ",".join("?" * len(rows.description))
                        memory.executemany(f'INSERT INTO "{name}" VALUES ({marks})', rows)
        return memory
