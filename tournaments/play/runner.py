"""`run`: pair and play all that bots can play. A run stopped at any moment can go on from the log."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

import msgspec

from ...domain.errors import Refused
from ...domain.table.events import FaultRecorded, Player
from ...domain.tournament.events import ResultRecorded
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra import diagnostics
from ...infra.processes.crew import Crew
from ...infra.processes.workers import Workers
from ...infra.store.access import Program
from ...infra.store.codec import Row
from ...infra.store.log import Log
from ..commands.closing import finish
from ..commands.desk import Desk, transact
from ..commands.pairing import pair
from ..rules.checks.command import require_no_duel
from ..rules.progress import all_played, stage_is_seated
from ..streams import open_table, open_tournament
from . import schedule
from .batches import Batches
from .dealer import Guests
from .faults import Faults, fault_notes, faults_at
from .live import advance, can_advance
from .programs import why_it_cannot_start
from .whole_table import Played

T = TypeVar("T")

SEATED_AHEAD = 64
"""Where the format allows, rounds are seated until this many tables are open, to keep the workers busy."""
FOLLOW_SECONDS = 0.1
"""Seconds between looks at the tables that are being followed."""


class Progress(NamedTuple):
    tables: int
    events: int
    round: int


def _try_packed(program: bytes) -> bytes:
    """Run `why_it_cannot_start` in a worker, on a packed `Program`. Return no bytes if the program starts."""
    reason = why_it_cannot_start(msgspec.msgpack.decode(program, type=Program))
    return (reason or "").encode(errors="replace")


class Runner:
    def __init__(
        self,
        log: Log,
        cup: str,
        by: str,
        guests: Guests,
        workers: Workers | Crew | None = None,
        take_facts: Callable[[Mapping[str, Mapping[int, str]]], None] = lambda facts: None,
    ) -> None:
        """`take_facts` is given `Played.facts`, by table, for each batch that this run has stored."""
        self._take_facts = take_facts
        self.log, self.cup, self.by, self.guests = log, cup, by, guests
        self._pool = workers if isinstance(workers, Workers) else None
        self._batches = Batches(log, cup, guests, workers)
        self.notes: list[str] = []
        self.progress = Progress(0, 0, 0)
        self._faults: list[Faults] = []

    def run(self, report: Callable[[Progress], None]) -> None:
        """Seat and play rounds until the tournament is finished, or the rest waits for people.

        Raises `Refused` if a bot cannot be run, once the other seated tables are played and stored.
        """
        self._note_transcript()
        self._try_programs()
        try:
            while not self.guests.stuck and self._command(self._seat_or_finish):
                self.play_open_tables(report)
        finally:
            self.log.end_overlap()
        self._take_stock()

    def play_open_tables(self, report: Callable[[Progress], None] = lambda progress: None) -> None:
        """Play and store each seated table that has only bots."""
        tournament = open_tournament(self.log, self.cup).tournament
        tables = [fixture for fixture in tournament.open.values() if self._all_bots(tournament, fixture)]
        batches = self._batches
        batches.begin(sorted(tables, key=lambda fixture: (fixture.round, fixture.seating.table)))
        while batch := batches.take():
            meanwhile = batches.play_next if batches.may_play_ahead else None
            self.progress, stored = self._command(partial(self._commit, batch), meanwhile)
            report(self.progress)
            self._take_facts({played.rows[0].originator_id: played.facts for played in stored})

    def _note_transcript(self) -> None:
        if not self.guests.transcript:
            return
        entrants = open_tournament(self.log, self.cup).tournament.entrants.values()
        if not self.guests.programs:
            self.notes.append("Only a cmd: bot has lines for a transcript, and none plays here.")
        elif not all(entrant.bot for entrant in entrants):
            self.notes.append(
                "The transcript shows the bots' cards. Keep it from the people who are playing."
            )

    def _take_stock(self) -> None:
        self.notes += fault_notes(self._faults)
        self._faults.clear()
        self.guests.require_started(open_tournament(self.log, self.cup).tournament)

    def _try_programs(self) -> None:
        """Try to start each bot's program, and mark the bots that cannot start as stuck.

        This is done only before the first round is seated, while a withdrawn bot still gets its fee back
        (TN-43).
        """
        tournament = open_tournament(self.log, self.cup).tournament
        if tournament.stages or tournament.abandoned:
            return
        entrants = [e for e in tournament.entrants.values() if e.active and e.bot and not e.stand_in]
        self._find_strangers([Player(e.id, e.members[0], e.bot) for e in entrants])
        commands = [command for command in self.guests.programs if any(e.bot == command for e in entrants)]
        jobs = [msgspec.msgpack.encode(self.guests.programs[command]) for command in commands]
        answers = self._pool.map(_try_packed, jobs) if self._pool else map(_try_packed, jobs)
        for command, reason in zip(commands, answers, strict=True):
            if reason:
                self.guests.stuck |= {e.id: reason.decode() for e in entrants if e.bot == command}

    def _find_strangers(self, players: Iterable[Player]) -> None:
        """Mark as stuck the bots that were entered at another store, or as a function of another process."""
        for player in players:
            if player.bot and not self.guests.can_move(player):
                self.guests.stuck[player.entrant] = "enter it again, with the same bot, to allow it"

    def follow(self, tell: Callable[[str], None] | None) -> None:
        """Move the bots as their turns come, until no table is open or scheduled. `tell` takes the notes."""
        while True:
            while tell and self.notes:
                tell(self.notes.pop(0))
            tournament = open_tournament(self.log, self.cup).tournament
            if not (tournament.open or schedule.has_rounds_to_come(tournament)):
                return
            time.sleep(FOLLOW_SECONDS)
            # A command for each table, so that nobody's clock runs while a bot thinks at another.
            for address, fixture in list(tournament.open.items()):
                if can_advance(tournament, fixture, open_table(self.log, self.cup, address), self.guests):
                    self._command(partial(self._advance, address))
            self._take_stock()

    def _advance(self, address: str, desk: Desk) -> None:
        if fixture := desk.tournament.open.get(address):
            advance(desk, fixture, self.guests)

    def _command(self, command: Callable[[Desk], T], meanwhile: Callable[[], None] | None = None) -> T:
        desk, value = transact(self.log, self.cup, self.by, command, meanwhile)
        self.notes += desk.notes
        fault = FaultRecorded.type
        for stream in dict.fromkeys(row.originator_id for row in desk.rows if row.topic == fault):
            self._count_faults(desk.tournament, stream, desk.rows)
        return value

    def _count_faults(self, tournament: Tournament, stream: str, rows: Sequence[Row]) -> None:
        first_new = next(row.originator_version for row in rows if row.originator_id == stream)
        faults = faults_at(self.log, tournament, tournament.fixtures[stream.partition("/")[2]])
        self._faults += (each for each in faults if each.last_at >= first_new)

    def _players(self, tournament: Tournament, fixture: Fixture) -> list[Player]:
        return [
            Player(entrant, person, tournament.entrants[entrant].bot) for entrant, person in fixture.by_seat
        ]

    def _all_bots(self, tournament: Tournament, fixture: Fixture) -> bool:
        return all(map(self.guests.can_move, self._players(tournament, fixture)))

    def _seat_or_finish(self, desk: Desk) -> bool:
        """Tend the open tables, seat more, or finish. Return whether there may be more to do."""
        desk.require_alive()
        tournament = desk.tournament
        require_no_duel(tournament)
        if tournament.settings.real_cards:
            raise Refused(f"{self.cup} is played with real cards; use pair and result", "TN-25")
        if tournament.paused:
            desk.notes.append(f"{self.cup} is paused, so nothing is played (TN-74).")
            return False
        if tournament.open:
            return self._tend_open_tables(desk)
        if schedule.is_early(tournament):
            desk.notes.append("The schedule's next round is not due yet. To seat it now, use pair (TN-75).")
            return False
        if tournament.finished and (tournament.finished.early or all_played(tournament)):
            return False
        if tournament.stages and all_played(tournament):
            if tournament.open_disputes:
                desk.notes.append("Every table is played. The prizes wait for a ruling on each open dispute.")
            else:
                finish(desk)
            return False
        pair(desk)
        bots_only = all(entrant.bot for entrant in tournament.entrants.values())
        fixed = tournament.rules_of(len(tournament.stages)).is_fixed_in_advance
        while bots_only and fixed and len(tournament.open) < SEATED_AHEAD and not stage_is_seated(tournament):
            pair(desk)
        return True

    def _tend_open_tables(self, desk: Desk) -> bool:
        tournament = desk.tournament
        if whole := next((f for f in tournament.open.values() if self._all_bots(tournament, f)), None):
            return not desk.table(whole).closed
        for fixture in list(tournament.open.values()):
            advance(desk, fixture, self.guests)
        if desk.changed:
            return True
        for fixture in tournament.open.values():
            self._find_strangers(self._players(tournament, fixture))
        return False

    def _commit(self, batch: Sequence[Played], desk: Desk) -> tuple[Progress, list[Played]]:
        """Record the tables of the batch that are still as they were read, and return those."""
        (tables, events, round_number), taken = self.progress, []
        results: list[ResultRecorded] = []
        for played in batch:
            first, last = played.rows[0], played.rows[-1]
            fixture = desk.tournament.open.get(last.originator_id.partition("/")[2])
            stored = self.log.last(last.originator_id)
            # Another run may have played it, or a view may have dealt it, since it was read.
            if fixture and stored and stored.originator_version + 1 == first.originator_version:
                taken.append(played)
                desk.rows += played.rows
                events += len(played.rows)
                if played.result is None:
                    continue
                tables, round_number = tables + 1, fixture.round
                results.append(
                    ResultRecorded(fixture.address, last.originator_version, played.hash, played.result)
                )
                diagnostics.info("table-played", table=last.originator_id, events=len(played.rows))
        # Recorded together, they share pages of the store, so reading the tournament's stream touches few.
        desk.record(*results)
        return Progress(tables, events, round_number), taken
