"""Arguments and options that several commands take, and their shell completion."""

import contextlib
import os
from pathlib import Path
from typing import Annotated

import typer


def _games(incomplete: str) -> list[str]:
    from ..infra.plugins import game_ids

    return [name for name in game_ids() if name.startswith(incomplete)]


def _addresses(ctx: typer.Context, incomplete: str) -> list[str]:
    from ..api.backstage import Backstage
    from ..domain.errors import CroupierError

    store = (
        ctx.params.get("db")
        or ctx.find_root().params.get("db")
        or os.environ.get("CROUPIER_DB")
        or "croupier.db"
    )
    with contextlib.suppress(CroupierError), Backstage(store, create=False) as club:
        cup, slash, _ = incomplete.partition("/")
        known = [row.address for row in club.tables(cup)] if slash else club.names()
        return [address for address in dict.fromkeys(known) if address.startswith(incomplete)]
    return []


def address(metavar: str, help_: str) -> typer.models.ArgumentInfo:
    argument: typer.models.ArgumentInfo = typer.Argument(
        metavar=metavar, help=help_, autocompletion=_addresses
    )
    return argument


Cup = Annotated[str, address("CUP", "The tournament.")]
RoundAddress = Annotated[str, address("ROUND", "A round, such as cup/r2.")]
TableAddress = Annotated[str, address("TABLE", "A table, such as cup/r2/t3.")]
AnyAddress = Annotated[str, address("ADDRESS", "A tournament, round, table or hand, such as cup/r2/t3/h5.")]
Name = Annotated[str, typer.Argument(metavar="NAME", help="An entrant.")]
GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help="A game, as `games` lists them.", autocompletion=_games)
]
Game = Annotated[
    str | None,
    typer.Option("--game", metavar="GAME", help="A game, as `games` lists them.", autocompletion=_games),
]
Options = Annotated[
    list[str] | None,
    typer.Option(
        "-o", "--option", metavar="KEY=VALUE", help="An option of the game; `games GAME` lists them."
    ),
]
Seed = Annotated[str | None, typer.Option("--seed", metavar="S", help="The same seed gives the same play.")]
USUAL_SERVER = "http://127.0.0.1:8000"
ServerUrl = Annotated[str, typer.Option("--url", metavar="URL", help="Where the server is, for the link.")]
As = Annotated[str, typer.Option("--as", metavar="NAME", help="The person.")]
Reason = Annotated[str, typer.Option("--reason", metavar="TEXT", help="Why. It is recorded.")]
Tables = Annotated[
    list[str] | None, typer.Option("--table", metavar="A,B", help="A table's entrants, in seat order.")
]
Byes = Annotated[list[str] | None, typer.Option("--bye", metavar="NAME", help="Give this entrant a bye.")]
Excused = Annotated[
    list[str] | None, typer.Option("--excuse", metavar="NAME", help="Give this entrant leave for the round.")
]
Places = Annotated[
    list[str] | None, typer.Option("--place", metavar="NAME=N", help="State a side's place outright.")
]
Keep = Annotated[
    bool, typer.Option("--keep", help="If this changes who went on, leave the later matches be.")
]
Replay = Annotated[
    bool, typer.Option("--replay", help="If this changes who went on, void the later matches.")
]
LeaveOut = Annotated[
    list[str] | None,
    typer.Option(
        "--leave-out",
        metavar="CUP",
        help="Do not count this tournament, such as a damaged one.",
        autocompletion=_addresses,
    ),
]
Force = Annotated[bool, typer.Option("--force", help="Replace the file, whatever it holds.")]
Csv = Annotated[bool, typer.Option("--csv", help="Print CSV.")]
CsvFile = Annotated[
    Path | None,
    typer.Option("-o", "--output", metavar="FILE", help="Write the CSV to a file, for Excel to open."),
]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column", metavar="ROLE=HEADING", help='Say which column is which, as in name="Your name".'
    ),
]
Sheet = Annotated[str | None, typer.Option("--sheet", metavar="NAME", help="The workbook's sheet to read.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would be stored, and store nothing.")]
Html = Annotated[
    Path | None, typer.Option("--html", metavar="FILE", help="Write one page that needs no network.")
]
Transcript = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Keep every line to and from a cmd: bot, as JSON lines.")
]
