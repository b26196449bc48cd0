"""Spreadsheets as people save them: text or a workbook, with a title above the header and blank rows."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ...domain.errors import BadInput, UnknownName, listed, quote
from ...domain.names import loose_key
from .lines import SEPARATORS, common_separator, split, tidied, unsplit, without_colours
from .lines import Line as Line
from .other_formats import refuse_other_formats
from .text import WINDOWS, detect_encoding, open_bytes
from .workbooks import read_workbook

MOST_ROWS = 100_000
MOST_BYTES = 50_000_000
MOST_COLUMNS = 200
HEADER_WITHIN = 30
_LAST_ROW = 1_048_576


class Spreadsheet(NamedTuple):
    header: list[str] | None
    """Each heading as `heading` spells it. None if no row looks like one."""
    lines: list[Line]
    """The rows after the header that are not blank."""
    notes: list[str]
    above: Sequence[Line] = ()
    """The rows before the header that are not blank."""
    header_line: Line | None = None
    """The header as it is written."""


class _Header(NamedTuple):
    fit: int
    """What `Recognise` made of the line."""
    line: Line


Recognise = Callable[[list[str]], int]
"""Returns how well a row of headings would do as the header: more is better, and 0 is no header."""


def heading(cell: str) -> str:
    """Return the cell as plain lower-case words: `First_Name:` and `FirstName` are both `first name`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[0-9])(?=[A-Z][a-z])", " ", cell[:200])
    return " ".join(re.sub(r"[^\w&]|_", " ", loose_key(spaced)).split())


def read_spreadsheet(
    path: Path,
    recognise: Recognise,
    sheet: str | None = None,
    usual_sheet: str = "",
    with_hidden: bool = True,
    *,
    data: bytes | None = None,
    sheets: list[str] | None = None,
) -> Spreadsheet:
    """Read a file of text or a workbook, and find its header.

    `sheet` names a workbook's worksheet. Without it, where several have a header, the one is read whose name
    fits the pattern `usual_sheet`. A note names its hidden rows, which are read only `with_hidden`.
    Given the file's `data`, it opens nothing. It adds the names of a workbook's worksheets to `sheets`.
    """
    if data is None:
        with open_bytes(path) as file:
            data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise BadInput(f"{path} is over the limit of 50 MB.")
    # Old exporters end their text with Ctrl-Z, which would make a short file look binary.
    text_bytes = data.removesuffix(b"\x1a")
    # So would a terminal's colour codes.
    encoding = detect_encoding(text_bytes.replace(b"\x1b[", b" ["))
    refuse_other_formats(path, data[:4000].decode(encoding or "latin-1", errors="replace"))
    if encoding and sheet is not None:
        raise BadInput(f"{path} is text, and not a workbook, so it has no sheet {quote(sheet)}.")
    if encoding:
        spreadsheet = _from_text(path, text_bytes, encoding, recognise)
    else:
        spreadsheet = _from_workbook(path, data, recognise, sheet, usual_sheet, with_hidden, sheets)
    if not spreadsheet.lines:
        raise BadInput(
            f"{path} has no rows under its header." if spreadsheet.header else f"{path} has no rows."
        )
    return spreadsheet


def passed_over(lines: Sequence[Line], taken_for: str) -> list[str]:
    """Return a note that names the lines that were not read, or no note if there are none."""
    return [f"Passed over as {taken_for}: {_named(lines)}."] if lines else []


def _named(lines: Sequence[Line]) -> str:
    shown = [f"line {line.number}, {quote(line.first)}" for line in lines[:5]]
    if len(lines) > 5:
        shown.append(f"and {len(lines) - 5:,} more")
    return "; ".join(shown)


def under_header(spreadsheet: Spreadsheet, header: Line) -> Spreadsheet:
    """Return a spreadsheet that had no header, with this one of its lines as the header."""
    above = [line for line in spreadsheet.lines if line.number < header.number]
    # Files that were joined together repeat their header.
    rows = [line for line in spreadsheet.lines[len(above) :] if line.cells != header.cells]
    return Spreadsheet(
        header=[heading(cell) for cell in header.cells],
        lines=rows,
        notes=spreadsheet.notes + passed_over(above, "a title"),
        above=above,
        header_line=header,
    )


def _too_many_rows(path: Path) -> BadInput:
    return BadInput(f"{path} is over the limit of {MOST_ROWS:,} rows.")


def _find_header(lines: Iterable[Line], recognise: Recognise) -> _Header | None:
    """Return the line near the top that would do best as the header. Of equals, the first is taken."""
    candidates = (
        _Header(recognise([heading(cell) for cell in line.cells[:MOST_COLUMNS]]), line)
        for line in islice(lines, HEADER_WITHIN)
    )
    return max((each for each in candidates if each.fit), key=lambda each: each.fit, default=None)


def _gathered(path: Path, lines: Iterable[Line], header: _Header | None, notes: list[str]) -> Spreadsheet:
    most = MOST_ROWS + HEADER_WITHIN
    whole = Spreadsheet(None, list(islice(lines, most + 1)), notes)
    if header and header.line.is_one_cell:
        below = [line for line in whole.lines[: 2 * HEADER_WITHIN] if line.number > header.line.number]
        # Over rows of several cells, a lone `Players` is a title.
        header = header if 2 * sum(line.is_one_cell for line in below) >= len(below) else None
    header_line = header and next(line for line in whole.lines if line.number >= header.line.number)
    spreadsheet = under_header(whole, header_line) if header_line else whole
    if len(whole.lines) > most or len(spreadsheet.lines) > MOST_ROWS:
        raise _too_many_rows(path)
    return spreadsheet


def _from_text(path: Path, data: bytes, encoding: str, recognise: Recognise) -> Spreadsheet:
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise BadInput(f"{path} is cut short or damaged: it is not whole {encoding.upper()}.") from None
    notes = []
    if encoding == WINDOWS and not data.isascii():
        notes.append(f"{path} is not UTF-8, so it was read as Windows-1252. Check the accents.")
    # Blank rows do not count towards the limit, but millions of them would take long to pass over.
    if text.count("\n") > _LAST_ROW or text.count("\r") > 2 * _LAST_ROW:
        raise _too_many_rows(path)
    text = without_colours(text)
    text = re.sub(r"\Asep=.(?=[\r\n])", "", text, flags=re.IGNORECASE)

    opening = text[:200_000]
    headers = {
        separator: header
        for separator in SEPARATORS
        if (header := _find_header(split(path, opening, separator, strict=False), recognise))
    }
    if headers:
        separator = max(headers, key=lambda each: _merit(headers[each]))
        header = headers[separator]
        if not header.line.cells[1:]:
            separator = _separator_under_one_heading(opening)
    else:
        separator, header = common_separator(opening), None
    lines = split(path, text, separator, strict=True) if separator else unsplit(text)
    return _gathered(path, lines, header, notes)


def _separator_under_one_heading(text: str) -> str:
    """Return what parts the rows' cells, if anything. A comma is part of a name, unless figures follow it."""
    separator = common_separator(text)
    with_figures = len(re.findall(r"(?m),[^\n\d@,]*[\d@].*$", text))
    return "" if separator == "," and 2 * with_figures < text.strip().count("\n") else separator


def _merit(header: _Header) -> tuple[int, int, int]:
    """Rank the headers that different separators give: by fit, then by columns, then the earliest."""
    return header.fit, len(header.line.cells), -header.line.number


def _from_workbook(
    path: Path,
    data: bytes,
    recognise: Recognise,
    sheet: str | None,
    usual: str,
    with_hidden: bool,
    sheets: list[str] | None,
) -> Spreadsheet:
    too_many = MOST_ROWS + HEADER_WITHIN + 1
    read = read_workbook(path, data, most_bytes=MOST_BYTES, most_rows=too_many, most_columns=MOST_COLUMNS)
    worksheets = {name: lines for name, each in read.items() if (lines := list(tidied(each.rows)))}
    if not worksheets:
        raise BadInput(f"{path} has no rows.")
    if sheets is not None:
        sheets += worksheets
    headers = {name: _find_header(lines, recognise) for name, lines in worksheets.items()}
    if sheet is None:
        name = _likeliest_worksheet(path, worksheets, headers, usual)
    else:
        name = _worksheet_named(path, list(worksheets), sheet)
    if len(read[name].rows) == too_many:
        raise _too_many_rows(path)
    others = listed((quote(other) for other in worksheets if other != name), "or")
    notes = [f"The sheet {quote(name)} was read, and not {others}."] if others else []
    whole = _gathered(path, worksheets[name], headers[name], notes)
    if not (hidden := [line for line in whole.lines if line.number in read[name].hidden]):
        return whole
    if with_hidden:
        return whole._replace(notes=[*whole.notes, f"Read, though hidden in the workbook: {_named(hidden)}."])
    if len(hidden) == len(whole.lines):
        raise BadInput(f"{path}: every row is hidden. Show those that are to be loaded.")
    note = f"Left out, as hidden in the workbook: {_named(hidden)}. To load them, show them."
    shown = [line for line in whole.lines if line.number not in read[name].hidden]
    return whole._replace(lines=shown, notes=[*whole.notes, note])


def _worksheet_named(path: Path, names: list[str], typed: str) -> str:
    for name in names:
        if loose_key(name) == loose_key(typed):
            return name
    if typed in map(str, range(1, len(names) + 1)):
        return names[int(typed) - 1]
    raise UnknownName(
        f"{path} has no sheet {quote(typed)} with anything on it. Choose {listed(map(quote, names), 'or')}."
    )


def _likeliest_worksheet(
    path: Path, worksheets: dict[str, list[Line]], headers: dict[str, _Header | None], usual: str
) -> str:
    """Return the name of the one worksheet that can be meant, or refuse and show those that could be."""
    headed = [
        name
        for name, header in headers.items()
        if header and header.line.number < worksheets[name][-1].number
    ]
    well_named = [name for name in worksheets if usual and re.fullmatch(usual, heading(name))]
    likely = [name for name in well_named if name in headed] or [*well_named, *headed]
    likely = likely or [name for name, lines in worksheets.items() if lines[1:]] or list(worksheets)
    if all(worksheets[name] == worksheets[likely[0]] for name in likely):
        return likely[0]
    shown = (
        f"  --sheet {quote(name)} ends at line {worksheets[name][-1].number:,}, "
        f"with {quote(', '.join(filter(None, worksheets[name][-1].cells)))}"
        for name in likely[:12]
    )
    raise BadInput("\n".join((f"{path} has {len(likely)} sheets that could be meant. Choose one:", *shown)))


def truth(text: str) -> bool:
    """Read a cell that says yes or no. A blank one says no."""
    if (word := loose_key(text)) in ("yes", "y", "true", "x", "1", "si", "✓", "✔", "forfeit"):
        return True
    if word in ("", "no", "n", "false", "0", "-"):
        return False
    raise BadInput(f"{quote(text)} is neither yes nor no.")
