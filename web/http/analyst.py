"""Where the server analyses hands. A search can take minutes, so no other work waits for one."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request

from ...api.backstage import Backstage
from ...domain.errors import CroupierError
from .lanes import ProcessLane, Work

T = TypeVar("T")

LOWEST_PRIORITY = 19
MOST_SECONDS = 120
"""The most that a request may give as its `seconds`."""
LONGEST_JOB = 900
"""In seconds. A table or a tournament has a budget for each of its hands, so this bounds the whole."""


class NeedsTheAnalyst(CroupierError):
    """Raised by a director's costly read that turns out to need the solver, so that it is done again here."""


class Analyst:
    """One process of the lowest priority, which does one job at a time.

    It is kept between jobs, since the solver is slow to load, and is killed if nobody waits for its answer.
    """

    def __init__(self, open_club: Callable[[], Backstage]) -> None:
        self._lane = ProcessLane(open_club, LOWEST_PRIORITY)
        # The queue is kept here and not in the lane, so that killing one job loses none of those behind it.
        self._turn = asyncio.Lock()
        self._stopped = False

    async def run(self, work: Work[T], asker: Request) -> T:
        """Do the work in its turn, unless the `asker`, whose body has been read, goes away first."""
        working, leaving = asyncio.create_task(self._in_turn(work)), asyncio.create_task(_departure(asker))
        try:
            await asyncio.wait([working, leaving], timeout=LONGEST_JOB, return_when=asyncio.FIRST_COMPLETED)
            if working.done():
                return working.result()
        finally:
            working.cancel()
            leaving.cancel()
        raise HTTPException(
            409,
            f"The server gives an analysis {LONGEST_JOB // 60} minutes at most. "
            "Ask for less, or use `croupier analyse`, which has no such limit.",
        )

    async def _in_turn(self, work: Work[T]) -> T:
        def with_the_solver(club: Backstage) -> T:
            club.allow_solving()
            return work(club)

        async with self._turn:
            if self._stopped:
                raise HTTPException(503, "The server is stopping.")
            try:
                return await self._lane.run(with_the_solver)
            except asyncio.CancelledError:
                self._lane.stop()
                raise

    def stop(self) -> None:
        self._stopped = True
        self._lane.stop()


async def _departure(asker: Request) -> None:
    while (await asker.receive())["type"] != "http.disconnect":
        pass
