"""Making a tournament, and running it to its end."""

from pathlib import Path
from typing import Annotated

import typer

from .. import arguments as arg
from ..output import counted
from ..session import RUNNING, Session, command, pairs


@command(RUNNING, creates=True)
def new(
    session: Session,
    cup: Annotated[str, typer.Argument(metavar="CUP", help="Its name, of a-z, 0-9 and -.")],
    game: arg.Game = None,
    format_: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="F",
            help=(
                "rotation (the default), round-robin, swiss, "
                "progressive, carousel, knockout or double-knockout."
            ),
        ),
    ] = None,
    rounds: Annotated[int | None, typer.Option(metavar="N", help="How many rounds.")] = None,
    table_size: Annotated[
        str | None, typer.Option(metavar="N", help="Entrants at a table, such as 4 or 3-4.")
    ] = None,
    options: arg.Options = None,
    seed: arg.Seed = None,
    fee: Annotated[
        str | None, typer.Option(metavar="SUM", help="What each entrant pays: 10, or 2.50.")
    ] = None,
    prizes: Annotated[
        str | None, typer.Option(metavar="50,30,20", help="The weights that share out the pool.")
    ] = None,
    tiebreaks: Annotated[
        str | None, typer.Option(metavar="A,B", help="The tie-breaks, in order (TN-36).")
    ] = None,
    duplicate: Annotated[bool, typer.Option("--duplicate", help="Play each deal from every seat.")] = False,
    real_cards: Annotated[
        bool, typer.Option("--real-cards", help="The players deal, and you type the results.")
    ] = False,
    date: Annotated[str | None, typer.Option(metavar="DAY", help="Such as 2026-12-25. Else today.")] = None,
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What pages and paper call it. Else its name.")
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="en|es", help="The language of all that players read.")
    ] = None,
    starts: Annotated[
        str | None, typer.Option(metavar="TIME", help='When serve starts it: 19:30, or "2027-01-15 19:30".')
    ] = None,
    season: Annotated[
        str | None, typer.Option(metavar="NAME", help="The season that it counts towards.")
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Any setting of `rules tournaments`."),
    ] = None,
    file: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="A TOML file of settings. Flags override it."),
    ] = None,
    like: Annotated[
        str | None,
        typer.Option(metavar="CUP", help="Copy this tournament's settings, but for seed, title and times."),
    ] = None,
) -> None:
    """Create a tournament.

    Example: croupier new cup --game pinochle-auction --rounds 3 -o hands=6
    """
    flags: dict[str, object] = {
        "game": game,
        "format": format_,
        "rounds": rounds,
        "table_size": table_size,
        "seed": seed,
        "fee": fee,
        "prizes": prizes,
    }
    flags |= {
        "tiebreaks": tiebreaks,
        "date": date,
        "starts": starts,
        "title": title,
        "language": language,
        "season": season,
        "duplicate": duplicate or None,
        "real_cards": real_cards or None,
    }
    given = {key: value for key, value in flags.items() if value is not None} | dict(
        pairs(settings, "KEY=VALUE")
    )
    receipt = session.office.new(
        cup, like=like, file=file, settings=given | {"options": dict(pairs(options, "KEY=VALUE"))}
    )
    status = session.office.status(cup)
    cards = ", with real cards" if status.real_cards else ""
    session.done(receipt, f"Created {cup}: {status.game}, {status.format}{cards}.")


@command(RUNNING, "set", writes=True)
def set_(
    session: Session,
    cup: arg.Cup,
    changes: Annotated[
        list[str],
        typer.Argument(
            metavar="KEY=VALUE...", help="Such as rounds=5, options.hands=8 or stages.2.qualify=1."
        ),
    ],
) -> None:
    """Change settings that nothing recorded depends on yet.

    Example: croupier set cup rounds=5 prizes=60,40
    """
    session.done(session.office.set(cup, dict(pairs(changes, "KEY=VALUE"))), f"Set {', '.join(changes)}.")


@command(RUNNING, writes=True)
def run(
    session: Session,
    cup: arg.Cup,
    workers: Annotated[
        int | None,
        typer.Option(metavar="N", help="Play tables in N processes. By default a long run uses spare cores."),
    ] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play them on a Dask cluster.")
    ] = None,
    follow: Annotated[
        bool, typer.Option("--follow", help="Stay and move outside bots until the seated tables end.")
    ] = False,
    transcript: arg.Transcript = None,
) -> None:
    """Pair and play all that bots can play. Run again, it goes on where it stopped.

    Example: croupier run cup
    """
    from ...domain.errors import listed
    from ...projections.reports.seat import outside_bots

    club, out = session.club, session.out

    def tell(note: str) -> None:
        out.notes([note])
        print(end="", flush=True)

    if follow and not session.json and club.state(cup) in ("entering", "playing"):
        out.say("Moving the bots until the seated tables end. Ctrl-C stops.")
    with out.progress(f"Playing {cup}", "tables") as report:
        played = club.run(
            cup,
            workers=workers,
            cluster=cluster,
            report=lambda tables, events: report(tables),
            follow=follow,
            transcript=transcript,
            tell=None if session.json else tell,
        )
    said = f"Played {counted(played.tables, 'table')} in {counted(played.events, 'event')}."
    if played.finished:
        return session.done(played, f"{said} {played.address} is finished.")
    if follow:
        ended = "The seated tables have ended."
        return session.done(played, f"{said} {ended}" if played.tables else ended)
    session.done(played, f"{said} The rest waits for people.")
    if not session.json and (bots := outside_bots(club.status(cup), club.entrants(cup))):
        session.suggest("run", played.address, "--follow", label=f"To move {listed(bots)} beside a server")
    return None


@command(RUNNING, writes=True)
def finish(
    session: Session,
    cup: arg.Cup,
    early: Annotated[bool, typer.Option("--early", help="Drop the rounds not yet seated.")] = False,
) -> None:
    """End a tournament and pay its prizes.

    Example: croupier finish cup
    """
    from ..show import event, money

    receipt = session.club.finish(cup, early=early)
    if not session.json:
        winners = [row.name for row in session.club.standings(cup) if row.rank == 1]
        session.out.say(f"{receipt.address} is finished. First place: {', '.join(winners)}.")
        money.prizes(session.out, session.club.prizes(cup))
        event.head(session.out, receipt.head)
    session.done(receipt)


@command(RUNNING, writes=True)
def abandon(session: Session, cup: arg.Cup, reason: arg.Reason) -> None:
    """Call a tournament off. Fees are refunded, and it counts for no rating or season.

    Example: croupier abandon cup --reason "the hall flooded"
    """
    session.done(session.office.abandon(cup, reason), f"Abandoned {cup}.")
