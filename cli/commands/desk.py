"""The director's commands on the night."""

from typing import TYPE_CHECKING, Annotated

import typer

from .. import arguments as arg
from ..session import DESK, Session, command, pairs

if TYPE_CHECKING:
    from ...projections.shapes import Seated


def seated(session: Session, receipt: "Seated", *said: str, dry_run: bool = False) -> None:
    from ...projections.shapes import Decided
    from ..show import event

    if not session.json:
        for text in said:
            session.out.say(text)
        event.tables(session.out, receipt.tables)
        if receipt.payments:
            from ..show.play import payments

            payments(session.out, receipt.payments)
        if isinstance(receipt, Decided) and receipt.changes:
            from ..show.changes import changes

            changes(session.out, receipt.changes, receipt.tables)
        if dry_run:
            # What comes next is this command itself, not the step that the unchanged log calls for.
            return session.out.notes(receipt.notes)
    return session.done(receipt)


@command(DESK, writes=True)
def pair(
    session: Session,
    cup: arg.Cup,
    table: arg.Tables = None,
    bye: arg.Byes = None,
    excuse: arg.Excused = None,
    options: arg.Options = None,
) -> None:
    """Seat the next round. The tables and byes given are kept, and the rest are paired.

    Example: croupier pair cup --table "Ann,Bo,Cy" --excuse Di
    """
    seated(
        session,
        session.office.pair(cup, table or (), bye or (), excuse or (), dict(pairs(options, "KEY=VALUE"))),
    )


@command(DESK, writes=True)
def withdraw(
    session: Session,
    cup: arg.Cup,
    name: arg.Name,
    disqualify: Annotated[bool, typer.Option("--disqualify", help="Unranked and unpaid, too.")] = False,
) -> None:
    """Withdraw an entrant. A match already seated is forfeited, unless you reseat it.

    Example: croupier withdraw cup Ann
    """
    receipt = session.office.withdraw(cup, name, disqualify=disqualify)
    what = "disqualified" if disqualify else "withdrawn"
    seated(session, receipt, f"{session.office.full_name(cup, name)} is {what}.")


@command(DESK, writes=True)
def remove(session: Session, cup: arg.Cup, name: arg.Name) -> None:
    """Strike off an entry before round 1. It is then in no list, and its name and place are free.

    Example: croupier remove cup Ann
    """
    receipt = session.office.remove(cup, name)
    session.done(receipt, f"The entry of {receipt.names[0]} is removed.")


@command(DESK, writes=True)
def swap(
    session: Session,
    round_: arg.RoundAddress,
    name: arg.Name,
    other: Annotated[str, typer.Argument(metavar="OTHER", help="Who takes that place.")],
) -> None:
    """Have two entrants change places in a round.

    Example: croupier swap cup/r2 Ann Di
    """
    seated(session, session.office.swap(round_, name, other))


@command(DESK, writes=True)
def reseat(
    session: Session,
    round_: arg.RoundAddress,
    table: arg.Tables = None,
    bye: arg.Byes = None,
    excuse: arg.Excused = None,
) -> None:
    """Set tables in a round that is seated, as when a latecomer joins those on a bye.

    Example: croupier reseat cup/r1 --table "Gus,Hal,Ida"
    """
    seated(
        session,
        session.office.reseat(round_, table or (), bye or (), excuse or ()),
        f"Reseated {round_}.",
    )


@command(DESK, writes=True)
def unseat(session: Session, round_: arg.RoundAddress) -> None:
    """Take back the last round, if it has no play and no result.

    Example: croupier unseat cup/r2
    """
    session.done(session.office.unseat(round_), f"Unseated {round_}.")


@command(DESK, writes=True)
def penalty(
    session: Session,
    cup: arg.Cup,
    name: arg.Name,
    reason: arg.Reason,
    points: Annotated[
        str, typer.Option(metavar="N", show_default=False, help="The change in points: -1 deducts one.")
    ] = "0",
    score: Annotated[
        int, typer.Option(metavar="N", show_default=False, help="The change in score: -50 deducts fifty.")
    ] = 0,
) -> None:
    """Deduct from an entrant's total, or add to it.

    Example: croupier penalty cup Ann --score -50 --reason "late to the table"
    """
    receipt = session.office.penalty(cup, name, reason=reason, points=points, score=score)
    sign = "" if points.startswith(("-", "+")) else "+"
    changes = [f"{sign}{points} points"] if points.strip("+-0.") else []
    if score:
        changes.append(f"{score:+} score")
    session.done(receipt, f"{session.office.full_name(cup, name)}: {' and '.join(changes)}.")


@command(DESK, writes=True)
def playoff(
    session: Session,
    address: Annotated[str, arg.address("CUP_OR_TABLE", "The tournament, or the table that is tied.")],
    order: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]...", help="The order that the play-off gave, best first."),
    ] = None,
    lot: Annotated[bool, typer.Option("--lot", help="Draw a lot instead.")] = False,
) -> None:
    """Break a tie that decides who goes on.

    Example: croupier playoff cup/r1/t2 Bo Ann
    """
    session.done(session.office.playoff(address, *(order or ()), lot=lot), "The tie is broken.")


@command(DESK, writes=True)
def reserve(
    session: Session,
    cup: arg.Cup,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The reserve.")],
    replaces: Annotated[str, typer.Option("--for", metavar="NAME", help="The member who sits out.")],
    mid_match: Annotated[
        bool, typer.Option("--mid-match", help="Between games: both have played in this match.")
    ] = False,
) -> None:
    """Field a team's reserve.

    Example: croupier reserve cup Cy --for Bo
    """
    seated(
        session,
        session.office.reserve(cup, name, replaces, mid_match=mid_match),
        f"{name} plays for {replaces}.",
    )


@command(DESK, writes=True)
def rename(
    session: Session,
    cup: arg.Cup,
    name: arg.Name,
    new_name: Annotated[str, typer.Argument(metavar="NEW_NAME", help="The right name.")],
) -> None:
    """Mend a misspelt name.

    Example: croupier rename cup "Jhon Smith" "John Smith"
    """
    receipt = session.office.rename(cup, name, new_name)
    session.done(receipt, f"{receipt.names[0]} is now {receipt.names[1]}.")


@command(DESK, "fix-table", writes=True)
def fix_table(
    session: Session,
    cup: arg.Cup,
    name: arg.Name,
    table: Annotated[
        int | None, typer.Argument(metavar="[N]", help="The table. With none, they move again.")
    ] = None,
) -> None:
    """Keep an entrant at one table, from the next round on.

    Example: croupier fix-table cup Ann 1
    """
    receipt, name = session.office.fix_table(cup, name, table), session.office.full_name(cup, name)
    session.done(receipt, f"{name} stays at table {table}." if table else f"{name} has no fixed table.")
