"""How a hand's payouts came about, as an audit and the referee both show it."""

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...domain.engine.events import PayoutMade
from ...domain.engine.scene import Remark
from ..output import Output, Part, signed

if TYPE_CHECKING:
    from ...tournaments.analysis.answers import Comparison


def paid(names: Sequence[str], amounts: Sequence[int] | None) -> str:
    return "   ".join(f"{name} {signed(amount)}" for name, amount in zip(names, amounts or (), strict=False))


def worked_sums(
    out: Output, workings: Sequence[Remark], sums: Sequence[PayoutMade], names: Sequence[str]
) -> None:
    worked: list[list[Part]] = [
        [text, ("" if index else ", ".join(remark.rules), "dim")]
        for remark in workings
        for index, text in enumerate(textwrap.wrap(remark.text, 78, subsequent_indent="  "))
    ]
    out.table(["", ""], worked, indent="  ")
    rows: list[list[Part]] = []
    for made in sums:
        total: list[Part] = [names[made.seat - 1], (signed(made.amount), "bold")]
        for line in made.lines or [None]:
            part = signed(line.amount) if line and made.lines[1:] else ""
            rows.append(
                [*total, part, line.label if line else "", (", ".join(line.rules) if line else "", "dim")]
            )
            total = ["", ""]
    out.table(["", ">", ">", "", ""], rows, indent="  ")


def instead_of_a_renege(out: Output, found: "Comparison | None", why_not: str | None, indent: str) -> None:
    if why_not:
        out.say(indent, f"No figures for a legal card. {why_not}")
    if found:
        from .analysis import in_place_of_a_renege

        in_place_of_a_renege(out, found, indent)
