"""What `verify` found."""

from typing import TYPE_CHECKING

from ..output import Output, counted

if TYPE_CHECKING:
    from ...tournaments.proof.verification import Verification


def verification(out: Output, found: "Verification") -> None:
    _verdict(out, found)
    if found.ok:
        out.table(["", ""], ([cup, (f"head {head}", "dim")] for cup, head in found.heads.items()))
    out.notes(found.notes)


def _verdict(out: Output, found: "Verification") -> None:
    if found.ok:
        out.say(
            ("Verified", "bold green"),
            (
                f": {counted(found.events, 'event')} and {counted(found.hands, 'hand')}. "
                "Every hash, shuffle, move, payout, result and prize holds."
            ),
        )
    else:
        where = f"event {found.n} of {found.address}" if found.n else found.address
        out.say(("FAILED", "bold red"), f" at {where}: {found.cause}.")
        out.say("The hashes and shuffles are intact." if found.intact else "The log is not intact.")
