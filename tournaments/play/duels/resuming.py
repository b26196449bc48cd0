"""Whether a duel that is asked for is a new one, or a stored one that goes on (TN-80)."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import to_builtins

from ....domain.address import check_cup_name
from ....domain.errors import Refused
from ....domain.tournament.events import TournamentCreated
from ....domain.tournament.settings import Settings
from ....domain.tournament.tournament import Tournament
from ....infra.store.codec import Damaged
from ....infra.store.log import Log
from ...ranking.duel import FIRST, SECOND
from ...ranking.sequential import Test
from ...streams import open_tournament
from .duellists import file_names
from .request import DuelRequest


class Place(NamedTuple):
    """The tournament in which a duel is played."""

    cup: str
    is_new: bool
    said: str


def place_for(log: Log, asked: DuelRequest, name: str | None, most: int) -> Place:
    """Return where to play. A stored duel is taken up only if nothing in it differs from the request."""
    taken = log.tournaments()
    if name is None:
        return _place_with_no_name(log, asked, taken, most)
    if check_cup_name(name) not in taken:
        return Place(name, True, f"Playing {name}.")
    stored = open_tournament(log, name).tournament
    if difference := _difference_from(log, asked, stored):
        raise Refused(f"{name} cannot go on: {difference}. For a new duel, choose another name", "TN-80")
    if (seated := _deals_seated(stored)) > most:
        raise Refused(f"{name} already has {_deals(seated)}, so --max-deals cannot be fewer", "TN-80")
    if _can_go_on(stored, most):
        return _going_on(stored)
    return Place(name, False, f"{name} was played before, and this is its stored result.")


def _place_with_no_name(log: Log, asked: DuelRequest, taken: Sequence[str], most: int) -> Place:
    numbers = sorted(int(found[1]) for name in taken if (found := re.fullmatch(r"duel-([1-9]\d*)", name)))
    new = f"duel-{max(numbers, default=0) + 1}"
    # Two callables with the same source may play differently, by what they close over.
    if any(bot.function for bot in asked.bots):
        return Place(new, True, f"Playing {new}.")
    last = _latest(log, asked, [f"duel-{number}" for number in reversed(numbers)])
    if last is None or not _can_go_on(last, most):
        return Place(new, True, f"Playing {new}.")
    if difference := _difference_from(log, asked, last):
        return Place(new, True, f"Playing {new}. {last.name} does not go on: {difference}.")
    return _going_on(last)


def _latest(log: Log, asked: DuelRequest, names: Sequence[str]) -> Tournament | None:
    """Return the first of these duels that has the request's settings and bots, in whatever version."""
    for name in names:
        with suppress(Damaged):
            first = log.entry(name, 1).event
            if isinstance(first, TournamentCreated) and not _setting_unlike(asked, first.settings):
                stored = open_tournament(log, name).tournament
                if _has_the_bots(asked, stored):
                    return stored
    return None


def _difference_from(log: Log, asked: DuelRequest, stored: Tournament) -> str | None:
    if (terms := stored.settings.duel) is None:
        return "it is not a duel"
    if stored.abandoned:
        return f"it was abandoned ({stored.abandoned.reason})"
    if not _has_the_bots(asked, stored):
        return f"its bots are {' and '.join(str(entrant.bot) for entrant in stored.entrants.values())}"
    if setting := _setting_unlike(asked, stored.settings):
        return setting
    if any(entrant.unconfined for entrant in stored.entrants.values()) != asked.unconfined:
        return f"it was played {'without' if asked.unconfined else 'with'} --unconfined"
    for entrant, was, bot in zip((FIRST, SECOND), terms.versions, asked.bots, strict=True):
        if was != bot.version:
            written = bot.files_written_after(log.entry(stored.name, 1).body.at)
            where = f", in {file_names(written)}" if written else ""
            return f"the program of {stored.entrants[entrant].name} has changed since{where}"
    return None


def _has_the_bots(asked: DuelRequest, stored: Tournament) -> bool:
    return [entrant.bot for entrant in stored.entrants.values()] == asked.kinds


def _setting_unlike(asked: DuelRequest, stored: Settings) -> str | None:
    theirs, ours = _what_is_played(stored), _what_is_played(asked.created.settings)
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
    if duel.is_over:
        return False
    return _deals_seated(duel) <= most if duel.open else _deals_seated(duel) < most


def _going_on(duel: Tournament) -> Place:
    played = sum(fixture.settings.deals for fixture in duel.matches() if fixture.reported)
    return Place(duel.name, False, f"Going on with {duel.name}, which has played {_deals(played)}.")
