"""The `croupier` command: finding the one that was asked for, and turning errors into exit codes."""

import atexit
import contextlib
import gc
import inspect
import io
import os
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from .. import __version__
from .commands import COMMANDS, command_named
from .passwords import has_stray_password
from .session import SECTIONS, Db, LogJson, Session, Verbose, built, program

FIRST_NIGHT = ("desk", "new", "enter", "pair", "result", "finish")


class Commands(TyperGroup):
    """Loads and builds only the command that is run, which keeps start-up short."""

    def list_commands(self, ctx: Any) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        return built(command_named(cmd_name)) if cmd_name in COMMANDS else None

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing and has_stray_password(args):
            ctx.fail(
                'A database\'s address goes after --db, whole and in quotes: --db "host=HOST dbname=NAME".'
            )
        return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            from ..domain.errors import hint, quote
            from .output import safe

            ctx.fail(safe(f"There is no command {quote(args[0])}.{hint(args[0], COMMANDS)}"))
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        sections = {"All that a first night needs": list(FIRST_NIGHT)}
        commands = {name: command_named(name) for name in COMMANDS}
        for section in SECTIONS:
            sections[section] = [
                n for n, c in commands.items() if c.section == section and n not in FIRST_NIGHT
            ]
        for section, names in sections.items():
            summaries = ((inspect.getdoc(commands[name].function) or "").partition("\n")[0] for name in names)
            with formatter.section(section):
                formatter.write_dl([(n.ljust(11), text) for n, text in zip(names, summaries, strict=True)])


app = typer.Typer(
    cls=Commands,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _version(wanted: bool) -> None:
    if wanted:
        print(f"croupier {__version__}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def croupier(
    ctx: typer.Context,
    db: Db = None,
    verbose: Verbose = 0,
    log_json: LogJson = False,
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = False,
    by: Annotated[str | None, typer.Option("--by", hidden=True)] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Run, audit and replay card tournaments from an append-only event log.

    Example: croupier demo
    """
    ctx.obj = Session(db, by, as_json, verbose, log_json)
    if ctx.invoked_subcommand is None:
        print(ctx.get_help())


def main() -> None:
    # Nothing that is left needs a last search for garbage, which would take longer than most commands' work.
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows would otherwise take the local code page, which has no suit symbols.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    try:
        app(prog_name="croupier" if "_CROUPIER_COMPLETE" in os.environ else program())
    finally:
        # A reader that has gone, such as head, is no error. Python would report it as it closes.
        try:
            sys.stdout.flush()
        except OSError:
            with contextlib.suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
