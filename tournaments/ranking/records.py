"""An entrant's outings, added up into all that the totals and tie-breaks need (TN-36 to TN-42)."""

from collections.abc import Collection
from copy import copy
from fractions import Fraction
from typing import NamedTuple, Self, TypeVar

from msgspec import Struct, field

from ...domain.table.results import EntrantId
from .means import Tally
from .outings import VOLUNTARY, Kind, Outing

Value = Fraction | int
K = TypeVar("K")
V = TypeVar("V", int, Value)

BY_OPPOSITION = ("buchholz", "buchholz-cut", "buchholz-median", "sonneborn-berger")


class Facing(NamedTuple):
    """All of an outing that decides the strength of its opposition."""

    kind: Kind
    opponents: tuple[EntrantId, ...]

    @classmethod
    def of(cls, outing: Outing) -> Self:
        return cls(outing.kind, tuple(sorted(opponent for opponent, _ in outing.against)))


class Terms(NamedTuple):
    """What a section's rules ask of its records."""

    measures: Collection[str]
    """The tie-breaks and side prizes. Sums by opponent take room, so they are kept only for these."""
    draw: Fraction
    round_robin: bool

    def is_a_meeting(self, outing: Outing) -> bool:
        """Whether the outing's comparisons count. In a round-robin, even those of a forfeit do (TN-42)."""
        return outing.kind == "played" or self.round_robin


class Record(Struct):
    points: Value = 0
    score: int = 0
    margin: Value = 0
    wins: int = 0
    games: int = 0
    best_round: int | None = None
    cumulative: Value = 0
    played: int = 0
    unplayed: int = 0
    missed: int = 0
    """The unplayed rounds that were the entrant's own choice."""
    matches: int = 0
    """Those played, and those won or lost by forfeit."""
    gone_home: Value = 0
    """What drawing every round that the entrant has missed since last turning up would add (TN-38)."""
    faced: dict[Facing, int] = field(default_factory=dict)
    """How many outings of each sort there were in the complete rounds."""
    met: dict[EntrantId, int] = field(default_factory=dict)
    earned: dict[EntrantId, Value] = field(default_factory=dict)
    """The sum of the comparisons with each opponent."""
    shares: dict[EntrantId, Value] = field(default_factory=dict)
    """The same, with each divided by the number of opponents at its table."""
    tally: Tally = field(default_factory=Tally)

    def copy(self) -> "Record":
        twin = copy(self)
        twin.faced, twin.met, twin.earned = self.faced.copy(), self.met.copy(), self.earned.copy()
        twin.shares, twin.tally = self.shares.copy(), copy(self.tally)
        return twin

    def add(self, outing: Outing, terms: Terms, complete: bool) -> None:
        """Add the entrant's next outing, whose round may not be `complete`."""
        self.points += _plain(outing.points)
        self.score += outing.score
        self.margin += _plain(outing.margin)
        self.wins += outing.won
        self.games += outing.games
        self.cumulative += self.points
        self.matches += outing.fixture is not None
        if outing.kind == "played":
            self.played += 1
            self.best_round = outing.score if self.best_round is None else max(self.best_round, outing.score)
        else:
            self.unplayed += 1
        if outing.kind in VOLUNTARY:
            self.missed += 1
            self.gone_home += 0 if outing.kind == "forfeit-loss" else terms.draw - outing.points
        else:
            self.gone_home = 0
        if complete and any(measure in terms.measures for measure in BY_OPPOSITION):
            _add_to(self.faced, Facing.of(outing), 1)
        if terms.is_a_meeting(outing):
            self._meet(outing, terms)

    def _meet(self, outing: Outing, terms: Terms) -> None:
        for opponent, comparison in outing.against:
            if "head-to-head" in terms.measures:
                _add_to(self.met, opponent, 1)
                _add_to(self.earned, opponent, _plain(comparison))
            if "sonneborn-berger" in terms.measures:
                _add_to(self.shares, opponent, _plain(comparison / len(outing.against)))


def _add_to(sums: dict[K, V], key: K, amount: V) -> None:
    sums[key] = sums[key] + amount if key in sums else amount


def _plain(value: Fraction) -> Value:
    """Return a whole number as an `int`, which adds many times as fast."""
    return value.numerator if value.denominator == 1 else value
