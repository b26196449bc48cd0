"""A duel that is asked for, and whether it is a new one or a stored one that goes on."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import to_builtins

from ...domain.address import check_cup_name
from ...domain.errors import BadInput, Refused
from ...domain.tournament.events import TournamentCreated
from ...domain.tournament.settings import DuelTerms, Settings
from ...domain.tournament.tournament import Tournament
from ...infra.processes.transcript import open_transcript
from ...infra.store.codec import Damaged
from ...infra.store.log import Log
from ..commands.creating import created
from ..commands.duels import duel_settings
from ..ranking.duel import FIRST, SECOND
from ..ranking.sequential import Test
from ..streams import open_tournament
from .bots import BotFunction
from .dealer import Guests
from .duellists import Duellist, file_names, names_of, told_apart

SEAT_FILLER = "basic"


class Place(NamedTuple):
    """The tournament in which a duel is played."""

    cup: str
    is_new: bool
    said: str


class Challenge:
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

    def place(self, log: Log, name: str | None, most: int) -> Place:
        """Return where to play. A stored duel is taken up only if nothing in it differs from this one."""
        taken = log.tournaments()
        if name is None:
            return self._unnamed(log, taken, most)
        if check_cup_name(name) not in taken:
            return Place(name, True, f"Playing {name}.")
        stored = open_tournament(log, name).tournament
        if difference := self._difference_from(log, stored):
            raise Refused(f"{name} cannot go on: {difference}. For a new duel, choose another name", "TN-80")
        if (seated := _deals_seated(stored)) > most:
            raise Refused(f"{name} already has {_deals(seated)}, so --max-deals cannot be fewer", "TN-80")
        if _can_go_on(stored, most):
            return _going_on(stored)
        return Place(name, False, f"{name} was played before, and this is its stored result.")

    def _unnamed(self, log: Log, taken: Sequence[str], most: int) -> Place:
        numbers = sorted(int(found[1]) for name in taken if (found := re.fullmatch(r"duel-([1-9]\d*)", name)))
        new = f"duel-{max(numbers, default=0) + 1}"
        # Two callables with the same source may play differently, by what they close over.
        if any(bot.function for bot in self.bots):
            return Place(new, True, f"Playing {new}.")
        last = self._latest(log, [f"duel-{number}" for number in reversed(numbers)])
        if last is None or not _can_go_on(last, most):
            return Place(new, True, f"Playing {new}.")
        if difference := self._difference_from(log, last):
            return Place(new, True, f"Playing {new}. {last.name} does not go on: {difference}.")
        return _going_on(last)

    def _latest(self, log: Log, names: Sequence[str]) -> Tournament | None:
        """Return the first of these duels that has this one's settings and bots, in whatever version."""
        for name in names:
            with suppress(Damaged):
                first = log.entry(name, 1).event
                if isinstance(first, TournamentCreated) and not self._setting_unlike(first.settings):
                    stored = open_tournament(log, name).tournament
                    if self._has_these_bots(stored):
                        return stored
        return None

    def _difference_from(self, log: Log, stored: Tournament) -> str | None:
        if (terms := stored.settings.duel) is None:
            return "it is not a duel"
        if stored.abandoned:
            return f"it was abandoned ({stored.abandoned.reason})"
        if not self._has_these_bots(stored):
            return f"its bots are {' and '.join(str(entrant.bot) for entrant in stored.entrants.values())}"
        if setting := self._setting_unlike(stored.settings):
            return setting
        if any(entrant.unconfined for entrant in stored.entrants.values()) != self.unconfined:
            return f"it was played {'without' if self.unconfined else 'with'} --unconfined"
        for entrant, was, bot in zip((FIRST, SECOND), terms.versions, self.bots, strict=True):
            if was != bot.version:
                written = bot.files_written_after(log.entry(stored.name, 1).body.at)
                where = f", in {file_names(written)}" if written else ""
                return f"the program of {stored.entrants[entrant].name} has changed since{where}"
        return None

    def _has_these_bots(self, stored: Tournament) -> bool:
        return [entrant.bot for entrant in stored.entrants.values()] == self.kinds

    def _setting_unlike(self, stored: Settings) -> str | None:
        theirs, ours = _what_is_played(stored), _what_is_played(self.created.settings)
        for key, value in ours.items():
            if (was := theirs.get(key)) != value:
                return f"it was played with {f'{key} {was}' if was else f'no {key} given'}"
        return None


def _what_is_played(settings: Settings) -> dict[str, object]:
    """Return the settings on which a duel's deals and its verdict depend."""
    stage = settings.stages[0]
    test = to_builtins(settings.duel) or {}
    return {
        "game": settings.game,
        "seed": settings.seed,
        "options": ", ".join(f"{key}={value}" for key, value in sorted(stage.options.items())),
        "table_size": stage.max_table,
        "team_size": settings.team_size,
        "move_seconds": settings.move_seconds,
        **{key.replace("_", " "): test.get(key) for key in Test.__struct_fields__},
    }


def _deals(count: int) -> str:
    return f"{count:,} {'deal' if count == 1 else 'deals'}"


def _deals_seated(duel: Tournament) -> int:
    return sum(fixture.settings.deals for fixture in duel.matches())


def _can_go_on(duel: Tournament, most: int) -> bool:
    if duel.finished or duel.abandoned:
        return False
    return _deals_seated(duel) <= most if duel.open else _deals_seated(duel) < most


def _going_on(duel: Tournament) -> Place:
    played = sum(fixture.settings.deals for fixture in duel.matches() if fixture.reported)
    return Place(duel.name, False, f"Going on with {duel.name}, which has played {_deals(played)}.")
