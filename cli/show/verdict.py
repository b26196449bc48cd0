"""The referee's verdict on a hand or a score line."""

from ...domain.engine.moves import in_words
from ...domain.engine.referee import Verdict
from ...domain.engine.scene import Remark, named_sums, with_names
from ...tournaments.analysis.reneges import RenegeVerdict
from ..output import Output
from .workings import instead_of_a_renege, paid, worked_sums


def show_verdict(out: Output, found: Verdict, label: str, brief: bool) -> None:
    def named(text: str) -> str:
        return with_names(text, found.names)

    names = [named(f"seat {seat}") for seat in range(1, 9)]
    if not found.legal:
        move_ = f"Move {found.move} breaks" if found.move else "The line breaks"
        out.say(label, (f"{move_} {found.rule}", "bold red"), f": {named(found.reason or '')}.")
    elif not found.finished:
        out.say(label, ("Legal so far", "green"), f": {names[(found.to_move or 1) - 1]} is to move.")
    else:
        summary = paid(names, found.payouts) if brief or not found.account else named(found.account.headline)
        out.say(label, ("Legal", "green"), f": {summary}")
    if found.allowed and not brief:
        out.say("  legal moves: ", in_words(found.allowed))
    if found.penalty and not found.legal and not brief:
        out.say("  ", named(str(found.penalty)))
    if isinstance(found, RenegeVerdict) and (found.instead or not brief):
        instead_of_a_renege(out, found.instead, found.why_not, "  ")
    if found.account and found.sums and not brief:
        workings = [Remark(named(remark.text), remark.rules) for remark in found.account.workings]
        worked_sums(out, workings, named_sums(found.sums, found.names), names)
    if found.written is not None:
        wrote = f": it wrote {paid(names, found.written)}"
        out.say(
            ("  the table agrees", "green") if found.agrees else ("  the table disagrees", "bold red"),
            "" if found.agrees else wrote,
        )
