"""Whether a seat saw the table that was proved."""

from typing import TYPE_CHECKING

from ..output import Output, counted

if TYPE_CHECKING:
    from ...tournaments.proof.seen_file import SeenVerdict


def seen_verdict(out: Output, found: "SeenVerdict") -> None:
    if found.ok and (compared := found.compared):
        out.say(
            ("Verified", "bold green"),
            f": seat {found.seat} saw the table that was proved, {found.table}. "
            f"Of {counted(compared.hands, 'hand')}, the file has cards of {compared.hands_with_cards} "
            f"and the hash of {compared.hands_with_hash}; of {counted(compared.shuffles, 'shuffle')}, "
            f"the commitment to {compared.shuffles_with_commitment}, "
            f"and its entropy went into {compared.shuffles_with_entropy}.",
            " The page ran out of room before the end." if found.full else "",
        )
    elif found.verdict == "differs":
        out.say(("FAILED", "bold red"), f": {found.table} is not the table that was seen: {found.cause}.")
    else:
        out.say(("NOT SETTLED", "bold yellow"), f" whether {found.table} was the table seen: {found.cause}.")
