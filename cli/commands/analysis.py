"""The `analyse` command: did a move matter?"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ...domain.errors import BadInput
from ...tournaments.analysis.solver import SECONDS
from .. import arguments as arg
from ..compiling import saying_if_it_compiles
from ..log_files import is_an_address, subject_of
from ..session import PROOF, Session, command


@command(PROOF)
def analyse(
    session: Session,
    what: Annotated[
        str,
        arg.address(
            "WHAT",
            "A hand, a table, a round or a tournament, also in a proof or a bundle. "
            "Or a file of hand records or positions; - for standard input.",
        ),
    ],
    move: Annotated[int | None, typer.Option(metavar="N", help="Compare the choices at move N.")] = None,
    seconds: Annotated[float, typer.Option(metavar="N", help="The time that each hand may take.")] = SECONDS,
    playouts: Annotated[
        int | None,
        typer.Option(metavar="N", help="For each choice that the solver cannot judge; 0 for none."),
    ] = None,
    seed: arg.Seed = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Review one player's play.")] = None,
    workers: Annotated[int, typer.Option(metavar="N", help="Review the hands in N processes.")] = 1,
    html: arg.Html = None,
    force: arg.Force = False,
) -> None:
    """Say whether a move mattered, with all the cards face up. Or review the play of a tournament.

    Example: croupier analyse cup/r1/t1/h1 --move 12
    """
    with saying_if_it_compiles():
        is_of_records = _names_records(session, what)
        if (player is not None or workers != 1) and (is_of_records or html):
            other = "records" if is_of_records else "--html"
            raise BadInput(f"--player and --workers go with a tournament or a round, not with {other}.")
        if html:
            from ...tournaments.analysis.sampling import read_sampling
            from ..analysis_page import write_analysis

            subject = Path(what) if is_of_records else what
            write_analysis(session, subject, move, seconds, read_sampling(playouts, seed), html, force)
        elif is_of_records:
            _analyse_records(session, Path(what), move, seconds, playouts, seed)
        else:
            _analyse_stored(session, what, move, seconds, playouts, seed, player, workers)


def _names_records(session: Session, typed: str) -> bool:
    from ...infra.processes.card_files import is_bundle_or_proof

    path = Path(typed)
    if typed == "-":
        return True
    if not path.exists() or path.is_dir() or (path.is_file() and is_bundle_or_proof(path)):
        return False
    # A file with no suffix may happen to have a tournament's name.
    return not (is_an_address(typed) and (session.db or Path(session.store).exists()))


def _analyse_records(
    session: Session, file: Path, move: int | None, seconds: float, playouts: int | None, seed: str | None
) -> None:
    from ...api.analysing import Skipped, analyse_file
    from ...domain.engine.referee import Verdict
    from ...tournaments.proof.refereeing import Invalid
    from ..show import analysis as show

    worst = 0
    for line, answer in analyse_file(file, move, seconds, playouts, seed, lines=session.json):
        worst = max(worst, 2 if isinstance(answer, Invalid) else int(isinstance(answer, Verdict | Skipped)))
        if session.json:
            session.out.json(answer)
        else:
            show.of_a_record(session.out, answer, line)
        sys.stdout.flush()
    raise typer.Exit(worst)


def _analyse_stored(
    session: Session,
    typed: str,
    move: int | None,
    seconds: float,
    playouts: int | None,
    seed: str | None,
    player: str | None,
    workers: int,
) -> None:
    from ...domain.errors import Refused
    from ...infra.store.codec import Damaged
    from ...projections.history.analysing import StoppedEarly
    from ...tournaments.analysis.answers import TableMarks
    from ...tournaments.analysis.review.answers import Review
    from ..show import analysis as show
    from ..show import review

    subject = subject_of(session, typed)
    try:
        with session.out.progress("Analysing", "hands") as report:
            found = session.club.analyse(
                subject.address,
                move=move,
                seconds=seconds,
                playouts=playouts,
                seed=seed,
                player=player,
                workers=workers,
                lines=session.json,
                report=report,
            )
    except Damaged as damage:
        raise Refused(str(damage)) from None
    except StoppedEarly as stop:
        if session.json:
            session.out.json(stop.found)
        else:
            show.analysis(session.out, stop.found)
            session.out.say(f"Only {len(stop.found.hands)} of {stop.hands_in_all} hands were done.")
        raise
    if session.json:
        session.out.json(found)
    else:
        if isinstance(found, Review):
            review.review(session.out, found)
            command, address, *flags = review.next_command(found)
        else:
            show.analysis(session.out, found)
            command, address, *flags = show.next_command(found, subject.address)
        session.out.notes(subject.notes)
        session.suggest(command, subject.spelt(address), *flags)
    if isinstance(found, TableMarks) and all(hand.skipped for hand in found.hands):
        raise typer.Exit(1)
