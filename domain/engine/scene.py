"""How a game shows itself without the terminal or a page knowing the game.

A game calls each player by seat, as in `seat 2`. croupier puts the names in afterwards, so a game never
handles text that users typed.
"""

import re
from collections.abc import Sequence

from msgspec import Struct

from .cards import Cards, PackName
from .events import Line, PayoutMade, Seat

_SEAT = re.compile(r"\b[Ss]eat (\d)\b")


class Pile(Struct, frozen=True):
    """Cards that lie together. Those that the viewer may not see are `HIDDEN`."""

    label: str
    cards: Cards


class Place(Struct, frozen=True):
    """One seat at the table."""

    seat: Seat
    piles: tuple[Pile, ...]
    tally: str
    """The seat's chips or score, in the game's words: `500 chips`, `7 buenas`."""
    notes: tuple[str, ...] = ()
    """A word or two each: `dealer`, `bid 250`, `3 tricks`."""
    played: Cards = ()
    """The cards that the seat has played to the middle of the table."""


class Scene(Struct, frozen=True):
    """The table as one viewer sees it, ready to be drawn."""

    pack: PackName
    caption: str
    places: tuple[Place, ...]
    middle: tuple[Pile, ...] = ()
    to_move: Seat | None = None


class Remark(Struct, frozen=True):
    """A sentence about the play, with the clauses behind it."""

    text: str
    rules: tuple[str, ...] = ()


class Account(Struct, frozen=True):
    """How a finished hand came out: one line for the result, then the sums that led to the payouts."""

    headline: str
    workings: tuple[Remark, ...] = ()


def counted(number: int, thing: str) -> str:
    """Return the number with its noun: `1 chip`, `2 chips`."""
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def with_names(text: str, names: Sequence[str]) -> str:
    """Return the text with each `seat 2` replaced by the name of that seat's player."""

    def name(found: re.Match[str]) -> str:
        seat = int(found[1])
        return names[seat - 1] if 1 <= seat <= len(names) else found[0]

    return _SEAT.sub(name, text)


def named_sums(sums: Sequence[PayoutMade], names: Sequence[str]) -> tuple[PayoutMade, ...]:
    def named(line: Line) -> Line:
        return Line(with_names(line.label, names), line.amount, line.rules)

    return tuple(PayoutMade(made.seat, made.amount, tuple(map(named, made.lines))) for made in sums)
