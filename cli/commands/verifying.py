"""The `verify` command."""

import gc
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .. import arguments as arg
from ..log_files import is_an_address
from ..session import PROOF, Session, command

if TYPE_CHECKING:
    from ...tournaments.proof.verdict import Verification


@command(PROOF)
def verify(
    session: Session,
    what: Annotated[
        str | None,
        arg.address("[ADDRESS_OR_FILE]", "A tournament, a table, a bundle or a proof. Else the whole store."),
    ] = None,
    head: Annotated[
        str | None,
        typer.Option(metavar="HASH", help="A hash that somebody kept. List what has changed since."),
    ] = None,
    receipt: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A signed receipt. Check it, and list what has changed since."),
    ] = None,
    key: Annotated[
        str | None, typer.Option(metavar="VERIFIER", help="The club's key, as the club published it.")
    ] = None,
    seen: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="What a seat's page saved, to compare. Repeat it for each device."),
    ] = None,
    unchanged: Annotated[
        bool, typer.Option("--unchanged", help="Exit with 1 if anything has changed since.")
    ] = False,
    workers: Annotated[int, typer.Option(metavar="N", help="Verify tables in N processes.")] = 1,
) -> None:
    """Check every hash, shuffle, move, payout, result and prize.

    Example: croupier verify cup
    """
    from ...tournaments.proof.verdict import require_something_kept
    from ..show.verification import verification

    if unchanged:
        require_something_kept(head, receipt)
    subject = Path(what) if what and _is_file(what) else what
    with session.out.progress("Verifying", "events") as report:
        found = session.club.verify(
            subject,
            head=head,
            receipt=receipt,
            key=key,
            seen=seen or (),
            workers=workers,
            report=report,
        )
    # The words tell a change from a fault in the log, so they are those of the plain verdict.
    verdict = found.failing_if_changed() if unchanged else found
    if session.json:
        session.out.json(verdict)
    else:
        verification(session.out, found)
        if not found.seen:
            _suggest(session, found, in_store=not isinstance(subject, Path))
    raise typer.Exit(not verdict.ok)


def _is_file(what: str) -> bool:
    return Path(what).is_file() or ("." in what and not is_an_address(what)) or what == "-"


def _suggest(session: Session, found: "Verification", in_store: bool) -> None:
    if "rebuild" in (found.cause or "").lower():
        session.suggest("rebuild")
    elif found.ok and found.since and in_store:
        session.suggest("audit", found.since[0].address.partition("/")[0])
    elif found.ok and found.head and in_store:
        (cup,) = found.heads
        # The verifier's copy of the tournament has cycles, and would stay in memory beside the next.
        gc.collect()
        upcoming = session.club.next_command(cup)
        session.suggest(*(("export", cup, "-o", f"{cup}.jsonl") if upcoming[0] == "standings" else upcoming))
