"""A store on a PostgreSQL server."""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

import psycopg
from eventsourcing.persistence import InfrastructureFactory, StoredEvent
from eventsourcing.postgres import PostgresApplicationRecorder, PostgresDatastore, PostgresFactory
from eventsourcing.utils import Environment
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row, tuple_row
from psycopg.types.composite import CompositeInfo, register_composite
from psycopg_pool import ConnectionPool

from ...domain.errors import BadInput, StoreError, listed, quote
from .codec import FORMAT
from .database import LOCK_SECONDS, MARK_FORMAT, OWN_TABLES, TABLE_NAMES, Database, Sql
from .layout import Shape
from .sqlite import SQLiteFile

if TYPE_CHECKING:
    from sqlalchemy import Engine

_CREATING, _PROJECTING = 0x63726F01, 0x63726F02
"""Keys of advisory locks."""

_SCHEMA = "(SELECT oid FROM pg_namespace WHERE nspname = current_schema())"
_LOCK = f"SELECT pg_advisory_xact_lock(?, {_SCHEMA}::integer)"
"""An advisory lock is the whole database's, so the schema is a part of its key."""

_SHAPES = f"""
    SELECT relname::text,
           ARRAY(SELECT attname::text FROM pg_attribute
                 WHERE attrelid = c.oid AND relkind = 'r' AND attnum > 0 AND NOT attisdropped
                 ORDER BY attnum),
           ARRAY(SELECT attname::text FROM pg_attribute JOIN pg_constraint ON conrelid = attrelid
                 WHERE attrelid = c.oid AND contype = 'p' AND attnum = ANY(conkey) ORDER BY attnum),
           has_table_privilege(c.oid, 'SELECT')
    FROM pg_class AS c WHERE relnamespace = {_SCHEMA} AND relname = ANY(?)"""

_TAKEN = f"""
    SELECT name::text FROM (
        SELECT relname, relnamespace FROM pg_class
        UNION SELECT typname, typnamespace FROM pg_type
        UNION SELECT proname, pronamespace FROM pg_proc WHERE starts_with(proname, 'es_')
    ) AS named(name, namespace) WHERE namespace = {_SCHEMA} AND name = ANY(?)"""
_LIBRARY_NAMES = ("stored_events_notification_id_idx", "stored_event_text", "es_insert_events_text")
"""The library would take over an index or a function that had one of these names."""

_GUARDS = (
    # Addresses must sort byte by byte, whatever the database's locale.
    'ALTER TABLE stored_events ALTER originator_id TYPE text COLLATE "C"',
    "ALTER TABLE stored_events ALTER state SET NOT NULL",
    """CREATE FUNCTION stored_events_refuse() RETURNS trigger LANGUAGE plpgsql
       AS $$ BEGIN RAISE EXCEPTION 'stored_events is append-only'; END $$""",
    """CREATE TRIGGER stored_events_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON stored_events
       FOR EACH STATEMENT EXECUTE FUNCTION stored_events_refuse()""",
)


class _Datastore(PostgresDatastore):
    def register_type_adapters(self) -> None:
        # The library puts the schema's name before the type's without quotes, which fails for "Club B".
        for name in self.db_type_names - self.psycopg_type_adapters.keys():
            with self.get_connection() as connection:
                if info := CompositeInfo.fetch(connection, name):
                    register_composite(info, connection)
                    self.psycopg_type_adapters[name] = info
                    self.psycopg_python_types[name] = info.python_type


class _Recorder(PostgresApplicationRecorder):
    def __init__(self, datastore: PostgresDatastore, server: "PostgresServer") -> None:
        super().__init__(datastore)
        self._server = server

    def _insert_stored_events(
        self, curs: psycopg.Cursor[DictRow], stored_events: Sequence[StoredEvent], **kwargs: Any
    ) -> None:
        # The mark of the format must commit with the first event, and the library has no public way to add
        # to its transaction.
        if self._server.format < FORMAT:
            curs.execute(MARK_FORMAT.encode())
        super()._insert_stored_events(curs, stored_events, **kwargs)

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        if isinstance(stored_events, list):
            super().insert_events(stored_events, **kwargs)
            return
        # An import is all or nothing, and may not fit in memory. The library would hold every row, and on
        # a retry would find the iterator spent. So the rows go in parts, within one transaction. The first
        # part takes the table's lock, which still lets others read.
        rows = iter(stored_events)
        with self.datastore.transaction(commit=True) as cursor:
            while part := list(islice(rows, 5000)):
                self._insert_stored_events(cursor, part)


class _Factory(PostgresFactory):
    def __init__(self, server: "PostgresServer", schema: str, settings: dict[str, Any]) -> None:
        # PostgresFactory would make a datastore of its own, from settings that cannot hold a whole URL.
        InfrastructureFactory.__init__(self, Environment("stored", {}))
        self._server = server
        self.datastore = _Datastore(
            dbname="",
            host="",
            port="",
            user="",
            password="",
            schema=schema,
            max_overflow=2,
            connect_timeout=2,
            lock_timeout=LOCK_SECONDS // 10,
            idle_in_transaction_session_timeout=LOCK_SECONDS,
            pre_ping=True,
            originator_id_type="text",
        )
        pool: ConnectionPool[Any] = self.datastore.pool
        pool.kwargs = {**settings, "row_factory": dict_row}

    def application_recorder(self) -> _Recorder:
        return _Recorder(self.datastore, self._server)


class _Sql(Sql):
    def __init__(self, connection: "psycopg.Connection[Any]") -> None:
        self._connection = connection

    def run(self, statement: str, *values: object) -> list[Sequence[Any]]:
        with self._connection.cursor(row_factory=tuple_row) as cursor:
            cursor.execute(statement.replace("?", "%s").encode(), values)
            return list(cursor.fetchall()) if cursor.description else []

    def run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        with self._connection.cursor() as cursor:
            try:
                cursor.executemany(statement.replace("?", "%s").encode(), rows)
            except psycopg.DataError as error:
                raise ValueError(error) from error

    def shapes(self) -> dict[str, Shape]:
        return {
            name: Shape(tuple(columns), tuple(key), readable)
            for name, columns, key, readable in self.run(_SHAPES, list(TABLE_NAMES))
        }


class PostgresServer(Database):
    position_column = "notification_id"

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
            # The library's pool would hide the real cause of an error, after a long wait.
            with self._connect() as connection:
                self._factory = _Factory(self, self._keep_to_one_schema(connection), self._settings)
                self._prepare(connection, self._factory)
        except psycopg.Error as error:
            raise self.trouble(error) from None
        return self._factory

    def _keep_to_one_schema(self, connection: "psycopg.Connection[Any]") -> str:
        """The store is in the search path's first schema. A later one may hold another store's tables."""
        schema, quoted = _Sql(connection).run("SELECT current_schema(), quote_ident(current_schema())")[0]
        if schema is None:
            raise StoreError(f"{self.name} has no schema on its search path that you may use. Create one.")
        connection.execute("SELECT set_config('search_path', %s, false)", (quoted,))
        self._settings["options"] += " -c search_path=" + re.sub(r"[\\\s]", r"\\\g<0>", quoted)
        return str(schema)

    def _prepare(self, connection: "psycopg.Connection[Any]", factory: _Factory) -> None:
        sql = _Sql(connection)
        if self._create and "store_format" not in sql.shapes():
            # Creating races even with IF NOT EXISTS. All of it commits together as the connection closes.
            sql.run(_LOCK, _CREATING)
            if "store_format" not in sql.shapes():
                if taken := sql.run(_TAKEN, [*TABLE_NAMES, *_LIBRARY_NAMES]):
                    raise self.not_a_store(name for (name,) in taken)
                events = [part.as_string() for part in factory.application_recorder().sql_create_statements]
                for statement in (*events, *_GUARDS, *OWN_TABLES):
                    connection.execute(statement.encode())
        self.check_tables(sql.shapes())
        version, self.read_only = sql.run(
            """SELECT MAX(version), current_setting('transaction_read_only')::boolean
                   OR NOT has_table_privilege('stored_events', 'INSERT') FROM store_format"""
        )[0]
        self.check_format(version)

    def not_a_store(self, taken: Iterable[str]) -> StoreError:
        if not (names := listed(map(quote, sorted(taken)))):
            return StoreError(f"{self.name} has no tournaments yet. Make one with new.")
        return StoreError(
            f"{self.name} is not a croupier store: it holds {names}, which croupier would need for itself; "
            "use another database or schema."
        )

    @contextmanager
    def _pooled(self) -> Iterator["psycopg.Connection[Any]"]:
        if self._factory is None:
            raise StoreError(f"{self.name} is not open.")
        with self._factory.datastore.get_connection() as connection:
            yield connection

    def query(self, sql: str, *values: object) -> list[Sequence[Any]]:
        with self._pooled() as connection:
            return _Sql(connection).run(sql, *values)

    def execute(self, sql: str, *values: object) -> None:
        self.query(sql, *values)

    @contextmanager
    def transaction(self, writing: bool) -> Iterator[Sql]:
        with self._pooled() as connection, connection.transaction():
            sql = _Sql(connection)
            if writing:
                # The read models need not wait for the disk: what a power cut takes is projected again.
                sql.run("SET LOCAL synchronous_commit = off")
                sql.run(_LOCK, _PROJECTING)
            yield sql

    def back_up(self, target: Path) -> None:
        with closing(SQLiteFile(target, create=True)) as copy:
            copy.factory()
        columns = "originator_id, originator_version, topic, state"
        sources = {
            "stored_events": f"SELECT {columns} FROM stored_events ORDER BY notification_id",
            "store_format": "SELECT * FROM store_format",
            "tokens": "SELECT * FROM tokens",
            "trusted_commands": "SELECT * FROM trusted_commands",
        }
        try:
            with self._connect() as source, closing(sqlite3.connect(target)) as file, file:
                source.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
                file.execute("DELETE FROM store_format")
                for table, query in sources.items():
                    with source.cursor(table, binary=True) as rows:
                        rows.itersize = 5000
                        rows.execute(query.encode())
                        marks = ",".join("?" * len(rows.description or ()))
                        file.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
        except psycopg.Error as error:
            raise self.trouble(error) from None

    @cached_property
    def engine(self) -> "Engine":
        from sqlalchemy import create_engine

        return create_engine(
            "postgresql+psycopg://",
            creator=self._connect,
            pool_pre_ping=True,
            isolation_level="REPEATABLE READ",
        )

    def close(self) -> None:
        if "engine" in vars(self):
            self.engine.dispose()
        if self._factory:
            self._factory.close()
