"""What croupier's own command line, pages and server need beyond the commands. Not a public interface."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ...projections.reports.finding.found import FoundHands
from ..club import Club as Club
from ..opened import File as File
from ..opened import Report
from .batching import Batching
from .desk_work import DeskWork
from .handing_out import HandingOut
from .phones import Phones
from .refereeing import Refereeing
from .seating import Seating
from .showing import Showing
from .telling import Telling
from .timekeeping import Timekeeping

if TYPE_CHECKING:
    from ...projections.history.log_files import LogFile


class Backstage(DeskWork, HandingOut, Batching, Phones, Refereeing, Seating, Showing, Timekeeping, Telling):
    """A `Club` with croupier's own lookups."""

    def opener(self) -> Callable[[], "Backstage"]:
        """Return a function that opens the same store again, for another thread or process."""
        return partial(Backstage, self._db, create=False, by=self.by, at_a_terminal=self._at_a_terminal)

    def in_file(self, typed: Path, report: Report) -> tuple["Backstage", "LogFile"]:
        """Return a club that reads a proof or a bundle, and that file. It can only audit and replay."""
        return self._in_file(typed, report)

    def find_hands(
        self, address: str, player: str | None, where: list[str], sort: str | None, limit: int | None
    ) -> FoundHands:
        """Return what `hands` does, with all that a terminal says about it."""
        return self._find_hands(address, player, where, sort, limit)

    def leave_outside_bots_alone(self) -> None:
        """Stop this object from running `cmd:` bots or the solver, which a server must never do."""
        self._runs_outside_bots = self._solves = False

    @property
    def may_solve(self) -> bool:
        return self._solves

    def allow_solving(self) -> None:
        """Let this object's audits run the solver again, in the process that a server keeps for that."""
        self._solves = True
