"""`verify` for a bundle. It is read once, and the lines of its tables are shared among a crew."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeAlias

import msgspec

from ...domain.errors import BadInput
from ...infra.files.text import open_text
from ...infra.processes.crew import Crew
from .bundles import ENCODING, Bundle, read_line
from .sound_tables import Part, SoundTable, in_jobs, sound_table
from .verdict import Verification, combined
from .verification import Verifier

Run: TypeAlias = list[tuple[int, bytes]]
"""Numbered lines that begin alike, as those of one stream do."""

_LONGEST_RUN = 2_000_000
"""In bytes. A longer table is not held in memory, and is verified line by line."""
_BYTES_AN_EVENT = 250


def verify_bundle(
    path: Path,
    kept: str | None,
    report: Callable[[int], None],
    crew: Crew | None,
    watch: Callable[[Iterable[Part]], Iterable[Part]] = iter,
) -> Verification:
    """Verify a bundle. Its parts pass through `watch`, since a pipe cannot be read again.

    With no `crew`, every part is a row.
    """
    with open_text(path, ENCODING) as file:
        bundle = Bundle(path, file)
        verifier = Verifier(bundle.header.tournament, kept)
        parts = _parts(bundle, verifier, crew) if crew else bundle.rows(verifier.cup)
        verdict = verifier.verify(watch(parts), report, bundle.check_ends)
    return combined([verdict], kept, verifier.found_kept)


def _parts(bundle: Bundle, verifier: Verifier, crew: Crew) -> Iterator[Part]:
    examine, runs = partial(_examine, verifier.cup, verifier.kept), _Runs(bundle.lines)
    crew.start(examine)

    def here(job: list[Run]) -> list[SoundTable | None]:
        return examine(job) if verifier.is_judging else [None for _ in job]

    for job, found in crew.map(here, examine, in_jobs(runs)):
        for run, sound in zip(job, found, strict=True):
            yield from (sound.first, sound) if sound else bundle.rows(verifier.cup, run)
    if runs.unreadable:
        raise runs.unreadable


class _Runs:
    """Gives each run with its weight, in events of the usual size."""

    def __init__(self, lines: Iterable[tuple[int, bytes]]) -> None:
        self._lines = lines
        self.unreadable: BadInput | OSError | None = None
        """What stopped the reading. It waits for its turn, since an earlier line may fail first."""

    def __iter__(self) -> Iterator[tuple[Run, int]]:
        run: Run = []
        opening, size = b"", 0
        try:
            for line in self._lines:
                text = line[1]
                if run and (size > _LONGEST_RUN or not text.startswith(opening)):
                    yield run, size // _BYTES_AN_EVENT
                    run, size = [], 0
                if not run:
                    opening = text[: text.find(b",") + 1]
                run.append(line)
                size += len(text)
        except (BadInput, OSError) as error:
            self.unreadable = error
        yield run, 0


def _examine(cup: str, kept: str | None, job: list[Run]) -> list[SoundTable | None]:
    return [_sound_run(cup, kept, run) for run in job]


def _sound_run(cup: str, kept: str | None, run: Run) -> SoundTable | None:
    try:
        rows = [read_line(text).as_row(cup) for _, text in run]
    except (msgspec.DecodeError, RecursionError):
        return None
    streams = {row.originator_id for row in rows}
    return sound_table(rows, kept)[0] if len(streams) == 1 and cup not in streams else None
