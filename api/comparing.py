"""Comparing entrants on duplicate deals."""

from ..projections.reports import comparing
from .flags import command
from .opened import Opened, cup_alone


class Comparing(Opened):
    @command()
    def compare(self, cup: str, a: str, b: str) -> comparing.Comparison:
        """Return `a`'s total less `b`'s for a duplicate deal, with its 95% interval, and who is better."""
        return comparing.compare(self._intact(cup_alone(cup)), a, b)
