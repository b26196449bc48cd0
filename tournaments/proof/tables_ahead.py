"""A store's closed tables, checked ahead of the verifier by a crew whose processes read the store themselves.

A closed stream never grows, so each process finds the same rows there, whenever it looks.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import TypeAlias

from ...domain.address import stream_id
from ...infra.processes.crew import Crew
from ...infra.store.log import Log
from .snapshot import Snapshot
from .sound_tables import Part, SoundTable, in_jobs, sound_table
from .verification import Verifier

Examine: TypeAlias = Callable[[Log, str, str | None], SoundTable | None]
"""Checks the table that has a stream, given any kept hash. It is sent to other processes by its name."""


def examine_alone(log: Log, stream: str, kept: str | None) -> SoundTable | None:
    return sound_table(log.rows(stream), kept)


def stored_parts(
    log: Log,
    verifier: Verifier,
    crew: Crew,
    examine: Examine = examine_alone,
    ahead: Callable[[str], bool] = lambda _: True,
) -> Iterator[Part]:
    """Return what the verifier is to read. The crew takes the tables whose short addresses go `ahead`."""
    cup, kept = verifier.cup, verifier.kept
    snapshot = Snapshot(log, cup)

    def here(streams: list[str]) -> list[SoundTable | None]:
        return [examine(log, stream, kept) if verifier.is_judging else None for stream in streams]

    ends = ((stream_id(cup, end.table), end.n) for end in snapshot.ends() if ahead(end.table))
    done = crew.map(here, partial(_elsewhere, log.database.place, examine, kept), in_jobs(ends))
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


def _elsewhere(place: str, examine: Examine, kept: str | None, streams: list[str]) -> list[SoundTable | None]:
    log = _opened(place)
    return [examine(log, stream, kept) for stream in streams]


@lru_cache(maxsize=1)
def _opened(place: str) -> Log:
    """Return a worker's own connection to the store, which lasts as long as the worker."""
    return Log(place, create=False)
