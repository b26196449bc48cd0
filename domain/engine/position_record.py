"""A position as a director can type it from the table. docs/analysis.md describes it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..errors import InvalidRecord, listed, quote
from .events import Seat
from .fields import field_name
from .game import AnyGame
from .position import Position
from .record import at_key, read_address_label, read_cards, read_names, read_table

_SEAT_KEYS = ("lead", "bidder")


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
        names = read_names(keys.pop("names", []), seats)
        held = {}
        for who, cards in _as_typed(keys.pop("held")).items():
            if (seat := _seat("held", who, names, seats)) in held:
                raise InvalidRecord(f"held: the cards of seat {seat} are given twice.")
            with at_key(f"held.{who}"):
                held[seat] = read_cards(cards, game.grammar.pack)
        with at_key("trick"):
            trick = read_cards(keys.pop("trick", ""), game.grammar.pack)
        for key in _SEAT_KEYS:
            if isinstance(typed := keys.get(key), str):
                keys[key] = _seat(key, typed, names, seats)
        address = read_address_label(keys.pop("address", None))
        position = game.read_position(game.read_options(given, seats), seats, held, trick, keys)
        return PositionRecord(game, position, names, address)


def _as_typed(held: object) -> dict[str, object]:
    """Return the hands under their own keys: a name is not to be respelt as a field is."""
    if not isinstance(held, Mapping):
        raise InvalidRecord('held: give each seat\'s cards, as in 1 = "AS TS".')
    return {str(who): cards for who, cards in held.items()}


def _seat(key: str, typed: str, names: tuple[str, ...], seats: int) -> Seat:
    """Return the seat with this number, or else with this name in any case."""
    numbers = [str(seat) for seat in range(1, seats + 1)]
    if typed.strip() in numbers:
        return int(typed)
    named = [seat for seat, name in enumerate(names, start=1) if name.casefold() == typed.strip().casefold()]
    if len(named) == 1:
        return named[0]
    if named:
        raise InvalidRecord(f"{key}: seats {listed(named)} are each called {quote(typed)}. Give the number.")
    known = f", or {listed(names)}" if names else ". To use names, list them in `names`"
    raise InvalidRecord(f"{key}: {quote(typed)} is not a seat. Seats are {listed(numbers)}{known}.")
