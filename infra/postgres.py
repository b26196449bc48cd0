"""A store on a PostgreSQL server."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

import psycopg
from eventsourcing.persistence import StoredEvent
from eventsourcing.postgres import PostgresApplicationRecorder, PostgresFactory
from eventsourcing.utils import Environment
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row, tuple_row
from psycopg_pool import ConnectionPool

from ..domain.errors import BadInput, StoreError
from .database import LOCK_SECONDS, OWN_TABLES, Database
from .sqlite import SQLiteFile

if TYPE_CHECKING:
    from sqlalchemy import Connection, Engine

_CREATING, _PROJECTING = 0x63726F01, 0x63726F02
"""Keys of advisory locks."""

_GUARDS = (
    # Addresses must sort byte by byte, whatever the database's locale.
    'ALTER TABLE stored_events ALTER originator_id TYPE text COLLATE "C"',
    "ALTER TABLE stored_events ALTER state SET NOT NULL",
    """CREATE FUNCTION stored_events_refuse() RETURNS trigger LANGUAGE plpgsql
       AS $$ BEGIN RAISE EXCEPTION 'stored_events is append-only'; END $$""",
    """CREATE TRIGGER stored_events_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON stored_events
       FOR EACH STATEMENT EXECUTE FUNCTION stored_events_refuse()""",
)


class _Recorder(PostgresApplicationRecorder):
    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        if isinstance(stored_events, list):
            super().insert_events(stored_events, **kwargs)
            return
        # A stream of rows cannot be retried, and goes in parts within one transaction. It takes the table's
        # lock with its first part, and the lock lets others read.
        rows = iter(stored_events)
        with self.datastore.transaction(commit=True) as cursor:
            while part := list(islice(rows, 5000)):
                self._insert_stored_events(cursor, part)


class _Factory(PostgresFactory):
    application_recorder_class = _Recorder


class PostgresServer(Database):
    def __init__(self, url: str, create: bool) -> None:
        self._create = create
        try:
            given = conninfo_to_dict(url)
        except (psycopg.Error, ValueError):
            raise BadInput(
                "The store's URL cannot be read. Write postgresql://USER:PASSWORD@HOST:PORT/NAME."
            ) from None
        if "@" in f"{given.get('host')}{given.get('dbname')}{given.get('port')}":
            raise BadInput("The store's URL cannot be read. In a password, write @ as %40 and / as %2F.")
        options = f"{given.get('options', '')} -c synchronous_commit=on -c lock_timeout={LOCK_SECONDS}s"
        self._settings: dict[str, Any] = {"connect_timeout": 10, **given, "options": options}
        self._secrets = [str(text) for key in ("password", "sslpassword") if (text := given.get(key))]
        port = f":{given['port']}" if "port" in given else ""
        self.name = f"The store postgresql://{given.get('host', '')}{port}/{given.get('dbname', '')}"
        self._factory: _Factory | None = None

    def _connect(self) -> "psycopg.Connection[Any]":
        return psycopg.connect(**self._settings)

    def trouble(self, error: BaseException) -> StoreError:
        text = str(super().trouble(error)).removeprefix(self.name)
        for secret in self._secrets:
            text = text.replace(f'"{secret}"', '"***"').replace(f"password={unquote(secret)}", "password=***")
        return StoreError(self.name + text)

    def factory(self) -> PostgresFactory:
        try:
            # The library's pool would hide the real cause of a failure, after a long wait.
            with self._connect() as connection:
                schema = connection.execute("SELECT current_schema()").fetchall()[0][0] or "public"
                settings = {
                    **dict.fromkeys(
                        ("POSTGRES_DBNAME", "POSTGRES_HOST", "POSTGRES_USER", "POSTGRES_PASSWORD"), "-"
                    ),
                    "POSTGRES_SCHEMA": schema,
                    "POSTGRES_POOL_SIZE": "1",
                    "POSTGRES_MAX_OVERFLOW": "2",
                    "POSTGRES_CONNECT_TIMEOUT": "2",
                    "POSTGRES_LOCK_TIMEOUT": str(LOCK_SECONDS // 10),
                    "POSTGRES_IDLE_IN_TRANSACTION_SESSION_TIMEOUT": str(LOCK_SECONDS),
                    "POSTGRES_PRE_PING": "yes",
                    "ORIGINATOR_ID_TYPE": "text",
                    "CREATE_TABLE": "no",
                }
                self._factory = _Factory(Environment("stored", settings))
                pool: ConnectionPool[Any] = self._factory.datastore.pool
                pool.kwargs = {**self._settings, "row_factory": dict_row}
                self._prepare(connection, self._factory)
        except psycopg.Error as error:
            raise self.trouble(error) from None
        return self._factory

    def _prepare(self, connection: "psycopg.Connection[Any]", factory: _Factory) -> None:
        def exists() -> bool:
            query = (
                "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'store_format'"
            )
            return bool(connection.execute(query).fetchall())

        if self._create and not exists():
            # Creating races even with IF NOT EXISTS. All of it commits together as the connection closes.
            connection.execute("SELECT pg_advisory_xact_lock(%s)", (_CREATING,))
            if not exists():
                events = [part.as_string() for part in _Recorder(factory.datastore).sql_create_statements]
                for statement in (*events, *_GUARDS, *OWN_TABLES):
                    connection.execute(statement.encode())
        if not exists():
            raise StoreError(f"{self.name} has no tournaments yet. Make one with new.")
        self.check_format(connection.execute("SELECT MAX(version) FROM store_format").fetchall()[0][0])

    def _run(self, sql: str, values: Sequence[object]) -> list[Sequence[Any]]:
        if self._factory is None:
            raise StoreError(f"{self.name} is not open.")
        with (
            self._factory.datastore.get_connection() as connection,
            connection.cursor(row_factory=tuple_row) as cursor,
        ):
            cursor.execute(sql.replace("?", "%s").encode(), values)
            return list(cursor.fetchall()) if cursor.description else []

    def query(self, sql: str, *values: object) -> list[Sequence[Any]]:
        return self._run(sql, values)

    def execute(self, sql: str, *values: object) -> None:
        self._run(sql, values)

    def back_up(self, target: Path) -> None:
        copy = SQLiteFile(target, create=True)
        copy.factory().close()
        columns = "originator_id, originator_version, topic, state"
        sources = {
            "stored_events": f"SELECT {columns} FROM stored_events ORDER BY notification_id",
            "tokens": "SELECT * FROM tokens",
            "trusted_commands": "SELECT * FROM trusted_commands",
        }
        try:
            with self._connect() as source, closing(sqlite3.connect(target)) as file, file:
                source.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
                for table, query in sources.items():
                    with source.cursor(table, binary=True) as rows:
                        rows.itersize = 5000
                        rows.execute(query.encode())
                        marks = ",".join("?" * len(rows.description or ()))
                        file.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
        except psycopg.Error as error:
            raise self.trouble(error) from None

    def engine(self) -> "Engine":
        from sqlalchemy import create_engine, event

        engine = create_engine("postgresql+psycopg://", creator=self._connect, pool_pre_ping=True)

        @event.listens_for(engine, "begin")
        def begin(connection: "Connection") -> None:
            # Readers and writers both pass the lock, so that no query meets the tables while
            # rebuild drops them.
            if connection.get_execution_options().get("writing"):
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_PROJECTING})")
            else:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock_shared({_PROJECTING})")

        return engine
