"""Checking one table's stream by itself: its links, and its play."""

from msgspec import Raw

from ...domain.errors import CroupierError, quote
from ...domain.names import is_tidy
from ...domain.table.events import HandStarted, TableSeated
from ...infra.store.codec import Body, Damaged, Row
from ..streams import MISFITS, bug_in
from .links import Failure, Links
from .table_replay import TableReplay
from .table_summary import NOTED, TableSummary


class TableCheck:
    """Feed it a table's rows. A broken link raises `Failure`; the first wrong event is kept in `wrong`.

    Play is judged only while `judging` is on, and the first wrong event turns it off.
    """

    def __init__(self, stream: str, judging: bool = True) -> None:
        self.summary = TableSummary(Links(stream))
        self.judging = judging
        self.seated_rightly = True
        self.wrong: Failure | None = None
        self.wrong_in_hand = 0
        self._replay: TableReplay | None = None

    @property
    def links(self) -> Links:
        return self.summary.links

    def feed(self, row: Row) -> None:
        summary, links, replay = self.summary, self.summary.links, self._replay
        if summary.closed and row.originator_version != links.n:
            raise links.broken("it was added after the table had closed", links.n + 1)
        body = links.add(row)
        summary.hashes.append(links.hash)
        if replay is None:
            self._seat(row, body)
            return
        if self.judging:
            try:
                replay.judge(row, body)
            except MemoryError:
                raise
            except Exception as error:
                self._blame(error, replay.seated, row, body)
        if row.topic in NOTED:
            summary.note(row)

    def end(self) -> TableSummary:
        """Return the summary, once every row has been fed."""
        summary, replay = self.summary, self._replay
        if replay and replay.owed and self.judging:
            raise self.links.broken(f"it is missing: a {replay.owed} is due", self.links.n + 1)
        if replay:
            summary.has_play = replay.has_play
        if table := replay and replay.table_so_far:
            summary.note_end(table)
        return summary

    def adopt(self, summary: TableSummary) -> None:
        """Go to the end of a table that another check has found to be sound."""
        self.summary, self._replay = summary, None

    def _seat(self, row: Row, body: Body[Raw]) -> None:
        if self.judging and (body.move or body.how or not is_tidy(body.by or "")):
            self._found(self.links.wrong("a table is seated by a named director, and not by a move"))
        self.summary.note(row)
        if seated := self.summary.seated:
            self._replay = TableReplay(self.links, seated)

    def _blame(self, error: Exception, seated: TableSeated, row: Row, body: Body[Raw]) -> None:
        """Put an error in judging a row down to damage, to a wrong event, or to a bug."""
        # The rules gave every event so far, so a deal or a move has nothing forged to trip on.
        dealing = not seated.real_cards and (bool(body.move) or row.topic == HandStarted.type)
        match error:
            case Damaged():
                raise self.links.broken(error.cause) from None
            case Failure():
                self._found(error)
            case CroupierError():
                move = f"the move {quote(body.move)} is illegal: " if body.move else ""
                self._found(self.links.wrong(f"{move}{error}"))
            case _ if self.seated_rightly and (dealing or not isinstance(error, MISFITS)):
                raise bug_in(seated.game, error) from error
            case _:
                self._found(self.links.wrong("it does not fit the events before it"))

    def _found(self, failure: Failure) -> None:
        self.wrong, self.wrong_in_hand, self.judging = failure, len(self.summary.hands) + 1, False
