"""Asking at a terminal for a table's scores, and whether unlikely ones are right."""

from collections.abc import Sequence

from ...domain.errors import BadInput, Refused
from ...tournaments.commands.slips import Score
from ...tournaments.imports.scores import read_score
from ..output import safe
from ..session import Session
from .keyboard import LEAVING, drop_typing

NOT_RECORDED = "Nothing was recorded"


def ask_for_scores(session: Session, table: str, stacks: bool) -> tuple[list[Score], bool]:
    """Return a figure for each side, in the printed order, and whether the figures are final stacks."""
    row, scoring = session.front_desk.table_to_score(table), session.front_desk.scoring(table)
    if scoring.stack is not None:
        wanted = f"each final stack (everyone began with {scoring.stack})"
    elif scoring.games_to_win > 1:
        wanted = "each side's score in each game, as in 30/5/30"
    else:
        wanted = "each side's gain or loss" if scoring.chips else "each side's score"
    session.out.say(f"{row.address}: type {wanted}. To stop, type q.")
    stacks = stacks or scoring.stack is not None
    return [_ask_for_score(session, " & ".join(side.entrants), stacks) for side in row.sides], stacks


def _ask_for_score(session: Session, name: str, stacks: bool) -> Score:
    whose = f"score of {name}" if name.isdigit() else name
    while (text := _answer(f"  {safe(whose)}: ")) not in LEAVING:
        try:
            return read_score(text, stacks)
        except BadInput as error:
            session.out.say((str(error), "red"))
    raise Refused(NOT_RECORDED)


def ask_if_sure(session: Session, doubts: Sequence[str]) -> None:
    """Return only if the director says that the scores are right."""
    for doubt in doubts:
        session.out.say((doubt, "yellow"))
    drop_typing()
    if _answer("Record as typed? [y/N] ") not in ("y", "yes"):
        raise Refused(NOT_RECORDED, "TN-67")


def _answer(question: str) -> str:
    try:
        return input(question).strip().lower()
    except EOFError:
        print()
        return LEAVING[0]
