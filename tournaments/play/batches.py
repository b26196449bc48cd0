"""Playing the seated tables of bots, here or on workers, in batches that are each worth a commit."""

import time
from collections.abc import Iterator, Sequence
from functools import partial

from ...domain.address import stream_id
from ...domain.table.events import TableFinished, TableStruck
from ...domain.tournament.rounds import Fixture
from ...infra.processes.workers import Workers
from ...infra.store.log import Log
from .dealer import Guests
from .whole_table import Played, Recording, pack, play_packed, play_table, unpack

BATCH = 10_000
"""A batch ends once it comes to this many events, or after `BATCH_SECONDS`."""
BATCH_SECONDS = 1.0
SHORT_BATCH = 1500
"""Nothing is played while the last batch is committed, so batches shrink to this as the tables run out."""


class Batches:
    def __init__(
        self, log: Log, cup: str, tables: Sequence[Fixture], guests: Guests, workers: Workers | None
    ) -> None:
        self._guests = guests
        self._played = _played(log, cup, tables, guests, workers)
        self._tables_left = len(tables)
        self._next: list[Played] = []

    @property
    def may_play_ahead(self) -> bool:
        """Whether the next batch may be played before the last is known to be stored.

        Only the built-in bots may: a guest can be slow, keep notes on its cards, or use the store.
        """
        return self._tables_left > 0 and not (self._guests.functions or self._guests.programs)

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
            events += len(played.rows)
            enough = SHORT_BATCH if len(self._next) >= self._tables_left else BATCH
            if events >= enough or time.monotonic() - since > BATCH_SECONDS:
                return


def _played(
    log: Log, cup: str, tables: Sequence[Fixture], guests: Guests, workers: Workers | None
) -> Iterator[Played]:
    """Play the tables, and yield them in the order given.

    A table that someone else has ended, or that seats a stuck bot, is left out.
    """
    ready = (fixture for fixture in tables if guests.stuck.keys().isdisjoint(fixture.entrants))
    stored = (list(log.rows(stream_id(cup, fixture.address))) for fixture in ready)
    unplayed = (rows for rows in stored if rows[-1].topic not in (TableFinished.type, TableStruck.type))
    if workers is None or guests.functions:
        return (play_table(rows, guests) for rows in unplayed)
    recording = None
    if transcript := guests.transcript:
        path = transcript.shared_path if workers.on_this_machine else None
        recording = Recording(guests.names, path)
    play = partial(play_packed, programs=guests.programs, recording=recording)
    return map(unpack, workers.map(play, map(pack, unplayed)))
