"""A store's closed tables, checked ahead of the verifier by a crew whose processes read the store themselves.

A closed stream never grows, so each process finds the same rows there, whenever it looks.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ...domain.address import stream_id
from ...domain.engine.events import Event
from ...infra.store.log import Log
from .snapshot import Snapshot
from .sound_tables import Part, SoundTable, in_jobs, sound_table
from .table_summary import TableSummary

if TYPE_CHECKING:
    from ...infra.processes.crew import Crew
    from .verification import Verifier

_LONGEST = 50_000
"""A table with more events is not held in memory, and is verified row by row."""

Projected: TypeAlias = Callable[[Log, TableSummary, list[Event]], bool]
"""Whether the read models hold just a table's hands. It is sent to other processes by its name."""


class _Closed(NamedTuple):
    stream: str
    is_disputed: bool


def stored_parts(
    log: Log,
    verifier: "Verifier",
    crew: "Crew",
    projected: Projected | None = None,
    ahead: Callable[[str], bool] = lambda _: True,
) -> Iterator[Part]:
    """Return what the verifier is to read. The crew takes the tables whose short addresses go `ahead`."""
    cup, kept = verifier.cup, verifier.kept
    elsewhere = partial(_elsewhere, log.database.place, kept, projected)
    crew.start(elsewhere)
    snapshot = Snapshot(log, cup)

    def here(job: list[_Closed]) -> list[SoundTable | None]:
        return [_examine(log, table, kept, projected) if verifier.is_judging else None for table in job]

    tables = (
        (_Closed(stream_id(cup, end.table), end.table in snapshot.disputed), end.n)
        for end in snapshot.ends()
        if ahead(end.table)
    )
    done = crew.map(here, elsewhere, in_jobs(tables))
    examined = (pair for job, found in done for pair in zip(job, found, strict=True))

    def closed(address: str) -> Iterable[Part]:
        stream = stream_id(cup, address)
        if ahead(address) and (
            sound := next((its for table, its in examined if table.stream == stream), None)
        ):
            return sound.first, sound
        return log.rows(stream)

    return snapshot.parts(closed, verifier.wants)


def _examine(log: Log, table: _Closed, kept: str | None, projected: Projected | None) -> SoundTable | None:
    rows = list(islice(log.rows(table.stream), _LONGEST + 1))
    sound, events = sound_table(rows, kept) if len(rows) <= _LONGEST else (None, [])
    if sound and not table.is_disputed:
        sound.summary.wanted_again = not (projected and projected(log, sound.summary, events))
        if not kept:
            # They are most of what a worker would send back, and nothing will look for one.
            sound.summary.hashes.clear()
    return sound


def _elsewhere(
    place: str, kept: str | None, projected: Projected | None, job: list[_Closed]
) -> list[SoundTable | None]:
    log = _opened(place)
    return [_examine(log, table, kept, projected) for table in job]


@lru_cache(maxsize=1)
def _opened(place: str) -> Log:
    """Return a worker's own connection to the store, which lasts as long as the worker."""
    return Log(place, create=False)
