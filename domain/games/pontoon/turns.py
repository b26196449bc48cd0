"""A seat's turn, and the terms on which it may use a verb.

The list of legal moves and each refusal are both read off the same terms, so they cannot disagree.
A term's reason may be shown to the whole table: it names no card and no total.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from msgspec import Struct

from ...engine.events import Event, Seat
from ...engine.moves import Amounts, Move
from ...engine.verbs import spoken_move
from ...errors import IllegalMove
from ...language import tr
from .events import Step


class Turn(Struct, frozen=True):
    seat: Seat
    step: Step
    verbs: tuple[str, ...]
    rule: str = "BK-3"
    """The clause that refuses any other verb."""
    hand: int = 1


Due: TypeAlias = Turn | Event | Callable[[], Event]
"""What comes next: a move, an event that follows by rule, or a dealing of cards that are not yet known."""
Procedure: TypeAlias = Iterator[Due]
"""Part of a deal, step by step. It is resumed after each event, and so always sees the present layout."""


Reason: TypeAlias = Callable[[], str]
"""Listing the legal moves meets every term, so the words are put together only for a refusal."""


class Bar(Struct, frozen=True):
    """The verb may not be used now."""

    rule: str
    reason: Reason


class Limit(Struct, frozen=True):
    """Bounds on the verb's amount."""

    rule: str
    reason: Reason
    least: int = 1
    most: int | None = None


Terms: TypeAlias = Iterator[Bar | Limit]


def between(rule: str, what: Reason, least: int, most: int) -> Limit:
    def reason() -> str:
        if least == most:
            return tr("{what} is exactly {amount}", what=what(), amount=least)
        return tr("{what} is from {least} to {most}", what=what(), least=least, most=most)

    return Limit(rule, reason, least, most)


def allowed(verb: str, terms: Iterable[Bar | Limit]) -> str | Amounts | None:
    """The moves with this verb that meet all the terms, if there are any."""
    least: int | None = None
    most: int | None = None
    for term in terms:
        if isinstance(term, Bar):
            return None
        least = term.least if least is None else max(least, term.least)
        if term.most is not None:
            most = term.most if most is None else min(most, term.most)
    if least is None:
        return verb
    return Amounts(verb, least, most) if most is None or least <= most else None


def check(seat: Seat, move: Move, terms: Iterable[Bar | Limit]) -> None:
    for term in terms:
        if isinstance(term, Bar) or move.number not in Amounts(move.verb, term.least, term.most):
            raise refusal(seat, move, term.rule, term.reason())


def refusal(seat: Seat, move: Move, rule: str, reason: str) -> IllegalMove:
    return IllegalMove(
        rule,
        tr(
            "seat {seat} said {move}, but {why}",
            seat=seat,
            move=spoken_move(move.verb, move.words),
            why=reason,
        ),
    )
