"""Comparing the read models with the log, for `verify`. They are ordinary tables that anyone can edit.

They are compared as they are, up to the point in the log that they claim to have reached.
"""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice, zip_longest
from typing import NamedTuple, TypeVar

import msgspec
from sqlalchemy import Connection, Table, Text, cast, select

from ...domain.address import stream_id
from ...domain.table.events import HandSettled
from ...infra.store import layout
from ...infra.store.codec import Damaged, decode
from ...infra.store.log import Log
from ...tournaments.duplicate_deals import withheld
from ...tournaments.proof.damage import reporting_damage
from ...tournaments.proof.links import Failure
from ...tournaments.proof.settled import SettledHands
from ...tournaments.streams import TournamentStream, hands_taken_back, read_tournament
from . import schema
from .fact_rows import UNREAD, facts_as_stored
from .projector import HANDS, TOURNAMENTS
from .tournament_rows import Values, rows_of, within_reach

T = TypeVar("T")

_MEND = "run rebuild to mend it"
_SINCE_CORRECTED = {"mean", "low", "high", "sides"}
"""Columns that earlier versions of the read models worked out in another way."""
_SINCE_ADDED = {layout.hand_facts.name, layout.hand_rulings.name}
"""Read models that earlier versions do not keep up. They are filled again before anything reads them."""


class _Due(NamedTuple):
    """A row about a hand, with the numbers of the events that put it in and take it out."""

    row: tuple[object, ...]
    settled: int
    taken_back: int | None


def lost_tail(cup: str, seen: int, events: int) -> Failure | None:
    """Return a failure if the read models have `seen` more events than the stream now has.

    The hashes alone cannot show that a stream has lost its last events.
    """
    cause = f"it is missing: the read models have seen {seen} events of this stream"
    return Failure(cup, events + 1, cause, intact=False) if seen > events else None


class Comparison:
    """Compares one tournament's rows with its log. `stored` names the read models that the store has."""

    def __init__(self, log: Log, db: Connection, stored: Collection[str], cup: str) -> None:
        self._log, self._db, self._stored, self._cup = log, db, stored, cup
        claims = db.execute(select(schema.positions)).all() if schema.positions.name in stored else []
        self._positions = {row.projection: row.position for row in claims if isinstance(row.position, int)}
        self._outdated = not claims or any(row.version != layout.VERSION for row in claims)
        if self._outdated:
            self._stored = set(stored) - _SINCE_ADDED

    def disagreement(self, hands: SettledHands, folded: TournamentStream | None) -> Failure | None:
        """`folded` is the tournament as far as it has been read already, if it has."""
        claimed = self._events_claimed()
        stream = folded if folded and folded.version <= claimed else None
        read = stream.version if stream else 0
        entries = self._log.entries(self._cup, read)
        try:
            stream = read_tournament(stream, islice(entries, claimed - read))
            if failure := self._in_tournament(stream):
                return failure
            # The hands have a position of their own, and may have got further.
            stream = read_tournament(stream, entries)
            return self._in_hands(stream, hands) or self._in_soundness(stream) if stream else None
        except Damaged as damage:
            return Failure(damage.stream, damage.n, damage.cause, True)

    def _from_the_log(self, due: Iterable[T]) -> Iterator[T]:
        """Yield the expected rows, so that an error in working them out is not blamed on the stored rows."""
        with reporting_damage(self._log, self._cup):
            yield from due

    def _events_claimed(self) -> int:
        """Return how many of the tournament's events the read models claim to hold."""
        # A tournament's rows are written before the position moves, so they may be ahead of it.
        claimed = [self._log.version_at(self._cup, self._positions.get(TOURNAMENTS, 0))]
        if schema.tournaments.name in self._stored:
            cups = schema.tournaments.c
            claimed += self._db.scalars(select(cups.events).where(cups.tournament == self._cup))
        return max(events for events in claimed if isinstance(events, int))

    def _in_tournament(self, stream: TournamentStream | None) -> Failure | None:
        if TOURNAMENTS not in self._positions and schema.tournaments.name not in self._stored:
            return None
        if self._outdated and stream and withheld(stream.tournament):
            # Version 1 held results that are now withheld, and is filled again before anything reads it.
            return None
        models = self._from_the_log(rows_of(stream)) if stream else ()
        due = {table.name: self._from_the_log(rows) for table, rows in models}
        for name in (model.name for model in layout.OF_A_TOURNAMENT if model.name in self._stored):
            if what := self._differing_row(schema.metadata.tables[name], due.get(name, ())):
                cause = f"in the read model {name}, the {what} differs from the log; {_MEND}"
                return Failure(self._cup, stream.version if stream else 1, cause, True)
        return None

    def _differing_row(self, table: Table, due: Iterable[Values]) -> str | None:
        query = select(table).where(table.c.tournament == self._cup).order_by(table.c.position)
        with self._db.execute(query) as stored:
            names = list(stored.keys())
            # A dict is much quicker to look into than a row's own mapping.
            found = (dict(zip(names, row, strict=True)) for row in stored)
            for position, (ours, theirs) in enumerate(zip_longest(due, found), start=1):
                if not (ours and theirs):
                    return f"number of rows for {self._cup}"
                for name, value in ours.items():
                    if value == theirs[name] or (self._outdated and name in _SINCE_CORRECTED):
                        continue
                    if msgspec.json.decode(msgspec.json.encode(value)) != theirs[name]:
                        return f"{name} of row {position}"
        return None

    def _in_soundness(self, stream: TournamentStream) -> Failure | None:
        checks = schema.soundness.c
        found = select(checks.cause).where(checks.tournament == self._cup)
        if schema.soundness.name in self._stored and self._db.scalar(found) is not None:
            cause = f"the read model soundness has it as damaged, and it is not; {_MEND}"
            return Failure(self._cup, stream.version, cause, True)
        return None

    def _in_hands(self, stream: TournamentStream, hands: SettledHands) -> Failure | None:
        tables = [
            table for table in (schema.hands, schema.payouts, schema.hand_facts) if table.name in self._stored
        ]
        for table in tables:
            addresses = select(table.c.address).where(table.c.address.startswith(f"{self._cup}/"))
            with self._db.scalars(addresses.distinct()) as found:
                stray = next(
                    (a for a in found if a.partition("/")[2] not in stream.tournament.fixtures), None
                )
            if stray:
                cause = f"the read models have {table.name} for {stray}, which was never seated; {_MEND}"
                return Failure(self._cup, stream.version, cause, True)
        for address in hands:
            originator, end = stream_id(self._cup, address), stream.tournament.fixtures[address].last_event
            due = self._hand_rows(originator, hands, address)
            for table in tables:
                if not self._has_hands(table, originator, due[table]):
                    cause = f"its {table.name} in the read model differ from the log; {_MEND}"
                    return Failure(originator, end[0] if end else 1, cause, True)
        return None

    def _hand_rows(self, stream: str, hands: SettledHands, address: str) -> dict[Table, list[_Due]]:
        """Return the rows of `hands`, `payouts` and `hand_facts` that the log gives for one table.

        An open table may have played on since it was checked, so the rest of its stream is read too.
        """
        checked = hands.at(address)
        settled = [(hand.n, hand.at, hand.void, hand.payouts) for hand in checked]
        rows = () if hands.ended(address) else self._log.rows(stream, settled[-1][0] if settled else None)
        later = list(map(decode, rows))
        settled += [
            (entry.originator_version, entry.body.at, entry.event.void, entry.event.payouts)
            for entry in later
            if isinstance(entry.event, HandSettled)
        ]
        gone = {number: hand.taken_back[0] for number, hand in enumerate(checked, 1) if hand.taken_back}
        gone |= {number: entry.originator_version for number, entry in hands_taken_back(later).items()}
        due: dict[Table, list[_Due]] = {schema.hands: [], schema.payouts: [], schema.hand_facts: []}
        has_facts = settled and schema.hand_facts.name in self._stored
        facts = facts_as_stored(self._log, stream, settled[0][0], settled[-1][0]) if has_facts else {}
        for hand, (n, at, void, payouts) in enumerate(settled, start=1):
            due[schema.hands].append(_Due((stream, hand, n, within_reach(at), void), n, gone.get(hand)))
            due[schema.hand_facts].append(_Due((stream, hand, facts.get(n, UNREAD)), n, gone.get(hand)))
            for seat, amount in enumerate(payouts, start=1):
                due[schema.payouts].append(
                    _Due((stream, hand, seat, within_reach(amount)), n, gone.get(hand))
                )
        return due

    def _has_hands(self, table: Table, stream: str, due: list[_Due]) -> bool:
        """Whether a stream's stored rows match those `due`, as far as the projection has got."""
        found = self._stored_rows(table, stream, due)
        if found == [each.row for each in due if not each.taken_back]:
            return True
        reached, stored = self._log.version_at(stream, self._positions.get(HANDS, 0)), set(found)
        due = [
            each for each in due if not each.taken_back or (each.taken_back > reached and each.row in stored)
        ]
        if found != [each.row for each in due[: len(found)]]:
            return False
        return len(found) == len(due) or due[len(found)].settled > reached

    def _stored_rows(self, table: Table, stream: str, due: list[_Due]) -> list[tuple[object, ...]]:
        columns = (cast(column, Text) if column.name == "facts" else column for column in table.c)
        query = select(*columns).where(table.c.address == stream).order_by(*table.primary_key)
        found = list(map(tuple, self._db.execute(query)))
        if table is not schema.hand_facts:
            return found
        # Facts that were left unread, as while their game was not installed, claim nothing.
        rightly = {each.row[:2]: each.row for each in due}
        return [rightly.get(row[:2], row) if row[2] == UNREAD else row for row in found]
