"""Commands about people, across tournaments."""

import datetime
from operator import attrgetter
from typing import Annotated

import typer

from .. import arguments as arg
from ..as_data import gave_data
from ..output import figure
from ..session import READING, Session, command


def _suggest_player(session: Session, name: str, leave_out: list[str] | None) -> None:
    session.suggest("player", name, *(word for cup in leave_out or () for word in ("--leave-out", cup)))


@command(READING)
def leaderboard(
    session: Session,
    game: arg.Game = None,
    csv: arg.Csv = False,
    output: arg.CsvFile = None,
    force: arg.Force = False,
    leave_out: arg.LeaveOut = None,
) -> None:
    """Show ratings across tournaments.

    Example: croupier leaderboard --game truco
    """
    rows = session.club.leaderboard(game, leave_out=leave_out or ())
    columns = "game", "rank", "name", "rating", "played"
    if gave_data(session, rows, lambda: (columns, map(attrgetter(*columns), rows)), csv, output, force):
        return None
    session.out.table(
        ["Game", ">#", "Name", ">Rating", ">Matches"],
        ([r.game, str(r.rank), r.name, str(r.rating), str(r.played)] for r in rows),
    )
    return (
        _suggest_player(session, rows[0].name, leave_out)
        if rows
        else session.out.say("No match has been rated yet.")
    )


@command(READING)
def season(
    session: Session,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The season.")],
    rank_by: Annotated[str, typer.Option(metavar="M", help="score, points or average.")] = "score",
    best: Annotated[
        int | None, typer.Option(metavar="N", help="Count only each person's best N tournaments.")
    ] = None,
    csv: arg.Csv = False,
    output: arg.CsvFile = None,
    html: arg.Html = None,
    force: arg.Force = False,
    leave_out: arg.LeaveOut = None,
) -> None:
    """Rank people over a season's finished tournaments.

    Example: croupier season winter --best 8
    """
    from ...domain.tournament.money import written

    rows = session.club.season(name, rank_by=rank_by, best=best, leave_out=leave_out or ())
    if html:
        from ...web.pages.printouts import season_page

        session.write_page(html, season_page(session.club, name, rows, rank_by, best, leave_out or ()), force)
    columns = "rank", "name", "score", "points", "average", "played", "prize"
    if gave_data(session, rows, lambda: (columns, map(attrgetter(*columns), rows)), csv, output, force):
        return None
    if not html:
        cells = (
            [
                str(r.rank),
                r.name,
                str(r.score),
                figure(r.points),
                figure(r.average),
                str(r.played),
                written(r.prize) if r.prize else "",
            ]
            for r in rows
        )
        session.out.table([">#", "Name", ">Score", ">Points", ">Average", ">Played", ">Prizes"], cells)
    return (
        _suggest_player(session, rows[0].name, leave_out)
        if rows
        else session.out.say(
            "Nobody is ranked in this season yet. It counts people, in finished tournaments."
        )
    )


def _day(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter("give a day such as 2026-12-25.") from None


@command(READING, writes=True)
def player(
    session: Session,
    name: Annotated[str, typer.Argument(metavar="NAME", help="A person.")],
    from_: Annotated[
        datetime.date | None,
        typer.Option("--from", metavar="DAY", parser=_day, help="The first day to show."),
    ] = None,
    to: Annotated[
        datetime.date | None, typer.Option(metavar="DAY", parser=_day, help="The last day to show.")
    ] = None,
    totals: Annotated[
        bool,
        typer.Option("--totals", help="Show only the totals and head-to-head; with --json, add them."),
    ] = False,
    merge_into: Annotated[
        str | None, typer.Option(metavar="NAME", help="They are this other person: make the two one.")
    ] = None,
    split: Annotated[
        str | None,
        typer.Option(metavar="CUP", help="In this tournament they were a namesake: make them two."),
    ] = None,
    id_: Annotated[
        str | None, typer.Option("--id", metavar="ID", help="With --split, the namesake's id.")
    ] = None,
    leave_out: arg.LeaveOut = None,
) -> None:
    """Show one person's tables, totals and head-to-head, or mend who is who.

    Example: croupier player Ann --from 2026-01-01
    """
    from ..show import player as show

    if merge_into and split:
        raise typer.BadParameter("give --merge-into or --split, not both.")
    if split or id_:
        receipt = session.club.player(name, split=split or "", id=id_)
        return session.done(receipt, f"{name} is now two people.")
    if merge_into:
        receipt = session.club.player(name, merge_into=merge_into)
        return session.done(receipt, f"{name} is now one person with {merge_into}.")
    record = session.club.player(name, totals=True, from_=from_, to=to, leave_out=leave_out or ())
    rows = record.tables
    if session.json:
        return session.out.json(record if totals else rows)
    if not totals:
        show.tables(session.out, record)
    show.totals(session.out, record)
    return (
        session.suggest("audit", rows[-1].address)
        if rows
        else session.out.say(f"{name} played at no table in that time.")
    )
