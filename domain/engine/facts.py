"""The few facts by which a hand is found again: who bid, how much, and how the hand ended."""

from collections.abc import Mapping, Sequence
from typing import Final, Literal, TypeAlias

from msgspec import Struct

from ..language import tr_later

FactKind: TypeAlias = Literal["number", "word", "suit", "truth", "seats", "by seat"]
"""A suit is its letter, `seats` is a list of seats, and `by seat` is a list with a number for each seat."""

Facts: TypeAlias = Mapping[str, int | str | Sequence[int] | None]
"""The facts of one hand, by name. A fact that the hand does not have is left out, or is None."""

ENDING: Final = "ending"
PLAYED, AS_WRITTEN, BY_RULING, VOID = (
    tr_later("played out"),
    tr_later("as written"),
    tr_later("by ruling"),
    tr_later("void"),
)
"""The endings of a hand for which its game gives none."""


class Fact(Struct, frozen=True):
    """Something that `croupier hands --where` can ask of a hand."""

    name: str
    kind: FactKind
    about: str
    words: tuple[str, ...] = ()
    """Every value that a fact of the kind `word` can have."""


def endings(*words: str) -> Fact:
    """Return the fact `ending`, with a game's own words for how a hand ends."""
    return Fact(ENDING, "word", "how the hand ended", words)


COMMON_FACTS = (
    Fact("payout", "by seat", "what a seat is paid, after any rulings"),
    Fact("dealer", "seats", "who dealt"),
    Fact("source", "word", "how croupier came by the hand", ("dealt", "recorded", "score line", "ruling")),
    Fact("time_outs", "number", "how many moves were made for players whose time had run out"),
    Fact("disputes", "number", "how many disputes were opened on the hand"),
    Fact("rulings", "number", "how many of those have been ruled on"),
    Fact("ruling", "word", "what was ruled", ("dismiss", "void", "adjust", "forfeit")),
)
"""The facts that croupier knows of a hand of any game."""

RESERVED = frozenset({*(fact.name for fact in COMMON_FACTS), "order", "put_in_by", "address", "names"})
"""Names that a game may not give to a fact."""


def every_fact(own: Sequence[Fact]) -> tuple[Fact, ...]:
    """Return `ending`, the rest of a game's `own` facts, and then those of every game."""
    words = [word for fact in own if fact.name == ENDING for word in fact.words]
    ending = endings(*dict.fromkeys([*words, PLAYED, AS_WRITTEN, BY_RULING, VOID]))
    return (ending, *(fact for fact in own if fact.name != ENDING), *COMMON_FACTS)


def fits(fact: Fact, value: object, seats: int, suits: Mapping[str, str]) -> bool:
    """Whether a game may give this value for the fact, at a table of so many seats."""
    if fact.kind in ("seats", "by seat"):
        if not isinstance(value, list | tuple) or any(type(each) is not int for each in value):
            return False
        return len(value) == seats if fact.kind == "by seat" else all(0 < seat <= seats for seat in value)
    if fact.kind in ("word", "suit"):
        return isinstance(value, str) and value in (fact.words if fact.kind == "word" else suits)
    return type(value) is (bool if fact.kind == "truth" else int)
