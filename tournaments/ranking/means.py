"""Each entrant's mean gain for a duplicate deal, and how sure it is (TN-48)."""

from collections.abc import Iterable
from fractions import Fraction
from math import isclose, sqrt
from typing import Self

from msgspec import Struct

from ...domain.table.results import EntrantId
from ...domain.tournament.rounds import Round
from ...domain.tournament.tournament import Tournament
from .duplicate import Gain, gains
from .outings import VOLUNTARY, Outing


class Tally(Struct):
    """An entrant's gains so far. Only sums are kept, for a league has millions of deals."""

    total: Fraction = Fraction()
    deals_due: int = 0
    """The deals played, and those of the rounds that the entrant chose to miss."""
    deals_played: int = 0
    sum_played: float = 0
    sum_of_squares: float = 0

    def add_match(self, gain: Gain) -> None:
        self.total += gain.total
        self.deals_due += len(gain.by_deal)
        self.deals_played += len(gain.by_deal)
        self.sum_played += sum(gain.by_deal)
        self.sum_of_squares += sum(deal * deal for deal in gain.by_deal)

    def carry(self, earlier: Self) -> None:
        self.total += earlier.total
        self.deals_due += earlier.deals_due
        self.deals_played += earlier.deals_played
        self.sum_played += earlier.sum_played
        self.sum_of_squares += earlier.sum_of_squares

    @property
    def mean(self) -> Fraction:
        return self.total / (self.deals_due or 1)

    @property
    def is_shifted(self) -> bool:
        """Whether there is an interval, and its middle is not the mean of the deals as they were played."""
        played = self.deals_played
        return played > 1 and not isclose(self.mean, self.sum_played / played, abs_tol=1e-9)

    @property
    def interval(self) -> tuple[float, float] | None:
        """The 95% interval of the mean, or None with fewer than two deals."""
        count = self.deals_played
        if count < 2:
            return None
        variance = max(0.0, self.sum_of_squares - self.sum_played**2 / count) / (count - 1)
        reach = 1.96 * sqrt(variance / count)
        return float(self.mean) - reach, float(self.mean) + reach


def add_gains(
    tournament: Tournament, round_: Round, chips: bool, tallies: Iterable[tuple[Tally, EntrantId, Outing]]
) -> None:
    """Add to each entrant's tally the gain from its outing in a round."""
    by_table = gains(tournament, round_, chips)
    # A round missed without leave, or given up, counts as its worst match. Otherwise an entrant could
    # go home after one lucky match with the best mean.
    worst = min([Fraction(), *(gain.total for sides in by_table.values() for gain in sides)])
    for tally, entrant, outing in tallies:
        if outing.kind == "played" and outing.fixture in by_table:
            side, result = outing.fixture.side_of(entrant), outing.fixture.result
            gain = by_table[outing.fixture][side]
            tally.add_match(gain._replace(total=worst) if result and side in result.gave_up else gain)
        elif outing.kind in VOLUNTARY:
            tally.total += 0 if outing.kind == "excused" else worst
            tally.deals_due += tournament.settings.deals
