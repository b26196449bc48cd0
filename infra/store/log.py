"""The event log: an `eventsourcing` application, with croupier's stored form and errors."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from eventsourcing.application import AggregateNotFoundError, Application, Repository
from eventsourcing.persistence import (
    ConnectionUnavailableError,
    EventStore,
    InfrastructureFactory,
    IntegrityError,
    Mapper,
    Notification,
    PersistenceError,
    StoredEvent,
)
from eventsourcing.utils import Environment, EnvType

from ...domain.errors import BadInput, StoreError
from .. import diagnostics
from .codec import Damaged, Entry, Row, decode
from .database import Database
from .location import locate, names_a_file
from .sqlite import SQLiteFile, explain
from .sqlite_opening import companions, create_private

if TYPE_CHECKING:
    from .overlap import Overlap

A = TypeVar("A")

PAGE = 2000
STREAM_PAGE = 500
"""Fewer of one stream's rows are read at a time, since `verify` has several streams open at once."""
REMEMBERED = 512
"""How many tournaments and live tables are kept in memory, to be brought up to date and not read again."""

_LAST = "\x7f"
"""It sorts after the address of any table, and every encoding of a database has it."""
_DRIVER_ERRORS = (PersistenceError, ConnectionUnavailableError, sqlite3.Error)


class Conflict(StoreError):
    """Somebody else added to one of the streams first. Load it again and retry."""


class _Mapper(Mapper[str]):
    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        return decode(cast(Row, stored_event))


class _EventStore(EventStore[str]):
    def get(self, originator_id: str, *, gt: int | None = None, **_: Any) -> Iterator[Any]:
        """Yield a stream's events a page at a time. The library would hold all its rows at once."""
        while page := self.recorder.select_events(originator_id, gt=gt, limit=STREAM_PAGE):
            yield from map(self.mapper.to_domain_event, page)
            if len(page) < STREAM_PAGE:
                return
            gt = page[-1].originator_version


class _Application(Application[str]):
    name = "stored"

    def __init__(self, database: Database) -> None:
        self._database = database
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The library would merge os.environ, where a stray variable could move the log into memory.
        return Environment(name, {})

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        return self._database.factory()

    def construct_mapper(self) -> Mapper[str]:
        return _Mapper(self.construct_transcoder())

    def construct_event_store(self) -> EventStore[str]:
        return _EventStore(self.mapper, self.recorder)

    def construct_repository(self) -> Repository[str]:
        return Repository(self.events, cache_maxsize=REMEMBERED, deepcopy_from_cache=False)


def _database_at(place: str | Path, create: bool) -> Database:
    if isinstance(located := locate(place), Path):
        return SQLiteFile(located, create)
    try:
        from .postgres import PostgresServer
    except ImportError:
        raise BadInput('PostgreSQL needs the postgres extra: pip install ".[postgres]".') from None
    return PostgresServer(located, create)


class Log:
    _overlap: "Overlap | None" = None

    def __init__(self, place: str | Path | Database, create: bool) -> None:
        self.database = place if isinstance(place, Database) else _database_at(place, create)
        self.appended = False
        """Set whenever events are written here. The code that updates the read models may clear it."""
        try:
            with self.guarded():
                self._app = _Application(self.database)
        except BaseException:
            self.database.close()
            raise

    def close(self) -> None:
        self.end_overlap()
        self.database.close()

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except _DRIVER_ERRORS as error:
            raise self.database.trouble(error) from error

    def append(self, rows: Sequence[Row]) -> None:
        """Commit the rows together, durably, or none of them."""
        if not rows:
            return
        self.appended = True
        with self.guarded():
            try:
                self._app.recorder.insert_events(cast(Sequence[StoredEvent], rows))
            except IntegrityError:
                # After a lost connection the library retries, and so can collide with its own commit.
                if not all(map(self._holds, (rows[0], rows[-1]))):
                    raise Conflict("Others kept changing the same table or tournament. Try again.") from None
        diagnostics.debug("committed", events=len(rows))

    def append_during(self, rows: Sequence[Row], work: Callable[[], object]) -> None:
        """Do `work`, which may read the log, and `append` the rows: at the same time, if the database can."""
        if self.database.commits_on_a_thread:
            from .overlap import Overlap

            self._overlap = self._overlap or Overlap()
            # This may close connections, so it must not be left until `work` is using one.
            self.database.expect_writes()
            self._overlap.at_once(here=work, aside=lambda: self.append(rows))
        else:
            self.append(rows)
            work()

    def end_overlap(self) -> None:
        """End the thread that `append_during` keeps, if there is one."""
        if self._overlap:
            self._overlap.close()
            self._overlap = None

    def append_all(self, rows: Iterable[Row]) -> None:
        """Commit more rows than memory should hold, together. An error while they are made commits none."""
        self.appended = True
        with self.guarded():
            try:
                self._app.recorder.insert_events(cast(Sequence[StoredEvent], rows))
            except IntegrityError:
                raise Conflict("Somebody else wrote to that tournament meanwhile. Try again.") from None

    def _holds(self, row: Row) -> bool:
        stored = self._page(row.originator_id, row.originator_version - 1, limit=1)
        return bool(stored) and stored[0].state == row.state

    def _page(self, stream: str, after: int | None, limit: int, desc: bool = False) -> Sequence[Row]:
        with self.guarded():
            return cast(
                Sequence[Row], self._app.recorder.select_events(stream, gt=after, limit=limit, desc=desc)
            )

    def rows(self, stream: str, after: int | None = None) -> Iterator[Row]:
        """A stream's rows exactly as they are stored."""
        while page := self._page(stream, after, STREAM_PAGE):
            yield from page
            if len(page) < STREAM_PAGE:
                return
            after = page[-1].originator_version

    def entries(self, stream: str, after: int = 0) -> Iterator[Entry]:
        return in_order(map(decode, self.rows(stream, after)), after)

    def entry(self, stream: str, n: int) -> Entry:
        for entry in in_order(map(decode, self._page(stream, n - 1, limit=1)), n - 1):
            return entry
        raise Damaged(stream, n, "it is missing")

    def some_rows(self, stream: str, span: range, topics: Sequence[str], holding: bytes) -> list[Row]:
        """The rows with a number in `span` that have one of the `topics`, or those bytes in their state."""
        sql = f"""SELECT originator_version, topic, state FROM stored_events
                  WHERE originator_id = ? AND originator_version >= ? AND originator_version < ?
                  AND (topic IN ({", ".join("?" for _ in topics)}) OR {self.database.state_holds})
                  ORDER BY originator_version"""
        with self.guarded():
            found = self.database.query(sql, stream, span.start, span.stop, *topics, holding)
        return [Row(stream, *row) for row in found]

    def latest_of(self, stream: str, topic: str, before: int) -> int:
        """The number of the stream's last event of a topic that comes `before` a number, or 0."""
        sql = """SELECT originator_version FROM stored_events
                 WHERE originator_id = ? AND originator_version < ? AND topic = ?
                 ORDER BY originator_version DESC LIMIT 1"""
        with self.guarded():
            return next((row[0] for row in self.database.query(sql, stream, before, topic)), 0)

    def last(self, stream: str) -> Row | None:
        return next(iter(self._page(stream, None, limit=1, desc=True)), None)

    def load(self, stream: str, fold: Callable[[A | None, Iterable[Entry]], A | None]) -> A | None:
        """Return the stream's state, which needs a `version`. It is cached: only new events are read."""
        try:
            with self.guarded():
                return cast(A, self._app.repository.get(stream, projector_func=cast(Any, fold)))
        except AggregateNotFoundError:
            return None
        except BaseException:
            self.forget(stream)
            raise

    def remembers(self, stream: str) -> bool:
        """Whether `load` would read only what is new."""
        with suppress(KeyError):
            return bool((cache := self._app.repository.cache) and cache.get(stream))
        return False

    def forget(self, stream: str) -> None:
        """Drop a remembered state that has run ahead of the log."""
        if cache := self._app.repository.cache:
            with suppress(KeyError):
                cache.get(stream, evict=True)

    @contextmanager
    def backing_up(self, file: str | Path) -> Iterator["Log"]:
        """Give a copy of the store, open, which takes the name `file` once it is closed and whole."""
        from ..files.text import replacing

        if not names_a_file(str(file)):
            raise BadInput(
                "A backup is a SQLite file. To copy a tournament to a server, export and import it."
            )
        path, name = Path(file), f"The backup {file}"
        # If the folder cannot be read, `replacing` says so.
        with suppress(OSError):
            if path.exists():
                raise BadInput(f"{path} already exists, and a backup never overwrites. Choose another name.")
        with replacing(path) as scratch:
            create_private(scratch)
            try:
                self.database.back_up(scratch.absolute())
                with closing(Log(SQLiteFile(scratch, create=False, name=name), create=False)) as copy:
                    yield copy
                    copy.database.checkpoint()
            except _DRIVER_ERRORS as error:
                raise explain(error, name) from error
            finally:
                for companion in (*companions(scratch), Path(f"{scratch}-journal")):
                    companion.unlink(missing_ok=True)

    def version_at(self, stream: str, position: int) -> int:
        """The number of the stream's last event when the log stood at a position."""
        sql = f"""SELECT originator_version FROM stored_events
                  WHERE originator_id = ? AND {self.database.position_column} <= ?
                  ORDER BY originator_version DESC LIMIT 1"""
        with self.guarded():
            return next((row[0] for row in self.database.query(sql, stream, position)), 0)

    def position(self) -> int:
        with self.guarded():
            return self._app.recorder.max_notification_id() or 0

    def page(self, after: int, stop: int, topics: Sequence[str] = ()) -> Sequence[Notification]:
        """The next rows in commit order."""
        with self.guarded():
            return self._app.recorder.select_notifications(after + 1, PAGE, stop, topics)

    def notifications(self, after: int, stop: int, topics: Sequence[str] = ()) -> Iterator[Notification]:
        while after < stop and (page := self.page(after, stop, topics)):
            yield from page
            after = page[-1].id if len(page) == PAGE else stop

    def streams_grown(self, after: int, stop: int) -> list[str]:
        """Return each stream that has a row between two positions, in the order of the first such rows."""
        position = self.database.position_column
        sql = f"""SELECT originator_id FROM stored_events WHERE {position} > ? AND {position} <= ?
                  GROUP BY originator_id ORDER BY MIN({position})"""
        with self.guarded():
            return [str(row[0]) for row in self.database.query(sql, after, stop)] if after < stop else []

    def tournaments(self) -> list[str]:
        """Return the name of each tournament in the log. Its queries skip over the streams of tables."""
        names: dict[str, None] = {}
        sql, after = "SELECT MIN(originator_id) FROM stored_events WHERE originator_id > ?", ""
        with self.guarded():
            while (stream := self.database.query(sql, after)[0][0]) is not None and isinstance(stream, str):
                name, slash, _ = stream.partition("/")
                names[name] = None
                after = max(stream, f"{name}/{_LAST}") if slash else stream
        return list(names)

    def tables(self, cup: str) -> list[str]:
        """The short address of each of a tournament's tables that has a row."""
        first = "SELECT MIN(originator_id) FROM stored_events WHERE originator_id"
        sql = f"""WITH RECURSIVE found(id) AS (
                      {first} >= ? UNION ALL SELECT ({first} > found.id) FROM found WHERE found.id < ?)
                  SELECT id FROM found WHERE id < ?"""
        with self.guarded():
            return [row[0].partition("/")[2] for row in self.database.query(sql, f"{cup}/", *[f"{cup}0"] * 2)]


def in_order(entries: Iterable[Entry], after: int) -> Iterator[Entry]:
    """Yield the entries, and raise `Damaged` at a gap: the library would accept event 5 after event 1."""
    for expected, entry in enumerate(entries, start=after + 1):
        if entry.originator_version != expected:
            raise Damaged(entry.originator_id, expected, "it is missing")
        yield entry
