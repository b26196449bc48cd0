"""The hand record: one hand of any game, as a person can type it. docs/hand-record.md describes it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from ..errors import BadInput, InvalidRecord, hint, listed, quote
from .cards import Cards, Pack
from .deal import NO_CARDS, Deal, Piles
from .events import Seat
from .fields import field_name
from .game import AnyGame
from .hand import Setup
from .moves import MOST_DIGITS, Move, read_number

_LABELS = ("names", "address", "duplicate")
KEYS = ("game", "dealer", "options", "before", "deal", "moves", "summary", "payouts", *_LABELS)


class HandRecord(NamedTuple):
    """A record that is well formed. Whether it is legal is for the referee to say."""

    game: AnyGame
    setup: Setup[Any, Any]
    piles: Piles
    deal: Deal
    moves: tuple[tuple[Seat, Move], ...]
    summary: Mapping[str, object] | None
    """Present in a score line, which has no deal and no moves."""
    payouts: tuple[int, ...] | None
    names: tuple[str, ...]
    address: str | None


def read_record(written: object, find_game: Callable[[str], AnyGame]) -> HandRecord:
    with at_key(""):
        keys = read_table(written, "the record")
        for key in keys:
            if key not in KEYS:
                raise InvalidRecord(f"{quote(key)} is not a key of a hand record.{hint(key, KEYS)}")
        if not isinstance(name := keys.get("game"), str):
            raise InvalidRecord("game: the record must name its game. `croupier games` lists them.")
        with at_key("game"):
            game = find_game(name)
        return _read(game, keys)


def _read(game: AnyGame, keys: Mapping[str, object]) -> HandRecord:
    is_line = "summary" in keys
    if is_line and keys.keys() & {"deal", "moves"}:
        raise InvalidRecord("summary: a score line has a summary in place of a deal and moves, not both.")
    if not is_line and "deal" not in keys:
        raise InvalidRecord("deal: it is missing. Give the cards, or a summary for a score line.")
    piles = _piles(keys.get("deal", {}), game.grammar.pack)
    payouts = _payouts(keys["payouts"]) if "payouts" in keys else None
    given = read_table(keys.get("options", {}), "options")
    for name in game.match_settings:
        if name in given:
            raise InvalidRecord(f"options.{name}: this is a setting of a match, not of one hand.")

    named = len(payouts or ()) if is_line else max((int(n) for n in piles if n.isdecimal()), default=0)
    seats = game.count_seats(given, named or None)
    if seats not in game.seat_counts:
        where = "payouts" if is_line else "deal"
        raise InvalidRecord(f"{where}: {game.title} seats {listed(game.seat_counts, 'or')}, not {seats}.")
    dealer = keys.get("dealer", seats)
    if type(dealer) is not int or not 1 <= dealer <= seats:
        raise InvalidRecord(f"dealer: {quote(dealer)} is not a seat. Seats are 1 to {seats}.")
    if payouts is not None and len(payouts) != seats:
        raise InvalidRecord(f"payouts: give one for each of the {seats} seats, not {len(payouts)}.")

    before = read_table(keys.get("before", {}), "before")
    setup = game.read_setup(game.read_options(given, seats), seats, dealer, before)
    return HandRecord(
        game,
        setup,
        piles,
        NO_CARDS if is_line else game.read_deal(setup, piles),
        _moves(keys.get("moves", []), game, seats),
        read_table(keys["summary"], "summary") if is_line else None,
        payouts,
        read_names(keys.get("names", []), seats),
        read_address_label(keys.get("address")),
    )


@lru_cache(maxsize=4096)
def read_move(written: str, game: AnyGame, seats: int) -> tuple[Seat, Move]:
    """A move with its seat, as in `2 bid 250`."""
    first, *rest = written.split(maxsplit=1) or [""]
    if not (first.isascii() and first.isdigit() and rest):
        raise BadInput(f'{quote(written)} is not a seat and then a verb, as in "1 pass".')
    if not 1 <= (seat := read_number(first)) <= seats:
        raise BadInput(f"there is no seat {seat}. Seats are 1 to {seats}.")
    return seat, game.grammar.read(rest[0])


@contextmanager
def at_key(key: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise InvalidRecord(f"{key}: {error}" if key else str(error)) from None


def read_table(written: object, key: str) -> dict[str, object]:
    if not isinstance(written, Mapping):
        raise InvalidRecord(f"{key}: expected keys and values, not {quote(written)}.")
    table = {field_name(str(name)): value for name, value in written.items()}
    if len(table) < len(written):
        raise InvalidRecord(f"{key}: two keys differ only in letter case.")
    return table


def _piles(written: object, pack: Pack) -> Piles:
    piles = {}
    for name, cards in read_table(written, "deal").items():
        if len(name) > MOST_DIGITS:
            raise InvalidRecord(f"deal: there is no pile {quote(name)}.")
        with at_key(f"deal.{name}"):
            piles[name] = read_cards(cards, pack)
    return piles


def read_cards(written: object, pack: Pack) -> Cards:
    parts = written if isinstance(written, list | tuple) else [written]
    if any(type(part) not in (str, int) for part in parts):
        raise BadInput(f"expected cards, not {quote(written)}.")
    return tuple(pack.read(word) for part in parts for word in str(part).replace(",", " ").split())


def _moves(written: object, game: AnyGame, seats: int) -> tuple[tuple[Seat, Move], ...]:
    if not isinstance(written, list | tuple):
        raise InvalidRecord(f"moves: expected a list, not {quote(written)}.")
    moves = []
    for number, text in enumerate(written, start=1):
        try:
            if not isinstance(text, str):
                raise BadInput(f"expected text, not {quote(text)}.")
            moves.append(read_move(text, game, seats))
        except BadInput as error:
            raise InvalidRecord(f"moves, move {number}: {error}") from None
    return tuple(moves)


def _payouts(written: object) -> tuple[int, ...]:
    if not isinstance(written, list | tuple) or not all(
        type(amount) is int and abs(amount) < 10**MOST_DIGITS for amount in written
    ):
        raise InvalidRecord(f"payouts: expected a whole number for each seat, not {quote(written)}.")
    return tuple(written)


def read_names(written: object, seats: int) -> tuple[str, ...]:
    if isinstance(written, Mapping):
        written = [written.get(str(seat), f"seat {seat}") for seat in range(1, seats + 1)]
    if not isinstance(written, list | tuple) or not all(isinstance(name, str) for name in written):
        raise InvalidRecord(f"names: expected a list of names by seat, not {quote(written)}.")
    return tuple(written)


def read_address_label(written: object) -> str | None:
    if written is not None and not isinstance(written, str):
        raise InvalidRecord(f"address: expected text, not {quote(written)}.")
    return written
