"""The server's one `Club`: it moves the bots, keeps the clocks, and wakes those who wait for events."""

import asyncio
import contextlib
import datetime
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from ...api.backstage import Backstage
from ...domain.errors import Bug, CroupierError, StoreError
from ...infra import diagnostics
from ...projections.reports.seat import outside_bots

T = TypeVar("T")
NeedsRun = Callable[[str, list[str]], None]
"""Told of a tournament, and the outside bots that have been seated in it."""

TICK = 0.1
"""Seconds between looks at the log, which is how what other processes write is found."""

REST = 4
"""After catching up, the read models wait this many times as long, so that players get most of the time."""


class Scheduler:
    def __init__(self, club: Backstage, needs_run: NeedsRun | None = None) -> None:
        self.club = club
        club.leave_outside_bots_alone()
        self.closing = False
        # A Club is for one thread. Having just one also puts racing moves in a line.
        self._thread = ThreadPoolExecutor(1, "club")
        self._waiting = defaultdict[str, set[asyncio.Event]](set)
        self._deadlines: dict[str, datetime.datetime] = {}
        self._position: int | None = None
        self._untended: dict[str, None] = {}
        self._needs_run = needs_run
        self._in_play: dict[str, set[str]] = {}
        self._projected: int | None = None
        self._rested_at = 0.0
        self._stalled: set[str] = set()

    async def do(self, work: Callable[[Backstage], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, self.club)

    @contextlib.contextmanager
    def watching(self, stream: str) -> Iterator[asyncio.Event]:
        """An event that is set whenever the stream grows."""
        self._waiting[stream].add(woken := asyncio.Event())
        try:
            yield woken
        finally:
            self._waiting[stream].discard(woken)
            if not self._waiting[stream]:
                del self._waiting[stream]

    def wake(self, stream: str) -> None:
        for woken in self._waiting.get(stream, ()):
            woken.set()

    def close(self) -> None:
        self.closing = True
        for stream in self._waiting:
            self.wake(stream)

    def finish_work(self) -> None:
        """Wait for the work in hand, so that the store is not closed under it."""
        self._thread.shutdown(cancel_futures=True)

    async def keep(self) -> None:
        while not self.closing:
            try:
                for stream in await self.do(self._grown):
                    self._untended[stream] = None
                    self.wake(stream)
                now = datetime.datetime.now(datetime.UTC)
                self._untended |= {table: None for table, due in self._deadlines.items() if due <= now}
                while self._untended and not self.closing:
                    await self.do(self._tend_some)
                await self.do(self._catch_up)
            except StoreError as error:
                diagnostics.info("store-unavailable", cause=str(error))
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
        self._rested_at = time.monotonic() + REST * (time.monotonic() - started)

    def _look_for_outside_bots(self, club: Backstage, cup: str, tables: set[str]) -> None:
        known, self._in_play[cup] = self._in_play.get(cup, set()), tables
        if (
            tables - known
            and self._needs_run
            and (bots := outside_bots(club.status(cup), club.entrants(cup)))
        ):
            self._needs_run(cup, bots)

    def _report(self, stream: str, bug: Bug) -> None:
        """Tell the operator, once, that a table cannot go on. No request is there to carry the error."""
        if stream not in self._stalled:
            self._stalled.add(stream)
            print(f"{stream} cannot go on: {str(bug)!a}", file=sys.stderr, flush=True)

    def _tend_some(self, club: Backstage) -> None:
        """Tend a few of the tables that need it. The rest wait, so that players' requests get their turn."""
        for stream in list(self._untended)[:20]:
            del self._untended[stream]
            self._deadlines.pop(stream, None)
            try:
                if "/" not in stream:
                    self._untended |= dict.fromkeys(tables := club.tables_in_play(stream))
                    self._look_for_outside_bots(club, stream, set(tables))
                elif due := club.tend(stream if "." in stream else f"{stream}.1"):
                    self._deadlines[stream] = due
            except Bug as bug:
                self._report(stream, bug)
            except CroupierError as error:
                diagnostics.info("not-tended", address=stream, cause=str(error))
                if isinstance(error, StoreError):
                    self._deadlines[stream] = datetime.datetime.now(datetime.UTC) + datetime.timedelta(
                        seconds=5
                    )
