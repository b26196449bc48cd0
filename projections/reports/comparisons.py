"""What `compare` answers, and how its figures are written."""

from collections.abc import Sequence
from math import ceil, floor, log10

from msgspec import Struct

from ...domain.language import tr


class Paired(Struct, frozen=True):
    """`a`'s total less `b`'s, on the deals at which they met."""

    a: str
    b: str
    deals: int
    mean: float | None
    """For one deal. None if they never met."""
    low: float | None
    high: float | None
    """The 95% interval of the mean. None with fewer than two deals."""
    better: str | None
    """The name of the better one, if the deals show it."""


class Comparison(Paired, frozen=True):
    notes: tuple[str, ...] = ()
    """What was left out, or counts in a way that might surprise."""
    caution: str | None = None
    """Why a duel names no winner, whatever the figures suggest. It is also the first note."""


class Rated(Struct, frozen=True):
    name: str
    pool: int | None
    """Those who are linked by a chain of meetings share a pool. None for an entrant who met nobody."""
    rank: int | None
    """Within the pool."""
    deals: int
    rating: float | None
    """By how much the entrant is expected to beat the average of the pool, for one deal."""
    low: float | None
    high: float | None


class Cell(Struct, frozen=True):
    mean: float
    is_shown: bool
    """Whether the deals show which of the two is better."""


class Crosstable(Struct, frozen=True):
    ratings: list[Rated]
    """By pool, best first."""
    pairs: list[Paired]
    """Each pair that met, once, with the higher rated as `a`."""
    notes: tuple[str, ...]
    caution: str | None = None
    """Why a duel names no winner, whatever the figures suggest. It is also the first note."""

    @property
    def has_pools(self) -> bool:
        return any(row.pool == 2 for row in self.ratings)

    def blocks(self, most: int) -> list[range]:
        """Return the columns of those who met anyone, in as few blocks as hold them, all about as wide."""
        count = sum(row.pool is not None for row in self.ratings)
        across = ceil(count / ceil(count / max(most, 1))) if count else 1
        return [range(first, min(first + across, count)) for first in range(0, count, across)]

    def grid(self) -> list[list[Cell | None]]:
        """Return each row's difference from each column, both in the order of `ratings`."""
        place = {row.name: number for number, row in enumerate(self.ratings)}
        cells: list[list[Cell | None]] = [[None] * len(place) for _ in place]
        for two in self.pairs:
            mean, is_shown = two.mean or 0.0, two.better is not None
            cells[place[two.a]][place[two.b]] = Cell(mean, is_shown)
            cells[place[two.b]][place[two.a]] = Cell(0 - mean, is_shown)
        return cells


class Figures:
    """Writes differences with one number of decimals: enough for two digits of the narrowest interval."""

    def __init__(self, rows: Sequence[Paired | Rated]) -> None:
        intervals = ((row.low, row.high) for row in rows)
        reaches = [(high - low) / 2 for low, high in intervals if low is not None and high is not None]
        narrowest = min(filter(None, reaches), default=0.1)
        self.decimals = min(max(1 - floor(log10(narrowest)), 0), 4)

    def signed(self, value: float | None) -> str:
        return "" if value is None else f"{value:+.{self.decimals}f}" if value else "0"

    def interval(self, row: Paired | Rated) -> str:
        if row.low is None:
            return ""
        return tr("{low} to {high}", low=self.signed(row.low), high=self.signed(row.high))
