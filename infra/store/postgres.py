"""A store on a PostgreSQL server."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import psycopg
from eventsourcing.persistence import InfrastructureFactory, InterfaceError, OperationalError, StoredEvent
from eventsourcing.postgres import PostgresApplicationRecorder, PostgresDatastore, PostgresFactory
from eventsourcing.utils import Environment, retry
from psycopg.rows import tuple_row
from psycopg.types.composite import CompositeInfo, register_composite

from ...domain.errors import StoreError, listed, quote
from ..files.key_file import SUFFIX, keys_folder
from .codec import FORMAT
from .database import (
    LOCK_SECONDS,
    MARK_FORMAT,
    MARKS,
    MARKS_TABLE,
    OWN_TABLES,
    TABLE_NAMES,
    Database,
    Sql,
    is_marks_table,
)
from .layout import Shape
from .postgres_connections import Connection, Connections
from .postgres_settings import Settings
from .postgres_troubles import explain
from .sqlite import SQLiteFile, connect_to
from .sqlite_opening import uri_of

if TYPE_CHECKING:
    from sqlalchemy import Engine

_CREATING, _PROJECTING = 0x63726F01, 0x63726F02
"""Keys of advisory locks."""

_WRITE_ATTEMPTS = 10
"""A write is tried again after a lost connection, or after its share of the wait for a lock."""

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
    def __init__(self, connections: Connections) -> None:
        super().__init__(
            dbname="",
            host="",
            port="",
            user="",
            password="",
            lock_timeout=LOCK_SECONDS // _WRITE_ATTEMPTS,
            originator_id_type="text",
        )
        self.pool = cast(Any, connections)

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

    def insert_events(self, stored_events: Sequence[StoredEvent], **_: Any) -> None:
        # An import is an iterator, which a second attempt would find spent.
        attempts = _WRITE_ATTEMPTS if isinstance(stored_events, list) else 1
        retry((InterfaceError, OperationalError), attempts, wait=0.2)(self._insert)(stored_events)

    def _insert(self, stored_events: Iterable[StoredEvent]) -> None:
        # An import is all or nothing, and may not fit in memory, so the rows go in parts, within one
        # transaction. The first part takes the table's lock, which still lets others read.
        rows = iter(stored_events)
        with self.datastore.cursor() as cursor:
            while part := list(islice(rows, 5000)):
                self._insert_stored_events(cursor, part)
                if self._server.format < FORMAT:
                    cursor.execute(MARK_FORMAT.encode())


class _Factory(PostgresFactory):
    def __init__(self, server: "PostgresServer", connections: Connections) -> None:
        # PostgresFactory would make a datastore of its own, from settings that cannot hold a whole URL.
        InfrastructureFactory.__init__(self, Environment("stored", {}))
        self._server = server
        self.datastore = _Datastore(connections)

    def application_recorder(self) -> _Recorder:
        return _Recorder(self.datastore, self._server)


class _Sql(Sql):
    def __init__(self, connection: Connection) -> None:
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
    state_holds = "position(? IN state) > 0"

    def __init__(self, connection_string: str, create: bool) -> None:
        self._create, self.place = create, connection_string
        self._settings = Settings(connection_string)
        self.name = self._settings.name
        self._connections = Connections(self._settings)
        self._factory = _Factory(self, self._connections)
        self._pooled = self._factory.datastore.get_connection

    def trouble(self, error: BaseException) -> StoreError:
        return explain(error, self._settings)

    def factory(self) -> PostgresFactory:
        with self._pooled() as connection:
            self._keep_to_one_schema(_Sql(connection))
        with self._pooled() as connection:
            self._prepare(connection)
        return self._factory

    def _keep_to_one_schema(self, sql: Sql) -> None:
        """The store is in the search path's first schema. A later one may hold another store's tables."""
        schema, quoted, path = sql.run(
            "SELECT current_schema(), quote_ident(current_schema()), current_setting('search_path')"
        )[0]
        if schema is None:
            raise StoreError(
                f"{self.name} has no schema on its search path ({path}) that your role may use. Create one, "
                "or grant USAGE on it. A name with capitals needs double quotes."
            )
        if "%" in schema:
            # The library writes the name into statements in which the driver takes % for a value.
            raise StoreError(f"{self.name} cannot be in the schema {quoted}, whose name holds %. Rename it.")
        self._factory.datastore.schema = schema
        # Unless it is named, pg_temp comes first, and a pooled session may have others' tables there.
        self._connections.search_path = f"{quoted}, pg_temp"

    def _prepare(self, connection: Connection) -> None:
        sql = _Sql(connection)
        if self._create and "store_format" not in sql.shapes():
            # Creating races even with IF NOT EXISTS. All of it commits together.
            sql.run(_LOCK, _CREATING)
            if "store_format" not in sql.shapes():
                if taken := sql.run(_TAKEN, [*TABLE_NAMES, *_LIBRARY_NAMES]):
                    raise self.not_a_store(name for (name,) in taken)
                self._require_unicode(sql)
                recorder = self._factory.application_recorder()
                events = [part.as_string() for part in recorder.sql_create_statements]
                for statement in (*events, *_GUARDS, *OWN_TABLES):
                    connection.execute(statement.encode())
        self.check_tables(sql.shapes())
        version, is_standby, may_write = sql.run(
            """SELECT MAX(version), current_setting('transaction_read_only')::boolean,
                      has_table_privilege('stored_events', 'INSERT') FROM store_format"""
        )[0]
        self.read_only = is_standby or not may_write
        if not may_write:
            self.why_read_only = "is read-only to your role"
        self.check_format(version)

    def _require_unicode(self, sql: Sql) -> None:
        # SQL_ASCII keeps whatever bytes it is given.
        if (encoding := sql.run("SHOW server_encoding")[0][0]) not in ("UTF8", "SQL_ASCII"):
            raise StoreError(
                f"{self.name} is in the encoding {encoding}, which cannot hold every name. Use a database "
                "that was created with ENCODING 'UTF8'."
            )

    def not_a_store(self, taken: Iterable[str]) -> StoreError:
        if not (names := listed(map(quote, sorted(taken)))):
            return StoreError(f"{self.name} has no tournaments yet. Make one with new.")
        return StoreError(
            f"{self.name} is not a croupier store: it holds {names}, which croupier would need for itself; "
            "use another database or schema."
        )

    def query(self, sql: str, *values: object) -> list[Sequence[Any]]:
        with self._pooled() as connection:
            return _Sql(connection).run(sql, *values)

    def key_file(self) -> Path:
        # The server is asked, because a connection string may leave these to defaults.
        ((database, schema),) = self.query("SELECT current_database()::text, current_schema()::text")
        store = sha256(f"{self._settings.server}\n{database}\n{schema}".encode()).hexdigest()[:16]
        return keys_folder() / f"postgresql-{store}{SUFFIX}"

    def execute(self, sql: str, *values: object) -> None:
        self.query(sql, *values)

    def add_table(self, statement: str) -> None:
        with self._pooled() as connection:
            sql = _Sql(connection)
            sql.run(_LOCK, _CREATING)
            sql.run(statement)

    @contextmanager
    def transaction(self, writing: bool) -> Iterator[Sql]:
        with self._pooled() as connection:
            sql = _Sql(connection)
            if writing:
                # The read models need not wait for the disk: what a power cut takes is projected again.
                sql.run("SET LOCAL synchronous_commit = off")
                sql.run(_LOCK, _PROJECTING)
            yield sql

    @contextmanager
    def snapshot(self) -> Iterator[Sql]:
        from sqlalchemy.exc import SQLAlchemyError

        # The log's own connections see each commit as it comes, and the engine's do not.
        try:
            with self.engine.begin() as db:
                yield _Sql(cast(Connection, db.connection.driver_connection))
        except (SQLAlchemyError, psycopg.Error) as error:
            raise self.trouble(error) from error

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
            with self._connections.connect() as source, closing(connect_to(uri_of(target))) as file, file:
                source.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
                source.execute(self._connections.set_up.encode())
                file.execute("BEGIN")
                file.execute("DELETE FROM store_format")
                # A role that was given its rights before the store was first served may not read the marks.
                if (found := _Sql(source).shapes().get(MARKS)) and found.readable and is_marks_table(found):
                    file.execute(MARKS_TABLE)
                    sources[MARKS] = f"SELECT * FROM {MARKS}"
                for table, query in sources.items():
                    with source.cursor(table, binary=True) as rows:
                        rows.itersize = 5000
                        rows.execute(query.encode())
                        blanks = ",".join("?" * len(rows.description or ()))
                        file.executemany(f"INSERT INTO {table} VALUES ({blanks})", rows)
        except psycopg.Error as error:
            raise self.trouble(error) from None

    @cached_property
    def engine(self) -> "Engine":
        from sqlalchemy import create_engine, event

        engine = create_engine(
            "postgresql+psycopg://",
            creator=self._connections.connect,
            pool_pre_ping=True,
            isolation_level="REPEATABLE READ",
        )
        set_up, as_it_is = self._connections.set_up, {"no_parameters": True}
        event.listen(engine, "begin", lambda db: db.exec_driver_sql(set_up, execution_options=as_it_is))
        return engine

    def close(self) -> None:
        if "engine" in vars(self):
            self.engine.dispose()
        self._factory.close()
