"""Entering people, and listing them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .. import arguments as arg
from ..as_data import gave_data
from ..output import Output
from ..session import READING, RUNNING, Session, command, pairs

if TYPE_CHECKING:
    from ...projections.shapes import Entries


@command(RUNNING, writes=True)
def enter(
    session: Session,
    cup: arg.Cup,
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="People, teams or bots.")
    ] = None,
    bot: Annotated[
        str | None, typer.Option(metavar="KIND", help="They are bots: random, basic or cmd:COMMAND.")
    ] = None,
    bots: Annotated[
        int, typer.Option(metavar="N", min=0, show_default=False, help="Enter N bots, and name them.")
    ] = 0,
    file: Annotated[
        Path | None, typer.Option(metavar="ROSTER", help="A list of names, a CSV file or a workbook.")
    ] = None,
    column: arg.Columns = None,
    sheet: arg.Sheet = None,
    like: Annotated[str | None, typer.Option(metavar="CUP", help="Enter that tournament's entrants.")] = None,
    members: Annotated[
        str | None, typer.Option(metavar="A,B", help="A team's members, reserves last.")
    ] = None,
    stand_in: Annotated[
        bool, typer.Option("--stand-in", help="They fill seats, and are not ranked.")
    ] = False,
    excuse: Annotated[bool, typer.Option("--excuse", help="Excuse the rounds that they missed.")] = False,
    id_: Annotated[
        str | None, typer.Option("--id", metavar="ID", help="Tells this person from a namesake.")
    ] = None,
    table: Annotated[int | None, typer.Option(metavar="N", help="Always seat them at this table.")] = None,
    rating: Annotated[
        int | None, typer.Option(metavar="N", help="A rating to order the start numbers by.")
    ] = None,
    paid: Annotated[bool, typer.Option("--paid", help="They have paid.")] = False,
    owing: Annotated[bool, typer.Option("--owing", help="They have yet to pay.")] = False,
    free: Annotated[bool, typer.Option("--free", help="They pay no fee.")] = False,
    category: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="They are in this category for prizes.")
    ] = None,
    known: Annotated[
        bool, typer.Option("--known", help="These ids are new, and belong to people who played without one.")
    ] = False,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Let a cmd: bot run as you do, able to read the store.")
    ] = False,
    leave_out: arg.LeaveOut = None,
    dry_run: arg.DryRun = False,
) -> None:
    """Enter people, teams or bots. Someone who withdrew comes back.

    Of a roster, or of another tournament's entrants, only the newcomers are entered.

    Example: croupier enter cup Ann Bo Cy --bot basic
    """
    receipt = session.office.enter(
        cup,
        *(names or ()),
        bot=bot,
        bots=bots,
        file=file,
        column=pairs(column, "ROLE=HEADING"),
        sheet=sheet,
        like=like,
        members=members,
        stand_in=stand_in,
        excuse=excuse,
        id=id_,
        table=table,
        rating=rating,
        paid=paid,
        owing=owing,
        free=free,
        category=category or (),
        known=known,
        unconfined=unconfined,
        leave_out=leave_out or (),
        dry_run=dry_run,
    )
    if dry_run and not session.json:
        return _show_a_dry_run(session.out, receipt)
    more = f", and {len(receipt.entered) - 30:,} more" if len(receipt.entered) > 30 else ""
    shown = ", ".join(receipt.entered[:30]) + more
    return session.done(receipt, f"Entered {len(receipt.entered):,}: {shown}." if shown else "Nobody is new.")


def _show_a_dry_run(out: Output, receipt: "Entries") -> None:
    from ...domain.tournament.money import written

    out.say(f"This would enter {len(receipt.entries):,}:" if receipt.entries else "Nobody is new.")
    cells = (
        [
            entry.name,
            ", ".join(entry.members) if len(entry.members) > 1 else "",
            ", ".join(filter(None, entry.ids)),
            "" if entry.rating is None else str(entry.rating),
            str(entry.table or ""),
            f"paid {written(entry.part_paid)}, owing the rest" if entry.part_paid else entry.payment or "",
            ", ".join(entry.categories),
            entry.bot or "",
            "stand-in" if entry.stand_in else "",
        ]
        for entry in receipt.entries
    )
    out.table(["Name", "Members", "Id", ">Rating", ">Fixed table", "Payment", "Categories", "Bot", ""], cells)
    out.notes(receipt.notes)


@command(READING)
def entrants(
    session: Session, cup: arg.Cup, csv: arg.Csv = False, output: arg.CsvFile = None, force: arg.Force = False
) -> None:
    """List a tournament's entrants. With --csv it is a roster, which `enter --file` loads.

    Example: croupier entrants cup
    """
    rows = session.front_desk.entrants(cup)
    if gave_data(session, rows, lambda: session.club.roster(cup), csv, output, force, to_fill_in=True):
        return None
    cells = (
        [
            str(r.number or ""),
            r.name,
            "" if r.members == (r.name,) or r.bot else ", ".join(r.members),
            r.status,
            r.payment or "",
            ", ".join(r.categories),
            r.bot or "",
            str(r.table or ""),
        ]
        for r in rows
    )
    session.out.table(
        [">#", "Name", "Members", "Status", "Payment", "Categories", "Bot", ">Fixed table"], cells
    )
    if not rows:
        session.out.say("Nobody is entered yet.")
    return session.suggest(*session.front_desk.next_command(cup))
