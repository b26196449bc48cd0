"""Settings that are well formed but could never be played, refused before anyone enters."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from ...domain.engine.game import AnyGame
from ...domain.errors import BadInput, quote
from ...domain.tournament.settings import Settings, Stage
from ...infra.plugins import find_game
from ..settings import Given, resolve

LONGEST_SEED = 100
"""Room for any seed. Other settings have lower limits of their own."""
DEEPEST = 8
"""How far settings may be nested, in a file or with dots."""
LONGEST_MATCH = 10_000
"""A table is held in memory until it ends, so its hands, or its circuits of them, are limited."""
LENGTH_OPTIONS = ("hands", "circuits", "stop_after", "games_to_win")
MOST_SIDES_IN_FULL = 7
"""Eight sides have 40,320 orders, which no event can hold."""


def check_given(given: object, depth: int = 0, key: str = "settings") -> None:
    """Refuse what could not be stored: text that is not Unicode, and nesting without end."""
    if depth > DEEPEST:
        raise BadInput(f"{quote(key)} is nested too deep: settings have {DEEPEST} levels at most.")
    if isinstance(given, Mapping):
        for name, value in given.items():
            check_given(str(name), depth, key)
            check_given(value, depth + 1 + str(name).count("."), str(name))
    elif isinstance(given, list | tuple):
        for value in given:
            check_given(value, depth + 1, key)
    elif isinstance(given, int) and abs(given) >= 10**LONGEST_SEED:
        raise BadInput(f"{key}: a number has {LONGEST_SEED} digits at most.")
    elif isinstance(given, str) and any(c == "\0" or "\ud800" <= c <= "\udfff" for c in given):
        raise BadInput(f"{key}: {quote(ascii(given)[1:-1])} holds bytes that are not text.")


def with_room_for_every_order(given: Given) -> Given:
    """Return the settings with tables small enough for `duplicate=full`, unless their size was given."""
    settings = resolve(given)
    sized = any(
        part.keys() & {"table_size", "max_table", "min_table"} for part in (given, *given.get("stages", ()))
    )
    too_large = any(_too_many_orders(settings, stage) for stage in settings.stages)
    return given | {"max_table": MOST_SIDES_IN_FULL} if too_large and not sized else given


def _too_many_orders(settings: Settings, stage: Stage) -> bool:
    in_every_order = settings.duplicate == "full" and not find_game(settings.game).against_house
    return in_every_order and stage.max_table // settings.per_side > MOST_SIDES_IN_FULL


def check_playable(settings: Settings) -> None:
    game = find_game(settings.game)
    for stage in settings.stages:
        if _too_many_orders(settings, stage):
            raise BadInput(
                "duplicate=full plays every order of the sides, "
                f"so a table holds {MOST_SIDES_IN_FULL} at most (TN-46)."
            )
        for own in ({}, *stage.round_options.values()):
            check_options(game, settings, stage, own)
    field = 0
    for number, (before, stage) in enumerate(pairwise(settings.stages), start=2):
        sent_on = (before.qualify or 0) * before.groups + min(before.best, before.groups)
        field = sent_on + (field if before.repechage else 0)
        if not stage.repechage:
            wild_cards = settings.wild_cards if number == len(settings.stages) else 0
            _check_enough_qualify(field + wild_cards, stage, number)


def check_options(game: AnyGame, settings: Settings, stage: Stage, own: Mapping[str, Any]) -> None:
    """Refuse a match too long to play. `own` is what one round changes."""
    options = stage.table_options(game, settings.seats_for(stage.max_table), own)
    for name in LENGTH_OPTIONS:
        if (length := getattr(options, name, None)) and length > LONGEST_MATCH:
            raise BadInput(
                f"options.{name}: {length:,} is over the limit of {LONGEST_MATCH:,} for one match. "
                "For a longer event, add rounds."
            )


def _check_enough_qualify(field: int, stage: Stage, number: int) -> None:
    each = stage.least_in_a_group
    if field < each * stage.groups:
        needs = f"its {stage.groups} groups need" if stage.groups > 1 else "it needs"
        raise BadInput(
            f"stage {number}: {needs} {each * stage.groups} entrants, "
            f"and the stage before sends on only {field} (TN-23)."
        )
    tables = -(-(field // stage.groups) // 2)
    if stage.format == "carousel" and (stage.rounds or 0) > tables:
        raise BadInput(
            f"stage {number}: those who qualify make a carousel of {tables} rounds at most (TN-50)."
        )
