"""The command that compares entrants on duplicate deals."""

from typing import Annotated

import typer

from .. import arguments as arg
from ..as_data import gave_data
from ..session import READING, Session, command


@command(READING)
def compare(
    session: Session,
    cup: arg.Cup,
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[A B]", help="Two entrants. Leave them out for the crosstable."),
    ] = None,
    csv: arg.Csv = False,
    output: arg.CsvFile = None,
    html: arg.Html = None,
    force: arg.Force = False,
) -> None:
    """Say who is better at duplicate, and how sure that is.

    Example: croupier compare league Robin Wren
    """
    from ..show import comparing as show

    if names and len(names) != 2:
        raise typer.BadParameter("name two entrants, or none. Put a name that has a space in quotes.")
    if names and html:
        raise typer.BadParameter("the page is the whole crosstable; give --html or two names, not both.")
    if names:
        found = session.club.compare(cup, names[0], names[1])
        if not gave_data(session, found, lambda: show.pair_cells(found), csv, output, force):
            show.comparison(session.out, found)
            session.suggest("compare", cup)
        return
    if html:
        from ...web.pages.crosstable import crosstable_page

        session.write_page(html, crosstable_page(session.club, cup), force)
        if not (session.json or csv or output):
            return
    table = session.club.compare(cup)
    if not gave_data(session, table, lambda: show.crosstable_cells(table), csv, output, force):
        show.crosstable(session.out, table)
        closer = session.club.duellists(cup) or next(([two.a, two.b] for two in table.pairs), [])
        session.suggest(*(("compare", cup, *closer) if closer else ("status", cup)))
