"""Disputes and rulings."""

from pathlib import Path
from typing import Annotated

import typer

from .. import arguments as arg
from ..session import PROOF, Session, amounts, command
from .desk import seated


@command(PROOF, writes=True)
def dispute(
    session: Session,
    address: Annotated[str, arg.address("HAND_OR_TABLE", "What is disputed.")],
    for_: Annotated[str, typer.Option("--for", metavar="NAME", help="Whose complaint it is.")],
    reason: arg.Reason,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="One hand record, legal or not, as evidence.")
    ] = None,
) -> None:
    """Open a dispute on a hand or a result.

    Example: croupier dispute cup/r1/t1/h2 --for Bo --reason "spades were not doubled"
    """
    receipt = session.club.dispute(address, for_, reason, record=record)
    if session.json:
        return session.out.json(receipt)
    session.out.say(f"Opened dispute {receipt.dispute} on {receipt.address}.")
    session.out.notes(receipt.notes)
    cup = receipt.address.partition("/")[0]
    if (row := session.club.disputes(cup)[receipt.dispute - 1]).customary:
        flags = "--customary", "--reason", row.penalty.rule if row.penalty else "renege"
        session.suggest("ruling", cup, str(receipt.dispute), *flags, label="To apply the penalty")
    return session.suggest(
        "audit",
        receipt.address.rpartition("/h")[0] if record and "/h" in receipt.address else receipt.address,
    )


@command(PROOF)
def disputes(session: Session, cup: arg.Cup) -> None:
    """List a tournament's disputes, with their rulings.

    Example: croupier disputes cup
    """
    from ..show import audit

    rows = session.club.disputes(cup)
    if session.json:
        return session.out.json(rows)
    for row in rows:
        audit.dispute(session.out, row, indent="")
    if not rows:
        session.out.say(f"{cup} has had no disputes.")
    return session.suggest(*session.club.next_command(cup))


@command(PROOF, writes=True)
def ruling(
    session: Session,
    cup: arg.Cup,
    number: Annotated[int, typer.Argument(metavar="N", help="The dispute.")],
    reason: arg.Reason,
    dismiss: Annotated[bool, typer.Option("--dismiss", help="Nothing changes.")] = False,
    void: Annotated[
        bool, typer.Option("--void", help="Reverse the hand's payouts; for a table, have it played again.")
    ] = False,
    adjust: Annotated[
        list[str] | None, typer.Option(metavar="NAME=AMOUNT", help="Change a side's score at the table.")
    ] = None,
    customary: Annotated[
        bool, typer.Option("--customary", help="Pay the hand by the penalty that the referee worked out.")
    ] = False,
    forfeit: Annotated[
        str | None, typer.Option(metavar="NAME", help="Place this side last in the match.")
    ] = None,
    place: arg.Places = None,
    play_again: Annotated[bool, typer.Option("--play-again", help="Have the match played again.")] = False,
    keep: arg.Keep = False,
    replay: arg.Replay = False,
    dry_run: arg.DryRun = False,
) -> None:
    """Decide a dispute. Nothing is erased.

    Example: croupier ruling cup 1 --adjust Ann=30 --adjust Bo=-15 --adjust Cy=-15 --reason "spades double"
    """
    changes, places = amounts(adjust, "NAME=AMOUNT"), amounts(place, "NAME=N")
    receipt = session.club.ruling(
        cup,
        number,
        reason,
        dismiss=dismiss,
        void=void,
        adjust=changes,
        customary=customary,
        forfeit=forfeit,
        places=places,
        play_again=play_again,
        keep=keep,
        replay=replay,
        dry_run=dry_run,
    )
    seated(session, receipt, *([] if dry_run else [f"Ruled on dispute {number}."]), dry_run=dry_run)
