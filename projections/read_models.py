"""Keeping the read models up with the log. They can be dropped and rebuilt to the same rows."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import cast

from sqlalchemy import Connection, Table, delete, insert, inspect, select, update
from sqlalchemy.exc import DataError, SQLAlchemyError

from ..domain.errors import StoreError, UnknownName, quote
from ..domain.table_events import HandSettled
from ..domain.tournament_events import TOURNAMENT_EVENTS
from ..infra import diagnostics
from ..infra.codec import Damaged, Row, decode
from ..infra.log import PAGE, Log
from ..tournaments.books import MISFITS, open_book
from . import schema
from .tournament_rows import Values, rows_of, within_reach

Plain = tuple[object, ...]

HANDS, TOURNAMENTS = "hands", "tournaments"
UNREADABLE = "the events up to it do not make a tournament that can be shown"
_MOST_HANDS = 2**31 - 1
_TOURNAMENT_TOPICS = [kind.type for kind in TOURNAMENT_EVENTS]


class ReadModels:
    def __init__(self, log: Log) -> None:
        self.log = log
        self._engine = log.database.engine()
        self._checked = False

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _transaction(self, writing: bool) -> Iterator[Connection]:
        try:
            with self._engine.connect().execution_options(writing=writing) as db, db.begin():
                yield db
        except SQLAlchemyError as error:
            raise self.log.database.trouble(error) from error
        except (ValueError, TypeError) as error:
            raise StoreError(
                f"A read model holds something that it cannot ({error}). Run rebuild."
            ) from error

    @contextmanager
    def as_they_are(self) -> Iterator[Connection]:
        if not self._checked:
            with self._transaction(writing=False) as db:
                sound = self._sound(db)
            if not sound:
                self._reset(always=False)
            self._checked = True
        with self._transaction(writing=False) as db:
            yield db

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Caught up, and without a write lock."""
        self.catch_up()
        try:
            with self.as_they_are() as db:
                yield db
        except UnknownName as unknown:
            # A tournament that was left out is not unknown, and trying it again says what is wrong.
            for cup in self.log.tournaments():
                if f"named {quote(cup)}" in str(unknown):
                    self._project(cup)
            raise

    def _sound(self, db: Connection) -> bool:
        if not set(schema.metadata.tables) <= set(inspect(db).get_table_names()):
            return False
        return list(db.scalars(select(schema.positions.c.version))) == [schema.VERSION] * 2

    def _reset(self, always: bool) -> None:
        with self._transaction(writing=True) as db:
            if always or not self._sound(db):
                schema.metadata.drop_all(db)
                schema.metadata.create_all(db)
                start = [
                    {"projection": name, "position": 0, "version": schema.VERSION}
                    for name in (HANDS, TOURNAMENTS)
                ]
                db.execute(insert(schema.positions), start)

    def rebuild(self, report: Callable[[int], None]) -> None:
        self._reset(always=True)
        self.catch_up(report)

    def catch_up(self, report: Callable[[int], None] = lambda position: None) -> None:
        # A filtered page gives no position, so the end is fixed first.
        stop = self.log.position()
        with self.as_they_are() as db:
            hands, tournaments = _position(db, HANDS), _position(db, TOURNAMENTS)
        while hands < stop:
            report(hands := self._project_hands(stop))
        while tournaments < stop:
            tournaments = self._project_tournaments(tournaments, stop)

    def _project_hands(self, stop: int) -> int:
        """One page. Its rows and its position commit together, or a crash would count a payout twice."""
        with self._transaction(writing=True) as db:
            if (position := _position(db, HANDS)) >= stop:
                return position
            page = self.log.page(position, stop, [HandSettled.type])
            hands, payouts = list[Plain](), list[Plain]()
            for stored in page:
                try:
                    entry = decode(cast(Row, stored))
                except Damaged:
                    # It must not hold up every other table, and verify names it.
                    continue
                if isinstance(settled := entry.event, HandSettled) and 0 < settled.hand <= _MOST_HANDS:
                    address, hand, at = entry.originator_id, settled.hand, within_reach(entry.body.at)
                    hands.append((address, hand, entry.originator_version, at, settled.void))
                    amounts = enumerate(map(within_reach, settled.payouts), start=1)
                    payouts += [(address, hand, seat, amount) for seat, amount in amounts]
            _insert_plain(db, schema.hands, hands)
            _insert_plain(db, schema.payouts, payouts)
            return _save(db, HANDS, page[-1].id if len(page) == PAGE else stop)

    def _project_tournaments(self, start: int, stop: int) -> int:
        """Each tournament that has changed is replaced whole, which does no harm if it happens twice."""
        changed = dict.fromkeys(
            str(n.originator_id) for n in self.log.notifications(start, stop, _TOURNAMENT_TOPICS)
        )
        for cup in changed:
            try:
                self._project(cup)
            except Damaged as damage:
                self._leave_out(cup, damage)
            if len(changed) > 1:
                self.log.forget(cup)
        with self._transaction(writing=True) as db:
            # If a rebuild began meanwhile, the position is back at 0, and the work starts again from there.
            position = _position(db, TOURNAMENTS)
            return _save(db, TOURNAMENTS, max(position, stop)) if position >= start else position

    def _project(self, cup: str) -> None:
        book = open_book(self.log, cup)
        with self._transaction(writing=True) as db:
            if projected_events(db, cup) < book.version:
                diagnostics.debug("projecting", tournament=cup, events=book.version)
                try:
                    for table, values in rows_of(book):
                        db.execute(delete(table).where(table.c.tournament == cup))
                        _insert(db, table, values)
                except (DataError, *MISFITS) as error:
                    raise Damaged(cup, book.version, UNREADABLE) from error

    def _leave_out(self, cup: str, damage: Damaged) -> None:
        """One tournament's damage must not stop the others, nor leave rows that pass for its latest."""
        diagnostics.debug("left out", tournament=cup, cause=str(damage))
        with self._transaction(writing=True) as db:
            for table in schema.OF_A_TOURNAMENT:
                db.execute(delete(table).where(table.c.tournament == cup))


def projected_events(db: Connection, cup: str) -> int:
    events = db.scalar(select(schema.tournaments.c.events).where(schema.tournaments.c.tournament == cup))
    return events if isinstance(events, int) else 0


def _position(db: Connection, projection: str) -> int:
    position: int = (
        db.scalar(select(schema.positions.c.position).where(schema.positions.c.projection == projection)) or 0
    )
    return position


def _save(db: Connection, projection: str, position: int) -> int:
    db.execute(
        update(schema.positions).where(schema.positions.c.projection == projection).values(position=position)
    )
    return position


def _insert(db: Connection, table: Table, values: Iterable[Values]) -> None:
    remaining = iter(values)
    while some := list(islice(remaining, PAGE)):
        db.execute(insert(table), some)


def _insert_plain(db: Connection, table: Table, rows: list[Plain]) -> None:
    """These rows are many, and need no converting, so they go to the driver as they are."""
    marks = ", ".join(["?" if db.dialect.paramstyle == "qmark" else "%s"] * len(table.columns))
    if rows:
        # Only a forged table numbers two hands alike, and verify names it.
        db.exec_driver_sql(f"INSERT INTO {table.name} VALUES ({marks}) ON CONFLICT DO NOTHING", rows)
