"""Splitting teams evenly between the two halves of a bracket, or of a part of one (TN-24)."""

from bisect import bisect
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterator, Mapping, Sequence
from heapq import merge


class Halves:
    """Numbers in two halves, 1 and -1. Each is of a kind, and is held by a member of some team."""

    def __init__(
        self, half: Mapping[int, int], kinds: Sequence[Hashable], teams: dict[int, Hashable]
    ) -> None:
        self._half, self._kinds, self._teams = half, kinds, teams
        self._held: defaultdict[Hashable, set[int]] = defaultdict(set)
        self._of_kind: defaultdict[tuple[Hashable, int], list[int]] = defaultdict(list)
        self._lean = Counter[Hashable]()
        for number, team in sorted(teams.items()):
            self._held[team].add(number)
            self._of_kind[kinds[number], half[number]].append(number)
            self._lean[team] += half[number]

    def even_out(self, team: Hashable) -> list[tuple[int, int]]:
        """Move one of a lopsided team across, and return the exchanges that it took, if it can be done."""
        chain = self._chain(team) if abs(self._lean[team]) > 1 else []
        for a, b in chain:
            for number, to in ((a, b), (b, a)):
                self._held[self._teams[number]] ^= {a, b}
                self._lean[self._teams[number]] += 2 * self._half[to]
            self._teams[a], self._teams[b] = self._teams[b], self._teams[a]
        return chain

    def _chain(self, first: Hashable) -> list[tuple[int, int]]:
        """Return the fewest exchanges that pass a team's surplus, from team to team, to one with room."""
        full = 1 if self._lean[first] > 0 else -1
        chains, queue, tried = {first: list[tuple[int, int]]()}, deque([first]), set[Hashable]()
        while queue:
            team = queue.popleft()
            for number in sorted(self._held[team], reverse=True):
                if self._half[number] != full or self._kinds[number] in tried:
                    continue
                tried.add(self._kinds[number])
                across = self._of_kind[self._kinds[number], -full]
                for other in _nearest_first(across, number):
                    if (theirs := self._teams[other]) not in chains:
                        chains[theirs] = [*chains[team], (number, other)]
                        if full * self._lean[theirs] < abs(self._lean[first]) - 2:
                            return chains[theirs]
                        queue.append(theirs)
        return []


def outwards(numbers: Sequence[int], start: int) -> tuple[Iterator[int], Iterator[int]]:
    """Return those of some sorted numbers that are up to `start`, and those above it, the nearest first."""
    at = bisect(numbers, start)
    return map(numbers.__getitem__, reversed(range(at))), map(numbers.__getitem__, range(at, len(numbers)))


def _nearest_first(numbers: Sequence[int], start: int) -> Iterator[int]:
    return iter(merge(*outwards(numbers, start), key=lambda number: (abs(number - start), -number)))
