"""The door and the cash box."""

from typing import Annotated

import typer

from .. import arguments as arg
from ..session import DOOR, Session, command

Names = Annotated[list[str], typer.Argument(metavar="NAME...", help="The entrants.")]
Owing = Annotated[bool, typer.Option("--owing", help="The fee is still to be paid.")]
Free = Annotated[bool, typer.Option("--free", help="No fee is charged.")]


@command(DOOR, "check-in", writes=True)
def check_in(
    session: Session,
    cup: arg.Cup,
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...", help="Who has come.")] = None,
    everyone: Annotated[bool, typer.Option("--all", help="Everyone who has entered is here.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="These are not here after all.")] = False,
    paid: Annotated[bool, typer.Option("--paid", help="They have now paid what they owed.")] = False,
    owing: Owing = False,
    free: Free = False,
    excuse: Annotated[bool, typer.Option("--excuse", help="Give leave for the rounds missed.")] = False,
) -> None:
    """Note who has come. Once it is in use, only they are seated and charged.

    A walk-in who never signed up is checked in by `enter`.

    Example: croupier check-in cup Ann Bo Cy
    """
    from ...domain.errors import first_few
    from ..show.money import debts

    receipt = session.office.check_in(
        cup, *(names or ()), all=everyone, undo=undo, paid=paid, owing=owing, free=free, excuse=excuse
    )
    status = session.office.status(cup)
    said = [f"{'Not here' if undo else 'Checked in'}: {first_few(receipt.names) or 'nobody'}."]
    if debtors := [] if undo else debts(status, set(receipt.names)):
        said.append(f"Still to pay: {first_few(debtors)}.")
    session.done(receipt, *said, f"{status.entrants} here, {len(status.absent)} still to come.")


@command(DOOR, writes=True)
def pay(
    session: Session,
    cup: arg.Cup,
    names: Names,
    owing: Owing = False,
    free: Free = False,
    amount: Annotated[
        str | None, typer.Option(metavar="SUM", help="Each has paid this part; with --owing, owes this.")
    ] = None,
) -> None:
    """Note that an entry is paid, in full or in part, or that it is owing or free.

    Example: croupier pay cup Ann --owing
    """
    from ...domain.errors import first_few
    from ..show.money import debts

    receipt = session.office.pay(cup, *names, owing=owing, free=free, amount=amount)
    said = f"{'Owing' if owing else 'Free' if free else 'Paid'}: {first_few(receipt.names)}."
    if amount and (debtors := debts(session.office.status(cup), set(receipt.names))):
        said = f"Noted. Still to pay: {first_few(debtors)}."
    session.done(receipt, said)


@command(DOOR, writes=True)
def category(
    session: Session,
    cup: arg.Cup,
    category: Annotated[str, typer.Argument(metavar="CATEGORY", help="Such as women or over-70s.")],
    names: Names,
    remove: Annotated[bool, typer.Option("--remove", help="Take them out of it.")] = False,
) -> None:
    """Put entrants in a category that has prizes of its own.

    Example: croupier category cup over-70s Ann Bo
    """
    from ...domain.errors import first_few

    receipt = session.office.category(cup, category, *names, remove=remove)
    session.done(receipt, f"{'Not in' if remove else 'In'} {category}: {first_few(receipt.names)}.")


@command(DOOR)
def cash(session: Session, cup: arg.Cup) -> None:
    """Show who owes, what came in, the house's part and each prize.

    Example: croupier cash cup
    """
    from ..show import money

    found = session.office.cash(cup)
    if session.json:
        session.out.json(found)
    else:
        money.cash(session.out, found)
        session.suggest(
            *(("pay", cup, found.owing[0].name) if found.owing else session.office.next_command(cup))
        )
    if not found.balances:
        raise typer.Exit(1)
