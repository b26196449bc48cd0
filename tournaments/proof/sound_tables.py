"""Checking a closed table ahead of its turn, which any process can do: it needs nothing but its own rows.

Only a table with nothing wrong is answered for. Any other goes to the verifier row by row, in its turn, so
that no failure's place or words depend on who looked first.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple, TypeAlias, TypeVar

from ...domain.language import ENGLISH, speaking
from ...domain.table.events import TableSeated
from ...infra.store.codec import Row, split_state
from ...infra.store.log import PAGE
from .links import Failure
from .table_check import TableCheck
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
Look: TypeAlias = Callable[[TableSeated, list[Row]], None]


@speaking(ENGLISH)
def sound_table(rows: Iterable[Row], kept: str | None, look: Look = lambda *_: None) -> SoundTable | None:
    """Return None unless a stream's rows are those of a sound table. `look` is shown each checked page."""
    remaining, landmarks = iter(rows), list[Row]()
    if (first := next(remaining, None)) is None:
        return None
    check, page = TableCheck(first.originator_id), [first, *islice(remaining, PAGE)]
    while page and _holds(check, page, look):
        if kept:
            landmarks += (row for row in page if row is not first and _is_a_landmark(row, kept))
        page = list(islice(remaining, PAGE))
    if page or not check.summary.closed:
        return None
    with suppress(Failure):
        return SoundTable(first, check.end(), landmarks)
    return None


def _holds(check: TableCheck, rows: list[Row], look: Look) -> bool:
    try:
        check.feed(rows)
        if seated := check.summary.seated:
            look(seated, rows)
    except Exception:
        # Whatever went wrong here goes wrong again in the table's turn, and is named then.
        return False
    return check.wrong is None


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
