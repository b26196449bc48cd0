"""A position as a director can type it from the table. docs/analysis.md describes it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..errors import InvalidRecord, listed, quote
from .fields import field_name
from .game import AnyGame
from .position import Position
from .record import at_key, read_address_label, read_cards, read_names, read_table


class PositionRecord(NamedTuple):
    game: AnyGame
    position: Position
    names: tuple[str, ...]
    address: str | None


def is_position(written: object) -> bool:
    """Return whether this is meant as a position, and not as a hand record."""
    keys = {field_name(str(key)) for key in written} if isinstance(written, Mapping) else set()
    return "held" in keys or ("lead" in keys and "deal" not in keys)


def read_position(written: object, find_game: Callable[[str], AnyGame]) -> PositionRecord:
    """Read the keys that every game shares. The others are the game's to read."""
    with at_key(""):
        keys = read_table(written, "the position")
        if not isinstance(name := keys.pop("game", None), str):
            raise InvalidRecord("game: the position must name its game. `croupier games` lists them.")
        with at_key("game"):
            game = find_game(name)
        if "held" not in keys:
            raise InvalidRecord("held: it is missing. Give the cards that each seat still holds.")
        given = read_table(keys.pop("options", {}), "options")
        seats = game.count_seats(given, None)
        numbers, held = [str(seat) for seat in range(1, seats + 1)], {}
        for seat, cards in read_table(keys.pop("held"), "held").items():
            if seat not in numbers:
                raise InvalidRecord(f"held: {quote(seat)} is not a seat. Seats are {listed(numbers)}.")
            with at_key(f"held.{seat}"):
                held[int(seat)] = read_cards(cards, game.grammar.pack)
        with at_key("trick"):
            trick = read_cards(keys.pop("trick", ""), game.grammar.pack)
        names, address = (
            read_names(keys.pop("names", []), seats),
            read_address_label(keys.pop("address", None)),
        )
        position = game.read_position(game.read_options(given, seats), seats, held, trick, keys)
        return PositionRecord(game, position, names, address)
