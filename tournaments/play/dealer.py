"""Making the bots' moves at one table, until a person is on the clock or the match ends."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import ExitStack
from random import Random
from typing import NamedTuple, Protocol

from ...domain.errors import BadInput, IllegalMove
from ...domain.events import Event, Seat
from ...domain.game import AnyHand
from ...domain.results import EntrantId
from ...domain.shuffle import digest
from ...domain.table import MOST_FAULTS, Table
from ...domain.table_events import HandStarted, Player
from ...infra.codec import How
from .bots import BUILT_IN, COMMAND, BotFunction, Fault, FunctionBot, Guest, OutsideBot

MOST_MOVES = 500
"""The rules put no ceiling on bids or signals, so a guest that moves this often in one hand is at fault."""


class Write(Protocol):
    def __call__(
        self, events: Sequence[Event], move: str | None = None, how: How | None = None, /
    ) -> object: ...


class Guests(NamedTuple):
    """The bots, other than the built-in ones, that may be run here and now."""

    functions: Mapping[EntrantId, BotFunction] = {}
    commands: Collection[str] = ()

    def can_move(self, player: Player) -> bool:
        return player.bot in BUILT_IN or player.entrant in self.functions or player.bot in self.commands


def play_bots(address: str, table: Table, past: Sequence[Event], guests: Guests, write: Write) -> None:
    """Deal if need be, then play. `past` is the table's events so far."""
    events = list(past)
    if table.hand is None:
        write(dealt := table.start())
        events += dealt
    while table.to_move is not None:
        order = table.order
        with ExitStack() as leaving:
            _Playing(address, table, events, guests, write, leaving).play()
        if table.order == order:
            return
        # Bots start afresh for each rotation (TN-47), knowing only the table and the new hand.
        events[1:] = events[max(n for n, event in enumerate(events) if isinstance(event, HandStarted)) :]


class _Playing:
    """One stretch of play in which everyone keeps their seat."""

    def __init__(
        self,
        address: str,
        table: Table,
        events: list[Event],
        guests: Guests,
        write: Write,
        leaving: ExitStack,
    ) -> None:
        self.table, self.events, self.write = table, events, write
        self.guests: dict[Seat, Guest] = {}
        self.built_in: dict[Seat, tuple[Callable[..., str], Random]] = {}
        self.moves: dict[tuple[int, Seat], int] = {}
        for seat, first_seat in enumerate(table.order, start=1):
            player = table.seated.players[first_seat - 1]
            if player.bot and player.bot in BUILT_IN:
                # At duplicate a seat gets the same luck in every rotation, so that equal bots end level.
                since = "" if table.seated.duplicate else str(len(events))
                seed = digest("croupier/bot/1", table.key, table.address, str(seat), since)
                self.built_in[seat] = BUILT_IN[player.bot], Random(int.from_bytes(seed))
            elif guests.can_move(player):
                seating = address, table, first_seat, events
                function = guests.functions.get(player.entrant)
                command = (player.bot or "").removeprefix(COMMAND)
                self.guests[seat] = (
                    FunctionBot(function, *seating) if function else OutsideBot(command, *seating)
                )
                leaving.callback(self.guests[seat].leave)

    def play(self) -> None:
        table, game, write, built_in = self.table, self.table.game, self.write, self.built_in
        read, order, watched = game.grammar.read, table.started.order, self.guests or table.seated.duplicate
        while (hand := table.hand) and (seat := hand.to_move) and table.started.order == order:
            if bot := built_in.get(seat):
                move = read(bot[0](game, hand, seat, bot[1]))
                write(events := table.move(seat, move), f"{seat} {move.text}")
            elif seat in self.guests:
                events = self._guest_move(hand, seat)
            else:
                return
            if watched:
                self._show(events, order)

    def _show(self, events: list[Event], order: tuple[Seat, ...]) -> None:
        self.events += events
        # The next rotation's first deal is for the bots that are started next.
        ends = (
            n for n, event in enumerate(events) if isinstance(event, HandStarted) and event.order != order
        )
        ours = events[: next(ends, None)]
        for guest in self.guests.values():
            guest.watch(ours)

    def _guest_move(self, hand: AnyHand, seat: Seat) -> list[Event]:
        table, guest = self.table, self.guests[seat]
        events: list[Event] = []
        if table.faults[table.order[seat - 1]] < MOST_FAULTS:
            turn = table.started.hand, seat
            self.moves[turn] = self.moves.get(turn, 0) + 1
            try:
                if self.moves[turn] > MOST_MOVES:
                    raise Fault(f"it made {MOST_MOVES} moves in one hand")
                move = table.game.grammar.read(guest.move(hand, seat))
                events = table.move(seat, move)
            except (Fault, BadInput, IllegalMove) as fault:
                cause = str(fault).encode(errors="replace").decode().replace("\0", "")
                self.write(events := table.fault(seat, cause[:500], guest.output))
            else:
                self.write(events, f"{seat} {move.text}")
                return events
        move = table.game.grammar.read(hand.default())
        self.write(made := table.move(seat, move), f"{seat} {move.text}", "fault")
        return events + made
