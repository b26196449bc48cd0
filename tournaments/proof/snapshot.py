"""A tournament's rows as they stood at one moment, in the order of a bundle, while others may be writing."""

from collections.abc import Callable, Iterator

from ...domain.address import read_address, stream_id
from ...domain.errors import BadInput
from ...domain.tournament.events import (
    ResultRecorded,
    SettingsChanged,
    TableUnseated,
    TournamentAbandoned,
    TournamentFinished,
)
from ...domain.tournament.settings import Settings
from ...infra.store.codec import Damaged, Row, decode
from ...infra.store.log import Log


class Snapshot:
    """A tournament's rows at one moment. Damaged rows are passed on, for `verify` to name."""

    def __init__(self, log: Log, cup: str) -> None:
        self.log, self.cup = log, cup
        self.last: Row | None = None
        self.ended = False
        """Whether the tournament is finished or abandoned."""
        self.changed_settings: Settings | None = None
        self._ends: dict[int, str] = {}
        self.open: dict[str, Row] = {}
        """The last row of each table whose end is not recorded."""
        self._read_on()
        while True:
            ended = set(self._ends.values())
            addresses = sorted(
                (a for a in log.tables(cup) if a not in ended), key=lambda a: table_order(cup, a)
            )
            self.open = {address: row for address in addresses if (row := log.last(stream_id(cup, address)))}
            if not self._read_on():
                return

    def _read_on(self) -> bool:
        before = self.last
        for row in self.log.rows(self.cup, before.originator_version if before else None):
            self.last = row
            self.ended = self.ended or row.topic in (TournamentFinished.type, TournamentAbandoned.type)
            if row.topic in (ResultRecorded.type, TableUnseated.type, SettingsChanged.type):
                try:
                    event = decode(row).event
                except Damaged:
                    continue
                if isinstance(event, SettingsChanged):
                    self.changed_settings = event.settings
                elif isinstance(event, ResultRecorded | TableUnseated) and event.hash:
                    self._ends[row.originator_version] = event.table
        return self.last is not before

    def rows(self, wants: Callable[[str], bool] = lambda _: True) -> Iterator[Row]:
        """Yield the tournament's own rows, and those of each table whose short address it `wants`."""
        for row in self._up_to(self.last) if self.last else ():
            if (address := self._ends.get(row.originator_version)) and wants(address):
                yield from self.log.rows(stream_id(self.cup, address))
            yield row
        for address in filter(wants, self.open):
            yield from self._up_to(self.open[address])

    def _up_to(self, last: Row) -> Iterator[Row]:
        for row in self.log.rows(last.originator_id):
            yield row
            if row.originator_version == last.originator_version:
                return


def table_order(cup: str, address: str) -> tuple[int, ...]:
    try:
        return tuple(number or 0 for number in read_address(stream_id(cup, address))[1:4])
    except BadInput:
        return ()
