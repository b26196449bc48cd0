"""The referee, bundles and the care of the store."""

from pathlib import Path
from typing import Annotated

import typer

from .. import arguments as arg
from ..output import counted
from ..session import PROOF, Session, command


@command(PROOF, store=False)
def referee(
    session: Session,
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="A hand record in TOML or JSON, or one a line in .jsonl; - for standard input.",
        ),
    ],
) -> None:
    """Judge a hand record. It needs no store.

    Example: croupier referee examples/hands/made-in-spades.toml
    """
    from ...tournaments.analysis.reneges import Hindsight
    from ...tournaments.proof.refereeing import Invalid, referee_file
    from ..show.verdict import show_verdict

    worst = 0
    for line, verdict in referee_file(file, Hindsight().added_to):
        worst = max(worst, 2 if isinstance(verdict, Invalid) else int(not verdict.passed))
        if session.json:
            session.out.json(verdict)
        elif isinstance(verdict, Invalid):
            session.out.say(f"line {line}: ", ("Invalid", "bold red"), f": {verdict.invalid}")
        else:
            label = verdict.address or (f"line {line}" if line else "")
            show_verdict(session.out, verdict, f"{label}: " if label else "", brief=line is not None)
    raise typer.Exit(worst)


@command(PROOF)
def export(
    session: Session,
    address: arg.AnyAddress,
    hands: Annotated[
        bool, typer.Option("--hands", help="Print the finished hands as hand records, one a line.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "-o", "--output", metavar="FILE", help="Write a tournament's whole log, or a table's proof, here."
        ),
    ] = None,
    reveal: Annotated[
        bool, typer.Option("--reveal", help="Even cards still to be played, as when moving a live event.")
    ] = False,
    force: arg.Force = False,
) -> None:
    """Write out the hands as records, a tournament as a bundle, or a proof of one table.

    Example: croupier export cup -o cup.jsonl
    """

    from ...domain.errors import BadInput

    if hands and output:
        session.club.export(address, output, hands=True, reveal=reveal, force=force)
    elif hands:
        for record in session.club.export(address, reveal=reveal):
            session.out.json(record)
    elif output:
        with session.out.progress("Exporting", "events") as report:
            moved = session.club.export(address, output, reveal=reveal, force=force, report=report)
        if session.json:
            return session.out.json(moved)
        session.out.say(f"Wrote {counted(moved.events, 'event')} to {output}.")
        session.db = None
        if "/" in moved.address:
            session.out.say(
                f"It is a signed proof of {moved.address}, and shows all the cards of that table."
            )
            session.out.notes(moved.notes)
            return session.suggest("verify", str(output))
        session.suggest("verify", str(output), "--head", moved.head[:16])
    else:
        raise BadInput("Say what to export: --hands for hand records, or -o FILE for a bundle or a proof.")
    return None


@command(PROOF, "import", creates=True)
def import_(
    session: Session,
    bundle: Annotated[Path, typer.Argument(metavar="BUNDLE", help="A file that export wrote.")],
    name: Annotated[str | None, typer.Option(metavar="CUP", help="Keep it under this name.")] = None,
) -> None:
    """Add a bundle's tournament to the store. Importing twice changes nothing.

    Example: croupier import cup.jsonl --name their-cup
    """
    moved = session.club.import_(bundle, name=name)
    if session.json:
        return session.out.json(moved)
    session.out.say(
        f"Imported {counted(moved.events, 'event')} as {moved.address}."
        if moved.events
        else f"{moved.address} already holds all of it."
    )
    return session.suggest("verify", moved.address)


@command(PROOF)
def rebuild(session: Session) -> None:
    """Empty the read models, and fill them again from the log.

    Example: croupier rebuild
    """
    with session.out.progress("Rebuilding", "events", session.club.position()) as report:
        position = session.club.rebuild(report=report)
    rows = session.club.list()
    if session.json:
        return session.out.json({"position": position, "heads": {row.name: row.head for row in rows}})
    session.out.say(f"Rebuilt the read models of {counted(len(rows), 'tournament')}.")
    return session.suggest("verify")


@command(PROOF)
def backup(
    session: Session, file: Annotated[Path, typer.Argument(metavar="FILE", help="A new SQLite file.")]
) -> None:
    """Copy the store safely, even while others write to it.

    Example: croupier backup club-copy.db
    """
    session.club.backup(file)
    if session.json:
        return session.out.json({"file": str(file)})
    session.out.say(f"Copied the store to {file}.")
    session.db = str(file)
    return session.suggest("verify")
