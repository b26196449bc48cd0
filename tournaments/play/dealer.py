"""Making the bots' moves at one table, until a person is on the clock or the match ends."""

import shlex
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Protocol

from ...domain.engine.events import Event, Seat
from ...domain.engine.game import AnyHand
from ...domain.engine.shuffle import digest
from ...domain.errors import BadInput, IllegalMove, Refused, quote
from ...domain.language import ENGLISH, speaking
from ...domain.table.events import HandStarted, Order, Player
from ...domain.table.results import EntrantId
from ...domain.table.table import MOST_FAULTS, Table
from ...domain.tournament.tournament import Tournament
from ...infra.store.access import Program
from ...infra.store.codec import How
from .bots import BUILT_IN, BotFunction
from .guests import Fault, FunctionBot, Guest, OutsideBot, cause_of, count_move, notes_at, place_at
from .programs import advice, why_it_cannot_start

if TYPE_CHECKING:
    from ...infra.processes.transcript import Transcript


class Write(Protocol):
    def __call__(
        self, events: Sequence[Event], move: str | None = None, how: How | None = None, /
    ) -> object: ...


@dataclass
class Guests:
    """The bots, other than the built-in ones, that may be run here and now."""

    functions: Mapping[EntrantId, BotFunction] = field(default_factory=dict)
    programs: Mapping[str, Program] = field(default_factory=dict)
    """By their `cmd:` command."""
    stuck: dict[EntrantId, str] = field(default_factory=dict)
    """Those found unable to start, and why. Their tables wait."""
    transcript: "Transcript | None" = None
    names: Mapping[EntrantId, str] = field(default_factory=dict)
    """What the transcript calls each bot."""

    def can_move(self, player: Player) -> bool:
        return player.bot in BUILT_IN or player.entrant in self.functions or player.bot in self.programs

    def require_started(self, tournament: Tournament) -> None:
        """Raise a refusal that names each bot found unable to start, with the ways forward."""
        if not self.stuck:
            return
        entrants = [tournament.entrants[entrant] for entrant in sorted(self.stuck)]
        commands = {entrant.bot for entrant in entrants}
        programs = [program for command, program in self.programs.items() if command in commands]
        lines = [f"{entrant.name} cannot be run from here: {self.stuck[entrant.id]}." for entrant in entrants]
        if programs:
            lines.append(advice(min(programs, key=lambda program: program.unconfined)))
        lines.append(
            "Its tables wait, and it has lost nothing. Mend it and run again, "
            f"or use withdraw {tournament.name} {shlex.quote(entrants[0].name)} to go on without it"
        )
        raise Refused("\n".join(lines))


@speaking(ENGLISH)
def play_bots(address: str, table: Table, past: Sequence[Event], guests: Guests, write: Write) -> list[Event]:
    """Deal if need be, then play, and return the new events. `past` is the table's events so far.

    Play stops short if a program cannot start, and `guests.stuck` then names it. All is in English, for a
    bot's fault is stored, and a bot must be told the same in every language.
    """
    events, earlier_faults = list(past), Counter(table.faults)
    if table.hand is None:
        write(dealt := table.start())
        events += dealt
    while table.to_move is not None:
        order = table.order
        shown = [events[0], *_this_rotation(events[1:], order)]
        with ExitStack() as leaving:
            events += _Playing(address, table, shown, guests, write, leaving, earlier_faults).play()
        if table.order == order:
            break
    return events[len(past) :]


def play_default(table: Table, seat: Seat, write: Write, how: How) -> list[Event]:
    """Make the game's default move for the seat on the clock, and return its events."""
    assert table.hand is not None
    return _play_the_games_choice(table, seat, table.hand.default(), write, how)


def _play_the_games_choice(table: Table, seat: Seat, text: str, write: Write, how: How | None) -> list[Event]:
    """Make a move that the game itself chose or listed as legal. Return its events."""
    try:
        move = table.game.grammar.read(text)
        events = table.move(seat, move, how)
    except (BadInput, IllegalMove) as error:
        # As a refusal, it would seem to be about the move of whoever is waiting for this one.
        raise RuntimeError(f"the game refused {quote(text)}, a move of its own choosing: {error}") from error
    write(events, f"{seat} {move.text}", how)
    return events


def _this_rotation(events: list[Event], order: Order) -> list[Event]:
    """Return the events since the players last moved round. Bots start afresh at each rotation (TN-47)."""
    if events and isinstance(first := events[0], HandStarted) and not first.order:
        # Nobody moves round at this table, and a person's every move would pay for the search.
        return events
    starts = [(n, event.order) for n, event in enumerate(events) if isinstance(event, HandStarted)]
    last_other = max((n for n, then in starts if then and then != order), default=None)
    return events if last_other is None else events[next(n for n, _ in starts if n > last_other) :]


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
        earlier_faults: Mapping[Seat, int],
    ) -> None:
        self.stuck, self.earlier_faults = guests.stuck, earlier_faults
        self.table, self.write = table, write
        self.guests: dict[Seat, Guest] = {}
        self.unstarted: dict[Seat, OutsideBot] = {}
        self.built_in: dict[Seat, tuple[Callable[..., str], Random]] = {}
        self.moves = Counter[tuple[int, Seat]]()
        for seat, first_seat in enumerate(table.order, start=1):
            player = table.seated.players[first_seat - 1]
            if player.bot and player.bot in BUILT_IN:
                # At duplicate a seat gets the same luck in every rotation, so that equal bots end level.
                since = "" if table.seated.duplicate else str(len(events))
                seed = digest("croupier/bot/1", table.key, table.address, str(seat), since)
                self.built_in[seat] = BUILT_IN[player.bot], Random(int.from_bytes(seed))
            elif guests.can_move(player):
                place = place_at(address, table, first_seat)
                if function := guests.functions.get(player.entrant):
                    self.guests[seat] = FunctionBot(function, place, events)
                else:
                    program = guests.programs[player.bot or ""]
                    notes = notes_at(address, table, first_seat, program)
                    name = guests.names.get(player.entrant, f"entrant {player.entrant}")
                    bot = OutsideBot(program, place, events, notes, guests.transcript, name)
                    self.guests[seat] = self.unstarted[seat] = bot
                leaving.callback(self.guests[seat].leave)

    def play(self) -> list[Event]:
        table, game, write, built_in = self.table, self.table.game, self.write, self.built_in
        order, played = table.started.order, list[Event]()
        # Among bots alone, all start before any is shown a card. Beside people, each starts at its turn.
        bots_alone = len(built_in) + len(self.guests) == len(table.order)
        if bots_alone and not all(map(self._start, self.guests)):
            return played
        while (hand := table.hand) and (seat := table.to_move) and table.started.order == order:
            if bot := built_in.get(seat):
                choose, chance = bot
                events = _play_the_games_choice(table, seat, choose(game, hand, seat, chance), write, None)
            elif table.has_left(seat):
                events = play_default(table, seat, write, "forfeit")
            elif seat in self.guests and self._start(seat):
                events = self._guest_move(hand, seat)
            else:
                break
            played += events
            if self.guests:
                self._show(events, order)
        return played

    def _start(self, seat: Seat) -> bool:
        """Start a seat's program, unless that was tried already. Return whether play can go on."""
        bot, first_seat = self.unstarted.pop(seat, None), self.table.order[seat - 1]
        faults = self.table.faults[first_seat]
        if bot is None or faults >= MOST_FAULTS:
            return True
        try:
            bot.start(seat)
        except Fault:
            # A bot that has just made a fault, or that starts well without its notes, may be refusing
            # because of its cards. The table does not wait for that: its moves are faults.
            if faults == self.earlier_faults[first_seat] and (reason := why_it_cannot_start(bot.program)):
                self.stuck[self.table.seated.players[first_seat - 1].entrant] = reason
                return False
        return True

    def _show(self, events: list[Event], order: tuple[Seat, ...]) -> None:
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
            try:
                count_move(self.moves, (table.started.hand, seat))
                move = table.game.grammar.read(guest.move(hand, seat))
                events = table.move(seat, move)
            except (Fault, BadInput, IllegalMove) as fault:
                self.write(events := table.fault(seat, cause_of(fault), guest.output))
            else:
                self.write(events, f"{seat} {move.text}")
                return events
        return events + play_default(table, seat, self.write, "fault")
