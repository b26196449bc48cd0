"""The kinds of bot, and what one is told and answers. None is handed more than its seat may see."""

from collections.abc import Callable, Mapping
from random import Random
from typing import TypeAlias

from msgspec import Struct

from ...domain.engine.chance import pick
from ...domain.engine.events import Event, Seat
from ...domain.engine.game import AnyGame, AnyHand
from ...domain.engine.hand import View
from ...domain.engine.moves import Legal
from ...domain.errors import UnknownName, hint, quote
from ...domain.names import tidy
from ...domain.tournament.entrants import COMMAND


class Seen(Struct, frozen=True):
    n: int
    type: str
    data: Event


class Start(Struct, frozen=True, tag="start"):
    """The first line that a program reads. It takes no answer."""

    address: str
    game: str
    options: Struct
    seat: Seat
    """Where the bot sits now. At duplicate that changes, so go by each turn's `seat`."""
    seats: int
    """How many seats the table has."""


class End(Struct, frozen=True, tag="end"):
    """The last line that a program reads. It takes no answer."""

    address: str
    events: tuple[Seen, ...]
    """What the seat has seen since its last turn."""


class Turn(Struct, frozen=True, tag="turn"):
    """All that a bot is told when it must move."""

    address: str
    seat: Seat
    view: View
    events: tuple[Seen, ...]
    """What the seat has seen since its last turn."""
    legal: Legal
    default: str
    """A legal move, which is made for a bot that gives none."""
    deadline_ms: int
    """The time allowed for the answer, in milliseconds."""


class Answer(Struct):
    """The one line that a bot writes for each turn. Other keys are ignored."""

    move: str


BotFunction: TypeAlias = Callable[[Turn], str]
Chooser: TypeAlias = Callable[[AnyGame, AnyHand, Seat, Random], str]

BUILT_IN: Mapping[str, Chooser] = {
    "random": lambda game, hand, seat, chance: pick(hand.legal(seat), chance),
    "basic": lambda game, hand, seat, chance: game.basic(
        hand.view(seat), hand.legal(seat), hand.options, chance
    ),
}


def read_kind(kind: str) -> str:
    if kind.startswith(COMMAND):
        from ...infra.processes.launch import split_command

        tidy(kind, "command line", longest=2000)
        split_command(kind.removeprefix(COMMAND))
        return kind
    if kind.strip().lower() not in BUILT_IN:
        raise UnknownName(f"No kind of bot is named {quote(kind)}.{hint(kind, [*BUILT_IN, 'cmd:COMMAND'])}")
    return kind.strip().lower()
