"""The rule sheets of the installed games and of tournaments, whole or clause by clause."""

import re
import sys
from functools import cache
from pathlib import Path

from ..domain import tournament
from ..domain.engine.game import AnyGame
from ..domain.errors import UnknownName, hint, quote
from .plugins import all_games, find_game, game_ids

TOURNAMENT_RULES = Path(tournament.__file__).with_name("rules.md")

_CLAUSE = re.compile(r"^(?:- )?\*\*([^\W\d_][\w-]*-\d+)\b", re.MULTILINE)
_NEXT_SECTION = re.compile(r"^(?:#|Options shared by)", re.MULTILINE)


def rule_sheet_of(game: AnyGame) -> Path | None:
    """Return the game's rule sheet. A variant that has none takes that of the game which it subclasses."""
    for kind in type(game).__mro__:
        source = getattr(sys.modules.get(kind.__module__), "__file__", None)
        if source and (path := Path(source).parent / game.rule_sheet).is_file():
            return path
    return None


def _text(rule_sheet: Path) -> str:
    return rule_sheet.read_text(encoding="utf-8-sig", errors="replace")


@cache
def clauses_in(rule_sheet: Path) -> dict[str, str]:
    """Return each clause of one rule sheet, with its tables, as Markdown."""
    _, *parts = re.split(f"(?={_CLAUSE.pattern})", _text(rule_sheet), flags=re.MULTILINE)
    return {
        name: re.sub(r"^(?:- |  )", "", _NEXT_SECTION.split(text)[0], flags=re.MULTILINE).strip()
        for name, text in zip(parts[::2], parts[1::2], strict=True)
    }


def clauses_of(game: AnyGame) -> dict[str, str]:
    """Return the clauses that a game may cite: those of its rule sheet, and those of tournaments."""
    own = rule_sheet_of(game)
    return clauses_in(TOURNAMENT_RULES) | (clauses_in(own) if own else {})


def _rule_sheets() -> dict[Path, list[str]]:
    """Return every rule sheet, with the ids of the games that it covers."""
    found = {TOURNAMENT_RULES: ["tournaments"]}
    for game in all_games():
        if path := rule_sheet_of(game):
            found.setdefault(path, []).append(game.id)
    return found


def _spelling(clause: str) -> str:
    """Return one form for all the ways to type a clause: `AP-14`, `ap14`, `AP 014`."""
    return re.sub(r"[- ]?0*(\d+)$", r"-\1", clause.casefold()[:200])


def rules(name: str) -> str:
    """Return a clause such as `AP-14`, or the whole rule sheet of a game or of `tournaments`, as Markdown."""
    wanted = name.strip().lower()
    if wanted == "tournaments":
        return _text(TOURNAMENT_RULES)
    if wanted in game_ids():
        game = find_game(wanted)
        if path := rule_sheet_of(game):
            return _text(path)
        raise UnknownName(
            f"The game {game.id} has no rule sheet: its package should hold {game.rule_sheet}, "
            f"beside the module {type(game).__module__}."
        )
    rule_sheets = _rule_sheets()
    found = {
        ", ".join(games): text
        for path, games in rule_sheets.items()
        for clause, text in clauses_in(path).items()
        if _spelling(clause) == _spelling(wanted)
    }
    if len(found) > 1:
        # Two authors may have chosen the same prefix.
        return "\n\n".join(f"## In {games}\n\n{text}" for games, text in found.items())
    if found:
        return found.popitem()[1]
    families = {path.parent.name: path for path, games in rule_sheets.items() if len(games) > 1}
    if wanted in families:
        return _text(families[wanted])
    known = [clause for path in rule_sheets for clause in clauses_in(path)]
    known += [*game_ids(), *families, "tournaments"]
    raise UnknownName(f"No clause or game is named {quote(name)}.{hint(name, known)}")
