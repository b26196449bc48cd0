"""The audit of the deals."""

import textwrap

from ...projections.history.deal_wording import how_often
from ...projections.history.fair_deals import DealRow, DealsAudit
from ..output import Output, Part


def deals(out: Output, found: DealsAudit) -> None:
    out.heading(f"The deals of {found.address}" + (f", for {found.player}" if found.player else ""))
    out.say((found.headline, "bold yellow" if found.unusual else "bold"))
    for paragraph in found.summary:
        out.say()
        for line in textwrap.wrap(paragraph, 98):
            out.say("  ", line)
    if rows := found.shown:
        out.say()
        headings = ["name", "cards", ">hands", ">got", ">chance gives", "how often", ""]
        out.table(headings, map(_cells, rows), indent="  ")
    out.say()
    out.say(("  checked: ", "green" if found.ok else "bold red"), "; ".join(found.checks))


def _cells(row: DealRow) -> list[Part]:
    many = row.got > row.expected
    often = f"that many {how_often(row.as_many)}" if many else f"that few {how_often(row.as_few)}"
    mark = ("unusual" if row.unusual else "", "yellow")
    return [row.name, row.cards, str(row.hands), str(row.got), f"{row.expected:.1f}", often, mark]
