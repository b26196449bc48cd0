"""The language in which players are spoken to. Text is written in English, and marked for gettext here.

A message is a whole sentence or phrase, with `{names}` for what varies, so that a translator can reorder it.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from gettext import NullTranslations
from itertools import islice
from typing import Literal, NamedTuple, TypeVar

T = TypeVar("T")
Code = Literal["en", "es"]


class Language(NamedTuple):
    code: Code
    translations: NullTranslations
    labels: Callable[[str], str | None] = lambda label: None
    """Gives the translation of a `stored_label`, if there is one."""


ENGLISH = Language("en", NullTranslations())
_spoken = ContextVar("spoken", default=ENGLISH)

_BY_SOUND = {
    ("es", "y"): ("h?[ií](?![aeouáéóú])|y(?![aeiouáéíóú])", "e"),
    ("es", "o"): ("h?[oó]", "u"),
}
"""Each conjunction that changes before a word that begins with its own sound, as in `Ana e Inés`."""


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Word all text in a language. `@speaking(ENGLISH)` guards a function whose text is stored."""
    before = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(before)


def spoken_in(language: Language, lazy: Iterator[T]) -> Iterator[T]:
    """Word each item as it is asked for, and leave the asker's own language as it was."""
    while True:
        with speaking(language):
            found = list(islice(lazy, 1))
        if not found:
            return
        yield found[0]


def spoken_language() -> Language:
    return _spoken.get()


def spoken() -> Code:
    return _spoken.get().code


def tr(message: str, /, **values: object) -> str:
    return _spoken.get().translations.gettext(message).format_map(values)


def tr_count(one: str, several: str, count: int, /, **values: object) -> str:
    """Translate a message that depends on a number, which it may show as `{count}`."""
    return _spoken.get().translations.ngettext(one, several, count).format(count=count, **values)


def tr_as(context: str, message: str, /, **values: object) -> str:
    """Translate a word whose translation depends on its `context`, such as "round" or "place"."""
    return _spoken.get().translations.pgettext(context, message).format_map(values)


def tr_later(message: str) -> str:
    """Mark a message in a constant. Give it to `tr` when it is shown."""
    return message


def tr_later_as(context: str, message: str) -> str:
    """Mark a word in a constant. Give it to `tr_as`, with the same context, when it is shown."""
    return message


def tr_pattern(message: str) -> str:
    """Translate a message, and leave any `{names}` as they are, as for a page's script to fill in."""
    return _spoken.get().translations.gettext(message)


def tr_list(words: Iterable[object], last: Literal["and", "or"] = "and") -> str:
    """`A`, `A and B`, `A, B and C`."""
    *others, final = [str(word) for word in words] or [""]
    if not others:
        return final
    conjunction = tr_as("list", "and") if last == "and" else tr_as("list", "or")
    return f"{', '.join(others)} {said_before(conjunction, final)} {final}"


def said_before(word: str, following: str) -> str:
    """Return a word in the form that it takes before another."""
    sound, changed = _BY_SOUND.get((spoken(), word), (None, word))
    return changed if sound and re.match(sound, following, re.IGNORECASE) else word


# Bots settle millions of hands with the same few labels.
@lru_cache(maxsize=4096, typed=True)
def stored_label(message: str, /, **values: object) -> str:
    """Return words that go into the log, such as a payout's label. They are always English.

    `read_label` translates them, so each value must be a figure, a card or another stored label. With no
    values the message comes back as it is, to be formatted later.
    """
    return message.format_map(values) if values else message


def read_label(label: str) -> str:
    """Translate what `stored_label` gave. Any other text comes back as it is."""
    return _spoken.get().labels(label) or label
