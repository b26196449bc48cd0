"""Hands played with real cards."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ..domain.address import read_address
from ..domain.tournament.rounds import Fixture
from ..projections import shapes
from ..projections.history.payments import payments_at
from ..tournaments.commands import taking_back
from ..tournaments.commands.desk import Desk
from ..tournaments.commands.recording import record_hands
from ..tournaments.imports.hands import Hands, written_hands
from .flags import command
from .opened import NOTHING_STORED, Opened

if TYPE_CHECKING:
    from ..tournaments.imports.score_sheet import ScoreSheet

AtTheTable = Callable[[Desk, Fixture], Sequence[int]]
"""A command that records hands or takes one back, and returns their numbers."""


class Recording(Opened):
    @command()
    def record(
        self,
        table: str,
        hands: Hands,
        *,
        as_written: bool = False,
        sheet: str | None = None,
        dry_run: bool = False,
    ) -> shapes.Recorded:
        """Referee and store hands played with real cards: a file, a record, or a list of records.

        `sheet` names a workbook's sheet. A `dry_run` stores nothing.
        """
        notes = [NOTHING_STORED] if dry_run else []
        written = written_hands(hands, self._score_sheet(table), sheet, notes)
        return self._record(
            table, lambda desk, at: record_hands(desk, at, written, as_written), notes, dry_run
        )

    @command()
    def take_back(self, table: str) -> shapes.Recorded:
        """Undo the last hand recorded at a table, by a later event (TN-69)."""
        return self._record(
            table, lambda desk, at: [taking_back.take_back(desk, at, read_address(table).hand)]
        )

    def _score_sheet(self, table: str) -> "ScoreSheet":
        from ..tournaments.imports.score_sheet import ScoreSheet

        tournament, where = self._at(table)
        return ScoreSheet(tournament, tournament.fixture_at(where))

    def _record(
        self, table: str, change: AtTheTable, notes: Sequence[str] = (), dry_run: bool = False
    ) -> shapes.Recorded:
        def work(desk: Desk) -> tuple[Fixture, Sequence[int]]:
            fixture = desk.tournament.fixture_at(read_address(table))
            return fixture, change(desk, fixture)

        desk, receipt, (fixture, numbers) = self._do(table, work, dry_run)
        return shapes.Recorded(
            address=receipt.address,
            head=receipt.head,
            notes=(*notes, *receipt.notes),
            hands=tuple(f"{desk.address(fixture)}/h{number}" for number in numbers),
            finished=bool(fixture.reported),
            payments=payments_at(desk.tournament, fixture),
        )
