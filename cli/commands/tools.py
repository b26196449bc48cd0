"""The demonstration, the games and their rules, and simulation."""

import inspect
import sys
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from .. import arguments as arg
from ..output import safe
from ..session import READING, RUNNING, Session, command, pairs

DEMO_GAME = "pinochle-auction"
DEMO_STORE = "croupier-demo.db"
DEMO_PAGE = Path("croupier-demo.html")
DEMO_BOTS = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida")


def unused_name(session: Session, stem: str) -> str:
    taken = set(session.club.names())
    return next(name for number in count(1) if (name := f"{stem}-{number}".removesuffix("-1")) not in taken)


@command(RUNNING, creates=True)
def demo(session: Session, game: arg.Game = None, seed: arg.Seed = None) -> None:
    """Watch bots play a small tournament, in a store of its own.

    Example: croupier demo --game truco
    """
    from ...infra.files.text import write_page
    from ...infra.plugins import find_game
    from ...projections.history.audit import HandAudit, TableAudit
    from ...web.pages.viewer import replay_page
    from ..show import audit, event
    from ..show.verification import verification as show_verification

    chosen, out = find_game(game or DEMO_GAME), session.out
    session.db = session.db or DEMO_STORE
    club, cup = session.club, unused_name(session, "demo")
    names = DEMO_BOTS if chosen.usual_seats == (3, 3) else DEMO_BOTS[:8]
    club.new(cup, chosen.id, rounds=3, fee=10, prizes="50,30,20", seed=seed)
    club.enter(cup, *names, bot="basic")
    if not session.json:
        out.heading(f"{chosen.title}: {len(names)} bots play 3 rounds of {cup}")
    club.run(cup, report=None if session.json else _TableByTable(session, cup))

    table = club.audit(f"{cup}/r1/t1")
    lines = table.hands if isinstance(table, TableAudit) else ()
    hands = [found for line in lines[:12] if isinstance(found := club.audit(line.address), HandAudit)]
    best = max(hands, key=lambda hand: (len(hand.moves) > 20, max(map(abs, hand.payouts or (0,)))))
    write_page(DEMO_PAGE, replay_page(club, best.address, None, None), force=False, private=False)
    standings, verification = club.standings(cup), club.verify(cup)
    if session.json:
        out.json(
            {
                "address": cup,
                "head": verification.head,
                "standings": standings,
                "audit": best,
                "verify": verification,
            }
        )
    else:
        out.say()
        event.standings(out, standings)
        out.say()
        audit.hand(out, best, brief=True)
        out.say()
        show_verification(out, verification)
        out.say(f"Open {DEMO_PAGE} in a browser to watch that hand.")
        session.suggest("replay", best.address)
    raise typer.Exit(not verification.ok)


class _TableByTable:
    """Shows each table as soon as it is stored."""

    def __init__(self, session: Session, cup: str) -> None:
        self.session, self.cup, self.shown = session, cup, 0

    def __call__(self, tables: int, events: int) -> None:
        from ..show import event

        finished = [row for row in self.session.club.tables(self.cup) if row.status == "finished"]
        event.tables(self.session.out, finished[self.shown :])
        self.shown = len(finished)


def print_schema(session: Session, game: str | None) -> None:
    import json

    from ...api import storeless

    schema = storeless.games(game, schema=True)
    if session.json:
        return session.out.json(schema)
    return print(json.dumps(schema, indent=2))


@command(READING, store=False)
def games(
    session: Session,
    game: Annotated[str | None, typer.Argument(metavar="[GAME]", help="Show this game's options.")] = None,
    schema: Annotated[
        bool, typer.Option("--schema", help="Print the JSON Schema of what this game's bots are sent.")
    ] = False,
) -> None:
    """List the games, or one game's options.

    Example: croupier games pinochle-auction
    """
    if schema:
        return print_schema(session, game)

    from ...domain.engine.fields import as_typed
    from ...infra.plugins import all_games, find_game, game_problems
    from ...projections.reports.games import about_game
    from ..show.hands import facts

    found = [find_game(game)] if game else all_games()
    for problem in () if game else game_problems():
        print(safe(problem), file=sys.stderr)
    if session.json:
        rows = [*map(about_game, found)]
        return session.out.json(rows[0] if game else rows)
    seats = {
        g.id: f"{g.seat_counts[0]}-{g.seat_counts[-1]}"
        if len(g.seat_counts) > 3
        else ", ".join(map(str, g.seat_counts))
        for g in found
    }
    if not game:
        session.out.table(
            ["Game", "Seats", ""], ([g.id, seats[g.id], f"{g.title}: {g.about}"] for g in found)
        )
        return session.suggest("games", found[0].id)
    (chosen,) = found
    session.out.heading(chosen.title, f": {chosen.about}. Seats: {seats[chosen.id]}.")
    for option in chosen.option_help():
        default = as_typed(option.default)
        session.out.say((f"  {option.name} = {default}".ljust(34), "bold"), " ", option.about)
        session.out.say((f"{'':35}{option.values}", "dim"))
    session.out.say(f"Moves: {', '.join(chosen.grammar.verbs)}.")
    facts(session.out, chosen)
    return session.suggest("rules", chosen.id)


@command(READING, store=False)
def rules(
    session: Session,
    name: Annotated[
        str, typer.Argument(metavar="WHAT", help="A clause such as AP-14, a word, a game, or tournaments.")
    ],
    game: Annotated[str | None, typer.Option(metavar="ID", help="Look a word up in this game alone.")] = None,
) -> None:
    """Print a clause of the rules, those that explain a word, or a whole rule sheet.

    Example: croupier rules AP-14
    """
    from ...infra import rule_sheets
    from ..show.rules import markdown

    text = rule_sheets.rules(name, game)
    if session.json:
        session.out.json({"rule": name, "text": text})
    else:
        markdown(text)


@command(RUNNING, store=False)
def simulate(
    session: Session,
    game: arg.GameArgument,
    hands: Annotated[int, typer.Option(metavar="N", help="How many hands.")] = 10_000,
    bot: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KIND", help="random, basic or cmd:COMMAND: one for all seats, or one for each."
        ),
    ] = None,
    options: arg.Options = None,
    seed: arg.Seed = None,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Let a cmd: bot run as you do, able to read your files.")
    ] = False,
    transcript: arg.Transcript = None,
) -> None:
    """Play many hands with no store, to measure a game or a bot.

    Example: croupier simulate blackjack --hands 20000
    """
    from ...api import storeless
    from ..simulation import show_simulation

    given = dict(pairs(options, "KEY=VALUE"))
    with session.out.progress(f"Playing {game}", "hands", hands) as report:
        # Unwrapped, its messages name flags and not Python's keywords.
        found = inspect.unwrap(storeless.simulate)(
            game, hands, bot or "basic", given, seed, report, unconfined=unconfined, transcript=transcript
        )
    if session.json:
        session.out.json(found)
    else:
        show_simulation(session.out, found)
    if found.cut_short:
        raise typer.Exit(1)
    if not session.json:
        session.suggest("demo", "--game", found.game)
