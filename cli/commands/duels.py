"""The commands that play a duel, and list its worst deals."""

from typing import TYPE_CHECKING, Annotated

import typer

from .. import arguments as arg
from ..session import PLAYING, READING, Session, command, pairs

if TYPE_CHECKING:
    from ...projections.reports.duels import Duel

NOT_BETTER = 5
"""The exit status by which a bot's CI can tell a failed `--require-better` from any error."""
WORST_SHOWN = 3


@command(PLAYING, creates=True)
def duel(
    session: Session,
    game: arg.GameArgument,
    first: Annotated[str, typer.Argument(metavar="BOT", help='basic, random or "cmd:COMMAND".')],
    second: Annotated[str, typer.Argument(metavar="BOT", help="Its rival.")],
    name: Annotated[
        str | None, typer.Option("--name", metavar="CUP", help="What to store it as. Else duel-1, and so on.")
    ] = None,
    options: arg.Options = None,
    settings: Annotated[
        list[str] | None,
        typer.Option(
            "--set", metavar="KEY=VALUE", help="Such as team_size=2, table_size=4 or move_seconds=1."
        ),
    ] = None,
    seed: arg.Seed = None,
    max_deals: Annotated[
        int, typer.Option(metavar="N", help="Stop undecided at N deals. Raise it later to go on.")
    ] = 20_000,
    error_rate: Annotated[
        float, typer.Option(metavar="P", help="How often equal bots may get a winner.")
    ] = 0.05,
    smallest_difference: Annotated[
        float | None,
        typer.Option(
            metavar="D", help="The least lead worth finding, for a deal. Else a twentieth of the spread."
        ),
    ] = None,
    power: Annotated[float, typer.Option(metavar="P", help="How often such a lead must be found.")] = 0.95,
    require_better: Annotated[
        bool, typer.Option("--require-better", help="Exit with 5 unless the first bot is found better.")
    ] = False,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Let cmd: bots read and write all that you can.")
    ] = False,
    workers: Annotated[int, typer.Option(metavar="N", help="Play tables in N processes.")] = 1,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play them on a Dask cluster.")
    ] = None,
    transcript: arg.Transcript = None,
) -> None:
    """Play two bots on duplicate deals until a test says which is better.

    Example: croupier duel truco "cmd:python bot.py" basic
    """
    from ..show import duel as show

    with show.progress() as report:
        played = session.club.duel(
            game,
            first,
            second,
            name=name,
            seed=seed,
            settings=dict(pairs(settings, "KEY=VALUE")),
            options=dict(pairs(options, "KEY=VALUE")),
            max_deals=max_deals,
            error_rate=error_rate,
            smallest_difference=smallest_difference,
            power=power,
            unconfined=unconfined,
            workers=workers,
            cluster=cluster,
            transcript=transcript,
            report=report,
            tell=show.tell,
        )
    if session.json:
        session.out.json(played)
    else:
        show.verdict(session.out, played)
        session.out.notes(played.notes)
        if played.faulted_at:
            session.suggest("audit", played.faulted_at, label="The faults")
            flags = [word for option in options or () for word in ("-o", option)]
            flags += ["--unconfined"] if unconfined else []
            for bot_name, bot in ((played.a, first), (played.b, second)):
                if bot_name in played.faulted_out:
                    session.suggest("check-bot", game, bot, *flags)
        else:
            _point_to_hands(session, played)
    if played.faulted_out:
        raise typer.Exit(1)
    if require_better and played.better != 1:
        raise typer.Exit(NOT_BETTER)


def _point_to_hands(session: Session, played: "Duel") -> None:
    from ..show import duel as show

    if worst := session.club.worst_deals(played.tournament, limit=WORST_SHOWN):
        session.out.say()
        show.lost_deals(session.out, worst)
        session.suggest("worst-deals", played.tournament, played.a, label="More")
        session.suggest("replay", worst[0].hands[0])
    else:
        session.suggest("standings", played.tournament)


@command(READING, "worst-deals")
def worst_deals(
    session: Session,
    cup: Annotated[str, arg.address("CUP", "The duel.")],
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Either bot. Else the first.")] = None,
    limit: Annotated[int, typer.Option(metavar="N", help="Show the worst N.")] = 10,
) -> None:
    """List the deals of a duel that a bot lost by most, to replay.

    Example: croupier worst-deals duel-1 random --limit 20
    """
    from ..show import duel as show

    worst = session.club.worst_deals(cup, name, limit=limit)
    if session.json:
        session.out.json(worst)
    elif worst:
        show.lost_deals(session.out, worst)
        session.suggest("replay", worst[0].hands[0])
    else:
        session.out.say(f"{name or 'The first bot'} lost no deal.")
