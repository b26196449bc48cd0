"""The club's key, and the receipts that it signs."""

from typing import Annotated

from .. import arguments as arg
from ..session import PROOF, Session, command


@command(PROOF)
def key(session: Session) -> None:
    """Show the public half of the club's key, which checks its receipts.

    The key is made on first need. $CROUPIER_KEY_FILE names another file for it.

    Example: croupier key
    """
    found, out = session.club.key(), session.out
    if session.json:
        return out.json(found)
    out.say((found.verifier, "bold"))
    out.say("That is the club's verifier. Publish it, so that players can check their receipts.")
    out.say(f"The private half is in {found.file}")
    return out.notes(found.notes)


@command(PROOF)
def receipt(
    session: Session,
    address: Annotated[str, arg.address("ADDRESS", "A tournament, a table that has ended, or a hand.")],
) -> None:
    """Print a result as a note that the club has signed.

    Whoever keeps it can later prove what the log said, with verify --receipt.

    Example: croupier receipt cup
    """
    signed = session.club.receipt(address)
    if session.json:
        session.out.json(signed)
    else:
        print(signed.note, end="")
