"""It puts each piece of work in its lane, and wakes those who wait for events."""

import asyncio
import contextlib
import datetime
from collections import defaultdict
from collections.abc import Iterator
from typing import TypeVar

from starlette.requests import Request

from ...api.backstage import Backstage
from .analyst import Analyst
from .audience import worded
from .callers import PUBLIC, Caller, Callers
from .lanes import ProcessLane, ThreadLane, Work
from .limits import Limits
from .writer import Writer

T = TypeVar("T")


class Scheduler:
    def __init__(self, club: Backstage, limits: Limits) -> None:
        self.limits = limits
        self.closing = False
        open_club = club.opener()
        # Having one writer puts racing moves in a line, and the clock-keeper in the same line.
        self._writer = Writer(club, self._clocks_are_running)
        self._reader = ThreadLane("reader", open_club())
        self._public_reader = ThreadLane("public-reader", open_club())
        self._costly, self._directors_costly = ProcessLane(open_club), ProcessLane(open_club)
        self._analyst = Analyst(open_club)
        self.callers = Callers(self._reader)
        self._tending = asyncio.Lock()
        self._waiting = defaultdict[str, set[asyncio.Event]](set)
        self.deadlines: dict[str, datetime.datetime] = {}
        """When each table or schedule next needs the clock-keeper."""

    async def write(self, work: Work[T]) -> T:
        """Do work that may write. It judges clocks as of this call, so await nothing before it."""
        with await self._place_to_write():
            return await self.in_line(worded(work))

    async def move(self, work: Work[T], token: str | None) -> T:
        """As `write`, for a move. It shares a commit with its neighbours in line, so it may be done twice."""
        with await self._place_to_write():
            return await self._writer.run_in_company(worded(work), token)

    async def _place_to_write(self) -> contextlib.AbstractContextManager[None]:
        # Looking a token up would let the clock-keeper in first, so it is done only to avoid a refusal.
        caller = PUBLIC if self.limits.writes.open_to_all else await self.callers.present()
        return self.limits.writes.taken_by(caller.holder)

    async def read(self, work: Work[T]) -> T:
        """Do work that records nothing, and takes moments."""
        caller = await self.callers.present()
        with self.limits.reads.taken_by(caller.holder):
            return await self.reader_for(caller).run(worded(work))

    async def costly(self, work: Work[T]) -> T:
        """Do work that records nothing, and may take seconds, in another process.

        `work` is pickled with all that it refers to, so it cannot use the request. So is its value.
        """
        caller = await self.callers.present()
        if caller.director:
            with self.limits.directors_costly.taken_by(caller.holder):
                return await self._directors_costly.run(worded(work))
        with self.limits.costly.taken_by(caller.holder):
            return await self._costly.run(worded(work))

    async def analyse(self, work: Work[T], asker: Request) -> T:
        """Do a director's work that may take minutes, for as long as the asker waits. It is pickled too."""
        with self.limits.analyses.taken_by(None):
            return await self._analyst.run(work, asker)

    async def tend(self, table: str) -> None:
        """Tend a table ahead of the clock-keeper, for someone who is looking at it."""
        with self.limits.reads.taken_by((await self.callers.present()).holder):
            # Bots play their whole match when tended, so only one such job at a time gets ahead of a move.
            async with self._tending:
                await self.in_line(lambda club: club.tend(table))

    def reader_for(self, caller: Caller) -> ThreadLane:
        return self._public_reader if caller == PUBLIC else self._reader

    def in_line(self, work: Work[T]) -> asyncio.Future[T]:
        """Queue work for the writer, which judges clocks as they stand now, however long the work waits."""
        return self._writer.run(work)

    def _clocks_are_running(self) -> bool:
        return any("/" in stream for stream in self.deadlines)

    @contextlib.contextmanager
    def watching(self, stream: str, woken: asyncio.Event) -> Iterator[None]:
        """Set `woken` whenever the stream grows, and when the server closes."""
        self._waiting[stream].add(woken)
        try:
            yield
        finally:
            self._waiting[stream].discard(woken)
            if not self._waiting[stream]:
                del self._waiting[stream]

    def wake(self, stream: str) -> None:
        for woken in self._waiting.get(stream, ()):
            woken.set()

    def close(self) -> None:
        self.closing = True
        self._analyst.stop()
        for stream in self._waiting:
            self.wake(stream)

    def finish_work(self) -> None:
        """Stop every lane, and close each club but the writer's, which is the caller's own."""
        for lane in self._costly, self._directors_costly, self._reader, self._public_reader, self._writer:
            lane.stop()
        for reader in self._reader, self._public_reader:
            reader.club.close()
