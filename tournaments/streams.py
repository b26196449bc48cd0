"""Loading a tournament or a table from its stream, with the end of its chain."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from ..domain.address import stream_id
from ..domain.engine.events import Event, Viewer
from ..domain.errors import BadInput, UnknownName, hint, quote
from ..domain.table.events import TableFinished, TableSeated, TableStruck
from ..domain.table.real_cards import table_for
from ..domain.table.sight import Sight
from ..domain.table.table import Table
from ..domain.tournament.events import TournamentCreated
from ..domain.tournament.tournament import Tournament
from ..infra.plugins import find_game
from ..infra.store.codec import Chain, Damaged, Entry, How, Row, decode
from ..infra.store.log import Log, in_order

MISFITS = (LookupError, ValueError, TypeError, AttributeError, StopIteration, ArithmeticError, BadInput)
"""What `evolve` raises when it is fed an event that no command could have written."""


@contextmanager
def following(chain: Chain) -> Iterator[None]:
    try:
        yield
    except MISFITS as error:
        raise Damaged(chain.stream, chain.n + 1, "it does not fit the events before it") from error


class TournamentStream:
    """A tournament, as far as its stream has been read."""

    def __init__(self, first: Entry) -> None:
        if not isinstance(first.event, TournamentCreated):
            raise Damaged(first.originator_id, 1, "it does not create a tournament")
        self.chain = Chain(first.originator_id, "")
        with following(self.chain):
            self.tournament = Tournament(first.originator_id, first.event)
        self.chain.follow(first)

    @property
    def version(self) -> int:
        return self.chain.n

    def read(self, entries: Iterable[Entry]) -> None:
        with following(self.chain):
            for entry in entries:
                self.tournament.evolve(
                    entry.event, entry.originator_version, entry.body.at, entry.body.by or ""
                )
                self.chain.follow(entry)


def read_tournament(stream: TournamentStream | None, entries: Iterable[Entry]) -> TournamentStream | None:
    ordered = in_order(entries, stream.version if stream else 0)
    if stream is None and (first := next(ordered, None)):
        stream = TournamentStream(first)
    if stream:
        stream.read(ordered)
    return stream


def open_tournament(log: Log, cup: str) -> TournamentStream:
    if (stream := log.load(cup, read_tournament)) is None:
        names = log.tournaments()
        advice = hint(cup, names) if names else " This store has none yet."
        raise UnknownName(f"No tournament is named {quote(cup)}.{advice}")
    return stream


class TableStream:
    """A table, as far as its stream has been read."""

    def __init__(self, first: Entry) -> None:
        if not isinstance(first.event, TableSeated):
            raise Damaged(first.originator_id, 1, "it does not seat a table")
        self.seated = first.event
        self.cup, _, address = first.originator_id.partition("/")
        self.chain = Chain(self.cup, address, first)
        self.entries = [first]
        self._sights: dict[Viewer, tuple[Sight, list[tuple[Entry, Event]]]] = {}

    @property
    def version(self) -> int:
        return self.chain.n

    @property
    def closed(self) -> bool:
        return isinstance(self.entries[-1].event, TableFinished | TableStruck)

    @property
    def has_play(self) -> bool:
        """A move has been made, or with real cards a hand has been recorded."""
        if self.seated.real_cards:
            return len(self.entries) > 1 + self.closed
        return any(entry.body.move for entry in self.entries)

    @cached_property
    def table(self) -> Table:
        """Made only when it is wanted: a typed result needs no rules engine, and a short table has none."""
        chain = Chain(self.cup, self.chain.address)
        with following(chain):
            table = table_for(chain.address, self.seated, find_game(self.seated.game))
            for entry in self.entries:
                table.evolve(entry.event)
                chain.follow(entry)
        return table

    def seen_by(self, player: Viewer) -> list[tuple[Entry, Event]]:
        """Each event that a player may see, as it may see it. Only what is new is worked out."""
        sight, seen = self._sights.setdefault(player, (Sight(player, bool(self.seated.duplicate)), []))
        seen += [
            (entry, event)
            for entry in self.entries[sight.fed :]
            if (event := sight.see(entry.event)) is not None
        ]
        return seen

    def read(self, entries: Iterable[Entry]) -> None:
        with following(self.chain):
            for entry in entries:
                if "table" in vars(self):
                    self.table.evolve(entry.event)
                self.entries.append(entry)
                self.chain.follow(entry)

    def write(
        self, events: Sequence[Event], move: str | None = None, how: How | None = None, by: str | None = None
    ) -> list[Row]:
        """Seal events that `table` has already applied."""
        rows = self.chain.rows_for(events, move, how, by)
        self.entries += map(decode, rows)
        return rows


def read_table(stream: TableStream | None, entries: Iterable[Entry]) -> TableStream | None:
    ordered = in_order(entries, stream.version if stream else 0)
    if stream is None and (first := next(ordered, None)):
        stream = TableStream(first)
    if stream:
        stream.read(ordered)
    return stream


def open_table(log: Log, cup: str, address: str, remember: bool = True) -> TableStream:
    originator = stream_id(cup, address)
    stream = log.load(originator, read_table) if remember else read_table(None, log.entries(originator))
    if stream is None:
        raise Damaged(originator, 1, "it is missing")
    return stream
