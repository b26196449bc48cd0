"""Audits of a hand, a table, a move, a tournament and a player."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ...domain.engine.cards import PACKS
from ...domain.engine.fields import as_typed
from ...domain.engine.moves import in_words
from ...domain.tournament.money import written
from ..output import Output, Part, counted, figure, signed
from . import play
from .workings import instead_of_a_renege, paid, worked_sums

if TYPE_CHECKING:
    import datetime

    from ...projections.history.audit import HandAudit, MoveAudit, TableAudit
    from ...projections.history.auditing import AnyAudit
    from ...projections.history.house_rules import HouseRule
    from ...projections.history.statement import Statement
    from ...projections.history.trail import Trail
    from ...projections.shapes import DisputeRow


def when(moment: "datetime.datetime") -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M:%S}"


def _checks(out: Output, ok: bool, checks: Sequence[str]) -> None:
    out.say(("  checked: ", "green" if ok else "bold red"), "; ".join(checks))


def failed_checks(out: Output, checks: Sequence[str]) -> None:
    if checks:
        _checks(out, False, checks)


def dispute(out: Output, row: "DisputeRow", indent: str = "  ") -> None:
    from ...projections.history.wording import ruling_in_words

    out.say(
        indent,
        (f"Dispute {row.dispute}", "yellow"),
        f" on {row.address}, for {row.for_} ({row.opened_by}, {when(row.opened_at)}): {row.reason}",
    )
    if row.finding:
        out.say(indent, f"  evidence: {row.finding}")
    instead_of_a_renege(out, row.instead, row.why_not, f"{indent}  ")
    if row.ruled_at:
        ruling = ruling_in_words(row)
        out.say(indent, f"  ruling: {ruling}, by {row.ruled_by} at {when(row.ruled_at)}: {row.ruling}")
    else:
        customary = "; --customary would pay the hand by its penalty" if row.customary else ""
        out.say(indent, f"  waiting for a ruling{customary}")


def _timed_out(out: Output, counts: Mapping[str, int]) -> None:
    if counts:
        late = ", ".join(f"{name} ({counted(count, 'move')})" for name, count in counts.items())
        out.say(("  timed out: ", "yellow"), late)


def _house_rules(out: Output, rules: Sequence["HouseRule"], names: Sequence[str]) -> None:
    for rule in rules:
        value, default = (as_typed(value) for value in (rule.value, rule.default))
        otherwise = f", which pays {paid(names, rule.would_have_paid)}" if rule.would_have_paid else ""
        out.say("  house rule: ", f"{rule.name} = {value} in place of {default}{otherwise}")


def hand(out: Output, found: "HandAudit", brief: bool = False) -> None:
    out.heading(found.address, "   ", found.headline)
    worked_sums(out, found.workings, found.sums, found.names)
    _house_rules(out, [rule for rule in found.house_rules if rule.would_have_paid], found.names)
    for flag in found.flags:
        out.say(("  flagged: ", "yellow"), flag)
    _timed_out(out, found.timed_out)
    for row in found.rulings:
        dispute(out, row)
    if found.payouts != found.first_paid:
        out.say("  first paid:   ", paid(found.names, found.first_paid))
        out.say("  as it stands: ", (paid(found.names, found.payouts), "bold"))
    if found.unseated:
        out.say("  ", ("The table was unseated, so this hand counts for nothing.", "yellow"))
    _checks(out, found.ok, found.checks)
    if found.deal and not brief:
        _deal(out, found)
    if found.moves and not brief:
        _moves(out, found)


def _deal(out: Output, found: "HandAudit") -> None:
    out.say()
    owners = {
        str(seat): f"{name} (dealer)" if seat == found.dealer else name
        for seat, name in enumerate(found.names, start=1)
    }
    piles = [
        [owners.get(pile, pile), PACKS[found.pack].show(*cards)]
        for pile, cards in found.deal.items()
        if cards
    ]
    out.table(["Deal", ""], piles, indent="  ")


def _moves(out: Output, found: "HandAudit") -> None:
    out.say()
    moves: list[list[Part]] = [
        [
            (str(move.number), "dim"),
            f"{found.names[move.seat - 1]} {move.move}"
            + (f" [{move.how}]" if move.how in ("timeout", "fault", "forfeit") else ""),
        ]
        for move in found.moves
    ]
    across = 3 if len(moves) > 9 else 1
    down = -(-len(moves) // across)
    rows = [[cell for move in moves[row::down] for cell in move] for row in range(down)]
    out.say("  ", ("Moves", "bold"))
    out.table([">", ""] * across, [[*row, *[""] * (2 * across - len(row))] for row in rows], indent="  ")


def table(out: Output, found: "TableAudit") -> None:
    from ...projections.history.score_reports import report_in_words
    from .event import tables

    tables(out, [found.table])
    names = found.table.seats
    if found.hands:
        _hands(out, found)
    for game in found.games:
        scores = ", ".join(f"{name} {score}" for name, score in zip(names, game.scores, strict=True))
        ended = f", to hand {game.last_hand}" if game.last_hand else ""
        out.say(f"  game {game.number}{ended}: {scores}")
    _house_rules(out, found.house_rules, names)
    for address in found.earlier_sittings:
        out.say(("  unseated earlier: ", "yellow"), address)
    _timed_out(out, found.timed_out)
    for report in found.reports:
        out.say(
            (f"  report {report.report}: ", "dim"),
            f"{report_in_words(report)} ({report.by}, {when(report.at)})",
        )
    if found.first_result:
        out.say("  first result: ", found.first_result)
    _corrections(out, found)
    for row in found.rulings:
        dispute(out, row)
    if found.forfeited:
        out.say(("  forfeited: ", "yellow"), ", ".join(found.forfeited))
    if found.result:
        out.say("  result: ", (found.result, "bold"))
    play.payments(out, found.payments, indent="  ")
    _checks(out, found.ok, found.checks)


def _hands(out: Output, found: "TableAudit") -> None:
    def totals(amounts: Sequence[int], label: str) -> list[Part]:
        return ["", *((signed(amount), "bold") for amount in amounts), "", label, ""]

    names = found.table.seats
    rows: list[list[Part]] = []
    for line in found.hands:
        by_name = dict(zip(line.names, line.payouts or (), strict=False))
        amounts = [signed(by_name[name]) if name in by_name else "" for name in names]
        flags = "; ".join(line.flags), "yellow"
        rows.append([line.address.rpartition("/")[2], *amounts, line.ended, line.headline, flags])
    rows.append(totals(found.payouts, ""))
    if any(found.ruled):
        rows.append(["", *map(signed, found.ruled), "", "Rulings on the table", ""])
        rows.append(totals(found.as_it_stands, "As it stands"))
    out.say()
    out.table(["Hand", *(f">{name}" for name in names), "Ended", "", ""], rows, indent="  ")


def _corrections(out: Output, found: "TableAudit") -> None:
    from .event import who_and_scores

    for change in (change for change in found.amendments if change.dispute is None):
        out.say(("  corrected: ", "yellow"), f"{change.reason} ({change.by}, {when(change.at)})")
        out.say("    was: ", who_and_scores(change.before))
        out.say("    now: ", who_and_scores(change.after))
    for reason in () if found.amendments else found.corrections:
        # A table that is too damaged to follow has only the reasons.
        out.say(("  corrected: ", "yellow"), reason)


def move(out: Output, found: "MoveAudit") -> None:
    took = "" if found.seconds is None else f", after {found.seconds:.3f} seconds"
    how = {
        "timeout": " (the default, as time ran out)",
        "fault": " (the default, for a bot at fault)",
        "forfeit": " (the default, for a player who had given up)",
    }.get(found.how or "", "")
    out.heading(f"{found.address}, move {found.number}", f"   {found.name}: {found.move}{how}{took}")
    out.say(f"What {found.name} could see:")
    play.scene(out, found.scene, found.names)
    out.say(f"What {found.name} could have done: ", in_words(found.legal))
    failed_checks(out, found.checks)


def trail(out: Output, found: "Trail") -> None:
    out.table(
        ["When", "By", "What"],
        ([(when(action.at), "dim"), action.by, action.text] for action in found.actions),
    )
    failed_checks(out, found.checks)


def statement(out: Output, found: "Statement") -> None:
    def cells(score: int, points: float, prize: float) -> list[str]:
        return [
            signed(score) if score else "",
            figure(points) if points else "",
            written(prize) if prize else "",
        ]

    rows: list[list[Part]] = [
        [line.address, line.text, *cells(line.score, line.points, line.prize)] for line in found.lines
    ]
    rows.append(
        [
            "",
            (f"Total for {found.name}", "bold"),
            (str(found.score), "bold"),
            (figure(found.points), "bold"),
            (written(found.prize) if found.prize else "", "bold"),
        ]
    )
    out.table(["Where", "What", ">Score", ">Points", ">Prize"], rows)
    out.say(" ".join(f"{part}." for part in found.summary))
    failed_checks(out, found.checks)


def any_audit(out: Output | None, found: "AnyAudit") -> tuple[str, ...]:
    """Show an audit of any kind, unless `out` is None. Return the command to suggest next."""
    from ...projections.history.audit import HandAudit, MoveAudit, TableAudit
    from ...projections.history.fair_deals import DealsAudit
    from ...projections.history.statement import Statement
    from ...projections.history.trail import Trail
    from .deals import deals

    shows: dict[type, Callable[[Output, Any], None]] = {
        HandAudit: hand,
        TableAudit: table,
        MoveAudit: move,
        Trail: trail,
        Statement: statement,
        DealsAudit: deals,
    }
    if out:
        shows[type(found)](out, found)
    if isinstance(found, HandAudit | MoveAudit):
        return "replay", found.address
    return (
        ("audit", found.hands[0].address)
        if isinstance(found, TableAudit) and found.hands
        else ("verify", found.address.partition("/")[0])
    )
