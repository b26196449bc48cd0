"""A store's closed tables, checked ahead of the verifier by a crew whose processes read the store themselves.

A closed stream never grows, so each process finds the same rows there, whenever it looks.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import islice
from typing import TYPE_CHECKING, TypeAlias

from ...domain.address import stream_id
from ...domain.engine.events import Event
from ...infra.processes.crew import Crew
from ...infra.store.log import Log
from .snapshot import Snapshot
from .sound_tables import Part, SoundTable, in_jobs, sound_table
from .table_summary import TableSummary

if TYPE_CHECKING:
    from .verification import Verifier

_LONGEST = 50_000
"""A table with more events is not held in memory, and is verified row by row."""

Projected: TypeAlias = Callable[[Log, TableSummary, list[Event]], bool]
"""Whether the read models hold just a table's hands. It is sent to other processes by its name."""


def stored_parts(
    log: Log,
    verifier: "Verifier",
    crew: Crew,
    projected: Projected | None = None,
    ahead: Callable[[str], bool] = lambda _: True,
) -> Iterator[Part]:
    """Return what the verifier is to read. The crew takes the tables whose short addresses go `ahead`."""
    cup, kept = verifier.cup, verifier.kept
    snapshot = Snapshot(log, cup)

    def here(streams: list[str]) -> list[SoundTable | None]:
        return [_examine(log, stream, kept, projected) if verifier.is_judging else None for stream in streams]

    ends = ((stream_id(cup, end.table), end.n) for end in snapshot.ends() if ahead(end.table))
    done = crew.map(here, partial(_elsewhere, log.database.place, projected, kept), in_jobs(ends))
    examined = (pair for streams, found in done for pair in zip(streams, found, strict=True))

    def closed(address: str) -> Iterator[Part]:
        stream = stream_id(cup, address)
        sound = next((found for its, found in examined if its == stream), None) if ahead(address) else None
        if sound is None:
            yield from log.rows(stream)
            return
        sound.summary.wanted_again |= address in snapshot.disputed
        yield from (sound.first, sound)

    return snapshot.parts(closed, verifier.wants)


def _examine(log: Log, stream: str, kept: str | None, projected: Projected | None) -> SoundTable | None:
    rows = list(islice(log.rows(stream), _LONGEST + 1))
    sound, events = sound_table(rows, kept) if len(rows) <= _LONGEST else (None, [])
    if sound and projected:
        sound.summary.wanted_again = not projected(log, sound.summary, events)
    return sound


def _elsewhere(
    place: str, projected: Projected | None, kept: str | None, streams: list[str]
) -> list[SoundTable | None]:
    log = _opened(place)
    return [_examine(log, stream, kept, projected) for stream in streams]


@lru_cache(maxsize=1)
def _opened(place: str) -> Log:
    """Return a worker's own connection to the store, which lasts as long as the worker."""
    return Log(place, create=False)
