"""Playing a whole table of bots from its first event. It needs no store, so it can run in any process."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from ...domain.engine.events import Event
from ...domain.engine.game import AnyGame
from ...domain.language import ENGLISH, speaking
from ...domain.table.facts import as_text, facts_of_play
from ...domain.table.results import EntrantId, Result
from ...infra.processes.transcript import Transcript, appending
from ...infra.store.access import Program
from ...infra.store.codec import Row, decode
from ..streams import Misfit, TableStream
from .dealer import Guests, play_bots


class Played(Struct):
    rows: list[Row]
    """What play added to the table's stream, encoded and hashed."""
    hash: str
    result: Result | None
    """None if play stopped short."""
    stuck: dict[EntrantId, str]
    """The bots that could not start, and why."""
    facts: dict[int, str]
    """The facts of its hands, by the event that settles each. They spare the read models a reading."""
    transcript: bytes = b""
    """The table's lines, from a worker that could not add them to the transcript itself."""


class Recording(NamedTuple):
    """How a worker keeps a table's lines for the transcript."""

    names: Mapping[EntrantId, str]
    path: str | None
    """The file to add them to as they pass. With None, they come back with the table."""


def play_table(stored: Sequence[Row], guests: Guests) -> Played:
    first, *rest = map(decode, stored)
    stream = TableStream(first)
    stream.read(rest)
    guests = replace(guests, stuck={})
    events = [entry.event for entry in stream.entries]
    new = play_bots(stream.chain.stream, stream.table, events, guests, stream.chain.add)
    if stream.table.result is None and not guests.stuck:
        raise AssertionError(f"{stream.chain.stream} has a seat that no bot can move")
    facts = _facts(stream.table.game, new, first_number=stream.version + 1)
    rows = stream.chain.seal()
    return Played(rows, stream.chain.hash, stream.table.result, guests.stuck, facts)


@speaking(ENGLISH)
def _facts(game: AnyGame, events: Sequence[Event], first_number: int) -> dict[int, str]:
    # A bug in a game's facts must not cost the table. The read models will meet it, and they know what to do.
    with suppress(Exception):
        return {first_number + index: as_text(facts) for index, facts in facts_of_play(game, events)}
    return {}


def pack(stored: Sequence[Row]) -> bytes:
    return msgspec.msgpack.encode([(r.originator_id, r.originator_version, r.topic, r.state) for r in stored])


def play_packed(stored: bytes, programs: Mapping[str, Program], recording: Recording | None = None) -> bytes:
    """`play_table` for another process. MessagePack carries rows many times faster than pickle."""
    rows = msgspec.msgpack.decode(stored, type=list[Row])
    try:
        guests = Guests(programs=programs)
        played = _play_recorded(rows, guests, recording) if recording else play_table(rows, guests)
        return msgspec.msgpack.encode(played)
    except Misfit as misfit:
        # It cannot be pickled. The process that has the store will find whether its cause is damage or a bug.
        raise misfit.error from None


def play_and_pack(stored: Sequence[Row]) -> bytes:
    """`play_table` for a member of a crew, which has only the built-in bots."""
    return msgspec.msgpack.encode(play_table(stored, Guests()))


def _play_recorded(rows: Sequence[Row], guests: Guests, recording: Recording) -> Played:
    kept = BytesIO()
    with appending(Path(recording.path)) if recording.path else kept as file:
        played = play_table(rows, replace(guests, transcript=Transcript(file), names=recording.names))
        played.transcript = kept.getvalue()
    return played


unpack = msgspec.msgpack.Decoder(Played).decode
