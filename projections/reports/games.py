"""A game as data, for `games --json` and the HTTP API."""

from msgspec import Struct

from ...domain.engine.facts import Fact, every_fact
from ...domain.engine.fields import FieldHelp
from ...domain.engine.game import AnyGame


class AboutGame(Struct, frozen=True):
    id: str
    name: str
    title: str
    about: str
    seats: tuple[int, ...]
    verbs: tuple[str, ...]
    options: tuple[FieldHelp, ...]
    facts: tuple[Fact, ...]


def about_game(game: AnyGame) -> AboutGame:
    return AboutGame(
        id=game.id,
        name=game.id,
        title=game.title,
        about=game.about,
        seats=tuple(game.seat_counts),
        verbs=tuple(game.grammar.verbs),
        options=tuple(game.option_help()),
        facts=every_fact(game.facts),
    )
