"""A person at a table, in the terminal."""

import datetime
import re
import shutil
import textwrap
from collections.abc import Mapping

from ...domain.engine.moves import in_words
from ...domain.errors import BadInput, Refused, quote
from ...infra.plugins import find_game
from ...projections.reports.seat import TableView
from ..commands.tools import DEMO_BOTS, unused_name
from ..session import Session
from ..show import event, play
from . import keyboard

POLL_SECONDS = 0.3
_HELP = (
    "Type a move, or just a card or a number. "
    "Enter alone shows the table again; `rules CLAUSE` a rule; q leaves."
)


def practice_match(
    session: Session, game_id: str, name: str | None, options: Mapping[str, str]
) -> tuple[str, str]:
    """An unfinished match of this game against bots, or else a new one."""
    game, club = find_game(game_id), session.club
    for row in club.list(leave_out=club.damaged()):
        if (
            row.name.startswith("practice")
            and row.game == game.id
            and row.status == "playing"
            and not options
        ):
            person = next(entrant.name for entrant in club.entrants(row.name) if not entrant.bot)
            if name in (None, person):
                return row.name, person
    cup, name = unused_name(session, "practice"), name or club.by.capitalize()
    seats = min(max(game.usual_seats[0], 3), game.usual_seats[1])
    club.new(cup, game.id, rounds=1, options=options)
    club.enter(cup, name)
    club.enter(
        cup, *[bot for bot in DEMO_BOTS if bot.casefold() != name.casefold()][: seats - 1], bot="basic"
    )
    return cup, name


def _table(session: Session, view: TableView) -> None:
    out = session.out
    if view.scene:
        out.say()
        play.scene(out, view.scene, view.names)
    if view.legal:
        label = "Your move: " if view.seat == view.to_move else "Out of turn you may: "
        first, *more = textwrap.wrap(
            in_words(view.legal),
            shutil.get_terminal_size().columns,
            initial_indent=label,
            subsequent_indent="  ",
            break_long_words=False,
            break_on_hyphens=False,
        )
        out.say((label, "bold"), first.removeprefix(label))
        for line in more:
            out.say(line)
    if view.note:
        out.say((f"{view.note}.", "dim"))
    if view.deadline and view.to_move:
        left = max(0, (view.deadline - datetime.datetime.now(datetime.UTC)).total_seconds())
        out.say((f"{view.names[view.to_move - 1]} has {left:.0f} seconds left.", "yellow"))


def _caution(session: Session, view: TableView) -> None:
    if view.caution:
        session.out.say((f"{view.caution}.", "yellow"))


def show_view(session: Session, view: TableView, name: str | None) -> None:
    if session.json:
        return session.out.json(view)
    session.out.heading(
        view.address, f"  hand {view.hand}, {view.status}" if view.hand else f"  {view.status}"
    )
    _caution(session, view)
    _table(session, view)
    if view.hash:
        session.out.say((f"Hash after the last hand: {view.hash}", "dim"))
    if name and view.default:
        return session.suggest("move", view.address, "--as", name, *view.default.split())
    if view.status == "finished":
        return session.suggest(*session.club.next_command(view.address))
    return session.suggest("view", view.address, *(("--as", name) if name else ()))


def sit(session: Session, cup: str, name: str) -> None:
    """Play each of a person's tables in turn, until the tournament ends or they leave."""
    club, waiting = session.club, False
    session.out.say((_HELP, "dim"))
    try:
        while True:
            if table := club.table_of(cup, name):
                waiting = False
                if not _play_table(session, table, name):
                    break
            elif club.run(cup).finished or club.next_command(cup)[0] == "ruling":
                event.standings(session.out, club.standings(cup))
                return session.suggest("audit", cup, "--player", name)
            elif not club.table_of(cup, name):
                if not waiting:
                    session.out.say("Waiting for the other tables. q leaves.")
                waiting = True
                if _leaves(session, keyboard.lines_typed(3 * POLL_SECONDS)):
                    break
    except (EOFError, KeyboardInterrupt):
        print()
    session.out.say("Your seat is kept.")
    return session.suggest("play", cup, "--as", name, label="To come back")


def _play_table(session: Session, table: str, name: str) -> bool:
    """False if the person leaves before the match ends."""
    club, out, shown = session.club, session.out, None
    out.heading(table)
    while True:
        view = club.view(table, name)
        if shown is None:
            _caution(session, view)
        if view.n != shown:
            steps = club.news(table, name, shown or 0)
            starts = [place for place, step in enumerate(steps) if step.type == "hand-started"]
            for step in steps[starts[-1] if shown is None and starts else 0 :]:
                play.step(out, step, numbered=False)
                if step.hash:
                    out.say((f"  Keep this hash to hold the log to it: {step.hash[:16]}", "dim"))
            if view.status == "finished":
                return True
            if view.default and _leaves(session, keyboard.drop_typing()):
                return False
            _table(session, view)
            if not view.default and view.to_move:
                out.say((f"Waiting for {view.names[view.to_move - 1]}. q leaves.", "dim"))
            shown = view.n
        if not view.default:
            if _leaves(session, keyboard.lines_typed(POLL_SECONDS)):
                return False
        elif keyboard.asks_to_leave([typed := input("> ").strip()]):
            return False
        else:
            _answer(session, view, name, typed)


def _leaves(session: Session, typed_early: list[str]) -> bool:
    """Say that what was typed out of turn is dropped. Return whether it asked to leave."""
    if keyboard.asks_to_leave(typed_early):
        return True
    for line in filter(None, map(str.strip, typed_early)):
        session.out.say((f"{quote(line)} was typed before your turn, so it is dropped.", "yellow"))
    return False


def _answer(session: Session, view: TableView, name: str, typed: str) -> None:
    verb, _, rest = typed.partition(" ")
    try:
        if not typed or typed in ("?", "help"):
            _table(session, view)
        elif verb.lower() == "rules":
            for line in session.club.rules(rest or view.game).split("\n"):
                session.out.say(line)
        else:
            session.club.move(view.address, name, _in_full(view, typed), n=view.n)
    except (BadInput, Refused) as refusal:
        session.out.say((f"{str(refusal).rstrip('.')}.".replace("?.", "?"), "red"))


def _in_full(view: TableView, typed: str) -> str:
    """A card may be typed as it is shown. A bare card or number takes the one legal verb that it fits."""
    grammar, fits = find_game(view.game).grammar, []
    for suit, shown in grammar.pack.suits.items():
        if (word := shown.strip()).isalpha():
            typed = re.sub(rf"(?<=\d)\s*(?:(?:de|of)\s+)?{word}\b", suit, typed, flags=re.IGNORECASE)
    verbs = {choice.split()[0] if isinstance(choice, str) else choice.verb for choice in view.legal}
    for text in (typed, *(f"{verb} {typed}" for verb in verbs - set(find_game(view.game).asides))):
        try:
            fits.append(grammar.read(text).text)
        except BadInput:
            continue
    return fits[0] if len(fits) == 1 else typed
