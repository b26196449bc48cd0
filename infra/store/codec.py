"""The stored form of an event, and the hash chain. docs/formats.md specifies both."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from typing import Any, Generic, Literal, TypeAlias, TypeVar

import msgspec
from msgspec import Raw, Struct

from ...domain.address import stream_id
from ...domain.engine.dealt import CARD_EVENTS
from ...domain.engine.events import Event
from ...domain.errors import BadInput, GameNotInstalled, StoreError, UnknownName, quote
from ...domain.table.events import TABLE_EVENTS
from ...domain.tournament.events import TOURNAMENT_EVENTS, TournamentCreated
from ..plugins import BrokenGame, claimants, find_game

D = TypeVar("D")
How: TypeAlias = Literal["timeout", "fault", "forfeit", "recorded"]

FORMAT = 2
"""The version of the stored form, which a store and each bundle carry."""

NO_HASH = "0" * 64
LARGEST_BODY = 256_000
_OPENING, _MIDDLE = b'{"hash":"', b'","body":'
BODY_STARTS = len(_OPENING) + len(NO_HASH) + len(_MIDDLE)

encode = msgspec.json.Encoder().encode


class Row(Struct, gc=False, array_like=True):
    """A row of `stored_events`. It stands in for the library's `StoredEvent`, which is slow to make."""

    originator_id: str
    originator_version: int
    topic: str
    state: bytes


class Body(Struct, Generic[D], omit_defaults=True, kw_only=True, gc=False, forbid_unknown_fields=True):
    at: int
    move: str | None = None
    how: How | None = None
    by: str | None = None
    data: D


class Entry(Struct, gc=False):
    """An event as the log holds it."""

    originator_id: str
    originator_version: int
    hash: str
    body: Body[Event]

    @property
    def event(self) -> Event:
        return self.body.data


class Damaged(StoreError):
    """A stored event cannot be read."""

    def __init__(self, stream: str, n: int, cause: str) -> None:
        super().__init__(f"Event {n} of {stream} is damaged: {cause}. Run verify, and restore a backup.")
        self.stream, self.n, self.cause = stream, n, cause


class UnknownType(Damaged):
    """An event's type looks like a game's, but no game here has it.

    This is damage if the tournament's game is installed. A reader that starts in the middle of the log has
    not seen which game that is, so the message gives both causes.
    """

    def __init__(self, stream: str, n: int, topic: str) -> None:
        super().__init__(stream, n, f"its type, {quote(topic)}, is unknown")
        self.args = (
            f"Event {n} of {stream} has the type {quote(topic)}, which is unknown to the games here. "
            "Install or upgrade its game; if that does not help, run verify.",
        )


def sealed(previous: str, address: str, n: int, topic: str, body: bytes) -> tuple[str, bytes]:
    """An event's hash, and its stored form."""
    hash_ = sha256(f"{previous}\n{address}\n{n}\n{topic}\n".encode() + body).hexdigest()
    # This is `stored_state`, without the cost of a call for each event.
    return hash_, b"".join((_OPENING, hash_.encode(), _MIDDLE, body, b"}"))


def stored_state(hash_: str, body: bytes) -> bytes:
    return b"".join((_OPENING, hash_.encode(), _MIDDLE, body, b"}"))


def split_state(row: Row) -> tuple[str, bytes]:
    """The hash, and the body exactly as it was hashed."""
    state = row.state.encode() if isinstance(row.state, str) else row.state or b""
    framed = isinstance(state, bytes) and state[-1:] == b"}" and state.startswith(_OPENING)
    if not (framed and state.startswith(_MIDDLE, BODY_STARTS - len(_MIDDLE))):
        raise Damaged(row.originator_id, row.originator_version, "it is not in the stored form")
    return state[len(_OPENING) : BODY_STARTS - len(_MIDDLE)].decode("latin-1"), state[BODY_STARTS:-1]


def _event_types(topic: str) -> Iterator[type[Event]]:
    """Yield every known type, loading games only as far as the search for `topic` goes."""
    yield from TABLE_EVENTS
    yield from TOURNAMENT_EVENTS
    yield from CARD_EVENTS
    prefix, dot, _ = topic.partition(".")
    if not dot:
        return
    for game_id in claimants(prefix):
        with suppress(BrokenGame):
            yield from find_game(game_id).event_types


@lru_cache(maxsize=1024)
def _decoder(topic: str) -> msgspec.json.Decoder[Any] | None:
    """Types come from a closed table, never from a module path in the data."""
    kind = next((kind for kind in _event_types(str(topic)) if kind.type == topic), None)
    return msgspec.json.Decoder(Body[kind]) if kind else None  # type: ignore[valid-type]


def _require_game(cup: str, game_id: str) -> None:
    try:
        find_game(game_id)
    except UnknownName:
        raise GameNotInstalled(
            f"{cup} is a tournament of the game {quote(game_id)}, which is not installed here. "
            "Install the package that has that game."
        ) from None
    except BrokenGame as broken:
        raise GameNotInstalled(f"{cup} cannot be read here. {broken}") from None


def is_known_type(topic: str) -> bool:
    return _decoder(topic) is not None


def decode_body(row: Row, body: bytes) -> Body[Event]:
    if (decoder := _decoder(row.topic)) is None:
        if "." in str(row.topic):
            raise UnknownType(row.originator_id, row.originator_version, row.topic)
        raise Damaged(row.originator_id, row.originator_version, f"its type, {quote(row.topic)}, is unknown")
    try:
        decoded: Body[Event] = decoder.decode(body)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Damaged(row.originator_id, row.originator_version, f"it is no {row.topic}: {error}") from None
    # Every reader of a tournament begins here, so none goes on to mistake the game's events for damage.
    if type(decoded.data) is TournamentCreated:
        _require_game(row.originator_id, decoded.data.settings.game)
    return decoded


def body_in(row: Row) -> Body[Event]:
    """Decode a row that is known to be in the stored form, as one is whose hash has been checked."""
    state = row.state
    return decode_body(row, (state.encode() if isinstance(state, str) else state)[BODY_STARTS:-1])


def decode(row: Row) -> Entry:
    hash_, body = split_state(row)
    return Entry(row.originator_id, row.originator_version, hash_, decode_body(row, body))


decode_raw = msgspec.json.Decoder(Body[Raw]).decode


def now() -> int:
    return time.time_ns() // 1000


class Chain:
    """The end of a stream, where the next events join it."""

    def __init__(self, cup: str, address: str, last: Entry | None = None) -> None:
        self.stream = stream_id(cup, address)
        self.address = address
        self.n, self.hash, self.at = 0, NO_HASH, 0
        self._unsealed: list[tuple[str, bytes]] = []
        if last:
            self.follow(last)

    def follow(self, entry: Entry) -> None:
        self.n, self.hash, self.at = entry.originator_version, entry.hash, entry.body.at

    def add(
        self,
        events: Sequence[Event],
        move: str | None = None,
        how: How | None = None,
        by: str | None = None,
    ) -> None:
        """Date and encode the events of one move or command. They join the chain at the next `seal`."""
        if (at := now()) < self.at:
            at = self.at
        self.at = at
        for event in events:
            self._unsealed.append((event.type, encode(Body(at=at, move=move, how=how, by=by, data=event))))
            move = how = by = None

    def seal(self) -> list[Row]:
        """Number and hash the events that were added, and return their rows.

        A whole table's are hashed much faster in one pass than between its moves.
        """
        unsealed, self._unsealed = self._unsealed, []
        rows, n, hash_, stream, address = [], self.n, self.hash, self.stream, self.address
        for topic, body in unsealed:
            if len(body) > LARGEST_BODY:
                raise BadInput(f"This is too large to record: an event holds {LARGEST_BODY // 1000} KB.")
            n += 1
            hash_, state = sealed(hash_, address, n, topic, body)
            rows.append(Row(stream, n, topic, state))
        self.n, self.hash = n, hash_
        return rows

    def rows_for(
        self, events: Sequence[Event], move: str | None = None, how: How | None = None, by: str | None = None
    ) -> list[Row]:
        self.add(events, move, how, by)
        return self.seal()
