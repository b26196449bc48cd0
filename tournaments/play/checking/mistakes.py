"""Naming what a bot did wrong, and what its author should look at."""

import re
import traceback
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Struct

from ....domain.errors import BadInput, IllegalMove, quote
from ..bots import Answer
from ..guests import Breakdown, cause_of

Name: TypeAlias = Literal[
    "cannot-start", "answers-start", "illegal-move", "unreadable-move", "not-json", "wrong-key", "not-text",
    "stray-output", "two-answers", "long-line", "no-flush", "no-newline", "too-slow", "crash",
    "endless-hand", "answers-end", "crash-at-end", "no-exit",
]  # fmt: skip

HINTS: Mapping[Name, str] = {
    "answers-start": 'Write only when "type" is "turn". A table may take this line for the first move.',
    "illegal-move": 'Choose from "legal". The move in "default" is always legal.',
    "unreadable-move": 'Send a text from "legal" as it is, or an entry\'s verb with an amount or its cards.',
    "not-json": 'Answer with one line of JSON, such as {"move": "pass"}. Debugging goes to standard error.',
    "wrong-key": 'The answer is an object whose "move" is text, such as {"move": "bid 250"}.',
    "not-text": 'Return the move as text, such as "bid 250".',
    "stray-output": "Standard output is for answers alone. Print all else to standard error.",
    "two-answers": "Write one line for each turn. A table may take the second for the next move.",
    "long-line": "An answer needs only the move.",
    "no-flush": "Read a line at a time, and flush after each answer: print(..., flush=True) in Python.",
    "no-newline": "End each answer with a newline.",
    "too-slow": 'Answer each turn within "deadline_ms", and flush the answer.',
    "crash": 'A bot must outlast every turn. Entries of "legal" may be objects, and their "most" null.',
    "endless-hand": "Do not signal or raise for ever.",
    "answers-end": 'Write only when "type" is "turn".',
    "crash-at-end": 'The "end" line has only "address" and "events", and the input closes after it.',
    "no-exit": "Exit when the input closes, and save any files before that.",
}

TIME_OUTS: tuple[Name, ...] = ("no-flush", "no-newline", "too-slow")
HARMLESS: tuple[Name, ...] = ("answers-end", "crash-at-end", "no-exit")
"""These come after the last move, so a table never records a fault for them."""


class Mistake(Struct, frozen=True):
    """One sort of mistake, with the first example of it."""

    name: Name
    what: str
    hint: str
    times: int = 1
    rule: str | None = None
    address: str | None = None
    """The conversation's `address`, by which it can be found in a transcript."""
    turn: str | None = None
    """The kind of turn."""
    legal: str | None = None
    output: str = ""
    """The end of a program's standard error, or a function's traceback."""
    sent: tuple[str, ...] = ()
    """The lines that the bot had been sent. Given as its input, they repeat the mistake."""
    file: str | None = None
    """Where those lines were saved, if they were."""

    @property
    def label(self) -> str:
        """What tells this mistake from the others, fit for a file's name."""
        return re.sub(r"[^\w-]", "-", f"{self.name}-{self.rule}") if self.rule else self.name


class Diagnosis(NamedTuple):
    name: Name
    what: str
    rule: str | None = None
    output: str = ""


def of_move(fault: Exception, answer: str | None) -> Diagnosis | None:
    """Return what is wrong with an answer that the game refused, if it was the game that did."""
    if isinstance(fault, IllegalMove):
        return Diagnosis("illegal-move", f"it answered {quote(answer)}: {cause_of(fault)}", fault.rule)
    return Diagnosis("unreadable-move", cause_of(fault)) if isinstance(fault, BadInput) else None


def of_function(fault: Exception) -> Diagnosis:
    if error := fault.__cause__:
        return Diagnosis("crash", cause_of(fault), output="".join(traceback.format_exception(error)))
    return Diagnosis("not-text", cause_of(fault))


def of_surplus(lines: Sequence[str], turns: int) -> Diagnosis | None:
    """Return what the lines are, if there are more of them than turns."""
    if len(lines) <= turns:
        return None
    others = [line for line in lines if _json_in(line, Answer) is None]
    if others and _json_in("".join(lines[turns - 1 :])) is not None:
        return Diagnosis("not-json", f"it spread one answer over {len(lines) - turns + 1} lines")
    if others:
        return Diagnosis("stray-output", f"it wrote {quote(others[0])}, which is not an answer")
    return Diagnosis("two-answers", "it wrote more answers than it was given turns")


def of_program(fault: Exception, line: str | None, status: int | None) -> Diagnosis:
    """Return why a program gave no move, though it had time. `line` is what it wrote, if anything."""
    if not isinstance(fault, Breakdown):
        return Diagnosis("not-json" if _json_in(line or "") is None else "wrong-key", cause_of(fault))
    if line:
        return Diagnosis("long-line", cause_of(fault))
    ending = "" if status is None else f", with status {status}"
    return Diagnosis("crash", f"it stopped before it answered{ending}")


def _json_in(text: str, shape: type = object) -> object:
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
