"""Checking a closed table ahead of its turn, which any process can do: it needs nothing but its own rows.

Only a table with nothing wrong is answered for. Any other goes to the verifier row by row, in its turn, so
that no failure's place or words depend on who looked first.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias, TypeVar

from ...domain.engine.events import Event
from ...domain.language import ENGLISH, speaking
from ...infra.store.codec import Row, split_state
from .plain_play import check_plain_play
from .table_summary import NOTED, TableSummary

T = TypeVar("T")

EVENTS_A_JOB = 2000
"""Enough that sending a job costs little beside doing it, and few enough that the work is shared evenly."""


class SoundTable(NamedTuple):
    """A closed table whose links hold, and whose play is right. It follows its `first` row, for the rest."""

    first: Row
    summary: TableSummary
    landmarks: list[Row]
    """If a hash was kept: the row that has it, and those that the summary was made from."""


Part: TypeAlias = Row | SoundTable
"""What a verifier is given."""


@speaking(ENGLISH)
def sound_table(rows: list[Row], kept: str | None) -> tuple[SoundTable | None, list[Event]]:
    """Return None unless a stream's rows are those of a sound table; and its events, if its play is plain."""
    summary, events = _passing(check_plain_play, rows) or (_passing(_check_each_row, rows), [])
    if not (summary and summary.closed):
        return None, []
    landmarks = [row for row in rows[1:] if _is_a_landmark(row, kept)] if kept else []
    return SoundTable(rows[0], summary, landmarks), events


def _passing(check: Callable[[list[Row]], T | None], rows: list[Row]) -> T | None:
    try:
        return check(rows)
    except Exception:
        # Whatever went wrong here goes wrong again in the table's turn, and is named then.
        return None


def _check_each_row(rows: list[Row]) -> TableSummary | None:
    # This brings in the whole tournament, which a worker would otherwise spend its first moments importing.
    from .table_check import TableCheck

    check = TableCheck(rows[0].originator_id)
    for row in rows:
        check.feed(row)
    return None if check.wrong else check.end()


def _is_a_landmark(row: Row, kept: str) -> bool:
    return row.topic in NOTED or split_state(row)[0].startswith(kept)


def in_jobs(tables: Iterable[tuple[T, int]]) -> Iterator[list[T]]:
    """Group tables, each given with its number of events."""
    job, events = list[T](), 0
    for table, its_events in tables:
        job.append(table)
        if (events := events + its_events) >= EVENTS_A_JOB:
            yield job
            job, events = [], 0
    if job:
        yield job
