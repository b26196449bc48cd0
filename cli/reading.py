"""Commands that only read."""

import datetime
import sys
from pathlib import Path
from typing import Annotated

import typer

from . import arguments as arg
from .output import figure
from .session import READING, Session, command


def write_page(session: Session, path: Path, page: str) -> None:
    from ..infra.text import written_whole

    with written_whole(path) as file:
        file.write(page.encode())
    if not session.json:
        session.out.say(f"Wrote {path}. Open it in a browser.")


@command(READING, "list")
def list_(session: Session) -> None:
    """List the tournaments.

    Example: croupier list
    """
    rows = session.club.list()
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
    from .show import event

    found = session.club.status(cup)
    if session.json:
        return session.out.json(found)
    event.status(session.out, found)
    return session.suggest(*found.next)


@command(READING)
def entrants(session: Session, cup: arg.Cup) -> None:
    """List a tournament's entrants.

    Example: croupier entrants cup
    """
    rows = session.club.entrants(cup)
    if session.json:
        return session.out.json(rows)
    cells = (
        [
            str(r.number or ""),
            r.name,
            ", ".join(r.members) * (len(r.members) > 1),
            r.status,
            r.bot or "",
            str(r.table or ""),
        ]
        for r in rows
    )
    session.out.table([">#", "Name", "Members", "Status", "Bot", ">Fixed table"], cells)
    if not rows:
        session.out.say("Nobody is entered yet.")
    return session.suggest(*session.club.next_command(cup))


@command(READING)
def tables(
    session: Session,
    address: Annotated[str, arg.address("CUP_OR_ROUND", "A tournament, or a round such as cup/r2.")],
    plan: Annotated[bool, typer.Option("--plan", help="Show the rounds to come, and seat nobody.")] = False,
    by_name: Annotated[bool, typer.Option("--by-name", help="List by name, not by table.")] = False,
    csv: arg.Csv = False,
    html: arg.Html = None,
    only: Annotated[
        str | None, typer.Option(metavar="PARTS", help="With --html: any of tables, names, cards, slips.")
    ] = None,
) -> None:
    """Show who sits where. With --csv it is a results sheet; with --html, the printouts.

    Example: croupier tables cup/r1
    """
    from .show import event

    rows = session.club.tables(address, plan=plan)
    if html:
        from ..web.printouts import seating_page

        write_page(session, html, seating_page(session.club, address, rows, only))
    if session.json:
        return session.out.json(rows)
    if csv:
        return session.out.csv(event.RESULT_COLUMNS, event.result_rows(rows))
    if not html:
        (event.by_name if by_name else event.tables)(session.out, rows)
    if not rows:
        session.out.say("No round is left to plan." if plan else "No round is seated yet.")
    played = (
        next((row for row in rows if row.hands), None)
        if all(row.status in ("finished", "bye") for row in rows)
        else None
    )
    return session.suggest(*(("audit", played.address) if played else session.club.next_command(address)))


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
    html: arg.Html = None,
) -> None:
    """Show who leads a tournament.

    Example: croupier standings cup --explain Ann
    """
    from .show import event

    club, out = session.club, session.out
    if explain:
        found = club.explain(cup, explain, after_round=after_round)
        if session.json:
            return out.json(found)
        event.explanation(out, found)
        return session.suggest("audit", cup, "--player", found.standing.name)
    rows = club.standings(cup, after_round=after_round, as_published=as_published)
    if html:
        from ..web.printouts import standings_page

        write_page(session, html, standings_page(club, cup, rows, after_round))
    if session.json:
        return out.json(rows)
    if csv:
        return out.csv(*event.standing_cells(rows))
    summary = club.tournament(cup)
    if not html:
        state = (
            f"after round {after_round}"
            if after_round
            else "final"
            if summary.status == "finished"
            else summary.status
        )
        out.heading(
            summary.name, f"  {summary.game}, {summary.date}, {state}{', as first published' * as_published}"
        )
        event.standings(out, rows)
        event.head(out, summary.head)
    if summary.status == "finished":
        return session.suggest("verify", summary.name, "--head", summary.head[:16])
    return session.suggest("status", summary.name)


@command(READING)
def leaderboard(session: Session, game: arg.Game = None, csv: arg.Csv = False) -> None:
    """Show ratings across tournaments.

    Example: croupier leaderboard --game truco
    """
    rows = session.club.leaderboard(game)
    if session.json:
        return session.out.json(rows)
    if csv:
        return session.out.csv(
            ["game", "rank", "name", "rating", "played"],
            ([r.game, r.rank, r.name, r.rating, r.played] for r in rows),
        )
    session.out.table(
        ["Game", ">#", "Name", ">Rating", ">Matches"],
        ([r.game, str(r.rank), r.name, str(r.rating), str(r.played)] for r in rows),
    )
    return (
        session.suggest("player", rows[0].name) if rows else session.out.say("No match has been rated yet.")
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
    html: arg.Html = None,
) -> None:
    """Rank people over a season's finished tournaments.

    Example: croupier season winter --best 8
    """
    rows = session.club.season(name, rank_by=rank_by, best=best)
    if html:
        from ..web.printouts import season_page

        write_page(session, html, season_page(session.club, name, rows))
    if session.json:
        return session.out.json(rows)
    columns = "rank", "name", "score", "points", "average", "played", "prize"
    if csv:
        return session.out.csv(columns, ([getattr(row, column) for column in columns] for row in rows))
    if not html:
        cells = (
            [
                str(r.rank),
                r.name,
                str(r.score),
                figure(r.points),
                figure(r.average),
                str(r.played),
                str(r.prize or ""),
            ]
            for r in rows
        )
        session.out.table([">#", "Name", ">Score", ">Points", ">Average", ">Played", ">Prizes"], cells)
    return (
        session.suggest("player", rows[0].name)
        if rows
        else session.out.say("No tournament of this season is finished yet.")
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
    merge_into: Annotated[
        str | None, typer.Option(metavar="NAME", help="They are this other person: make the two one.")
    ] = None,
) -> None:
    """Show one person's tables, or merge two people who are one.

    Example: croupier player Ann --from 2026-01-01
    """
    if merge_into:
        return session.done(
            session.club.merge(name, merge_into), f"{name} is now one person with {merge_into}."
        )
    rows = session.club.player(name, from_=from_, to=to)
    if session.json:
        return session.out.json(rows)
    cells = (
        [
            str(r.date),
            r.address,
            ", ".join(r.partners),
            ", ".join(r.opponents),
            figure(r.place),
            figure(r.score),
            "; ".join(r.corrections),
        ]
        for r in rows
    )
    session.out.table(["Date", "Table", "With", "Against", ">Place", ">Score", "Corrections"], cells)
    return (
        session.suggest("audit", rows[-1].address)
        if rows
        else session.out.say(f"{name} played at no table in that time.")
    )


@command(READING)
def events(
    session: Session,
    cup: Annotated[str | None, arg.address("[CUP]", "One tournament. Else all.")] = None,
    after: Annotated[
        int,
        typer.Option(
            metavar="POSITION", min=0, max=2**62, show_default=False, help="Start after this position."
        ),
    ] = 0,
    follow: Annotated[bool, typer.Option("--follow", help="Wait for more, until stopped.")] = False,
) -> None:
    """Print the log in commit order, for other programs. It shows every card.

    Example: croupier events cup --after 1000 --json
    """
    import msgspec

    for event in session.club.events(cup, after=after, follow=follow):
        if session.json:
            session.out.json(event)
        else:
            where = f"{event.position:>6}  {event.address} #{event.n}  "
            session.out.say(
                (where, "dim"), (event.type, "bold"), " ", msgspec.json.encode(event.data).decode()
            )
        if follow:
            sys.stdout.flush()


@command(READING)
def replay(
    session: Session,
    address: arg.AnyAddress,
    until: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Stop at event N, and show the table.")
    ] = None,
    as_: Annotated[
        str | None, typer.Option("--as", metavar="NAME", help="Show only what this person could see.")
    ] = None,
    step: Annotated[
        bool, typer.Option("--step", help="Go forward and back by key, drawing the table.")
    ] = False,
    html: arg.Html = None,
) -> None:
    """Replay a hand, a table, a round or a tournament, event by event.

    Example: croupier replay cup/r1/t1/h1 --as Ann
    """
    from .show import play

    if html:
        from ..web.viewer import replay_page

        write_page(session, html, replay_page(session.club, address, as_, until))
        if not session.json:
            return session.suggest("audit", address)
    steps = session.club.replay(
        address, until=until, as_=as_, scenes=not session.json and (step or until is not None)
    )
    if step and not session.json:
        from .stepper import step_through

        return step_through(session.out, steps)
    last = None
    for event in steps:
        if session.json:
            session.out.json(event)
            continue
        if last is None or event.address != last.address:
            session.out.heading(event.address)
        play.step(session.out, last := event)
    if last and last.scene:
        session.out.say()
        play.scene(session.out, last.scene, last.names)
    return session.suggest("audit", address if address.count("/") > 1 else last.address) if last else None


@command(READING)
def audit(
    session: Session,
    address: Annotated[
        str, arg.address("ADDRESS", "A hand, a table, or a tournament for all that its director did.")
    ],
    move: Annotated[
        int | None, typer.Option(metavar="N", help="What that seat could see and do at move N of a hand.")
    ] = None,
    player_: Annotated[
        str | None,
        typer.Option("--player", metavar="NAME", help="A statement of one entrant's score and prize."),
    ] = None,
    html: arg.Html = None,
) -> None:
    """Show how a hand or a table was paid, with the clauses, rulings and checks.

    Example: croupier audit cup/r1/t1/h1
    """
    from ..domain.errors import Refused
    from ..infra.codec import Damaged
    from ..tournaments.books import MISFITS
    from .show import audit as show

    club = session.club
    try:
        found = (
            club.audit(address, move=move)
            if move is not None
            else club.audit(address, player=player_)
            if player_
            else club.audit(address)
        )
    except Damaged as damage:
        # To an audit, damage is a finding and not a trouble with the store.
        raise Refused(str(damage)) from None
    try:
        if html:
            from ..web.printouts import audit_page

            write_page(session, html, audit_page(club, found))
        if session.json:
            session.out.json(found)
        else:
            if html and not found.ok:
                show.fault(session.out, found.checks)
            session.suggest(*show.any_audit(None if html else session.out, found))
    except MISFITS:
        if found.ok:
            raise
        raise Refused("; ".join(found.checks)) from None
    if not found.ok:
        raise typer.Exit(1)
