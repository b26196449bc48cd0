"""Commands that show how a tournament stands."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import typer

from .. import arguments as arg
from ..as_data import gave_data
from ..session import READING, Session, command

if TYPE_CHECKING:
    from ...projections.shapes import TableRow


@command(READING, "list")
def list_(session: Session, leave_out: arg.LeaveOut = None) -> None:
    """List the tournaments.

    Example: croupier list
    """
    rows = session.front_desk.list(leave_out=leave_out or ())
    if session.json:
        return session.out.json(rows)
    cells = (
        [r.name, str(r.date), r.game, r.format, str(r.entrants), str(r.rounds), r.status, r.season or ""]
        for r in rows
    )
    session.out.table(["Name", "Date", "Game", "Format", ">Entrants", ">Rounds", "Status", "Season"], cells)
    return session.suggest(*(("status", rows[-1].name) if rows else ("games",)))


@command(READING)
def status(session: Session, cup: arg.Cup) -> None:
    """Say where a tournament stands, which tables are out, and what to type next.

    Example: croupier status cup
    """
    from ..show import event

    found = session.front_desk.status(cup)
    if session.json:
        return session.out.json(found)
    event.status(session.out, found)
    return session.suggest_next(cup)


@command(READING)
def tables(
    session: Session,
    address: Annotated[str, arg.address("CUP_OR_ROUND", "A tournament, or a round such as cup/r2.")],
    plan: Annotated[bool, typer.Option("--plan", help="Show the rounds to come, and seat nobody.")] = False,
    by_name: Annotated[bool, typer.Option("--by-name", help="List by name, not by table.")] = False,
    csv: arg.Csv = False,
    output: arg.CsvFile = None,
    html: arg.Html = None,
    force: arg.Force = False,
    only: Annotated[
        str | None, typer.Option(metavar="PARTS", help="With --html: any of tables, names, cards, slips.")
    ] = None,
    url: Annotated[
        str | None,
        typer.Option(
            "--url", metavar="URL", help="With --html: where phones find the server, for the cards' codes."
        ),
    ] = None,
    for_: Annotated[
        str | None, typer.Option("--for", metavar="NAME", help="With --html: this person's card alone.")
    ] = None,
) -> None:
    """Show who sits where. With --csv it is a results sheet to fill in; with --html, the printouts.

    Example: croupier tables cup/r1
    """
    from ..show import event

    if (url or for_) and not html:
        raise typer.BadParameter("--url and --for go with --html.")
    rows = session.front_desk.tables(address, plan=plan)
    if html:
        _write_seating(session, address, rows, html, force, only, url, for_)
    sheet = event.RESULT_COLUMNS, event.result_rows(rows)
    if gave_data(session, rows, lambda: sheet, csv, output, force, to_fill_in=True):
        return None
    if not html:
        (event.by_name if by_name else event.tables)(session.out, rows)
    if not rows:
        session.out.say("No round is left to plan." if plan else "No round is seated yet.")
    played = (
        next((row for row in rows if row.hands), None)
        if all(row.status in ("finished", "bye") for row in rows)
        else None
    )
    return session.suggest(
        *(("audit", played.address) if played else session.front_desk.next_command(address))
    )


def _write_seating(
    session: Session,
    address: str,
    rows: "list[TableRow]",
    path: Path,
    force: bool,
    only: str | None,
    url: str | None,
    person: str | None,
) -> None:
    from ...domain.address import read_address
    from ...web.pages.printouts import seating_page

    has_cards = only is None or "cards" in only.lower()
    takes_phones = has_cards and session.front_desk.status(read_address(address).cup).phone_scores
    if url:
        from ...web.http.public_url import is_loopback, read_public_url

        url = read_public_url(url)
    page = seating_page(session.club, address, rows, only, url, person)
    session.write_page(path, page, force, private=bool(url and takes_phones))
    if session.json or not has_cards:
        return
    if url and not takes_phones:
        session.out.notes(["The cards have no codes, since phone_scores is not set."])
    elif url and is_loopback(urlsplit(url).hostname or ""):
        session.out.notes([f"Only this machine can reach {url}, so no phone can open these codes."])
    elif url:
        session.out.notes(
            ["Each code acts for its player, so keep the file to yourself. Earlier cards still work."]
        )
    elif takes_phones:
        session.out.notes(["The cards have no codes. Give --url, the server's address for phones."])


@command(READING)
def standings(
    session: Session,
    cup: arg.Cup,
    after_round: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="As they stand after round N.")
    ] = None,
    as_published: Annotated[
        bool, typer.Option("--as-published", help="As they were before any later correction or ruling.")
    ] = False,
    explain: Annotated[
        str | None, typer.Option(metavar="NAME", help="Show each round's part in this entrant's place.")
    ] = None,
    csv: arg.Csv = False,
    output: arg.CsvFile = None,
    html: arg.Html = None,
    force: arg.Force = False,
) -> None:
    """Show who leads a tournament.

    Example: croupier standings cup --explain Ann
    """
    from ..show import event

    club, out = session.front_desk, session.out
    if explain and (csv or output):
        raise typer.BadParameter("an explanation has no CSV; give --explain or --csv, not both.")
    if explain:
        found = club.standings(cup, explain=explain, after_round=after_round)
        if session.json:
            return out.json(found)
        event.explanation(out, found)
        return session.suggest("audit", cup, "--player", found.standing.name)
    rows = club.standings(cup, after_round=after_round, as_published=as_published)
    if html:
        from ...web.pages.printouts import standings_page, standings_page_notes

        session.write_page(html, standings_page(session.club, cup, rows, after_round, as_published), force)
        if not session.json:
            out.notes(standings_page_notes(session.club, cup, after_round, as_published))
    if gave_data(session, rows, lambda: event.standing_cells(rows), csv, output, force):
        return None
    summary = club.tournament(cup)
    provisional = any(row.provisional for row in rows)
    is_final = summary.status == "finished" and not provisional
    if not html:
        state = "final" if is_final else "provisional" if provisional else summary.status
        state = f"after round {after_round}" if after_round else state
        edition = ", as first published" if as_published else ""
        out.heading(summary.name, f"  {summary.game}, {summary.date}, {state}{edition}")
        event.standings(out, rows)
        if provisional:
            event.why_provisional(out, club.status(cup))
        event.head(out, summary.head)
    if any(row.low is not None for row in rows):
        event.shifted_intervals(out, club.shifted_intervals(cup, after_round, as_published))
        out.say("Intervals that overlap may hide a clear difference, since the cards were shared.")
        session.suggest("compare", summary.name, label="Who is better")
    if is_final:
        return session.suggest("verify", summary.name, "--head", summary.head[:16])
    return session.suggest("status", summary.name)
