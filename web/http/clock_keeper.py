"""It deals, moves the bots, and keeps the clocks and the schedules, with no request to ask it."""

import asyncio
import datetime
import sys
import time
from collections.abc import Callable

from ...api.backstage import Backstage
from ...domain.errors import Bug, CroupierError, Refused, StoreError
from ...infra import diagnostics
from ...projections.reports.seat import outside_bots
from .scheduler import Scheduler

NeedsRun = Callable[[str, list[str]], None]
"""Told of a tournament, and the outside bots that have been seated in it."""

TICK = 0.1
"""Seconds between looks at the log, which is how what other processes write is found."""

REST = 4
"""After catching up, the read models wait this many times as long, so that players get most of the time."""

LEAST_REST = 1
"""And at least this many seconds, since a few hands of a table cost them little more than one does."""

TENDING_SECONDS = 0.02
"""After tending tables for this long, the clock-keeper lets the waiting moves go first."""

TRY_AGAIN = datetime.timedelta(seconds=5)
"""How long a table waits after the store has failed it."""

ALL_PLAY = "Play"
"""What is said to be stalled when the store is. No tournament's name has a capital."""


class ClockKeeper:
    def __init__(self, scheduler: Scheduler, needs_run: NeedsRun | None = None) -> None:
        self._scheduler = scheduler
        self._deadlines = scheduler.deadlines
        self._position: int | None = None
        self._untended: dict[str, None] = {}
        self._needs_run = needs_run
        self._in_play: dict[str, set[str]] = {}
        self._projected: int | None = None
        self._rested_at = 0.0
        self._stalled: set[str] = set()

    async def keep(self) -> None:
        while not self._scheduler.closing:
            try:
                for stream in await self._scheduler.in_line(self._grown):
                    self._untended[stream] = None
                    self._scheduler.wake(stream)
                now = datetime.datetime.now(datetime.UTC)
                self._untended |= {table: None for table, due in self._deadlines.items() if due <= now}
                while self._untended and not self._scheduler.closing:
                    await self._scheduler.in_line(self._tend_some)
                await self._scheduler.in_line(self._catch_up)
                self._stalled.discard(ALL_PLAY)
            except StoreError as error:
                diagnostics.info("store-unavailable", cause=str(error))
                self._report(ALL_PLAY, error)
                await asyncio.sleep(1)
            await asyncio.sleep(TICK)

    def _grown(self, club: Backstage) -> list[str]:
        after, stop = self._position, club.position()
        streams = club.names() if after is None else club.streams_grown(after, stop)
        self._position = stop
        return streams

    def _catch_up(self, club: Backstage) -> None:
        """Bring the read models up with whatever the commands have not projected themselves."""
        if self._projected == self._position or (started := time.monotonic()) < self._rested_at:
            return
        try:
            club.catch_up()
            self._projected = self._position
        except StoreError as error:
            diagnostics.info("read-models-behind", cause=str(error))
        self._rested_at = time.monotonic() + max(LEAST_REST, REST * (time.monotonic() - started))

    def _look_for_outside_bots(self, club: Backstage, cup: str, tables: set[str]) -> None:
        known, self._in_play[cup] = self._in_play.get(cup, set()), tables
        if (
            tables - known
            and self._needs_run
            and (bots := outside_bots(club.status(cup), club.entrants(cup)))
        ):
            self._needs_run(cup, bots)

    def _keep_schedule(self, club: Backstage, cup: str) -> None:
        try:
            if due := club.keep_schedule(cup):
                self._deadlines[cup] = due
            self._stalled.discard(cup)
        except Refused as refusal:
            # Whatever the director does about it makes the stream grow, and then this is tried again.
            self._report(cup, refusal)

    def _report(self, stream: str, cause: CroupierError) -> None:
        """Tell the operator, once, that play cannot go on. No request is there to carry the error."""
        if stream not in self._stalled:
            self._stalled.add(stream)
            print(f"{stream} cannot go on: {str(cause)!a}", file=sys.stderr, flush=True)

    def _tend_some(self, club: Backstage) -> None:
        """Tend a few of the tables that need it. The rest wait, so that players' requests get their turn."""
        until = time.monotonic() + TENDING_SECONDS
        with club.glancing():
            while self._untended and time.monotonic() < until:
                del self._untended[stream := next(iter(self._untended))]
                self._tend(club, stream)

    def _tend(self, club: Backstage, stream: str) -> None:
        self._deadlines.pop(stream, None)
        try:
            if "/" not in stream:
                self._untended |= dict.fromkeys(tables := club.tables_in_play(stream))
                self._look_for_outside_bots(club, stream, set(tables))
                self._keep_schedule(club, stream)
            elif due := club.tend(stream if "." in stream else f"{stream}.1"):
                self._deadlines[stream] = due
        except Bug as bug:
            self._report(stream, bug)
        except CroupierError as error:
            diagnostics.info("not-tended", address=stream, cause=str(error))
            if isinstance(error, StoreError):
                self._deadlines[stream] = datetime.datetime.now(datetime.UTC) + TRY_AGAIN
