"""Printing. Whatever people typed stays text: it is never markup, and never drives the terminal."""

import os
import re
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress

Part = str | tuple[str, str]
"""Text, or text with a style."""

_CONTROLS = "[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
_CONTROLS_IN_JSON = b"\x7f|\xc2[\x80-\x9f]"
_SUITS = {
    r"(?:10|[2-9AKQJ])[♥♦]|\d+ (?:de )?copas": "red",
    r"\d+ (?:de )?oros": "yellow",
    r"\d+ (?:de )?espadas": "blue",
    r"\d+ (?:de )?bastos": "green",
}


def safe(text: str) -> str:
    return text if text.isprintable() else re.sub(_CONTROLS, lambda found: ascii(found[0])[1:-1], text)


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def figure(value: float | None) -> str:
    if value is None:
        return "-"
    if isinstance(value, int):
        return str(value)
    # Adding 0 turns -0.0 into 0.0.
    return f"{round(value, 2) + 0:.2f}".rstrip("0").rstrip(".")


def signed(amount: int) -> str:
    return f"{amount:+}" if amount else "0"


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


class Output:
    @cached_property
    def _console(self) -> "Console | None":
        if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
            return None
        from rich.console import Console

        return Console(soft_wrap=True, markup=False, emoji=False, highlight=False)

    def say(self, *parts: Part) -> None:
        styled = [(safe(part), "") if isinstance(part, str) else (safe(part[0]), part[1]) for part in parts]
        if self._console is None:
            print("".join(text for text, _ in styled).rstrip())
            return
        from rich.text import Text

        line = Text.assemble(*styled)
        for pattern, colour in _SUITS.items():
            line.highlight_regex(pattern, colour)
        line.rstrip()
        self._console.print(line)

    def heading(self, text: str, *more: Part) -> None:
        self.say((text, "bold"), *more)

    def notes(self, notes: Iterable[str]) -> None:
        for note in notes:
            self.say(("Note: ", "yellow"), note)

    def table(self, headings: Sequence[str], rows: Iterable[Sequence[Part]], indent: str = "") -> None:
        """A heading that begins with `>` has its column to the right.

        A column with nothing in it is left out.
        """
        cells = [[(safe(c), "") if isinstance(c, str) else (safe(c[0]), c[1]) for c in row] for row in rows]
        used = [place for place in range(len(headings)) if any(row[place][0] for row in cells)]
        if any(heading.lstrip(">") for heading in headings) and cells:
            cells.insert(0, [(safe(heading.removeprefix(">")), "bold") for heading in headings])
        widths = {place: max(width(row[place][0]) for row in cells) for place in used}
        for row in cells:
            parts: list[Part] = [indent]
            for place in used:
                gap = " " * (widths[place] - width(row[place][0]))
                parts += (
                    [gap, row[place], "  "] if headings[place].startswith(">") else [row[place], gap, "  "]
                )
            self.say(*parts)

    def json(self, value: object) -> None:
        import msgspec

        line = re.sub(_CONTROLS_IN_JSON, lambda found: b"\\u%04x" % found[0][-1], msgspec.json.encode(value))
        print(line.decode())

    def csv(self, rows: Iterable[Sequence[object]]) -> None:
        from ..infra.files.lines import as_csv

        text = as_csv(rows, "\n")
        # Excel reads a file's accents rightly only after a byte-order mark. A program on a pipe wants none.
        print("\ufeff" + text if not text.isascii() and _is_a_file() else text, end="")

    @contextmanager
    def progress(self, what: str, unit: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
        """A bar on standard error, once work on a terminal has gone on for a moment."""
        bar: Progress | None = None
        began = time.monotonic()

        def report(done: int) -> None:
            nonlocal bar
            if bar is None and time.monotonic() - began > 0.5 and sys.stderr.isatty():
                bar = _bar(what, unit, total)
                bar.start()
            if bar is not None:
                bar.update(bar.task_ids[0], completed=done)

        try:
            yield report
        finally:
            if bar is not None:
                bar.stop()


def _bar(what: str, unit: str, total: int | None) -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    count = "{task.completed:,.0f}" + (f" of {total:,} " if total else " ") + unit
    columns = what, BarColumn(), count, TimeElapsedColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    bar.add_task("", total=total)
    return bar


def _is_a_file() -> bool:
    try:
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    except OSError:
        return False
