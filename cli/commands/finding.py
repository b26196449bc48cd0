"""The command that finds hands."""

import sys
from typing import Annotated

import typer

from .. import arguments as arg
from ..as_data import gave_data
from ..session import READING, Session, command


@command(READING)
def hands(
    session: Session,
    address: Annotated[str, arg.address("ADDRESS", "A tournament, round or table, such as cup/r2.")],
    player: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Only hands in which this person or team had a seat, whoever bid."),
    ] = None,
    where: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CONDITION",
            help='Such as "bid>300" or bidder=Hal. Give several, and all must hold. '
            "`games GAME` lists the facts.",
        ),
    ] = None,
    sort: Annotated[
        str | None, typer.Option(metavar="FACT", help="Lowest first; or highest first, as in -bid.")
    ] = None,
    limit: Annotated[int | None, typer.Option(metavar="N", help="Show only the first N.")] = None,
    csv: arg.Csv = False,
    output: arg.CsvFile = None,
    force: arg.Force = False,
) -> None:
    """Find hands, to audit or replay.

    Example: croupier hands cup --player Hal --where "bid>300"
    """
    from ..show import hands as show

    found = session.club.find_hands(address, player, where or [], sort, limit)
    for note in found.notes:
        print(note, file=sys.stderr)
    if gave_data(session, found.rows, lambda: show.cells(found), csv, output, force):
        return
    show.hands(session.out, found, was_narrowed=bool(player or where or "/h" in address))
    if found.rows:
        session.suggest("audit", found.rows[0].address)
