"""The one thread that writes. It works in order of arrival, and commits moves that wait in line together."""

import asyncio
import datetime
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from ...api.backstage import Backstage
from ...infra import diagnostics
from ...infra.store.log import Conflict
from ...tournaments.play import schedule
from .lanes import ThreadLane, Work

T = TypeVar("T")

MOST_MOVES, MOST_SECONDS = 64, 0.05
"""After this much work the moves so far are committed and answered, though more are waiting."""


class _Move(NamedTuple):
    work: Work[Any]
    token: str | None
    arrived: datetime.datetime
    answer: asyncio.Future[Any]


class _Outcome(NamedTuple):
    move: _Move
    value: object = None
    error: Exception | None = None


class Writer:
    """Each job judges clocks as they stood when it was queued, however long it waits.

    Jobs are done in the order of those moments. So by the time that any job finds a deadline passed, every
    move that arrived before the deadline has been made.
    """

    def __init__(self, club: Backstage, clocks_are_running: Callable[[], bool]) -> None:
        self._lane = ThreadLane("writer", club)
        self._clocks_are_running = clocks_are_running
        self._last_in_line: deque[_Move] | None = None
        """Moves that the thread has not begun, and behind which nothing waits. Another may join them."""
        self._joining = threading.Lock()

    def run(self, work: Work[T]) -> asyncio.Future[T]:
        arrived = datetime.datetime.now(datetime.UTC)
        with self._joining:
            self._last_in_line = None
        return self._lane.run(lambda club: self._alone(club, work, arrived))

    def run_in_company(self, work: Work[T], token: str | None) -> asyncio.Future[T]:
        """Queue work that shares its commit with any that is next to it in line. It never waits for more.

        The work may write only to the log, and is done again by itself if the shared commit fails.
        """
        answer = asyncio.get_running_loop().create_future()
        move = _Move(work, token, datetime.datetime.now(datetime.UTC), answer)
        with self._joining:
            if self._last_in_line is None or len(self._last_in_line) == MOST_MOVES:
                moves = self._last_in_line = deque()
                self._lane.run(lambda club: self._make_all(club, moves))
            self._last_in_line.append(move)
        return answer

    def stop(self) -> None:
        self._lane.stop()

    def _alone(self, club: Backstage, work: Work[T], arrived: datetime.datetime) -> T:
        club.keep_time(self._clocks_are_running())
        with club.as_of(arrived), club.acting_as(schedule.SERVER):
            return work(club)

    def _make_all(self, club: Backstage, moves: deque[_Move]) -> None:
        with self._joining:
            if self._last_in_line is moves:
                self._last_in_line = None
        while moves:
            self._make_some(club, moves)

    def _make_some(self, club: Backstage, waiting: deque[_Move]) -> None:
        """Take at least one of the waiting moves, and answer all that are taken."""
        tokens = [move.token for move in waiting if move.token]
        taken = [waiting.popleft()]
        try:
            club.keep_time(self._clocks_are_running())
            with club.in_one_commit(tokens) as batch, club.acting_as(schedule.SERVER):
                until = time.monotonic() + MOST_SECONDS
                outcomes = [_attempt(club, taken[0])]
                while waiting and not batch.must_end and time.monotonic() < until:
                    taken.append(waiting.popleft())
                    outcomes.append(_attempt(club, taken[-1]))
        except Exception as error:
            if len(taken) == 1 and not isinstance(error, Conflict):
                _answer([_Outcome(taken[0], error=error)])
            else:
                diagnostics.debug("batch-undone", moves=len(taken))
                self._make_each(club, taken)
        else:
            _answer(outcomes)

    def _make_each(self, club: Backstage, moves: Sequence[_Move]) -> None:
        """Give each move a commit of its own, so that only the one at fault fails, or meets its conflict."""
        for move in moves:
            try:
                outcome = _Outcome(move, self._alone(club, move.work, move.arrived))
            except Exception as error:
                outcome = _Outcome(move, error=error)
            _answer([outcome])


def _attempt(club: Backstage, move: _Move) -> _Outcome:
    try:
        with club.as_of(move.arrived):
            return _Outcome(move, move.work(club))
    except Exception as error:
        return _Outcome(move, error=error)


def _answer(outcomes: Sequence[_Outcome]) -> None:
    """Hand the outcomes to their requests, on the event loop's thread."""

    def hand_over() -> None:
        for move, value, error in outcomes:
            if move.answer.cancelled():
                continue
            if error:
                move.answer.set_exception(error)
            else:
                move.answer.set_result(value)

    outcomes[0].move.answer.get_loop().call_soon_threadsafe(hand_over)
