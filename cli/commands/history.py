"""Commands that go back over the log: its events, replays and audits."""

import sys
from typing import Annotated

import typer

from .. import arguments as arg
from ..log_files import subject_of
from ..session import READING, Session, command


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
    address: Annotated[
        str, arg.address("ADDRESS", "Such as cup/r2/t3/h5. A proof or a bundle will do: t3.jsonl/h5.")
    ],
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
    force: arg.Force = False,
) -> None:
    """Replay a hand, a table, a round or a tournament, event by event.

    Example: croupier replay cup/r1/t1/h1 --as Ann
    """
    subject = subject_of(session, address)
    address = subject.address
    with session.club.reporting_damage(address), session.club.speaking_for(address):
        if html:
            from ...web.pages.viewer import replay_page

            session.write_page(html, replay_page(session.club, address, as_, until), force, private=True)
            if not session.json:
                return subject.suggest(session, "audit", address)
        scenes = not session.json and (step or until is not None)
        steps = session.club.replay(address, until=until, as_=as_, scenes=scenes)
        if session.json:
            for event in steps:
                session.out.json(event)
        elif step:
            from ..interactive.stepper import step_through

            step_through(session.out, steps)
        else:
            from ..show import play

            if last := play.replay(session.out, steps):
                subject.suggest(session, "audit", address if address.count("/") > 1 else last.address)
    return None


@command(READING)
def audit(
    session: Session,
    address: Annotated[
        str,
        arg.address(
            "ADDRESS",
            "A hand, a table, or a tournament for all that its director did. "
            "A proof or a bundle will do: t3.jsonl/h5.",
        ),
    ],
    move: Annotated[
        int | None, typer.Option(metavar="N", help="What that seat could see and do at move N of a hand.")
    ] = None,
    player_: Annotated[
        str | None,
        typer.Option("--player", metavar="NAME", help="A statement of one entrant's score and prize."),
    ] = None,
    deals: Annotated[
        bool,
        typer.Option("--deals", help="Compare the cards dealt with chance; with --player, one person's."),
    ] = False,
    html: arg.Html = None,
    force: arg.Force = False,
) -> None:
    """Show how a hand or a table was paid, with the clauses, rulings and checks.

    Example: croupier audit cup/r1/t1/h1
    """
    from ...domain.errors import Refused
    from ...infra.store.codec import Damaged
    from ..show import audit as show

    subject = subject_of(session, address)
    club, address = session.club, subject.address
    try:
        found = club.audit(address, move=move, player=player_, deals=deals)
        with club.reporting_damage(address):
            if html:
                from ...web.pages.audit_page import audit_page

                session.write_page(html, audit_page(club, found), force, private=True)
            if session.json:
                session.out.json(found)
            else:
                if html and not found.ok:
                    show.failed_checks(session.out, found.checks)
                subject.suggest(session, *show.any_audit(None if html else session.out, found))
    except Damaged as damage:
        # An audit reports damage as a finding, with the exit status of a refusal and not of a store error.
        raise Refused(str(damage)) from None
    if not found.ok:
        raise typer.Exit(1)
