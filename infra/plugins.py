"""The installed games, found through the entry point `croupier.games`."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from ..domain.engine.game import AnyGame
from ..domain.errors import UnknownName, hint, quote


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="croupier.games")}


def game_ids() -> list[str]:
    return sorted(_entry_points())


@cache
def find_game(name: str) -> AnyGame:
    entry = _entry_points().get(name.strip().lower())
    if entry is None:
        raise UnknownName(f"No game is named {quote(name)}.{hint(name, game_ids())}")
    game: AnyGame = entry.load()
    return game


def all_games() -> list[AnyGame]:
    return [find_game(name) for name in game_ids()]
