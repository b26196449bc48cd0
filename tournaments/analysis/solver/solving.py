"""Exact answers for open cards, or bounds if the time runs out."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import NamedTuple

from ....domain.engine.cards import Card, Cards
from ....domain.engine.open_cards import OpenCards
from .board import Board, Stopped

SHARE_FOR_BOUNDS = 0.2
"""The last part of the time, which goes to narrowing the bounds if no exact figure has been found by then."""


class Bounds(NamedTuple):
    """The counted side ends with no fewer points than `low`, and no more than `high`."""

    low: int
    high: int

    @property
    def exact(self) -> int | None:
        return self.low if self.low == self.high else None


class Solution(NamedTuple):
    points: Bounds
    choices: dict[Card, Bounds]
    """The points after each legal card."""
    line: Cards
    """Best play by every seat to the end of the hand. Empty if there was no time to find it."""


class Solver:
    """Answers questions on one position, and on any that follow from it. Each answer speeds the next.

    A position is named by the cards played `after` the first. Time is counted once the kernel has been
    compiled.
    """

    def __init__(self, position: OpenCards) -> None:
        self._board, self._won = Board(position), position.won
        self._board.warm_up()
        self._known: dict[Cards, tuple[int, int]] = {}
        self._latest = sum(self._board.possible) // 2

    def points(self, seconds: float, after: Sequence[Card] = ()) -> Bounds:
        """Return the points alone, which takes a fraction of the time of `solve`."""
        played = tuple(after)
        self._within(seconds, played, lambda: self._settle(played))
        return self._bounds(played)

    def line(self, seconds: float, after: Sequence[Card] = (), most: int | None = None) -> Cards:
        """Return best play to the end of the hand, or its first `most` cards. Empty if the time runs out."""
        played, line = tuple(after), list[Card]()
        self._run(lambda: line.extend(self._best_line(played, self._settle(played), most)), seconds)
        return tuple(line)

    def solve(self, seconds: float, after: Sequence[Card] = ()) -> Solution:
        played, line = tuple(after), list[Card]()
        with self._board.after(played):
            legal, is_ours = self._board.legal(), self._board.is_ours

        def work() -> None:
            line[:] = self._best_line(played, self._settle(played))
            for card in legal:
                self._bound_choice(played, card, is_ours)
                self._settle((*played, card))

        self._within(seconds, played, work)
        for card in legal:
            self._bound_choice(played, card, is_ours)
        choices = {card: self._bounds((*played, card)) for card in legal}
        return Solution(self._bounds(played), choices, tuple(line))

    def along(self, cards: Sequence[Card], seconds: float) -> list[Bounds]:
        """Return the points before these cards are played, and after each. The last are worked out first."""
        stages = [tuple(cards[:count]) for count in range(len(cards) + 1)]

        def work() -> None:
            for played in reversed(stages):
                with self._board.after(played):
                    is_ours, is_forced = self._board.is_ours, len(self._board.legal()) == 1
                if len(played) < len(cards):
                    # The seat could have played as it did, so its best is no worse than that.
                    then, _ = self._range(stages[len(played) + 1])
                    least, most = is_ours or is_forced, not is_ours or is_forced
                    self._learn(played, then if least else None, then if most else None)
                self._settle(played)

        self._run(work, seconds)
        return [self._bounds(played) for played in stages]

    def _bounds(self, played: Cards) -> Bounds:
        return Bounds(*(self._won + self._board.unit * points for points in self._range(played)))

    def _range(self, played: Cards) -> tuple[int, int]:
        if played not in self._known:
            with self._board.after(played):
                self._known[played] = self._board.possible
        return self._known[played]

    def _learn(self, played: Cards, least: int | None, most: int | None) -> None:
        low, high = self._range(played)
        self._known[played] = (
            low if least is None else max(low, least),
            high if most is None else min(high, most),
        )

    def _bound_choice(self, played: Cards, card: Card, is_ours: bool) -> None:
        """No card does better for its side than the position allows."""
        low, high = self._range(played)
        self._learn((*played, card), None if is_ours else low, high if is_ours else None)

    def _reaches(self, played: Cards, need: int) -> bool:
        low, high = self._range(played)
        if not low < need <= high:
            return need <= low
        with self._board.after(played):
            bound = self._board.bound(need)
        self._learn(played, *((bound, None) if bound >= need else (None, bound)))
        return bound >= need

    def _settle(self, played: Cards) -> int:
        """Find the exact points: step out from the latest answer until they are passed, and then halve."""
        need, step, outcomes = self._latest, 1, set()
        while (bounds := self._range(played))[0] < bounds[1]:
            outcomes.add(reached := self._reaches(played, min(max(need, bounds[0] + 1), bounds[1])))
            low, high = self._range(played)
            need = (low + high + 1) // 2 if len(outcomes) == 2 else low + step if reached else high + 1 - step
            step += 2
        self._latest = bounds[0]
        return bounds[0]

    def _best_line(self, played: Cards, points: int, most: int | None = None) -> Cards:
        line = played
        while True:
            with self._board.after(line):
                legal, is_ours = self._board.legal(), self._board.is_ours
            if not legal or len(line) - len(played) == most:
                return line[len(played) :]
            # One of the cards keeps the points, so the last needs no search.
            need = points if is_ours else points + 1
            keeping = (card for card in legal[:-1] if self._reaches((*line, card), need) == is_ours)
            line = (*line, next(keeping, legal[-1]))
            self._learn(line, points, points)

    def _close_in(self, played: Cards) -> None:
        """Narrow the bounds from both ends, where proofs are short, favouring the end that has cost less."""
        spent = {"low": 0, "high": 0}
        while (bounds := self._range(played))[0] < bounds[1]:
            end, step = min(spent, key=spent.__getitem__), max(1, (bounds[1] - bounds[0]) // 12)
            before = self._board.nodes
            self._reaches(played, bounds[0] + step if end == "low" else bounds[1] + 1 - step)
            spent[end] += self._board.nodes - before

    def _within(self, seconds: float, played: Cards, work: Callable[[], object]) -> None:
        def bounds_first() -> None:
            self._close_in(played)
            work()

        if not self._run(work, seconds * (1 - SHARE_FOR_BOUNDS)):
            self._run(bounds_first, seconds * SHARE_FOR_BOUNDS)

    def _run(self, work: Callable[[], object], seconds: float) -> bool:
        """Return whether the work was done in time. It runs in a thread, so that this one can hear Ctrl-C."""
        deadline = time.monotonic() + seconds
        try:
            with ThreadPoolExecutor(1) as pool:
                try:
                    running = pool.submit(work)
                    while not running.done() and (left := deadline - time.monotonic()) > 0:
                        wait([running], min(left, 0.2))
                finally:
                    self._board.stop()
        finally:
            self._board.stop(False)
        with suppress(Stopped):
            running.result()
            return True
        return False
