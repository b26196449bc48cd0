"""Playing a stored table again: each shuffle from its secret, and each move through the rules."""

from collections import deque
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Raw

from ...domain.engine.events import Event, Seat
from ...domain.engine.record import read_move
from ...domain.names import is_tidy
from ...domain.table.clock import TurnClock
from ...domain.table.events import (
    ASIDES,
    ClockStarted,
    ClockStopped,
    EntropyGiven,
    FaultRecorded,
    HandStarted,
    HandTakenBack,
    PlayerLeft,
    ScoresAmended,
    TableFinished,
    TableSeated,
    TableStruck,
    TimeCalled,
)
from ...domain.table.real_cards import RealTable, table_for
from ...domain.table.table import MOST_FAULTS, Table
from ...domain.tournament.entrants import BUILT_IN_BOTS
from ...infra.plugins import find_game
from ...infra.store.codec import Body, Row, body_in, encode
from .links import Failure, Links

_COMMANDS = {kind.type for kind in (TimeCalled, HandTakenBack, PlayerLeft, ClockStopped, ClockStarted)}


class TableReplay:
    """Compares each row after a table's first with the event that the rules give there."""

    def __init__(self, links: Links, seated: TableSeated) -> None:
        self.links, self.seated = links, seated
        self.has_play = False
        self.table_so_far: Table | None = None
        """It is made on first use, as a table with a typed result may have none."""
        self._clock = TurnClock(0)
        self._at_fault = self._follows_a_fault = False
        self._due = deque[Event]()
        self._move: str | None = None

    @property
    def table(self) -> Table:
        if self.table_so_far is None:
            self.table_so_far = table_for(self.links.address, self.seated, find_game(self.seated.game))
        return self.table_so_far

    @property
    def owed(self) -> str | None:
        """What must come next by rule, if anything must."""
        return self._due[0].type if self._due else "default move" if self._at_fault else None

    def judge(self, row: Row, body: Body[Raw]) -> None:
        """Raise `Failure`, or the rules' own refusal, unless this is the row that is due."""
        waiting, move = self._due, body.move
        if body.by is not None:
            if waiting or not is_tidy(body.by):
                raise self.links.wrong("only the first event of a command names an author, in one line")
        elif not waiting and row.topic in _COMMANDS:
            raise self.links.wrong("it does not say who gave the command")
        if waiting:
            if move or body.how:
                raise self.links.wrong(f"it claims a move, where a {waiting[0].type} follows by rule")
        else:
            if (body.how and not move) or (self._at_fault and body.how != "fault"):
                raise self.links.wrong(
                    "a bot's fault is followed by its default move, and only a move is so marked"
                )
            self._move, self._follows_a_fault, self._at_fault = move, self._at_fault, False
            waiting += self._after_move(move, body) if move else self._after_command(body_in(row).data)
        due = waiting.popleft()
        # The bytes differ harmlessly only for an event of an older shape, which decoding upcasts.
        if (row.topic != due.type or Raw(encode(due)) != body.data) and not _same(due, body_in(row).data):
            raise self._differs(due, row, body)
        if (table := self.table_so_far) and table.deals_to_people:
            self._keep_time(table, due, body)

    def _keep_time(self, table: Table, event: Event, body: Body[Raw]) -> None:
        """Begin a new turn, unless the event leaves the clock running."""
        if body.move:
            is_aside = not set(body.move.split()[1:2]).isdisjoint(table.game.asides)
        else:
            is_aside = isinstance(event, ASIDES)
        if not is_aside:
            self._clock = TurnClock(body.at)
        self._clock.note(event, body.at)

    def _after_move(self, written: str, body: Body[Raw]) -> list[Event]:
        table = self.table_so_far or self.table
        seat, move = read_move(written, table.game, table.seats)
        if body.how or self.seated.real_cards:
            self._check_how(table, seat, move.text, body)
        self.has_play = True
        return table.move(seat, move, body.how)

    def _check_how(self, table: Table, seat: Seat, move: str, body: Body[Raw]) -> None:
        """Check a move that the seat did not choose there and then."""
        if (body.how == "recorded") != table.seated.real_cards:
            raise self.links.wrong("moves are marked as recorded at tables with real cards, and only there")
        if body.how == "recorded":
            return
        default = table.hand.default() if table.hand and seat == table.to_move else None
        if move != default:
            raise self.links.wrong(f'it is marked as a {body.how}, but the default move was "{default}"')
        first_seat = table.order[seat - 1]
        if body.how == "fault":
            if not (self._follows_a_fault or table.faults[first_seat] >= MOST_FAULTS):
                raise self.links.wrong("it is marked as a fault, and none was recorded")
        elif body.how == "timeout":
            if (due := self._clock.deadline(table)) is None:
                raise self.links.wrong("it is marked as a timeout, and that seat has no clock")
            if body.at < due:
                raise self.links.wrong("it is marked as a timeout, and its time had not run out")

    def _after_command(self, event: Event) -> list[Event]:
        match event:
            case HandStarted(paper=None):
                return self.table.start()
            case HandStarted() if event.paper and isinstance(self.table, RealTable):
                self.has_play = True
                return self.table.record(event.dealer, event.paper)
            case EntropyGiven() if self._bot_at(event.seat) is None:
                return self.table.give_entropy(event.seat, event.entropy)
            case FaultRecorded() if self._bot_at(event.seat) not in (None, *BUILT_IN_BOTS):
                self._at_fault = True
                return self.table.fault(event.seat, event.cause, event.output)
            case ScoresAmended():
                return self.table.amend(event.dispute, event.changes)
            case TimeCalled():
                return self.table.call_time()
            case PlayerLeft() if self.has_play:
                return self.table.leave(event.player, event.why)
            case ClockStopped():
                return self.table.pause()
            case ClockStarted() if 0 <= event.since <= self.links.at:
                return self.table.start_clock(event.since)
            case HandTakenBack() if isinstance(self.table, RealTable):
                events = self.table.take_back()
                self.has_play = self.table.hand is not None
                return events
            case TableFinished() if self.has_play and self.table.seated.real_cards:
                return [TableFinished(self.table.standing(event.result.left, event.result.on_time))]
            case TableFinished() if self.has_play and event.result.left:
                return [TableFinished(self.table.standing(event.result.left))]
            # The judge checks a result that came from the desk: a typed one, or a forfeit before any move.
            case TableFinished() if not self.has_play and (
                self.links.n == 2 or event.result.is_a_plain_forfeit
            ):
                return [event]
            case TableStruck():
                return [event]
        raise self.links.wrong(f"nothing leads to a {event.type} here")

    def _bot_at(self, seat: Seat) -> str | None:
        if not 1 <= seat <= self.table.seats:
            raise self.links.wrong(f"the table has no seat {seat}")
        return self.table.seated.players[self.table.order[seat - 1] - 1].bot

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
