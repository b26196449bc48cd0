"""Hands that were found, and the facts that they can be found by."""

from collections.abc import Iterable
from typing import Any

from ...domain.engine.facts import COMMON_FACTS, Fact, every_fact
from ...domain.engine.game import AnyGame
from ...projections.reports.finding.conditions import suit_in_words, values_in_words
from ...projections.reports.finding.found import FoundHand, FoundHands
from ..as_data import Cells
from ..output import Output, counted, signed

_ONLY_IF_ASKED = {"dealer", "source", "made", "rulings", "called"}
"""Facts that mostly repeat another column, or would fill a terminal's line for little."""


def _cell(row: FoundHand, fact: Fact, game: AnyGame) -> Any:
    value = row.facts[fact.name]
    if value is None:
        return ""
    if fact.kind == "by seat":
        return value[row.seats[0] - 1] if len(row.seats) == 1 else " / ".join(map(str, value))
    if fact.kind == "suit":
        return suit_in_words(value, game.grammar.pack)
    if fact.kind == "truth":
        return "yes" if value else "no"
    return ", ".join(dict.fromkeys(value)) if isinstance(value, list) else value


def _columns(game: AnyGame) -> list[Fact]:
    return [fact for fact in every_fact(game.facts) if fact.name != "payout"]


def cells(found: FoundHands) -> Cells:
    """Return every fact, and then a name and a payout for each seat."""
    facts, seats = _columns(found.game), max((len(row.names) for row in found.rows), default=0)
    own = ["payout"] if any(row.seats for row in found.rows) else []
    by_seat = (f"{what} {seat}" for seat in range(1, seats + 1) for what in ("name", "payout"))

    def line(row: FoundHand) -> list[object]:
        paid = [cell for pair in zip(row.names, row.payouts, strict=True) for cell in pair]
        return [
            row.address,
            *(_cell(row, fact, found.game) for fact in facts),
            *([row.payout] if own else []),
            *paid,
            *[""] * (2 * seats - len(paid)),
        ]

    return ["address", *(fact.name for fact in facts), *own, *by_seat], map(line, found.rows)


def _payouts(row: FoundHand) -> str:
    paid: Iterable[tuple[str, int]] = dict.fromkeys(zip(row.names, row.payouts, strict=True))
    return ", ".join(f"{name} {signed(amount)}" for name, amount in paid)


def hands(out: Output, found: FoundHands, was_narrowed: bool) -> None:
    if not found.rows:
        out.say("No hand fits." if was_narrowed else "There is no hand to list. A typed result has none.")
        return
    facts = [
        fact
        for fact in _columns(found.game)
        if fact.name in found.asked
        or (fact.name not in _ONLY_IF_ASKED and (fact not in COMMON_FACTS or _any_has(found, fact)))
    ]
    headings = [
        (">" if fact.kind == "number" else "") + fact.name.replace("_", " ").capitalize() for fact in facts
    ]
    is_one_players = found.rows[0].payout is not None
    out.table(
        ["Hand", *headings, ">Payout" if is_one_players else "Payouts"],
        (
            [
                row.address,
                *(str(_cell(row, fact, found.game)) for fact in facts),
                _payouts(row) if row.payout is None else signed(row.payout),
            ]
            for row in found.rows
        ),
    )
    shown = "" if len(found.rows) == found.in_all else f"{len(found.rows)} of "
    out.say(f"{shown}{counted(found.in_all, 'hand')}.")


def _any_has(found: FoundHands, fact: Fact) -> bool:
    return any(row.facts[fact.name] for row in found.rows)


def facts(out: Output, game: AnyGame) -> None:
    out.say("Facts of a hand, for hands --where:")
    for fact in every_fact(game.facts):
        out.say((f"  {fact.name}".ljust(34), "bold"), " ", fact.about)
        out.say((f"{'':35}{values_in_words(fact, game.grammar.pack)}", "dim"))
