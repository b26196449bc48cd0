"""Whether a seat saw the table that was proved."""

from typing import TYPE_CHECKING

from ..output import Output, counted
from .receipts import trust_in_brief

if TYPE_CHECKING:
    from ...tournaments.proof.seen_file import Compared, SeenVerdict
    from ...tournaments.proof.verdict import Signed


def seen_verdict(out: Output, found: "SeenVerdict", signed: "Signed | None") -> None:
    """Say it in one line. `signed` is None for a table in a store."""
    key = f" {trust_in_brief(signed)}" if signed else ""
    if found.ok and (compared := found.compared):
        is_whole = compared.hands == compared.hands_with_cards == compared.hands_with_hash
        out.say(
            ("Verified", "bold green"),
            f": seat {found.seat} saw the table that was proved, {found.table}",
            ". " if is_whole else ", as far as its file goes. ",
            _what_was_compared(compared),
            " The page ran out of room before the end." if found.full else "",
            key,
        )
    elif found.verdict == "differs":
        out.say(
            ("FAILED", "bold red"), f": {found.table} is not the table that was seen: {found.cause}.", key
        )
    else:
        out.say(
            ("NOT SETTLED", "bold yellow"), f" whether {found.table} was the table seen: {found.cause}.", key
        )


def _what_was_compared(compared: "Compared") -> str:
    hands, shuffles, mixed = compared.hands, compared.shuffles, compared.shuffles_with_entropy
    entropy = (
        f"Its entropy is in {_share(mixed, shuffles - 1, 'shuffle')} after the first, which takes none."
        if mixed
        else "No shuffle has its entropy."
    )
    return (
        f"Cards were compared in {_share(compared.hands_with_cards, hands, 'hand')}, "
        f"hashes in {_share(compared.hands_with_hash, hands, 'hand')}, "
        f"and commitments in {_share(compared.shuffles_with_commitment, shuffles, 'shuffle')}. {entropy}"
    )


def _share(some: int, whole: int, thing: str) -> str:
    if some != whole:
        return f"{some:,} of {counted(whole, thing)}"
    return f"the one {thing}" if whole == 1 else f"all {counted(whole, thing)}"
