"""An audit's check: `verify`, limited to a tournament's own stream and a few of its tables."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ...domain.address import Address, stream_id
from ...domain.language import ENGLISH, speaking
from ...domain.tournament.events import ResultRecorded, TableUnseated
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.store.codec import Damaged, Entry, Row, decode
from ...infra.store.log import Log, in_order
from ..streams import MISFITS, open_tournament
from .abridgement import abridge, rounds_stand_alone
from .file_log import FileLog
from .links import Failure
from .snapshot import table_order
from .verification import Verifier


class Checked(NamedTuple):
    """A tournament and some of its tables, each stream read once and verified on the way."""

    tournament: Tournament
    entries: list[Entry]
    """The events of the tournament's own stream."""
    tables: Mapping[str, list[Entry]]
    """The events of each wanted table, by short address. Where one is damaged, those that can be read."""
    failure: Failure | None
    quiet_rounds: int = 0
    """How many rounds `check_abridged` left out of `tournament` and `entries`."""


@speaking(ENGLISH)
def check_tables(
    log: Log, cup: str, wanted: Callable[[Fixture], bool], own_rows: Iterable[Row] = (), hold: bool = True
) -> Checked:
    """Run `verify` on a tournament's own stream, and on the tables that are `wanted` as they are seated.

    A caller that has already read the tournament's stream passes its `own_rows`.
    Without `hold`, no table stays in memory: each is read again when it is asked for.
    Raises `UnknownName`, or `Damaged` if the tournament's own stream cannot be read.
    """
    if isinstance(log, FileLog):
        return _already_checked(log, cup, wanted)
    while True:
        reading = _Reading(log, Verifier(cup, wanted=wanted), hold)
        verdict = reading.verifier.verify(reading.rows(own_rows or log.rows(cup)), report=lambda _: None)
        if verdict.intact and reading.verifier.check:
            tournament = reading.verifier.check.tournament
        elif (last := log.last(cup)) and last.originator_version > reading.last_read:
            # A table that ended while it was being read would look like one whose end is missing.
            own_rows = ()
            continue
        else:
            tournament = open_tournament(log, cup).tournament
            reading.make_up_for(tournament)
        failure = (
            None
            if verdict.ok
            else Failure(verdict.address or cup, verdict.n or 0, verdict.cause or "", verdict.intact)
        )
        tables = reading.held if hold else _OnDemand(log, cup, reading.lengths)
        return Checked(tournament, reading.entries, tables, failure)


@speaking(ENGLISH)
def check_abridged(log: Log, address: Address, wanted: Callable[[Fixture], bool]) -> Checked | None:
    """Check a table of a long league as `check_tables` does, but what is left out only against its hashes.

    This way can only pass. Where it would fail or does not apply, it gives None, and `check_tables` decides.
    """
    if isinstance(log, FileLog) or not (abridged := abridge(log, address)) or not abridged.is_intact():
        return None
    verifier = Verifier(address.cup, wanted=wanted)

    def so_far() -> Tournament:
        if verifier.check is None:
            raise verifier.links.broken("it is missing", 1)
        return verifier.check.tournament

    reading = _Reading(log, verifier, hold=True)
    with suppress(*MISFITS):
        verdict = verifier.verify(reading.rows(abridged.rows_to_judge(so_far)), report=lambda _: None)
        if verdict.ok and rounds_stand_alone(so_far()):
            return Checked(so_far(), reading.entries, reading.held, None, abridged.quiet_rounds)
    return None


def _already_checked(log: FileLog, cup: str, wanted: Callable[[Fixture], bool]) -> Checked:
    """A file is verified whole as it is opened, and a failure anywhere in it fails every audit."""
    tournament = open_tournament(log, cup).tournament
    addresses = (address for address, fixture in tournament.fixtures.items() if wanted(fixture))
    tables = _OnDemand(log, cup, dict.fromkeys(addresses))
    return Checked(tournament, list(log.entries(cup)), tables, log.failure)


def _readable(rows: Iterable[Row]) -> list[Entry]:
    entries: list[Entry] = []
    with suppress(Damaged):
        entries += in_order(map(decode, rows), 0)
    return entries


class _OnDemand(Mapping[str, list[Entry]]):
    """Reads a table only as far as it was verified, since play may have gone on. None is its whole length."""

    def __init__(self, log: Log, cup: str, lengths: Mapping[str, int | None]) -> None:
        self.log, self.cup, self.lengths = log, cup, lengths

    def __getitem__(self, address: str) -> list[Entry]:
        return _readable(islice(self.log.rows(stream_id(self.cup, address)), self.lengths[address]))

    def __iter__(self) -> Iterator[str]:
        return iter(self.lengths)

    def __len__(self) -> int:
        return len(self.lengths)


class _Reading:
    """Gives the verifier its rows in the order of a bundle, and keeps their events."""

    def __init__(self, log: Log, verifier: Verifier, hold: bool) -> None:
        self.log, self.verifier, self.hold = log, verifier, hold
        self.entries: list[Entry] = []
        self.held: dict[str, list[Entry]] = {}
        self.lengths: dict[str, int] = {}
        self.last_read = 0

    def rows(self, own_rows: Iterable[Row]) -> Iterator[Row]:
        cup = self.verifier.cup
        for row in own_rows:
            self.last_read = row.originator_version
            with suppress(Damaged):
                self.entries.append(entry := decode(row))
                ends = entry.event if isinstance(entry.event, ResultRecorded | TableUnseated) else None
                if ends and ends.hash and self.verifier.wants(ends.table):
                    yield from self._table(ends.table)
            yield row
        still_open = self.verifier.check.tournament.open if self.verifier.check else {}
        for address in sorted(filter(self.verifier.wants, still_open), key=lambda a: table_order(cup, a)):
            yield from self._table(address)

    def _table(self, address: str) -> Iterator[Row]:
        rows = list(self.log.rows(stream_id(self.verifier.cup, address)))
        self.lengths[address] = len(rows)
        if self.hold:
            self.held[address] = _readable(rows)
        yield from rows

    def make_up_for(self, tournament: Tournament) -> None:
        """Where the check stopped at damage, read the wanted tables that it did not reach, and only those."""
        wanted = [
            address for address, fixture in tournament.fixtures.items() if self.verifier.wanted(fixture)
        ]
        for address in wanted:
            if address not in self.lengths:
                list(self._table(address))
        self.lengths = {address: self.lengths[address] for address in wanted}
        self.held = {address: self.held[address] for address in wanted if self.hold}
