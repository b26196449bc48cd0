"""A tournament's rows as they stood at one moment, in the order of a bundle, while others may be writing."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias, TypeVar, cast

from ...domain.address import read_address, stream_id
from ...domain.engine.events import Event
from ...domain.errors import BadInput
from ...domain.tournament.events import (
    DisputeOpened,
    ResultRecorded,
    SettingsChanged,
    TableUnseated,
    TournamentAbandoned,
    TournamentFinished,
)
from ...domain.tournament.settings import Settings
from ...infra.store.codec import Damaged, Row, decode
from ...infra.store.log import Log

T = TypeVar("T")
E = TypeVar("E", bound=Event)
End: TypeAlias = ResultRecorded | TableUnseated


class Snapshot:
    """A tournament's rows at one moment. Damaged rows are passed on, for `verify` to name."""

    def __init__(self, log: Log, cup: str) -> None:
        self.log, self.cup = log, cup
        self.last: Row | None = None
        self.ended = False
        """Whether the tournament is finished or abandoned."""
        self.changed_settings: Settings | None = None
        self.disputed: set[str] = set()
        """The short address of each table that a dispute cites."""
        self.open: dict[str, Row] = {}
        """The last row of each table whose end is not recorded."""
        closed = set[str]()
        self._read_on(closed)
        while True:
            addresses = sorted(
                (a for a in log.tables(cup) if a not in closed), key=lambda a: table_order(cup, a)
            )
            self.open = {address: row for address in addresses if (row := log.last(stream_id(cup, address)))}
            if not self._read_on(closed):
                return

    def _read_on(self, closed: set[str]) -> bool:
        before = self.last
        for row in self.log.rows(self.cup, before.originator_version if before else None):
            self.last = row
            self.ended = self.ended or row.topic in (TournamentFinished.type, TournamentAbandoned.type)
            if end := _end_in(row):
                closed.add(end.table)
            elif changed := _event_in(row, SettingsChanged):
                self.changed_settings = changed.settings
            elif opened := _event_in(row, DisputeOpened):
                self.disputed.add(opened.table)
        return self.last is not before

    def ends(self) -> Iterator[End]:
        """Yield each event that records the end of a table's stream."""
        return filter(None, map(_end_in, self._own_rows()))

    def rows(self, wants: Callable[[str], bool] = lambda _: True) -> Iterator[Row]:
        """Yield the tournament's own rows, and those of each table whose short address it `wants`."""
        return self.parts(lambda address: self.log.rows(stream_id(self.cup, address)), wants)

    def parts(self, closed: Callable[[str], Iterable[T]], wants: Callable[[str], bool]) -> Iterator[Row | T]:
        """Yield the same, but in place of a closed table's rows whatever `closed` gives for its address."""
        for row in self._own_rows():
            if (end := _end_in(row)) and wants(end.table):
                yield from closed(end.table)
            yield row
        for address in filter(wants, self.open):
            yield from self._up_to(self.open[address])

    def _own_rows(self) -> Iterable[Row]:
        return self._up_to(self.last) if self.last else ()

    def _up_to(self, last: Row) -> Iterator[Row]:
        for row in self.log.rows(last.originator_id):
            yield row
            if row.originator_version == last.originator_version:
                return


def _event_in(row: Row, kind: type[E]) -> E | None:
    if row.topic != kind.type:
        return None
    try:
        return cast(E, decode(row).event)
    except Damaged:
        return None


def _end_in(row: Row) -> End | None:
    end = _event_in(row, ResultRecorded) or _event_in(row, TableUnseated)
    return end if end and end.hash and end.table else None


def table_order(cup: str, address: str) -> tuple[int, ...]:
    try:
        return tuple(number or 0 for number in read_address(stream_id(cup, address))[1:4])
    except BadInput:
        return ()
