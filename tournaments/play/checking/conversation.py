"""One conversation with a bot: `start`, the turn that is wanted, the turns that follow from it, and `end`.

The bot takes over a seat in the middle of a match, and is told all that the seat has seen, as when it is
started again at a table. From there on its own moves are played, so nothing that it remembers is untrue.
"""

import time
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from ....domain.engine.events import Event, Seat
from ....domain.engine.game import AnyHand
from ....domain.engine.moves import in_words
from ....domain.errors import BadInput, IllegalMove, quote
from ....infra.processes.transcript import Transcript
from ....infra.store.access import Program
from ..bots import BUILT_IN, BotFunction
from ..guests import Breakdown, Fault, FunctionBot, Guest, count_move, place_at
from ..programs import advice, as_run_from_here
from . import mistakes
from .mistakes import HINTS, Diagnosis, Mistake
from .turns import Kind, Lead, Tables, chance_at, kind_of
from .watched import WatchedBot

LISTENING_SECONDS = 0.3
"""How long a program is given to answer `start`, which it should not."""
FLUSHING_SECONDS = 2.0


@dataclass
class Habits:
    """What earlier conversations have shown of a program, so that it is not blamed or awaited twice."""

    lines_at_start: int = 0
    lines_at_end: int = 0
    lingers: bool = False
    first_move_seconds: float | None = None
    """None until it has answered a turn."""


class Try(NamedTuple):
    kind: Kind
    seconds: float


class Conversation:
    def __init__(
        self,
        bot: Program | BotFunction,
        tables: Tables,
        lead: Lead,
        number: int,
        habits: Habits,
        kept: Transcript | None,
    ) -> None:
        self.habits, self._kept = habits, kept
        self.table, self._past = tables.reach(lead)
        self.seat: Seat = self.table.to_move or 1
        self.place = place_at(f"check/r1/t{number}", self.table, self.seat)
        self.guest: Guest = (
            WatchedBot(bot, self.place, self._past, kept)
            if isinstance(bot, Program)
            else FunctionBot(bot, self.place, self._past)
        )
        self.tries: list[Try] = []
        self.went_wrong = False
        """Whether the last of the `tries` was answered wrongly. The first wrong answer ends the play."""
        self.mistakes: list[Mistake] = []
        self.start_seconds: float | None = None
        self._moves = Counter[int]()
        self._answer: str | None = None
        self._legal: str | None = None

    def greet(self) -> None:
        """Give a program `start` and `end` alone, as when a match ends before its first turn."""
        bot, habits = self.guest, self.habits
        if not isinstance(bot, WatchedBot):
            return
        try:
            if self._start(bot):
                bot.await_lines(2, LISTENING_SECONDS)
                habits.lines_at_start = len(bot.lines.heard)
                if bot.lines.heard:
                    what = f"it wrote {quote(bot.lines.heard[0])} before any turn"
                    self._note(Diagnosis("answers-start", what))
                bot.leave()
                habits.lines_at_end = len(bot.lines.heard) - habits.lines_at_start
        finally:
            bot.kill()

    def play(self, turns: int, until: float) -> None:
        """Play the wanted turn, and go on to the end of the hand in which the bot has had so many `turns`.

        A fault ends play sooner, and so does the clock's reaching `until`.
        """
        bot = self.guest
        if not isinstance(bot, WatchedBot):
            if fault := self._play(turns, until):
                self._note_wrong(self._of_the_move(fault) or mistakes.of_function(fault))
            return
        try:
            if self._start(bot):
                self._play_program(bot, turns, until)
        finally:
            bot.kill()

    def _start(self, bot: WatchedBot) -> bool:
        began = time.monotonic()
        try:
            bot.start(self.seat)
        except Fault as fault:
            what = as_run_from_here(str(fault.__cause__))
            self.mistakes.append(Mistake("cannot-start", what, advice(bot.program)))
            return False
        self.start_seconds = time.monotonic() - began
        return True

    def _play_program(self, bot: WatchedBot, turns: int, until: float) -> None:
        habits = self.habits
        bot.await_lines(habits.lines_at_start, LISTENING_SECONDS)
        if habits.first_move_seconds is not None:
            bot.allow_for_first_move(2 * habits.first_move_seconds)
        fault = self._play(turns, until)
        before_end = len(bot.lines.heard)
        if habits.lingers:
            bot.kill()
        bot.leave()
        # After a fault, the true answer may have come just behind the line that was taken for it.
        last = max(before_end, len(bot.lines.heard) - habits.lines_at_end) if fault else before_end
        lines = bot.lines.heard[habits.lines_at_start : last]
        if lines and not bot.lines.unfinished and habits.first_move_seconds is None:
            habits.first_move_seconds = self.tries[0].seconds
        asked = len(self.tries)
        if surplus := mistakes.of_surplus(lines, asked):
            self._note_wrong(surplus)
        elif fault:
            line = lines[-1] if len(lines) == asked else None
            self._note_wrong(self._of_the_move(fault) or self._of_the_program(bot, fault, line))
        elif not habits.lingers:
            self._judge_ending(bot, bot.lines.heard[before_end:])

    def _play(self, turns: int, until: float) -> Exception | None:
        """Return the fault that ended play, if any. The `basic` bot plays the other seats."""
        table, chance, last_hand = self.table, chance_at(self.table), self.table.started.hand
        while (hand := table.hand) and (seat := table.to_move):
            if len(self.tries) < turns:
                last_hand = table.started.hand
            enough = table.started.hand > last_hand or time.monotonic() > until
            # A first move has extra time, so only the next shows whether a late bot was merely loading.
            if enough and (
                len(self.tries) > 1 or (self.tries and self.tries[0].seconds < self.guest.seconds)
            ):
                break
            if seat == self.seat:
                try:
                    events = self._ask(hand)
                except (Fault, BadInput, IllegalMove) as fault:
                    return fault
            else:
                text = BUILT_IN["basic"](table.game, hand, seat, chance)
                events = table.move(seat, table.game.grammar.read(text))
            self.guest.watch(events)
        return None

    def _ask(self, hand: AnyHand) -> list[Event]:
        table, seat = self.table, self.seat
        kind, self._legal = kind_of(table.game, hand, seat), in_words(hand.legal(seat))
        count_move(self._moves, table.started.hand)
        began = time.monotonic()
        try:
            self._answer = self.guest.move(hand, seat)
        finally:
            self.tries.append(Try(kind, time.monotonic() - began))
        return table.move(seat, table.game.grammar.read(self._answer))

    def _of_the_move(self, fault: Exception) -> Diagnosis | None:
        if self._moves.total() > len(self.tries):
            return Diagnosis("endless-hand", str(fault))
        return mistakes.of_move(fault, self._answer)

    def _of_the_program(self, bot: WatchedBot, fault: Exception, line: str | None) -> Diagnosis:
        if not (isinstance(fault, Breakdown) and self.tries[-1].seconds >= bot.seconds):
            return mistakes.of_program(fault, line, bot.status)
        if line and bot.lines.unfinished:
            return Diagnosis("no-newline", f"it wrote {quote(line)}, and never ended the line")
        if self.habits.first_move_seconds is None:
            again = WatchedBot(bot.program, self.place, self._past, self._kept)
            if again.answers_once_input_ends(self.seat, bot.lines.sent[-1], FLUSHING_SECONDS):
                return Diagnosis("no-flush", "its answer came only when its input was closed")
        return Diagnosis("too-slow", str(fault))

    def _judge_ending(self, bot: WatchedBot, lines: list[str]) -> None:
        if lines and self.habits.lines_at_end:
            self._note(Diagnosis("answers-end", f'it wrote {quote(lines[-1])} after "end"'))
        if bot.status is None:
            self.habits.lingers = True
            self._note(Diagnosis("no-exit", 'it had not exited half a second after "end", and was killed'))
        elif bot.status:
            self._note(Diagnosis("crash-at-end", f'it exited with status {bot.status} after "end"'))

    def _note_wrong(self, found: Diagnosis) -> None:
        self.went_wrong = True
        about_the_move = found.name in ("illegal-move", "unreadable-move")
        self._note(found, str(self.tries[-1].kind), self._legal if about_the_move else None)

    def _note(self, found: Diagnosis, turn: str | None = None, legal: str | None = None) -> None:
        sent = self.guest.lines.sent if isinstance(self.guest, WatchedBot) else []
        mistake = Mistake(
            name=found.name,
            what=found.what,
            hint=HINTS[found.name],
            rule=found.rule,
            address=self.place.address,
            turn=turn,
            legal=legal,
            output=found.output or self.guest.output,
            sent=tuple(sent),
        )
        self.mistakes.append(mistake)
