"""One command's work. Its events, in whichever streams, commit together or not at all."""

import secrets
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from ...domain.address import short_address, stream_id
from ...domain.engine.events import Event
from ...domain.errors import Refused
from ...domain.table.events import TableFinished, TableStruck
from ...domain.table.results import Result
from ...domain.tournament.events import (
    PrizePosted,
    ResultRecorded,
    Seating,
    TablesSeated,
    TableUnseated,
    TournamentEvent,
)
from ...domain.tournament.rounds import Fixture
from ...infra import diagnostics
from ...infra.plugins import find_game
from ...infra.store.codec import Chain, Damaged, Row, decode
from ...infra.store.log import Conflict, Log
from ..duplicate_deals import deals_for, is_duplicate
from ..parts import in_parts
from ..rules.checks.command import Command, require_alive
from ..rules.finishing import postings_due
from ..rules.first_event import first_event
from ..rules.judge import admit, judge_whole
from ..rules.standings import anyone_ranked
from ..streams import TableStream, TournamentStream, open_table, open_tournament

T = TypeVar("T")

PATIENCE = 60
"""Seconds for which a command that keeps losing races goes on trying."""


class Desk:
    def __init__(self, log: Log, stream: TournamentStream, by: str) -> None:
        self.log = log
        self.stream = stream
        self.tournament = stream.tournament
        self.game = find_game(self.tournament.settings.game)
        self.by = by
        self.rows: list[Row] = []
        self.notes: list[str] = []
        """What the director should be told: warnings, and what followed from the command."""
        self.doubts: list[str] = []
        """Typed scores that the director should look at again (TN-67)."""
        self.seated: list[Fixture] = []
        """The tables that the command seated or changed."""
        self.tables: dict[str, TableStream] = {}
        self._version = stream.version
        self._command = Command()

    def address(self, fixture: Fixture) -> str:
        return stream_id(self.tournament.name, fixture.address)

    def record(self, *events: TournamentEvent) -> None:
        """Have the judge check each event, then hash the event into the stream and apply it."""
        chain = self.stream.chain
        for event in events:
            admit(self.tournament, event, self._command)
            self.rows += chain.rows_for([event], by=self.by if chain.n == self._version else None)
            _check_it_reads_back(self.rows[-1])
            self.tournament.evolve(event, chain.n, chain.at, self.by)

    def conclude(self) -> None:
        """Post any change in the prizes, and have the judge check the command as a whole."""
        if self.changed and self.tournament.finished:
            self._post_differences()
        judge_whole(self.tournament, self._command)

    def _post_differences(self) -> None:
        tournament, written = self.tournament, self.tournament.settings.written
        if tournament.paid.total() and not anyone_ranked(tournament):
            pool = written(tournament.paid.total())
            raise Refused(f"That would leave nobody ranked, and the pool of {pool} unpaid", "TN-43")
        for event in postings_due(tournament):
            self.record(event)
            if isinstance(event, PrizePosted):
                owes = "is owed" if event.amount > 0 else "must pay back"
                self.notes.append(
                    f"{tournament.entrants[event.entrant].name} {owes} {written(abs(event.amount))} (TN-34)."
                )

    @property
    def changed(self) -> bool:
        return self.stream.version > self._version

    def require_alive(self) -> None:
        require_alive(self.tournament)

    def table(self, fixture: Fixture) -> TableStream:
        if (address := fixture.address) not in self.tables:
            stream = self.tables[address] = open_table(self.log, self.tournament.name, address)
            if stream.closed and fixture.last_event is None:
                last = self.log.last(self.tournament.name)
                if last and last.originator_version == self._version:
                    raise Damaged(
                        self.tournament.name, self._version + 1, f"the end of {fixture.address} is missing"
                    )
                raise Conflict(f"{self.address(fixture)} has just ended. Try again.")
        return self.tables[address]

    def has_started(self, fixture: Fixture) -> bool:
        """Whether a match has started: at its first move, or with real cards once it is seated (TN-25)."""
        if fixture.reported:
            return bool(fixture.playing_sides)
        return self.tournament.settings.real_cards or self.table(fixture).has_play

    def seat(self, stage: int, round_number: int, seatings: Sequence[Seating]) -> list[Fixture]:
        fixtures, shared_key = [], None
        if all(is_duplicate(self.tournament, seating) for seating in seatings):
            deals, shared_key = deals_for(self.tournament, round_number, seatings), secrets.token_bytes(32)
            seatings = [replace(seating, deals=deals) for seating in seatings]
        for part in in_parts(seatings, 200):
            self.record(TablesSeated(stage, round_number, part))
            addresses = (short_address(round_number, seating.table, seating.sitting) for seating in part)
            fixtures += [self.tournament.open[address] for address in addresses]
        for fixture in fixtures:
            seated = first_event(self.tournament, fixture, shared_key or secrets.token_bytes(32))
            self.rows += Chain(self.tournament.name, fixture.address).rows_for([seated], by=self.by)
            self.tables[fixture.address] = TableStream(decode(self.rows[-1]))
        self.seated += fixtures
        return fixtures

    def close(self, fixture: Fixture, result: Result) -> None:
        """End a table with a result that did not come from play there."""
        n, hash_ = self._end(fixture, TableFinished(result))
        self.record(ResultRecorded(table=fixture.address, n=n, hash=hash_, result=result))

    def strike(self, fixture: Fixture, reason: str) -> None:
        if fixture.last_event is None and self.table(fixture).has_play:
            self._command.had_play.add(fixture.address)
        n, hash_ = (0, "") if fixture.last_event else self._end(fixture, TableStruck(reason))
        self.record(TableUnseated(table=fixture.address, reason=reason, n=n, hash=hash_))

    def _end(self, fixture: Fixture, event: Event) -> tuple[int, str]:
        stream = self.table(fixture)
        self.rows += stream.chain.rows_for([event], by=self.by)
        stream.read([decode(self.rows[-1])])
        return stream.chain.n, stream.chain.hash

    def forget(self) -> None:
        """Drop from memory whatever this command changed, now that it will not be committed."""
        if self.changed:
            self.log.forget(self.tournament.name)
        for stream in self.tables.values():
            self.log.forget(stream.chain.stream)


def _check_it_reads_back(row: Row) -> None:
    """An event's fields are not checked as it is made, and one of the wrong type would be there for good."""
    try:
        decode(row)
    except Damaged as unreadable:
        raise TypeError(unreadable.cause) from None


def transact(
    log: Log, cup: str, by: str, command: Callable[[Desk], T], meanwhile: Callable[[], object] | None = None
) -> tuple[Desk, T]:
    """Run a command, commit it, and return its desk and its value.

    If another writer commits first, the command is run again on the new state. `meanwhile` is called during
    each attempt to commit, and must not load the tournament, which is then ahead of the log.
    """
    with diagnostics.about(tournament=cup):
        return _until_committed(log, cup, by, command, meanwhile)


def rehearse(log: Log, cup: str, by: str, command: Callable[[Desk], T]) -> tuple[Desk, T]:
    """Run a command as `transact` does, and commit nothing."""
    desk = Desk(log, open_tournament(log, cup), by)
    try:
        value = command(desk)
        desk.conclude()
    finally:
        desk.forget()
    return desk, value


def _until_committed(
    log: Log, cup: str, by: str, command: Callable[[Desk], T], meanwhile: Callable[[], object] | None
) -> tuple[Desk, T]:
    deadline = time.monotonic() + PATIENCE
    while True:
        desk = Desk(log, open_tournament(log, cup), by)
        try:
            value = command(desk)
            desk.conclude()
            if meanwhile:
                log.append_during(desk.rows, meanwhile)
            else:
                log.append(desk.rows)
        except BaseException as error:
            desk.forget()
            if not isinstance(error, Conflict) or time.monotonic() > deadline:
                raise
            diagnostics.debug("conflict")
            time.sleep(secrets.randbelow(20) / 1000)
        else:
            for stream in desk.tables.values():
                if stream.closed:
                    log.forget(stream.chain.stream)
            return desk, value
