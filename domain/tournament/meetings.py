"""Who has met whom, as opponents or as partners."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, product

from ..table.results import EntrantId
from .events import Lineup, Side

Pair = tuple[EntrantId, EntrantId]


def pair(a: EntrantId, b: EntrantId) -> Pair:
    return (a, b) if a < b else (b, a)


def opposed(sides: Sequence[Side]) -> list[Pair]:
    return [pair(a, b) for ours, theirs in combinations(sides, 2) for a, b in product(ours, theirs)]


def partnered(sides: Sequence[Side]) -> list[Pair]:
    return [pair(a, b) for side in sides for a, b in combinations(side, 2)]


class History:
    """Who has met whom so far. A forfeit is not a meeting (TN-29)."""

    def __init__(self, lineups: Iterable[Lineup] = ()) -> None:
        self.met = Counter[Pair]()
        self.partnered = Counter[Pair]()
        self.first_seats = Counter[EntrantId]()
        for sides in lineups:
            self.add(sides)

    def add(self, sides: Lineup) -> None:
        self.met.update(opposed(sides))
        self.partnered.update(partnered(sides))
        self.first_seats.update(sides[0][:1] if sides else ())

    def remove(self, sides: Lineup) -> None:
        self.met.subtract(opposed(sides))
        self.partnered.subtract(partnered(sides))
        self.first_seats.subtract(sides[0][:1] if sides else ())

    def repeats(self, sides: Sequence[Side]) -> int:
        return sum(self.met[two] for two in opposed(sides))

    def repeated_partnerships(self, sides: Sequence[Side]) -> int:
        return sum(self.partnered[two] for two in partnered(sides))
