"""The rule sheets that ship in the package, whole or clause by clause."""

import re
from functools import cache
from importlib.resources import files

from .. import domain
from ..domain.errors import UnknownName, hint, quote
from .plugins import find_game, game_ids

_CLAUSE = re.compile(r"^(?:- )?\*\*([A-Z]{2}-\d+)", re.MULTILINE)
_NEXT_SECTION = re.compile(r"^(?:#|Options shared by)", re.MULTILINE)


@cache
def sheets() -> dict[str, str]:
    folder = files(domain) / "sheets"
    return {file.name.removesuffix(".md"): file.read_text(encoding="utf-8") for file in folder.iterdir()}


@cache
def clauses() -> dict[str, str]:
    """Each clause with its tables, as Markdown."""
    found = {}
    for sheet in sheets().values():
        starts = list(_CLAUSE.finditer(sheet))
        for start, end in zip(starts, [*(s.start() for s in starts[1:]), len(sheet)], strict=True):
            text = _NEXT_SECTION.split(sheet[start.start() : end], maxsplit=1)[0]
            found[start[1]] = re.sub(r"^(?:- |  )", "", text, flags=re.MULTILINE).strip()
    return found


def rules(name: str) -> str:
    """A clause such as `AP-14`, or the whole sheet of a game, as Markdown."""
    wanted = name.strip().lower()
    if found := re.fullmatch(r"([a-z]{2})[- ]?0*(\d+)", wanted):
        clause = f"{found[1].upper()}-{found[2]}"
        if clause in clauses():
            return clauses()[clause]
    if wanted in game_ids():
        return sheets()[find_game(wanted).sheet]
    if wanted in sheets():
        return sheets()[wanted]
    known = [*clauses(), *game_ids(), *sheets()]
    raise UnknownName(f"No clause or game is named {quote(name)}.{hint(name, known)}")
