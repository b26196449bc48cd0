"""What `check-bot` found: each kind of turn, and an example of each mistake."""

import shlex
import shutil
import textwrap

from ...domain.errors import listed
from ...tournaments.play.checking.check import BotCheck, KindTried
from ...tournaments.play.checking.mistakes import Mistake
from ..output import Output, Part, counted, safe

OUTPUT_LINES = 8
FIGURES_WIDTH = 36


def bot_check(out: Output, found: BotCheck, program: str) -> None:
    """`program` is the bot's command line."""
    if any(kind.tries for kind in found.kinds):
        _kinds(out, found)
        out.say()
    for title, colour, mistakes in (("Wrong", "red", found.mistakes), ("Warning", "yellow", found.warnings)):
        for mistake in mistakes:
            times = f", {mistake.times:,} times" if mistake.times > 1 else ""
            out.say((f"{title}: {mistake.label}", f"bold {colour}"), times)
            _example(out, mistake, program)
            out.say()
    _verdict(out, found)
    if any(mistake.sent and not mistake.file for mistake in found.mistakes):
        out.say("Add --examples FOLDER to save the input that repeats each mistake.")


def _width() -> int:
    return max(60, min(shutil.get_terminal_size().columns, 110))


def _say(out: Output, text: str, indent: str = "") -> None:
    for line in textwrap.wrap(
        safe(text), _width(), initial_indent=indent, subsequent_indent=indent * 2, break_on_hyphens=False
    ):
        out.say(line)


def _kinds(out: Output, found: BotCheck) -> None:
    rows = [row for kind in found.kinds for row in _rows(kind)]
    out.table(["On offer", ">Tries", ">Wrong", ">Median ms", ">Slowest ms"], rows)
    out.say()
    if found.starts:
        out.say(
            f"Start-up: median {found.start_median_ms:,.0f} ms, slowest {found.start_slowest_ms:,.0f} ms, "
            f"in {counted(found.starts, 'start')}."
        )
    if found.never_offered:
        table = f"{counted(found.seats, 'seat')} and these options"
        _say(out, f"Never on offer with {table}: {listed(found.never_offered)}.")


def _rows(kind: KindTried) -> list[list[Part]]:
    first, *rest = textwrap.wrap(
        kind.turn, _width() - FIGURES_WIDTH - 1, subsequent_indent="  ", break_on_hyphens=False
    )
    wrong = (f"{kind.wrong:,}", "red" if kind.wrong else "")
    times = ["-" if ms is None else f"{ms:,.1f}" for ms in (kind.median_ms, kind.slowest_ms)]
    rows: list[list[Part]] = [[first, f"{kind.tries:,}", wrong, *times]]
    return rows + [[line, "", "", "", ""] for line in rest]


def _example(out: Output, mistake: Mistake, program: str) -> None:
    _say(out, f"{mistake.what[0].upper()}{mistake.what[1:]}", "  ")
    if mistake.legal:
        _say(out, f"Legal: {mistake.legal}", "  ")
    elif mistake.turn:
        _say(out, f"On offer: {mistake.turn}", "  ")
    if lines := mistake.output.strip().splitlines():
        out.say("  Its standard error ends:")
        for line in lines[-OUTPUT_LINES:]:
            out.say(f"    {line[-300:]}")
    _say(out, f"Hint: {mistake.hint}", "  ")
    if mistake.file:
        out.say(f"  Repeat it: {program} < {shlex.quote(mistake.file)}")


def _verdict(out: Output, found: BotCheck) -> None:
    turns = counted(sum(kind.tries for kind in found.kinds), "turn")
    tried = sum(1 for kind in found.kinds if kind.tries)
    if found.ok:
        out.say(("Passed", "bold green"), f": {turns} of {counted(tried, 'kind')}, and no wrong answer.")
        return
    out.say(
        ("Failed", "bold red"),
        f": {counted(len(found.mistakes), 'mistake')}",
        f" in {turns}." if tried else ".",
    )
    if tried and (untried := len(found.kinds) - tried):
        out.say(f"The check stopped early, with {counted(untried, 'kind')} of turn untried.")
