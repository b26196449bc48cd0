"""The installed games, found through the entry point `croupier.games`.

A game that cannot be loaded never stops another: `find_game` says what is wrong with it, and `all_games`
leaves it out.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, cast

from ..domain.engine.game import AnyGame
from ..domain.engine.inspection import first_flaw
from ..domain.errors import CroupierError, UnknownName, hint, listed, quote

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

_OWN_PACKAGE = "croupier.domain.games."
BUILT_IN = {
    "pinochle-auction": "pinochle.auction:GAME",
    "pinochle-partnership": "pinochle.partnership:GAME",
    "pinochle-double-deck": "pinochle.double_deck:GAME",
    "pinochle-two-handed": "pinochle.two_handed:GAME",
    "pinochle-cutthroat": "pinochle.cutthroat:GAME",
    "truco": "truco.game:GAME",
    "pontoon": "pontoon.pontoon:GAME",
    "pontoon-shoot": "pontoon.shoot:GAME",
    "vingt-un": "pontoon.vingt_un:GAME",
    "blackjack": "casino.games:BLACKJACK",
    "spanish-21": "casino.games:SPANISH_21",
    "pontoon-australian": "casino.games:AUSTRALIAN_PONTOON",
    "pontoon-online": "casino.games:ONLINE_PONTOON",
    "calicojack": "casino.games:CALICOJACK",
}
"""Croupier's own entry points. No other can take their ids, so they are found without the slow search."""


class BrokenGame(CroupierError):
    """A game is installed, but cannot be used."""


def _broken(game_id: str, cause: str) -> BrokenGame:
    return BrokenGame(f"The game {game_id} cannot be used: {cause}. Mend or uninstall its package.")


@cache
def _entry_points() -> dict[str, list["EntryPoint"]]:
    """Return the entry points that claim each id, with croupier's own first."""
    from importlib.metadata import entry_points

    claims: dict[str, list[EntryPoint]] = {}
    for entry in sorted(entry_points(group="croupier.games"), key=lambda entry: not _is_built_in(entry)):
        claims.setdefault(entry.name.lower(), []).append(entry)
    return claims


def _is_built_in(entry: "EntryPoint") -> bool:
    return entry.value.startswith(_OWN_PACKAGE)


def _package(entry: "EntryPoint") -> str:
    return entry.dist.name if entry.dist else entry.value


def game_ids() -> list[str]:
    """Return the id of every installed game, without loading any."""
    return sorted({*BUILT_IN, *_entry_points()})


def outside_folders() -> list[Path]:
    """Return the folder of each package that holds an outside game, without importing any."""
    claims = (entry for entry, *_ in _entry_points().values() if not _is_built_in(entry))
    packages = (find_spec(name) for name in sorted({entry.module.partition(".")[0] for entry in claims}))
    return [Path(folder) for found in packages if found for folder in found.submodule_search_locations or ()]


def _claim_to(prefix: str, game_id: str) -> tuple[bool, bool, bool]:
    """Return how strong a game's claim is to event types that begin with `prefix`. Higher is stronger."""
    return game_id in BUILT_IN, game_id == prefix, game_id.startswith(prefix)


def claimants(prefix: str) -> Iterator[str]:
    """Yield every game's id, the strongest claim to event types that begin with `prefix` first."""
    claim = partial(_claim_to, prefix)
    yield from sorted(sorted(BUILT_IN), key=claim, reverse=True)
    yield from sorted((game_id for game_id in game_ids() if game_id not in BUILT_IN), key=claim, reverse=True)


@cache
def _load(game_id: str) -> AnyGame | str:
    """Return the game, or else why it cannot be loaded."""
    if game_id in BUILT_IN:
        module, _, attribute = BUILT_IN[game_id].partition(":")
        return cast(AnyGame, getattr(import_module(_OWN_PACKAGE + module), attribute))
    entry, *rivals = claims = _entry_points()[game_id]
    if rivals:
        return f"the packages {listed(sorted(map(_package, claims)))} each have a game with that id"
    try:
        game: AnyGame = entry.load()
        flaw = first_flaw(game)
    except (Exception, SystemExit) as error:  # Importing another package can fail in any way.
        flaw = f"raised {type(error).__name__}: {str(error).rstrip('.')}"
    if not flaw and game.id != game_id:
        flaw = f"has the id {quote(game.id)}, which must be the name of its entry point"
    return f"{entry.value}, in the package {_package(entry)}, {flaw}" if flaw else game


def _clash(game: AnyGame) -> str | None:
    """Return why the game must give way, if one with as strong a claim has an event type of the same name."""
    own = {kind.type: kind for kind in game.event_types}
    for rival in (_load(other) for other in game_ids() if other != game.id):
        if isinstance(rival, str):
            continue
        for kind in rival.event_types:
            prefix = kind.type.partition(".")[0]
            name_is_taken = kind.type in own and own[kind.type] is not kind
            if name_is_taken and _claim_to(prefix, rival.id) >= _claim_to(prefix, game.id):
                return f"its event type {quote(kind.type)} is also a type of the game {rival.id}"
    return None


@cache
def find_game(name: str) -> AnyGame:
    """Return the game with this id. Raises `UnknownName` or `BrokenGame`."""
    game_id = name.strip().lower()
    if game_id not in BUILT_IN and game_id not in _entry_points():
        raise UnknownName(f"No game is named {quote(name)}.{hint(name, game_ids())}")
    game = _load(game_id)
    if isinstance(game, str):
        raise _broken(game_id, game)
    # A built-in game never gives way, so playing one imports no other game.
    if game_id not in BUILT_IN and (clash := _clash(game)):
        raise _broken(game_id, clash)
    return game


def all_games() -> list[AnyGame]:
    """Return every game that can be used."""
    games = []
    for game_id in game_ids():
        with suppress(BrokenGame):
            games.append(find_game(game_id))
    return games


def game_problems() -> list[str]:
    """Return a sentence for each installed game that cannot be used."""
    problems = []
    for game_id, (first, *rivals) in sorted(_entry_points().items()):
        try:
            find_game(game_id)
        except BrokenGame as broken:
            problems.append(str(broken))
        if _is_built_in(first):
            problems += [
                f"The game {game_id} of the package {_package(rival)} is ignored: croupier has that id."
                for rival in rivals
            ]
    return problems
