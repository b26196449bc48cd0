"""Spreadsheets as people save them: text or a workbook, with a title above the header and blank rows."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ...domain.errors import BadInput, quote
from ...domain.names import loose_key
from .text import WINDOWS, detect_encoding, open_bytes
from .workbooks import read_workbook

MOST_ROWS = 100_000
MOST_BYTES = 50_000_000
MOST_COLUMNS = 200
HEADER_WITHIN = 30
_LAST_ROW = 1_048_576
_SEPARATORS = ",;\t|"
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


class Line(NamedTuple):
    number: int
    cells: list[str]


class Spreadsheet(NamedTuple):
    header: list[str] | None
    """Each heading as `heading` spells it. None if no row looks like one."""
    lines: list[Line]
    """The rows after the header that are not blank. With no header, text is not split into cells."""
    notes: list[str]
    separator: str = ""
    """With no header: a separator that most lines have, unquoted. It may part columns, or be in names."""
    above: Sequence[Line] = ()
    """The rows before the header that are not blank."""
    header_at: int = 0
    """The header's line number, or 0 if there is no header."""


class _Header(NamedTuple):
    fit: int
    """What `Recognise` made of the line."""
    line: Line


Recognise = Callable[[list[str]], int]
"""Returns how well a row of headings would do as the header: more is better, and 0 is no header."""


def heading(cell: str) -> str:
    """Return the cell as plain lower-case words: `First_Name:` and `FirstName` are both `first name`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", cell[:200])
    return " ".join(re.sub(r"[^\w&]|_", " ", loose_key(spaced)).split())


def read_spreadsheet(path: Path, recognise: Recognise) -> Spreadsheet:
    """Read a file of text or a workbook, and find its header."""
    with open_bytes(path) as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise BadInput(f"{path} is over the limit of 50 MB.")
    # Old exporters end their text with Ctrl-Z, which would make a short file look binary.
    text_bytes = data.removesuffix(b"\x1a")
    if encoding := detect_encoding(text_bytes):
        spreadsheet = _from_text(path, text_bytes, encoding, recognise)
    else:
        spreadsheet = _from_workbook(path, data, recognise)
    if not spreadsheet.lines:
        raise BadInput(
            f"{path} has no rows under its header." if spreadsheet.header else f"{path} has no rows."
        )
    return spreadsheet


def passed_over(lines: Sequence[Line], taken_for: str) -> list[str]:
    """Return a note that names the lines that were not read, or no note if there are none."""
    shown = [f"line {line.number}, {quote(next(filter(None, line.cells)))}" for line in lines[:5]]
    if len(lines) > 5:
        shown.append(f"and {len(lines) - 5:,} more")
    return [f"Passed over as {taken_for}: {'; '.join(shown)}."] if lines else []


def _too_many_rows(path: Path) -> BadInput:
    return BadInput(f"{path} is over the limit of {MOST_ROWS:,} rows.")


def _tidied(rows: Iterable[tuple[int, Iterable[str]]]) -> Iterator[Line]:
    """Yield the rows that are not blank, without stray spaces, invisible marks or empty cells at the end."""
    for number, row in rows:
        cells = [
            unguarded(" ".join(cell.replace("\ufeff", "").replace("\u200b", "").split())) for cell in row
        ]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Line(number, cells)


def _find_header(lines: Iterable[Line], recognise: Recognise) -> _Header | None:
    """Return the line near the top that would do best as the header. Of equals, the first is taken."""
    candidates = (
        _Header(recognise([heading(cell) for cell in line.cells[:MOST_COLUMNS]]), line)
        for line in islice(lines, HEADER_WITHIN)
    )
    return max((each for each in candidates if each.fit), key=lambda each: each.fit, default=None)


def _divided_at_header(path: Path, lines: Iterable[Line], header_at: int, notes: list[str]) -> Spreadsheet:
    """Sort the lines into a title, the header and the rows. `header_at` is 0 if there is no header."""
    header: list[str] | None = None
    above: list[Line] = []
    rows: list[Line] = []
    for line in lines:
        if line.number < header_at:
            above.append(line)
        elif line.number == header_at:
            header = line.cells
        elif line.cells != header:  # Files that were joined together repeat their header.
            rows.append(line)
        if len(rows) > MOST_ROWS:
            raise _too_many_rows(path)
    return Spreadsheet(
        header=[heading(cell) for cell in header] if header else None,
        lines=rows,
        notes=notes + passed_over(above, "a title"),
        above=above,
        header_at=header_at,
    )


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
    text = re.sub(r"\Asep=.(?=[\r\n])", "", text, flags=re.IGNORECASE)

    headers = {
        separator: header
        for separator in _SEPARATORS
        if (header := _find_header(_split(path, text[:200_000], separator, strict=False), recognise))
    }
    if not headers:
        spreadsheet = _divided_at_header(path, _unsplit(text), 0, notes)
        return spreadsheet._replace(separator=_common_separator(text))
    separator = max(headers, key=lambda each: _merit(headers[each]))
    header_line = headers[separator].line
    # Under a header of one column, a comma is part of a name.
    lines = _split(path, text, separator, strict=True) if header_line.cells[1:] else _unsplit(text)
    return _divided_at_header(path, lines, header_line.number, notes)


def _merit(header: _Header) -> tuple[int, int, int]:
    """Rank the headers that different separators give: by fit, then by columns, then the earliest."""
    return header.fit, len(header.line.cells), -header.line.number


def _common_separator(text: str) -> str:
    """Return a separator that most lines have outside quotes, or "" if there is none."""
    trimmed = (line.strip(_SEPARATORS + " ") for line in text.splitlines())
    lines = [re.sub('"[^"]*"', "", line) for line in trimmed if line]
    return next((each for each in _SEPARATORS if 2 * sum(each in line for line in lines) > len(lines)), "")


def _split(path: Path, text: str, separator: str, strict: bool) -> Iterator[Line]:
    """Yield the text's lines as cells. Unless `strict`, stop quietly at a line that cannot be read."""

    def rows() -> Iterator[tuple[int, list[str]]]:
        odd_quotes = strict and text.count('"') % 2
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        number = 1
        try:
            for row in reader:
                # A quote that is never closed swallows the rows after it, separators and all.
                if odd_quotes and any(separator in cell.partition("\n")[2] for cell in row):
                    raise csv.Error("a quote is opened and never closed")
                yield number, row
                number = reader.line_num + 1
        except csv.Error as error:
            if strict:
                raise BadInput(f"{path}, line {number}: {error}.") from None

    return _tidied(rows())


def _unsplit(text: str) -> Iterator[Line]:
    """Yield the lines of a plain list. Only a tab parts cells there, since no name holds one."""

    def cells(line: str) -> list[str]:
        trimmed = line.strip().strip(_SEPARATORS).strip()
        try:
            return next(csv.reader([trimmed], delimiter="\t", strict=True))
        except csv.Error:
            # The quotes do not enclose the cell, so they belong to the name, as in `"Doc" Holliday`.
            return trimmed.split("\t")

    return _tidied(enumerate(map(cells, io.StringIO(text, newline="")), start=1))


def _from_workbook(path: Path, data: bytes, recognise: Recognise) -> Spreadsheet:
    """Read the workbook's first worksheet that has a header, or else its first that has anything."""
    too_many = MOST_ROWS + HEADER_WITHIN + 1
    worksheets = read_workbook(
        path, data, most_bytes=MOST_BYTES, most_rows=too_many, most_columns=MOST_COLUMNS
    )
    headers = {
        name: _find_header(_tidied(rows), recognise)
        for name, rows in worksheets.items()
        if any(_tidied(rows))
    }
    if not headers:
        raise BadInput(f"{path} has no rows.")
    name = next((name for name, header in headers.items() if header), next(iter(headers)))
    if len(worksheets[name]) == too_many:
        raise _too_many_rows(path)
    notes = [f"{path} has several sheets; {quote(name)} was read."] if len(headers) > 1 else []
    header = headers[name]
    return _divided_at_header(path, _tidied(worksheets[name]), header.line.number if header else 0, notes)


def whole_number(text: str) -> int:
    """Read a number as people write it: `1,250`, `1.250`, `1 250` and `1250.0` are all 1250.

    `1.000` could be 1 or 1000, and is refused.
    """
    plain = re.sub(r"[\u2212\u2013\u2014]", "-", text.strip().lstrip("'"))
    plain = re.sub(r"\A\((.*)\)\Z|\A([^-]*)-\Z", lambda found: f"-{found[1] or found[2]}", plain)
    if power := re.fullmatch(r"([+-]?[0-9])(?:[.,]([0-9]+))?[Ee]\+([0-9]{1,3})", plain):
        digits, shift = power[2] or "", int(power[3])
        if shift > len(digits):
            raise BadInput(f"{quote(text)} may have been rounded; write it with digits alone.")
        plain = power[1] + digits[:shift] if not digits[shift:].strip("0") else ""
    found = re.fullmatch(r"([+-]?) ?([0-9][0-9.,' \u2019]{0,30})", re.sub(r"[$€£]", "", plain).strip())
    readings = set()
    for point, groups in (r"\.", "[,' \u2019]"), (",", "[.' \u2019]"):
        whole = found and re.fullmatch(
            rf"([0-9]+|[1-9][0-9]{{0,2}}(?:{groups}[0-9]{{3}})+)(?:{point}0+)?", found[2]
        )
        if whole:
            readings.add(int(re.sub("[^0-9]", "", whole[1])))
    if not found or not readings:
        raise BadInput(f"{quote(text)} is not a whole number.")
    if len(readings) > 1:
        raise BadInput(
            f"{quote(text)} could be {min(readings)} or {max(readings)}; write it with digits alone."
        )
    if (number := readings.pop()) >= 10**15:
        raise BadInput(f"{quote(text)} is too large: a number has 15 digits at most.")
    return -number if found[1] == "-" else number


def truth(text: str) -> bool:
    """Read a cell that says yes or no. A blank one says no."""
    if (word := loose_key(text)) in ("yes", "y", "true", "x", "1", "si", "✓", "✔", "forfeit"):
        return True
    if word in ("", "no", "n", "false", "0", "-"):
        return False
    raise BadInput(f"{quote(text)} is neither yes nor no.")


def guarded(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would otherwise run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    """Take off the apostrophe that `guarded` adds."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
