"""Moves as text (`bid 250`), the syntax of their verbs, and the ways to list the legal ones."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from ..errors import BadInput, hint, quote
from ..language import tr, tr_later, tr_pattern
from .cards import Cards, Pack

MOST_DIGITS = 15
"""Larger numbers would not survive JSON readers that use doubles."""

LONGEST_MOVE = 400


class Move(Struct, frozen=True, gc=False):
    """A well-formed move, whoever makes it. `text` is its standard spelling, such as `play TS`."""

    text: str
    verb: str
    words: tuple[str, ...] = ()

    @property
    def number(self) -> int:
        return int(self.words[0])


class Syntax(NamedTuple):
    """What may follow a verb. `read` returns the words in standard spelling, or None if they do not fit."""

    takes: str
    read: Callable[[Sequence[str], Pack], tuple[str, ...] | None]
    pattern: str = "( .+)?"
    """A regular expression for those words, each after a space. `<card>` and `<suit>` are the pack's."""


def read_number(word: str) -> int:
    if not (word.isascii() and word.isdigit()):
        raise BadInput(tr("{typed} is not a number in digits.", typed=quote(word)))
    if len(word.lstrip("0")) > MOST_DIGITS:
        raise BadInput(
            tr(
                "{typed} is too large: a number has {most_digits} digits at most.",
                typed=quote(word),
                most_digits=MOST_DIGITS,
            )
        )
    return int(word.lstrip("0") or "0")


def _numbers(words: Sequence[str]) -> tuple[str, ...]:
    return tuple(str(read_number(word)) for word in words)


NOTHING = Syntax(tr_later("nothing"), lambda words, _: None if words else (), "")
NUMBER = Syntax(
    tr_later("one number"), lambda words, _: _numbers(words) if len(words) == 1 else None, " [0-9]+"
)
NUMBER_OR_NOTHING = Syntax(
    tr_later("one number or nothing"), lambda words, _: None if words[1:] else _numbers(words), "( [0-9]+)?"
)
CARD = Syntax(
    tr_later("one card"), lambda words, pack: (pack.read(words[0]),) if len(words) == 1 else None, " <card>"
)
CARDS = Syntax(
    tr_later("one or more cards"), lambda words, pack: tuple(map(pack.read, words)) or None, "( <card>)+"
)
SUIT = Syntax(
    tr_later("one suit"),
    lambda words, pack: (pack.read_suit(words[0]),) if len(words) == 1 else None,
    " <suit>",
)


class Grammar:
    """A game's verbs. `read` turns what somebody typed into a `Move`."""

    def __init__(self, pack: Pack, verbs: Mapping[str, Syntax], aliases: Mapping[str, str] | None = None):
        self.pack = pack
        self.verbs = verbs
        self.aliases = aliases or {}
        # The same few hundred moves make up nearly all play.
        self.read: Callable[[str], Move] = lru_cache(maxsize=4096)(self._read)

    def _read(self, typed: str) -> Move:
        if len(typed) > LONGEST_MOVE:
            raise BadInput(tr("A move has {longest_move} characters at most.", longest_move=LONGEST_MOVE))
        first, *rest = typed.replace(",", " ").split() or [""]
        verb = self.aliases.get(first.lower(), first.lower())
        if verb not in self.verbs:
            raise BadInput(
                tr("{typed} is not a verb of this game.", typed=quote(first)) + hint(verb, self.verbs)
            )
        syntax = self.verbs[verb]
        words = syntax.read(rest, self.pack)
        if words is None:
            raise BadInput(
                tr(
                    "{typed} is malformed: {verb} takes {what}.",
                    typed=quote(typed),
                    verb=verb,
                    what=tr_pattern(syntax.takes),
                )
            )
        return Move(" ".join((verb, *words)), verb, words)


class Amounts(Struct, frozen=True, tag="amounts"):
    """`verb N` for each N from `least` to `most` in steps. With no `most`, there is no ceiling."""

    verb: str
    least: int
    most: int | None
    step: int = 1

    def __contains__(self, amount: int) -> bool:
        within = amount >= self.least and (self.most is None or amount <= self.most)
        return within and (amount - self.least) % self.step == 0


class Selection(Struct, frozen=True, tag="cards"):
    """`verb` with any `count` of these cards."""

    verb: str
    count: int
    cards: Cards


Legal: TypeAlias = Sequence[str | Amounts | Selection]
"""All that a seat may do: moves as text, or families of moves too large to spell out."""


def is_listed(move: Move, legal: Legal) -> bool:
    """Return whether the move is among the legal ones. The order of its cards does not matter."""
    for choice in legal:
        if isinstance(choice, Amounts):
            fits = move.verb == choice.verb and bool(move.words) and move.number in choice
        elif isinstance(choice, Selection):
            is_held = Counter(move.words) <= Counter(choice.cards)
            fits = move.verb == choice.verb and len(move.words) == choice.count and is_held
        else:
            fits = sorted(choice.split()) == sorted(move.text.split())
        if fits:
            return True
    return False


def first_move(legal: Legal) -> str:
    """Return the first legal move, with the lowest amount or the first cards if there is a choice."""
    choice = legal[0]
    if isinstance(choice, Amounts):
        return f"{choice.verb} {choice.least}"
    if isinstance(choice, Selection):
        return " ".join((choice.verb, *choice.cards[: choice.count]))
    return choice


def in_words(legal: Legal) -> str:
    """Return the moves as one line, gathered by verb: `play AS | KH | 9D`."""
    by_verb: dict[str, list[str]] = {}
    for choice in legal:
        if isinstance(choice, Amounts):
            verb, rest = choice.verb, _range_in_words(choice)
        elif isinstance(choice, Selection):
            verb, rest = (
                choice.verb,
                tr("any {count} of {cards}", count=choice.count, cards=" ".join(choice.cards)),
            )
        else:
            verb, _, rest = choice.partition(" ")
        by_verb.setdefault(verb if rest else f"{verb} ", []).append(rest)
    return ",  ".join(f"{verb} {' | '.join(rests)}".strip() for verb, rests in by_verb.items())


def _range_in_words(amounts: Amounts) -> str:
    least, most, step = amounts.least, amounts.most, amounts.step
    if most is not None and most <= least:
        return str(least)
    reach = (
        tr("{least} or more", least=least)
        if most is None
        else tr("{least} to {most}", least=least, most=most)
    )
    return tr("{reach} in steps of {step}", reach=reach, step=step) if step > 1 else reach
