"""Results, typed or loaded from a spreadsheet."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .. import arguments as arg
from ..output import signed
from ..session import DESK, Session, amounts, command, pairs
from .desk import seated

if TYPE_CHECKING:
    from ...projections.shapes import Seated
    from ...tournaments.commands.slips import Score


@command(DESK, writes=True, signed=True)
def result(
    session: Session,
    table: Annotated[
        str, arg.address("TABLE", "A table such as cup/r2/t3; with --file, the tournament or a round.")
    ],
    scores: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SCORE]...",
            help="One for each side, in the printed order or as NAME=SCORE; 30/5/30 gives each game. "
            "With none, a terminal asks for them.",
        ),
    ] = None,
    stacks: Annotated[
        bool, typer.Option("--stacks", help="The figures are final stacks, and not gains and losses.")
    ] = False,
    sure: Annotated[
        bool, typer.Option("--sure", help="Take a score that the match could hardly give.")
    ] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Refuse such a score, in place of a question or a note.")
    ] = False,
    place: arg.Places = None,
    forfeit: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="They did not appear; with a score, they left.")
    ] = None,
    on_time: Annotated[
        bool, typer.Option("--on-time", help="Time ran out. A dealt table ends after the hand in play.")
    ] = False,
    file: Annotated[
        Path | None,
        typer.Option(metavar="RESULTS", help="A spreadsheet of results, as `tables --csv` prints it."),
    ] = None,
    column: arg.Columns = None,
    sheet: arg.Sheet = None,
    dry_run: arg.DryRun = False,
    correct: Annotated[bool, typer.Option("--correct", help="Replace a result that was wrong.")] = False,
    reason: Annotated[str | None, typer.Option(metavar="TEXT", help="Why it is corrected.")] = None,
    keep: arg.Keep = False,
    replay: arg.Replay = False,
) -> None:
    """Enter or correct the result of a table played with real cards.

    Example: croupier result cup/r1/t1 60 -25 -35
    """
    from ...tournaments.commands.doubts import Doubtful

    given = read_scores(scores or [], stacks)
    if session.can_ask and not (scores or place or forfeit or on_time or file):
        from ..interactive.scores import ask_for_scores

        given, stacks = ask_for_scores(session, table, stacks)
    enter = partial(
        session.front_desk.result,
        table,
        given,
        places=amounts(place, "NAME=N"),
        forfeit=forfeit or (),
        on_time=on_time,
        stacks=stacks,
        file=file,
        column=pairs(column, "ROLE=HEADING"),
        sheet=sheet,
        dry_run=dry_run,
        correct=correct,
        reason=reason,
        keep=keep,
        replay=replay,
    )
    try:
        receipt = enter(sure=sure, strict=strict or session.can_ask)
    except Doubtful as doubtful:
        if strict:
            raise
        from ..interactive.scores import ask_if_sure

        ask_if_sure(session, doubtful.doubts)
        receipt = enter(sure=True)
    if file:
        seated(session, receipt, *([] if receipt.tables else ["No result was new."]))
    else:
        seated(session, receipt, *_stacks_and_gains(session, receipt))


def read_scores(words: list[str], stacks: bool) -> "list[tuple[str, Score]] | list[Score]":
    from ...domain.errors import BadInput, quote
    from ...tournaments.imports.scores import is_bust, read_score

    if any("=" in word for word in words):
        return [(name, read_score(text, stacks)) for name, text in pairs(words, "NAME=SCORE", last=True)]
    if name := next((word for word in words if not (any(map(str.isdigit, word)) or is_bust(word))), None):
        raise BadInput(f"{quote(name)} should be written NAME=SCORE, or give the scores alone, in order.")
    return [read_score(word, stacks) for word in words]


def _stacks_and_gains(session: Session, receipt: "Seated") -> list[str]:
    """Say a result in chips both ways, so that whoever typed one for the other sees it."""
    row = next((row for row in receipt.tables if row.scores), None)
    if (
        session.json
        or not (row and row.scores)
        or (start := session.front_desk.scoring(row.address).stack) is None
    ):
        return []
    gains = [(name, gain) for name, gain in zip(row.seats, row.scores, strict=True) if gain is not None]
    return [
        "Final stacks: " + ", ".join(f"{name} {start + gain} ({signed(gain)})" for name, gain in gains) + "."
    ]
