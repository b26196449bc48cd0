"""Reading `bid>300`. A condition is tried on facts in Python, so nothing that was typed reaches SQL."""

import operator
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ....domain.engine.cards import FRENCH, SUIT_NAMES, Pack
from ....domain.engine.facts import PLAYED, Fact
from ....domain.errors import BadInput, listed, quote
from ....domain.names import loose_key
from .sitters import Sitter

LONGEST = 300
_CONDITION = re.compile(r"([^<>=!≤≥≠]*)([<>=!≤≥≠]+)(.*)", re.DOTALL)
_NUMBER = re.compile(r"[+-]?([0-9]{1,18}|[0-9]{1,3}(,[0-9]{3}){1,5})")
_SPELT = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "=<": "<=", "≥": ">=", "=>": ">="}
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_TRUTHS = dict.fromkeys(("yes", "true"), True) | dict.fromkeys(("no", "false", "none", "nobody"), False)
_ALSO = {
    "played": PLAYED,
    "dismissed": "dismiss",
    "voided": "void",
    "adjusted": "adjust",
    "reneged": "renege",
}


class Condition(NamedTuple):
    fact: Fact
    sign: str
    wanted: Any
    """A value of the fact, a `Sitter`, or a truth: whether the hand has the fact at all."""

    def holds(self, values: Sequence[Any]) -> bool:
        """Whether any of a hand's values for the fact fits; for `!=`, whether none is equal."""
        if self.sign in _ORDERS:
            return any(_ORDERS[self.sign](value, self.wanted) for value in values)
        equal = any(values) == self.wanted if isinstance(self.wanted, bool) else self.wanted in values
        return equal == (self.sign == "=")


def _key(word: str) -> str:
    """Return what `Time-outs`, `time outs` and `timeouts` have in common."""
    return re.sub(r"[\W_]", "", loose_key(word))


def fact_named(typed: str, facts: Sequence[Fact]) -> Fact:
    key = _key(typed[:LONGEST])
    for spelling in key, key.removesuffix("s"), f"{key}s":
        for fact in facts:
            if _key(fact.name) == spelling:
                return fact
    raise BadInput(f"A hand of this game has no fact named {quote(typed.strip())}. {_all_of(facts)}")


def _all_of(facts: Sequence[Fact]) -> str:
    return f"Its facts are {listed(fact.name for fact in facts)}."


def values_in_words(fact: Fact, pack: Pack) -> str:
    """Return what a condition may compare the fact with."""
    choices = {
        "word": fact.words,
        "suit": [suit_in_words(suit, pack) for suit in pack.suits],
        "truth": ("yes", "no"),
        "seats": ("a name", "yes", "no"),
    }
    return listed(choices.get(fact.kind, ["a whole number"]), "or")


def suit_in_words(suit: str, pack: Pack) -> str:
    return SUIT_NAMES[suit] if pack is FRENCH else pack.suits[suit]


def read_condition(text: str, facts: Sequence[Fact], pack: Pack, who: Callable[[str], Sitter]) -> Condition:
    """Raises `BadInput`, or whatever `who` raises for a wrong name."""
    if len(text) > LONGEST:
        raise BadInput(f"A condition has at most {LONGEST} characters.")
    found = _CONDITION.fullmatch(text)
    name, sign, typed = (part.strip() for part in found.groups()) if found else ("", "", "")
    sign, typed = _SPELT.get(sign, sign), typed.strip("\"'")
    if not (name and typed and sign in ("=", "!=", *_ORDERS)):
        raise BadInput(
            f"{quote(text)} is not a condition. Give a fact, one of = != < <= > >=, and a value, "
            f'as in "payout<0". In a shell it needs the quotes. {_all_of(facts)}'
        )
    fact = fact_named(name, facts)
    wanted = _value(typed, fact, pack, who)
    if wanted is None:
        several = " Each condition must be given on its own." if _CONDITION.fullmatch(typed) else ""
        raise BadInput(f"{fact.name} cannot be {quote(typed)}. Give {values_in_words(fact, pack)}.{several}")
    if sign in _ORDERS and type(wanted) is not int:
        raise BadInput(f"Only numbers compare with {sign}. Give {fact.name}={typed} or {fact.name}!={typed}.")
    return Condition(fact, sign, wanted)


def _value(typed: str, fact: Fact, pack: Pack, who: Callable[[str], Sitter]) -> object:
    key, number = _key(typed), typed.replace("\N{MINUS SIGN}", "-")
    words = {_key(word): word for word in fact.words}
    if word := words.get(key) or words.get(_key(_ALSO.get(key, ""))):
        return word
    if key in _TRUTHS:
        return _TRUTHS[key]
    if fact.kind == "seats":
        return who(typed)
    if fact.kind == "suit":
        with suppress(BadInput):
            return pack.read_suit(typed)
        return next((s for s in pack.suits if suit_in_words(s, pack) in (key, f"{key}s")), None)
    if fact.kind in ("number", "by seat") and _NUMBER.fullmatch(number):
        return int(number.replace(",", ""))
    return None
