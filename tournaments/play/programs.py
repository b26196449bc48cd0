"""Finding out whether a `cmd:` bot's program can start, before anything is at stake."""

import re
from pathlib import Path

from ...domain.errors import BadInput, Refused
from ...domain.tournament.entrants import COMMAND
from ...infra.store.access import Program, program_at
from ...infra.store.log import Log
from . import guests


def check_program(log: Log, command: str, unconfined: bool) -> None:
    """Refuse a `cmd:` command that cannot be started from here, or that needs `--unconfined`."""
    program = program_at(log, command, unconfined)
    _require_confinable(program)
    if reason := why_it_cannot_start(program):
        raise cannot_start(program, reason)


def storeless_program(command: str, unconfined: bool) -> Program:
    """Return the program of a `cmd:` command that plays with no store. Refuses if it needs `--unconfined`."""
    program = Program(command.removeprefix(COMMAND), unconfined, store=None)
    _require_confinable(program)
    return program


def _require_confinable(program: Program) -> None:
    from ...infra.processes.launch import why_not_confined

    if not program.unconfined and (reason := why_not_confined(program.command)):
        raise Refused(
            f"This bot needs --unconfined: {reason}. "
            "It could then read all that you can, the store too, so run only a program that you trust"
        )


def cannot_start(program: Program, reason: str) -> BadInput:
    return BadInput(f"{COMMAND}{program.command} cannot start: {reason}.\n{advice(program)}")


def why_it_cannot_start(program: Program) -> str | None:
    """Start a program, see whether it reads its input, and stop it. Return what went wrong, if anything.

    A confined program has none of its notes, so nothing that it has seen in play can sway the outcome.
    """
    from ...infra.processes.child import Child
    from ...infra.processes.launch import NotStarted

    try:
        # A space is less than a line, so the program is left waiting, with nothing to act on.
        Child(program, None, b" ", guests.STARTING_SECONDS + guests.USUAL_SECONDS).stop()
    except NotStarted as error:
        return as_run_from_here(str(error))
    return None


def as_run_from_here(reason: str) -> str:
    """Return why a program did not start, naming this folder for the working folder that stood in for it."""
    from ...infra.processes.readable import BOT_FOLDERS

    here = str(Path.cwd())
    reason = re.sub(rf"/[^\s'\"]*{re.escape(BOT_FOLDERS)}-\w+", lambda _: here, reason)
    return f"{reason} (run from {here})"


def advice(program: Program) -> str:
    """Return what to look at, for a program that cannot start."""
    paths = "A relative path starts from the folder that croupier is run in."
    if program.unconfined:
        return paths
    return (
        f"{paths} A confined bot has no network, reads only its own files and writes only new ones; "
        "one that needs more, and that you trust, can be given --unconfined."
    )
