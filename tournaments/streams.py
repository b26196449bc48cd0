"""Loading a tournament or a table from its stream, with the end of its chain."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from traceback import walk_tb

from ..domain.address import stream_id
from ..domain.engine.events import Event, Viewer
from ..domain.errors import BadInput, Bug, UnknownName, hint, quote
from ..domain.language import tr
from ..domain.table.clock import TurnClock
from ..domain.table.events import (
    ASIDES,
    HandSettled,
    HandStarted,
    HandTakenBack,
    TableFinished,
    TableSeated,
    TableStruck,
)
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


class Misfit(Damaged):
    """Applying a stored event raised `error`. Either the event is wrong, or the code that applies it is.

    Only the verifier can say which. This module may not import the verifier, so `reporting_damage` asks it.
    """

    def __init__(self, entry: Entry, error: Exception) -> None:
        super().__init__(
            entry.originator_id, entry.originator_version, "it does not fit the events before it"
        )
        self.args = (f"Event {self.n} of {self.stream} cannot be applied. Run verify to learn why.",)
        self.error = error


def bug_in(game: str, error: Exception) -> Bug:
    """Return the `Bug` for an error at a sound table. It is the game's if it came through the game's code."""
    module = type(find_game(game)).__module__
    package = module.rpartition(".")[0] or module
    modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_tb(error.__traceback__))
    in_the_game = any(f"{name}.".startswith(f"{package}.") for name in modules)
    return Bug(game, error, or_ours=not in_the_game)


class TournamentStream:
    """A tournament, as far as its stream has been read."""

    def __init__(self, first: Entry) -> None:
        if not isinstance(first.event, TournamentCreated):
            raise Damaged(first.originator_id, 1, "it does not create a tournament")
        self.chain = Chain(first.originator_id, "")
        try:
            self.tournament = Tournament(first.originator_id, first.event)
        except MemoryError:
            raise
        except Exception as error:
            raise Misfit(first, error) from error
        self.chain.follow(first)

    @property
    def version(self) -> int:
        return self.chain.n

    def read(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            body = entry.body
            try:
                self.tournament.evolve(body.data, entry.originator_version, body.at, body.by or "")
            except MemoryError:
                raise
            except Exception as error:
                raise Misfit(entry, error) from error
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
        advice = hint(cup, names) if names else " " + tr("This store has none yet.")
        raise UnknownName(tr("No tournament is named {typed}.", typed=quote(cup)) + advice)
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
        self._events: list[Event] = []
        self._table: Table | None = None
        self._sights: dict[Viewer, tuple[Sight, list[tuple[Entry, Event]]]] = {}

    @property
    def version(self) -> int:
        return self.chain.n

    @property
    def events(self) -> Sequence[Event]:
        self._events += [entry.event for entry in self.entries[len(self._events) :]]
        return self._events

    @property
    def closed(self) -> bool:
        return isinstance(self.entries[-1].event, TableFinished | TableStruck)

    @property
    def has_hands(self) -> bool:
        """Whether a hand has been dealt or recorded."""
        if self._table and self._table.hand:
            return True
        return any(isinstance(entry.event, HandStarted) for entry in self.entries)

    @property
    def has_play(self) -> bool:
        """Whether a move has been made, or with real cards a hand has been recorded and not taken back."""
        if self.seated.real_cards:
            recorded = sum(isinstance(entry.event, HandStarted) for entry in self.entries)
            return recorded > len(hands_taken_back(self.entries))
        return any(entry.body.move for entry in self.entries)

    @property
    def table(self) -> Table:
        """The state of play. It is made on first use, as a table with a typed result may have none."""
        return self._table or self.follow_play()

    def is_aside(self, entry: Entry) -> bool:
        """Whether an event leaves the play as it was, so that it begins no turn and makes no move stale."""
        if move := entry.body.move:
            return move.split()[1] in self.table.game.asides
        return isinstance(entry.event, ASIDES)

    @property
    def clock(self) -> TurnClock:
        """The clock of the present turn."""
        asides = list(takewhile(self.is_aside, reversed(self.entries)))
        clock = TurnClock(self.entries[-1 - len(asides)].body.at)
        for entry in reversed(asides):
            clock.note(entry.event, entry.body.at)
        return clock

    def follow_play(self) -> Table:
        """Apply the events so far to a new `table`, which `read` then keeps up to date."""
        game = find_game(self.seated.game)
        try:
            table = table_for(self.chain.address, self.seated, game)
        except MemoryError:
            raise
        except Exception as error:
            raise Misfit(self.entries[0], error) from error
        for entry in self.entries:
            _apply(table, entry)
        self._table = table
        return table

    def seen_by(self, player: Viewer) -> list[tuple[Entry, Event]]:
        """Return each event that a player is shown, with the form in which they are shown it."""
        sight, seen = self._sights.setdefault(player, (Sight(player, bool(self.seated.duplicate)), []))
        seen += [
            (entry, event)
            for entry in self.entries[sight.fed :]
            if (event := sight.see(entry.event)) is not None
        ]
        return seen

    def read(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if self._table:
                _apply(self._table, entry)
            self.entries.append(entry)
            self.chain.follow(entry)

    def write(
        self, events: Sequence[Event], move: str | None = None, how: How | None = None, by: str | None = None
    ) -> list[Row]:
        """Hash into the stream events that `table` has already applied, and return their rows."""
        rows = self.chain.rows_for(events, move, how, by)
        self.entries += map(decode, rows)
        return rows


def settled_hand(entries: Sequence[Entry], number: int) -> tuple[Entry, HandSettled] | None:
    found = ((entry, entry.event) for entry in entries if isinstance(entry.event, HandSettled))
    return next(((entry, settled) for entry, settled in found if settled.hand == number), None)


def hands_taken_back(entries: Iterable[Entry]) -> dict[int, Entry]:
    """Return, by the hand's number, the event that took back each such hand of a table."""
    return {entry.event.hand: entry for entry in entries if isinstance(entry.event, HandTakenBack)}


def _apply(table: Table, entry: Entry) -> None:
    try:
        if entry.body.move and table.deals_to_people:
            seat, verb, *_ = entry.body.move.split()
            table.note_move(int(seat), verb, entry.body.how)
        table.evolve(entry.event)
    except MemoryError:
        raise
    except Exception as error:
        raise Misfit(entry, error) from error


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
