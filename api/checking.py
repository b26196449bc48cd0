"""Trying a bot. It starts a program and needs no store, so it is no route of the server."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from ..domain.errors import BadInput, quote
from ..domain.tournament.entrants import BUILT_IN_BOTS, COMMAND
from ..infra.plugins import find_game
from ..tournaments.play.bots import BotFunction, read_kind
from ..tournaments.play.programs import storeless_program
from .flags import command
from .opened import File, Report, silent

if TYPE_CHECKING:
    from ..tournaments.play.checking.check import BotCheck


@command(set="options")
def check_bot(
    game: str,
    bot: str | BotFunction,
    options: Mapping[str, object] | None = None,
    seats: int | None = None,
    seed: int | str = 1,
    report: Report = silent,
    *,
    unconfined: bool = False,
    transcript: File | None = None,
    examples: File | None = None,
) -> "BotCheck":
    """Try a `cmd:` program or a function on every kind of turn. `options` may include `move_seconds`."""
    from ..tournaments.play.checking import check

    if bot in BUILT_IN_BOTS:
        raise BadInput(f'{bot} is built in, and needs no check. Name your own, as in "cmd:python bot.py".')
    if isinstance(bot, str) and not bot.startswith(COMMAND):
        raise BadInput(f"Give the bot's command line after cmd:, as in {quote(COMMAND + bot)}.")
    if not isinstance(bot, str) and (unconfined or transcript or examples):
        raise BadInput("Only a cmd: bot takes --unconfined, --transcript or --examples.")
    path = None if transcript is None else Path(transcript)
    guest = storeless_program(read_kind(bot), unconfined) if isinstance(bot, str) else bot
    found = check.check_bot(find_game(game), guest, options or {}, seats, str(seed), report, path)
    return found if examples is None else check.with_examples_saved(found, Path(examples))
