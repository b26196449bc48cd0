"""What `verify` found."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from ..output import Output, Part, counted
from .audit import when
from .receipts import receipt_check, trusted_key
from .seen import seen_verdict

if TYPE_CHECKING:
    from ...tournaments.proof.verdict import Change, Signed, Verification

SHORT = 20
"""The most letters of a change's two values that go on the line that names it."""
MOST_PLACES = 5
"""How many moved places are shown. One correction can move everybody's."""
_OUTCOMES = "prize", "place"


def verification(out: Output, found: "Verification") -> None:
    if found.seen:
        seen_verdict(out, found.seen, found.signed)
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
    if found.ok and found.since is not None:
        out.say("Only a bundle shows changes to settings, fees, who a person is, final places or prizes.")


def _verdict(out: Output, found: "Verification") -> None:
    checked = f"{counted(found.events, 'event')} and {counted(found.hands, 'hand')}"
    if found.ok and found.since:
        out.say(
            ("CHANGED", "bold yellow"),
            f" since that hash: {_in_brief(found.since)}.",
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
        if found.since is not None and found.signed:
            out.say("That hash is in the proof, which shows no later change to the table or to its entrants.")
        elif found.since is not None and found.table:
            out.say(f"That hash is in the log, and nothing about {found.table} or its entrants has changed.")
        elif found.since is not None:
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
        shown, more_places = _foremost(list(together))
        for change in shown:
            where = f"{change.address}, " if "/" in change.address else ""
            what: list[Part] = ["  ", (f"{change.kind}: ", "yellow"), f"{where}{change.what}"]
            if len(change.before + change.after) <= SHORT:
                out.say(*what, f": was {change.before}, now ", (change.after, "bold"))
            else:
                out.say(*what)
                out.say("    was: ", change.before)
                out.say("    now: ", (change.after, "bold"))
        if more_places:
            out.say(f"  and {counted(more_places, 'lower place')}, which --json lists")
    out.say()


def _in_brief(changes: Sequence["Change"]) -> str:
    """Count what was done apart from the prizes and places that it moved."""
    kinds = Counter(change.kind for change in changes)
    moved = " and ".join(counted(kinds.pop(kind), kind) for kind in _OUTCOMES if kind in kinds)
    if not kinds:
        return f"{moved} moved"
    noun = next(iter(kinds)) if set(kinds) in ({"correction"}, {"ruling"}) else "change"
    done = counted(kinds.total(), noun)
    return f"{done}, which moved {moved}" if moved else f"{done} to what was recorded before it"


def _foremost(changes: Sequence["Change"]) -> tuple[list["Change"], int]:
    """Return what was done, then the prizes, then the highest places; and how many places are left out."""
    done = [change for change in changes if change.kind not in _OUTCOMES]
    prizes = [change for change in changes if change.kind == "prize"]
    places = sorted((change for change in changes if change.kind == "place"), key=_higher_place)
    return [*done, *prizes, *places[:MOST_PLACES]], len(places[MOST_PLACES:])


def _higher_place(change: "Change") -> int:
    return min(int(place) for place in (change.before, change.after) if place.isdecimal())
