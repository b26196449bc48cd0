"""What a correction or a ruling would change, with the form that then makes it."""

from collections.abc import Callable
from typing import Literal, TypeVar

import msgspec

from ....api.backstage import Backstage
from ....api.opened import NOTHING_STORED
from ....domain.errors import BadInput, Overtaken
from ....projections.history.meanwhile import Seen
from ....projections.shapes import Decided
from ....tournaments.imports.scores import read_scores
from .asked import Asked, Values

T = TypeVar("T")


class _Correction(msgspec.Struct):
    table: str
    reason: str
    written: dict[str, str] = {}
    places: dict[str, int] = {}
    forfeit: list[str] = []
    on_time: bool = False
    stacks: bool = False
    sure: bool = False
    later: Literal["keep", "replay"] | None = None


class _Ruling(msgspec.Struct):
    dispute: int
    reason: str
    way: Literal["dismiss", "void", "adjust", "customary", "forfeit", "play_again"] | None = None
    adjust: dict[str, int] = {}
    forfeit: str | None = None
    places: dict[str, int] = {}
    later: Literal["keep", "replay"] | None = None


def correction(club: Backstage, asked: Asked) -> Values:
    typed = _read(asked, _Correction)
    keys: Values = {**msgspec.structs.asdict(typed), "correct": True, "strict": True}
    del keys["later"], keys["table"], keys["written"]
    keys |= {typed.later: True} if typed.later else {}
    address, scores = f"{asked.cup}/{typed.table}", read_scores(typed.written, typed.stacks)
    shown = _tried(club, asked, lambda: club.result(address, scores, **keys, dry_run=True))
    return shown | {"command": keys | {"table": typed.table, "written": typed.written}}


def ruling(club: Backstage, asked: Asked) -> Values:
    typed = _read(asked, _Ruling)
    keys: Values = {"dispute": typed.dispute, "reason": typed.reason, **_way_of(typed)}
    keys |= {typed.later: True} if typed.later else {}
    keys |= {"places": typed.places} if typed.way not in ("dismiss", "play_again") else {}
    return _tried(club, asked, lambda: club.ruling(asked.cup, **keys, dry_run=True)) | {"command": keys}


def _way_of(typed: _Ruling) -> Values:
    """The form sends the fields of every way, and only those of the chosen one count."""
    match typed.way:
        case None:
            raise BadInput("Choose one of the ways to rule.")
        case "adjust" if not (typed.adjust or typed.places):
            raise BadInput("Type what to add to a side's score, or to take from it; or state the places.")
        case "adjust":
            return {"adjust": typed.adjust}
        case "forfeit" if not typed.forfeit:
            raise BadInput("Choose “Who is placed last”.")
        case "forfeit":
            return {"forfeit": typed.forfeit}
        case "play_again":
            return {"void": True, "play_again": True}
    return {typed.way: True}


def _read(asked: Asked, form: type[T]) -> T:
    try:
        return msgspec.convert(asked.given, form)
    except msgspec.ValidationError:
        raise BadInput("That is not what the form sends.") from None


def _tried(club: Backstage, asked: Asked, dry_run: Callable[[], Decided]) -> Values:
    """Rehearse a command. If the same thing was changed while its form was being filled in, say that too."""
    try:
        with club.having_seen(Seen(asked.text("seen"))):
            tried, meanwhile = dry_run(), ""
    except Overtaken as overtaken:
        tried, meanwhile = dry_run(), overtaken.cause
    notes = [note for note in tried.notes if note != NOTHING_STORED]
    return {"changes": tried.changes, "notes": notes, "meanwhile": meanwhile}
