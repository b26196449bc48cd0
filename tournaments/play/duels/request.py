"""A duel as it is asked for: its bots and its terms."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import to_builtins

from ....domain.errors import BadInput
from ....domain.tournament.settings import DuelTerms
from ....infra.processes.transcript import open_transcript
from ....infra.store.log import Log
from ...commands.creating import created
from ...commands.duels import duel_settings
from ...ranking.sequential import Test
from ..bots import BotFunction
from ..dealer import Guests
from .duellists import Duellist, names_of, told_apart

SEAT_FILLER = "basic"


class DuelRequest:
    """Two bots that start, and terms that can be played. Making one stores nothing."""

    def __init__(
        self,
        log: Log,
        game: str,
        bots: Sequence[str | BotFunction],
        given: Mapping[str, Any],
        test: Test,
        unconfined: bool,
        transcript: Path | None,
    ) -> None:
        settings = duel_settings(game, given)
        self.bots = [Duellist(log, bot, unconfined, transcript) for bot in bots]
        if unconfined and not any(bot.program for bot in self.bots):
            raise BadInput("Only a cmd: bot is confined, so --unconfined goes with cmd:COMMAND.")
        self.unconfined, self.transcript = unconfined, transcript
        versions = self.bots[0].version, self.bots[1].version
        self.terms = DuelTerms(test.error_rate, test.smallest_difference, test.power, versions)
        self.created = created("duel", None, {}, settings | {"duel": to_builtins(self.terms)})
        fillers = self.created.settings.stages[0].max_table - len(self.bots)
        self.kinds = [bot.kind for bot in self.bots] + [SEAT_FILLER] * fillers
        self.names = told_apart(names_of(*self.bots) + ["neutral"] * fillers)

    @contextmanager
    def guests(self) -> Iterator[Guests]:
        """Yield the bots that are not built in. Their lines are added to the transcript, if any."""
        guests = Guests(
            functions={number: bot.function for number, bot in enumerate(self.bots, start=1) if bot.function},
            programs={bot.kind: bot.program for bot in self.bots if bot.program},
            names=dict(enumerate(self.names, start=1)),
        )
        if self.transcript is None:
            yield guests
            return
        if not guests.programs:
            raise BadInput("Only a cmd: bot has lines for a transcript, and neither of these is one.")
        with open_transcript(self.transcript, guests.programs.values(), go_on=True) as guests.transcript:
            yield guests
