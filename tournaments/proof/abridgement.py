"""A long league's own stream without its quiet rounds, which is all that one table's audit or replay needs.

A round is quiet if it was only seated and played: no other event names it, or comes while it lasts. So a
dispute, a ruling, a correction or a new name is never left out, and nor is any round that it could touch.
Every row is read from the log itself. If anything is not as expected, nothing is abridged, and the caller
reads the whole stream, which says what is wrong.
"""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...domain.address import Address
from ...domain.engine.events import Event
from ...domain.tournament import events as ev
from ...domain.tournament.tournament import Tournament
from ...infra.store.codec import BODY_STARTS, NO_HASH, Body, Damaged, Row, decode, encode, sealed
from ...infra.store.log import Log
from ..streams import read_tournament

LONG = 1000
"""A tournament with no more events of its own than this is read whole."""


def _types(*kinds: type[Event]) -> frozenset[str]:
    return frozenset(kind.type for kind in kinds)


_ROUTINE = _types(ev.TablesSeated, ev.SatOut, ev.ResultRecorded)
_CLOSING = _types(ev.StandingsPublished, ev.PrizePosted, ev.TournamentFinished)
_AT_ANY_TIME = _types(
    ev.Renamed, ev.PeopleMerged, ev.PersonSplit, ev.DisputeOpened, ev.RulingMade, ev.ResultCorrected
)
_KEPT = (
    _AT_ANY_TIME
    | _types(ev.TournamentCreated, ev.SettingsChanged, ev.StageStarted, ev.Numbered, ev.Paused, ev.Resumed)
    | _types(ev.Entered, ev.EntryRemoved, ev.BotUnconfined, ev.TableFixed, ev.KeptApart, ev.ReserveFielded)
    | _types(ev.CheckedIn, ev.PaymentNoted, ev.Categorised, ev.Withdrew, ev.Returned, ev.TotalAdjusted)
    | _types(ev.ScoreReported, ev.ReportConfirmed, ev.TableUnseated)
)
"""An event of a type that is named nowhere here, such as a tie broken, may depend on every round."""


class _NeedsTheWhole(Exception):
    """The stream cannot be abridged."""


class _Glance(Struct, gc=False):
    """As much of any event as says which round it is about."""

    table: str | int | None = None
    """A number here is an entrant's fixed table."""
    round: int | None = None
    index: int | None = None
    """Which round is planned."""

    def round_name(self) -> str | None:
        if isinstance(self.table, str):
            return self.table.partition("/")[0]
        return f"r{self.round}" if self.round else None


_glance_at = msgspec.json.Decoder(Body[_Glance]).decode


class Abridgement:
    """The rows that are kept, numbered and hashed afresh, so that they are read as any stream is."""

    def __init__(self, whole: Sequence[Row], wanted_round: int) -> None:
        self._whole = whole
        self._bodies = [_glance_at(row.state[BODY_STARTS:-1]) for row in whole]
        self.rows: list[Row] = []
        self._quiet_before: list[list[int]] = []
        """For each of those rows, the quiet rounds that began since the row before it."""
        self._rounds: dict[str, list[int]] = {}
        """The places in the whole stream of each round's routine events."""
        self._others: list[int] = []
        """The places of the events that are always kept."""
        self._sort_rows()
        kept = self._eventful_rounds() | {f"r{wanted_round}"}
        self.quiet_rounds = len(self._rounds) - len(kept)
        self._keep(kept)

    def is_intact(self) -> bool:
        """Whether every row of the whole stream, kept or not, matches its hash and is dated in order."""
        hash_ = NO_HASH
        for row in self._whole:
            if not isinstance(row.state, bytes):
                return False
            hash_, due = sealed(hash_, "", row.originator_version, row.topic, row.state[BODY_STARTS:-1])
            if row.state != due:
                return False
        times = [body.at for body in self._bodies]
        return times == sorted(times)

    def rows_to_judge(self, so_far: Callable[[], Tournament]) -> Iterator[Row]:
        """Yield the rows. The judge counts rounds, so each quiet one begins in its turn, and is empty."""
        for row, quiet in zip(self.rows, self._quiet_before, strict=True):
            for number in quiet:
                so_far().evolve(ev.SatOut(1, number, "bye", ()), row.originator_version, 0, "")
            yield row

    def _sort_rows(self) -> None:
        closed = False
        for place, (row, body) in enumerate(zip(self._whole, self._bodies, strict=True)):
            if row.originator_version != place + 1:
                raise _NeedsTheWhole
            if row.topic in _ROUTINE and not closed and (name := body.data.round_name()):
                self._rounds.setdefault(name, []).append(place)
            elif row.topic in (_AT_ANY_TIME if closed else _KEPT):
                self._others.append(place)
            elif row.topic in _CLOSING:
                # A ruling that was only given this type must not be passed over.
                decode(row)
                closed = True
            elif closed or row.topic != ev.RoundPlanned.type or body.data.index is None:
                raise _NeedsTheWhole

    def _eventful_rounds(self) -> set[str]:
        named = {name for place in self._others if (name := self._bodies[place].data.round_name())}
        return named | {name for name, places in self._rounds.items() if self._is_interrupted(places)}

    def _is_interrupted(self, places: Sequence[int]) -> bool:
        """Whether another event comes after a round's seating, and before the last of its results."""
        before = bisect(self._others, places[0])
        if before == len(self._others):
            return False
        if self._others[before] < places[-1]:
            return True
        rows = [self._whole[place] for place in places]
        events = (decode(row).event for row in rows if row.topic != ev.ResultRecorded.type)
        seated = sum(len(event.tables) for event in events if isinstance(event, ev.TablesSeated))
        return seated != sum(row.topic == ev.ResultRecorded.type for row in rows)

    def _keep(self, rounds: set[str]) -> None:
        in_turn = [f"r{number}" for number in range(1, len(self._rounds) + 1)]
        if list(self._rounds) != in_turn or not rounds < self._rounds.keys():
            raise _NeedsTheWhole
        places = sorted([*self._others, *(place for name in rounds for place in self._rounds[name])])
        self._quiet_before = [[] for _ in places]
        for number, name in enumerate(in_turn, start=1):
            if name not in rounds and (following := bisect(places, self._rounds[name][0])) < len(places):
                self._quiet_before[following].append(number)
        hash_, last = NO_HASH, -1
        for n, place in enumerate(places, start=1):
            row = self._whole[place]
            hash_, state = sealed(hash_, "", n, row.topic, self._body_at(place, last))
            self.rows.append(Row(row.originator_id, n, row.topic, state))
            last = place

    def _body_at(self, place: int, last_kept: int) -> bytes:
        """Only the first event of a command names its author. If that is left out, the next kept one does."""
        row, since = self._whole[place], range(place, last_kept, -1)
        first = next((each for each in since if self._bodies[each].by is not None), place)
        if first == place:
            return row.state[BODY_STARTS:-1]
        return encode(replace(decode(row).body, by=self._bodies[first].by))


def abridge(log: Log, address: Address) -> Abridgement | None:
    """Return a tournament's stream for the reader of one table, or None if it is to be read whole."""
    if address.round is None or address.table is None or (last := log.last(address.cup)) is None:
        return None
    with suppress(_NeedsTheWhole, Damaged, msgspec.DecodeError, UnicodeError, RecursionError, TypeError):
        if last.originator_version > LONG:
            return Abridgement(list(log.rows(address.cup)), address.round)
    return None


def rounds_stand_alone(tournament: Tournament) -> bool:
    """Whether nobody's right to a seat comes from an earlier result. An abridgement holds only if so."""
    return len(tournament.stages) == 1 and not (tournament.rules_of(1).eliminates or tournament.tie_breaks)


def read_abridged(log: Log, address: Address) -> Tournament | None:
    """Return as much of a long league as shows the table at an address, without checking it, or None."""
    with suppress(Damaged):
        if abridged := abridge(log, address):
            stream = read_tournament(None, map(decode, abridged.rows))
            if stream and rounds_stand_alone(stream.tournament):
                return stream.tournament
    return None
