"""Playing the seated tables of bots, here or in other processes, in batches that are each worth a commit."""

import time
from collections.abc import Iterator, Sequence
from functools import partial

from ...domain.address import stream_id
from ...domain.table.events import TableFinished, TableStruck
from ...domain.tournament.rounds import Fixture
from ...infra.processes.crew import Crew
from ...infra.processes.workers import Workers
from ...infra.store.codec import Row
from ...infra.store.log import Log
from .dealer import Guests
from .whole_table import Played, Recording, pack, play_and_pack, play_packed, play_table, unpack

BATCH = 7500
"""A batch ends once it comes to this many events, or after `BATCH_SECONDS`."""
BATCH_SECONDS = 1.0
SHORT_BATCH = 1500
"""Nothing is played while the last batch is committed, so batches shrink to this as the tables run out."""
LONG_RUN = 30_000
"""A run takes up the spare cores once the tables that it has seated look like making this many events."""
EVENTS_IN_HAND = 4000
"""A spare core is given tables ahead for about this many events, so as not to stand idle during a commit."""


class Batches:
    """The tables of one run, played a batch at a time."""

    def __init__(self, log: Log, cup: str, guests: Guests, workers: Workers | Crew | None) -> None:
        self._log, self._cup, self._guests, self._workers = log, cup, guests, workers
        self._played: Iterator[Played] = iter(())
        self._next: list[Played] = []
        self._tables_left = self._events = 0

    def begin(self, tables: Sequence[Fixture]) -> None:
        """Line up tables to be played in the order given, once the last have all been taken."""
        self._played, self._tables_left = self._play(tables), len(tables)

    @property
    def may_play_ahead(self) -> bool:
        """Whether the next batch may be played before the last is known to be stored."""
        return self._tables_left > 0 and self._built_in_only

    @property
    def _built_in_only(self) -> bool:
        """A guest may be slow, keep notes on its cards, or use the store, so its tables are never hurried."""
        return not (self._guests.functions or self._guests.programs)

    def take(self) -> list[Played]:
        """Return the next batch, which is empty if no table is left."""
        self.play_next()
        batch, self._next = self._next, []
        return batch

    def play_next(self) -> None:
        """Play the next batch, unless it is waiting to be taken."""
        if self._next:
            return
        events, since = 0, time.monotonic()
        for played in self._played:
            self._tables_left -= 1
            self._guests.stuck |= played.stuck
            if self._guests.transcript:
                self._guests.transcript.add(played.transcript)
            # What was played before a bot got stuck is stored, or those deals would be played again.
            if not played.rows:
                continue
            self._next.append(played)
            self._spread_if_long(len(played.rows))
            events += len(played.rows)
            enough = SHORT_BATCH if len(self._next) >= self._tables_left else BATCH
            if events >= enough or time.monotonic() - since > BATCH_SECONDS:
                return

    def _spread_if_long(self, events_at_table: int) -> None:
        self._events += events_at_table
        is_long = self._events + self._tables_left * events_at_table >= LONG_RUN
        if is_long and self._tables_left and isinstance(self._workers, Crew) and self._built_in_only:
            self._workers.start(play_and_pack, in_hand=1 + min(EVENTS_IN_HAND // events_at_table, 32))

    def _play(self, tables: Sequence[Fixture]) -> Iterator[Played]:
        """A table that someone else has ended, or that seats a stuck bot, is left out."""
        guests, workers = self._guests, self._workers
        ready = (fixture for fixture in tables if guests.stuck.keys().isdisjoint(fixture.entrants))
        stored = (list(self._log.rows(stream_id(self._cup, fixture.address))) for fixture in ready)
        unplayed = (rows for rows in stored if rows[-1].topic not in (TableFinished.type, TableStruck.type))
        if isinstance(workers, Crew) and self._built_in_only:
            return _shared(workers, unplayed)
        if not isinstance(workers, Workers) or guests.functions:
            return (play_table(rows, guests) for rows in unplayed)
        recording = None
        if transcript := guests.transcript:
            path = transcript.shared_path if workers.on_this_machine else None
            recording = Recording(guests.names, path)
        play = partial(play_packed, programs=guests.programs, recording=recording)
        return map(unpack, workers.map(play, map(pack, unplayed)))


def _shared(crew: Crew, tables: Iterator[list[Row]]) -> Iterator[Played]:
    def here(rows: list[Row]) -> Played | bytes:
        return play_table(rows, Guests())

    for _, played in crew.map(here, play_and_pack, tables):
        yield unpack(played) if isinstance(played, bytes) else played
