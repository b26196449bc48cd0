"""Comparing entrants on duplicate deals."""

from typing import overload

from ..domain.errors import BadInput
from ..projections.reports.comparisons import Comparison, Crosstable
from .flags import command
from .opened import Opened, cup_alone


class Comparing(Opened):
    @overload
    def compare(self, cup: str) -> Crosstable: ...
    @overload
    def compare(self, cup: str, a: str, b: str) -> Comparison: ...
    @command()
    def compare(self, cup: str, a: str | None = None, b: str | None = None) -> object:
        """Return `a`'s total less `b`'s for a duplicate deal, with its 95% interval, and who is better.

        With no names, return that for every pair, and a rating for each entrant.
        """
        tournament = self._intact(cup_alone(cup))
        if a is None and b is None:
            from ..projections.reports.crosstable import crosstable

            return crosstable(self._log, tournament)
        if a is None or b is None:
            raise BadInput("Name two entrants to compare, or none for the crosstable.")
        from ..projections.reports.comparing import compare

        return compare(self._log, tournament, a, b)
