"""The faults that bots made, as the log holds them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...domain.address import stream_id
from ...domain.engine.scene import counted
from ...domain.table.events import FaultRecorded, HandStarted, Order
from ...domain.table.results import EntrantId
from ...domain.table.table import MOST_FAULTS
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.store.log import Log


class Faults(NamedTuple):
    """One bot's faults at one table."""

    entrant: EntrantId
    name: str
    table: str
    made: int
    last: FaultRecorded
    last_at: int
    """The number of that event in the table's stream."""


def faults_at(log: Log, tournament: Tournament, fixture: Fixture) -> list[Faults]:
    table, names = stream_id(tournament.name, fixture.address), tournament.seat_names(fixture)
    found: dict[int, Faults] = {}
    order: Order = ()
    for entry in log.entries(table):
        if isinstance(event := entry.event, HandStarted):
            order = event.order
        elif isinstance(event, FaultRecorded):
            seat = (order[event.seat - 1] if order else event.seat) - 1
            made = found[seat].made + 1 if seat in found else 1
            entrant, _ = fixture.by_seat[seat]
            found[seat] = Faults(entrant, names[seat], table, made, event, entry.originator_version)
    return list(found.values())


def faults_among(log: Log, tournament: Tournament, fixtures: Iterable[Fixture]) -> Iterator[Faults]:
    """Yield the faults at those of these tables that have ended. A table with none is not read."""
    for fixture in fixtures:
        table = stream_id(tournament.name, fixture.address)
        if fixture.last_event and log.latest_of(table, FaultRecorded.type, before=fixture.last_event[0]):
            yield from faults_at(log, tournament, fixture)


def fault_notes(faults: Iterable[Faults]) -> Iterator[str]:
    """Yield one note for each bot that made faults, at however many tables."""
    by_name = defaultdict[str, dict[str, Faults]](dict)
    for each in faults:
        by_name[each.name][each.table] = each
    for name, tables in by_name.items():
        worst = max(tables.values(), key=lambda each: each.made)
        placed = " and is placed last" if worst.made >= MOST_FAULTS else ""
        made = counted(worst.made, "fault")
        note = f"{name} made {made} at {worst.table}{placed}: {worst.last.cause.rstrip('.')}."
        if more := len(tables) - 1:
            note += f" It made faults at {more:,} more {'table' if more == 1 else 'tables'}."
        if lines := worst.last.output.strip().splitlines():
            note += f" Its standard error ends: {lines[-1][-300:]}"
        yield note
