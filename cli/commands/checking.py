"""Trying a bot before it is entered."""

from pathlib import Path
from typing import Annotated

import typer

from .. import arguments as arg
from ..session import RUNNING, Session, command, pairs


@command(RUNNING, "check-bot", store=False)
def check_bot(
    session: Session,
    game: arg.GameArgument,
    bot: Annotated[str, typer.Argument(metavar="BOT", help='The program, as in "cmd:python bot.py".')],
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", "-o", metavar="KEY=VALUE", help="An option of the game, or move_seconds."),
    ] = None,
    seats: Annotated[int | None, typer.Option(metavar="N", help="The size of the table.")] = None,
    seed: Annotated[str, typer.Option(metavar="S", help="Another seed gives other cards.")] = "1",
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Let the bot run as you do, able to read your files.")
    ] = False,
    examples: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Save the input that repeats each mistake.")
    ] = None,
    transcript: arg.Transcript = None,
) -> None:
    """Try a bot on every kind of turn, and say what it gets wrong.

    Example: croupier check-bot truco "cmd:python examples/bot.py"
    """
    from ...api import checking
    from ..show.bot_check import bot_check

    options = dict(pairs(settings, "KEY=VALUE"))
    with session.out.progress(f"Checking at {game}", "turns") as report:
        found = checking.check_bot(
            game,
            bot,
            options,
            seats,
            seed,
            report,
            unconfined=unconfined,
            transcript=transcript,
            examples=examples,
        )
    if session.json:
        session.out.json(found)
    else:
        bot_check(session.out, found, bot.partition(":")[2])
    if not found.ok:
        raise typer.Exit(1)
