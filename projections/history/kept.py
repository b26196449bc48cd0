"""Where a kept hash lies in a tournament's log, and so what counts as before it and after it.

A tournament's stream and each table's are separate chains, tied only where a table is seated and where its
end is recorded. Where the chains cannot say which of two things came first, a change counts as later and
what it changed as earlier: the doubt goes to listing it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from ...domain.address import short_address
from ...domain.table.events import HandStarted, HandTakenBack, ScoresAmended, TableFinished, TableStruck
from ...domain.tournament import events as ev
from ...infra.store.codec import Damaged, Entry, Row, decode, split_state
from ...tournaments.proof.sound_tables import Part, SoundTable

_NOTED = {kind.type for kind in (HandStarted, HandTakenBack, ScoresAmended)}


class Hand(NamedTuple):
    """The number and time of the event that began a hand."""

    n: int
    at: int


@dataclass(slots=True)
class TableNotes:
    """The little of a table's stream that a later change can bear on."""

    hands: dict[int, Hand] = field(default_factory=dict)
    taken_back: list[Entry] = field(default_factory=list)
    ruled: dict[int, Entry] = field(default_factory=dict)
    """By dispute: the event by which a ruling was carried out at the table."""


class Span(NamedTuple):
    """The hash was made no sooner than the tournament's event `first`, and before the one after `last`."""

    first: int
    last: int


class Kept:
    """Watches one tournament's rows go by, in the order of a bundle, for the event that has a kept hash."""

    def __init__(self, hash_: str) -> None:
        self._hash = hash_
        self.row: Row | None = None
        """The event that has the hash, once it is found."""
        self.desk: list[Row] = []
        """The tournament's own stream."""
        self.tables = defaultdict[str, TableNotes](TableNotes)

    @property
    def table(self) -> str:
        """The short address of the table whose hash was kept. It is empty for a tournament's own."""
        return self.row.originator_id.partition("/")[2] if self.row else ""

    def watching(self, parts: Iterable[Part]) -> Iterator[Part]:
        for part in parts:
            yield part
            for row in part.landmarks if isinstance(part, SoundTable) else [part]:
                # Naming a damaged row is the verifier's work.
                with suppress(Damaged):
                    self._note(row)

    def _note(self, row: Row) -> None:
        if self.row is None and split_state(row)[0].startswith(self._hash):
            self.row = row
        if "/" not in row.originator_id:
            self.desk.append(row)
        elif row.topic in _NOTED:
            notes, entry = self.tables[row.originator_id.partition("/")[2]], decode(row)
            match entry.event:
                case HandStarted(hand=hand, paper=paper):
                    notes.hands[hand] = Hand(row.originator_version, entry.body.at)
                    if paper and paper.dispute:
                        notes.ruled[paper.dispute] = entry
                case ScoresAmended(dispute=dispute):
                    notes.ruled[dispute] = entry
                case HandTakenBack():
                    notes.taken_back.append(entry)

    def span(self, row: Row) -> Span:
        """Return where the hash of `row` lies among the tournament's own events, by the chains alone."""
        if not self.table:
            return Span(row.originator_version, row.originator_version)
        seated, ended = 1, len(self.desk)
        for entry in map(decode, self.desk):
            match entry.event:
                case ev.TablesSeated(round=round_, tables=tables):
                    if any(short_address(round_, each.table, each.sitting) == self.table for each in tables):
                        seated = entry.originator_version
                case ev.ResultRecorded(table=table) | ev.TableUnseated(table=table) if table == self.table:
                    ended = entry.originator_version
                    break
        # A table's last event is committed together with the record of its end.
        is_the_end = row.topic in (TableFinished.type, TableStruck.type)
        return Span(ended if is_the_end else seated, ended)
