"""What `verify` found."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from ..output import Output, Part, counted
from .audit import when
from .receipts import receipt_check, trusted_key
from .seen import seen_verdict

if TYPE_CHECKING:
    from ...tournaments.proof.verification import Change, Signed, Verification

SHORT = 20
"""The most letters of a change's two values that go on the line that names it."""


def verification(out: Output, found: "Verification") -> None:
    if found.seen:
        seen_verdict(out, found.seen)
        # That one line is the whole answer, unless a kept hash or a receipt was asked about too.
        if not found.ok or found.since is None:
            return
    if check := found.receipt:
        receipt_check(out, found, check)
        if check.cause and check.cause == found.cause:
            return
    _verdict(out, found)
    if found.signed:
        _proof(out, found, found.signed)
    if found.ok:
        out.table(["", ""], ([cup, (f"head {head}", "dim")] for cup, head in found.heads.items()))
    out.notes(found.notes)


def _proof(out: Output, found: "Verification", signed: "Signed") -> None:
    if found.ok:
        out.say(f"Result: {signed.result}")
    if not found.receipt:
        trusted_key(out, signed.verifier, signed.key_from)
    if found.ok:
        out.say("A proof cannot show a ruling or a correction that was made after it was written.")


def _verdict(out: Output, found: "Verification") -> None:
    checked = f"{counted(found.events, 'event')} and {counted(found.hands, 'hand')}"
    if found.ok and found.since:
        out.say(
            ("CHANGED", "bold yellow"),
            f" since that hash: {counted(len(found.since), 'change')} to what was recorded before it.",
        )
        out.say(f"The log is intact, and its {checked} are within the rules.")
        _changes(out, found.since)
    elif found.ok:
        out.say(
            ("Verified", "bold green"),
            f": {checked} at {found.table}. Every hash, shuffle, move, payout and result holds."
            if found.table
            else f": {checked}. Every hash, shuffle, move, payout, result and prize holds.",
        )
        if found.since is not None:
            out.say("That hash is in the log, and nothing recorded before it has changed since.")
    else:
        where = f"event {found.n} of {found.address}" if found.n else found.address
        out.say(("FAILED", "bold red"), f" at {where}: {found.cause}.")
        out.say("The hashes and shuffles are intact." if found.intact else "The log is not intact.")


def _changes(out: Output, changes: Sequence["Change"]) -> None:
    """Show the changes under who made them, when and why, so that a correction heads what it moved."""
    for (who, moment, why), together in groupby(changes, lambda each: (each.who, when(each.when), each.why)):
        out.say()
        out.say((f"{moment}, by {who}", "bold"), f": {why}" if why else "")
        for change in together:
            where = f"{change.address}, " if "/" in change.address else ""
            what: list[Part] = ["  ", (f"{change.kind}: ", "yellow"), f"{where}{change.what}"]
            if len(change.before + change.after) <= SHORT:
                out.say(*what, f": was {change.before}, now ", (change.after, "bold"))
            else:
                out.say(*what)
                out.say("    was: ", change.before)
                out.say("    now: ", (change.after, "bold"))
    out.say()
