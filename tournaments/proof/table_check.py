"""Checking a table by playing it again: each shuffle from its secret, and each move through the rules."""

from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw

from ...domain.engine.events import Event
from ...domain.engine.record import read_move
from ...domain.errors import CroupierError, quote
from ...domain.table.events import (
    EntropyGiven,
    FaultRecorded,
    HandSettled,
    HandStarted,
    Paper,
    ScoresAmended,
    TableFinished,
    TableSeated,
    TableStruck,
)
from ...domain.table.real_cards import RealTable, table_for
from ...domain.table.results import Result
from ...domain.table.table import Table
from ...infra.plugins import find_game
from ...infra.store.codec import Body, Damaged, Row, decode_body, encode
from ..streams import MISFITS
from .links import Failure, Links

_NOTED = {
    kind.type for kind in (TableSeated, HandStarted, HandSettled, ScoresAmended, TableFinished, TableStruck)
}


class Settled(NamedTuple):
    n: int
    hash: bytes
    """Its first eight bytes: enough to check a citation, and small enough to keep for every hand."""
    payouts: tuple[int, ...]
    order: tuple[int, ...]
    play_off: bool
    at: int
    void: bool


class TableCheck:
    """Feed it a table's rows. A broken link raises `Failure`; the first wrong event is kept in `wrong`."""

    def __init__(self, stream: str) -> None:
        self.links = Links(stream)
        self.seated: TableSeated | None = None
        self.hands: list[Settled] = []
        self.hashes: list[str] = []
        self.ruled_hands: list[Paper] = []
        self.amendments: list[ScoresAmended] = []
        self.result: Result | None = None
        self.closed = False
        self.typed = False
        """The result came from the desk, with no play to check it against."""
        self.wrong: Failure | None = None
        self.wrong_in_hand = 0
        self._table: Table | None = None
        self._played = False
        self._due = deque[Event]()
        self._move: str | None = None

    def feed(self, row: Row) -> None:
        if self.closed and row.originator_version != self.links.n:
            raise self.links.broken("it was added after the table had closed", self.links.n + 1)
        body, stored = self.links.add(row)
        self.hashes.append(self.links.hash)
        try:
            if self.wrong is None and self.seated:
                self._judge(row, body, stored)
        except Damaged as damage:
            raise self.links.broken(damage.cause) from None
        except Failure as failure:
            self._found(failure)
        except CroupierError as refusal:
            move = f"the move {quote(body.move)} is illegal: " if body.move else ""
            self._found(self.links.wrong(f"{move}{refusal}"))
        except MISFITS:
            self._found(self.links.wrong("it does not fit the events before it"))
        if row.topic in _NOTED or not self.seated:
            self._note(row, stored)

    def end(self) -> None:
        if self._due and self.wrong is None:
            raise self.links.broken(f"it is missing: a {self._due[0].type} is due", self.links.n + 1)

    def _found(self, failure: Failure) -> None:
        self.wrong, self.wrong_in_hand = failure, len(self.hands) + 1

    def _note(self, row: Row, stored: bytes) -> None:
        try:
            event = decode_body(row, stored).data
        except Damaged as damage:
            raise self.links.broken(damage.cause) from None
        match event:
            case TableSeated() if not self.seated:
                self.seated = event
            case _ if not self.seated:
                raise self.links.broken("a table's first event must seat it")
            case HandStarted() if event.paper and event.paper.dispute:
                self.ruled_hands.append(event.paper)
            case ScoresAmended():
                self.amendments.append(event)
            case HandSettled():
                short = bytes.fromhex(self.links.hash[:16])
                play_off = bool(self._table and self._table.is_play_off(event.hand))
                facts = event.payouts, event.order, play_off, self.links.at, event.void
                self.hands.append(Settled(self.links.n, short, *facts))
            case TableFinished() | TableStruck():
                self.closed, self.result = True, getattr(event, "result", None)

    @property
    def table(self) -> Table:
        if self._table is None:
            if self.seated is None:
                raise LookupError
            self._table = table_for(self.links.address, self.seated, find_game(self.seated.game))
        return self._table

    def _judge(self, row: Row, body: Body[Raw], stored: bytes) -> None:
        if not self._due:
            self._move = body.move
            self._due += (
                self._after_move(body) if body.move else self._after_command(decode_body(row, stored).data)
            )
        elif body.move or body.how:
            raise self.links.wrong(f"it claims a move, where a {self._due[0].type} follows by rule")
        due = self._due.popleft()
        # The bytes differ harmlessly only for an event of an older shape, which decoding upcasts.
        if (row.topic != due.type or Raw(encode(due)) != body.data) and not _same(
            due, decode_body(row, stored).data
        ):
            raise self._differs(due, row, body)

    def _after_move(self, body: Body[Raw]) -> list[Event]:
        table = self._table or self.table
        seat, move = read_move(body.move or "", table.game, table.seats)
        if body.how or table.seated.real_cards:
            if (body.how == "recorded") != table.seated.real_cards:
                raise self.links.wrong(
                    "moves are marked as recorded at tables with real cards, and only there"
                )
            default = table.hand.default() if table.hand and seat == table.to_move else None
            if body.how != "recorded" and move.text != default:
                raise self.links.wrong(f'it is marked as a {body.how}, but the default move was "{default}"')
        self._played = True
        return table.move(seat, move)

    def _after_command(self, event: Event) -> list[Event]:
        match event:
            case HandStarted(paper=None):
                return self.table.start()
            case HandStarted() if event.paper and isinstance(self.table, RealTable):
                self._played = True
                return self.table.record(event.dealer, event.paper)
            case EntropyGiven():
                return self.table.give_entropy(event.seat, event.entropy)
            case FaultRecorded():
                return self.table.fault(event.seat, event.cause, event.output)
            case ScoresAmended():
                return self.table.amend(event.dispute, event.changes)
            case TableFinished() if self._played and (event.result.left or self.table.seated.real_cards):
                return [TableFinished(self.table.standing(event.result.left))]
            case TableFinished() if not self._played:
                self.typed = True
                return [event]
            case TableStruck():
                return [event]
        raise self.links.wrong(f"nothing leads to a {event.type} here")

    def _differs(self, due: Event, row: Row, body: Body[Raw]) -> Failure:
        if row.topic != due.type:
            return self.links.wrong(f"the rules give a {due.type} here, not a {row.topic}")
        ours, theirs = msgspec.json.decode(encode(due)), msgspec.json.decode(body.data)
        key = next(key for key in {**ours, **theirs} if ours.get(key) != theirs.get(key))
        pack = set(self.table.game.grammar.pack.cards)
        chosen = pack.intersection((self._move or "").split()[2:]) and body.move
        dealt = [[text for text in _strings(data) if text in pack] for data in (ours, theirs)]
        if not self.table.seated.real_cards and (
            "commitment" in key or (dealt[0] != dealt[1] and not chosen)
        ):
            return self.links.broken(f"its {key} does not come from the table's committed shuffle")
        right, stored = (encode(data.get(key)).decode()[:120] for data in (ours, theirs))
        return self.links.wrong(f"in this {due.type}, {key} is {stored}, but the rules give {right}")


def _same(due: Event, stored: Event) -> bool:
    return due.type == stored.type and msgspec.json.decode(encode(due)) == msgspec.json.decode(encode(stored))


def _strings(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _strings(part)
