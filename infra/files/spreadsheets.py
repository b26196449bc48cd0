"""Spreadsheets as people save them: CSV, TSV and xlsx, with a title above the header and blank rows."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ...domain.errors import BadInput, quote
from ...domain.names import loose_key
from .text import WINDOWS, guess_encoding, open_bytes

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


class Sheet(NamedTuple):
    header: list[str] | None
    """Each heading as `heading` spells it. None if no row looks like one."""
    lines: list[Line]
    """The rows after the header that are not blank. With no header, text is not split into cells."""
    notes: list[str]
    separator: str = ""
    """With no header: a separator that every line has, unquoted. It may part columns, or be in the names."""
    above: Sequence[Line] = ()
    """The rows before the header that are not blank."""
    header_at: int = 0


Recognise = Callable[[list[str]], int]
"""How much a row of headings looks like the header: 0 if it is not one."""


def heading(cell: str) -> str:
    """`First_Name:` and `FirstName` are both `first name`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", cell[:200])
    return " ".join(re.sub(r"[^\w&]|_", " ", loose_key(spaced)).split())


def read_sheet(path: Path, recognise: Recognise) -> Sheet:
    with open_bytes(path) as file:
        raw = file.read(MOST_BYTES + 1)
    if len(raw) > MOST_BYTES:
        raise BadInput(f"{path} is over the limit of 50 MB.")
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(f"{path} is an old or a locked Excel file. Save it as .xlsx or CSV.")
    sheet = (
        _from_workbook(path, raw, recognise)
        if raw.startswith(b"PK\3\4")
        else _from_text(path, raw, recognise)
    )
    if not sheet.lines:
        raise BadInput(f"{path} has no rows" + " under its header" * bool(sheet.header) + ".")
    return sheet


def passed_over(lines: Sequence[Line], taken_for: str) -> list[str]:
    """A note that names the lines, if there are any."""
    shown = [f"line {line.number}, {quote(next(filter(None, line.cells)))}" for line in lines[:5]]
    shown += [f"and {len(lines) - 5:,} more"] * (len(lines) > 5)
    return [f"Passed over as {taken_for}: {'; '.join(shown)}."] if lines else []


def _tidied(rows: Iterable[tuple[int, Iterable[str]]]) -> Iterator[Line]:
    for number, row in rows:
        cells = [
            unguarded(" ".join(cell.replace("\ufeff", "").replace("\u200b", "").split())) for cell in row
        ]
        while cells and not cells[-1]:
            cells.pop()
        if cells and cells != ["\x1a"]:
            yield Line(number, cells)


def _header_among(lines: Iterable[Line], recognise: Recognise) -> tuple[int, int]:
    """How good the best header is, and minus its line number."""
    fits = [
        (recognise([heading(c) for c in line.cells[:MOST_COLUMNS]]), -line.number)
        for line in islice(lines, HEADER_WITHIN)
    ]
    return max(fits, default=(0, 0))


def _below(path: Path, lines: Iterator[Line], header_at: int | None, notes: list[str]) -> Sheet:
    header: Line | None = None
    above: list[Line] = []
    kept: list[Line] = []
    for line in lines:
        if line.number == header_at:
            header = line
        elif header_at and not header:
            above.append(line)
        # Files that were joined together repeat their header.
        elif header_at is None or (header and line.cells != header.cells):
            kept.append(line)
        if len(kept) > MOST_ROWS:
            raise BadInput(f"{path} is over the limit of {MOST_ROWS:,} rows.")
    headings = header and [heading(cell) for cell in header.cells]
    return Sheet(headings, kept, notes + passed_over(above, "a title"), "", above, header_at or 0)


def _from_text(path: Path, raw: bytes, recognise: Recognise) -> Sheet:
    notes = []
    try:
        text = raw.decode(guess_encoding(raw))
    except UnicodeError:
        if "8" not in guess_encoding(raw):
            raise BadInput(f"{path} is cut short or damaged: it is not whole UTF-16.") from None
        text = raw.removeprefix(b"\xef\xbb\xbf").decode("utf-8", "croupier-windows")
        notes.append(
            f"{path} is not UTF-8, so it was read as {WINDOWS.replace('cp', 'Windows-')}. Check the accents."
        )
    if "\0" in text:
        raise BadInput(f"{path} is not text. Save it as CSV or .xlsx.")
    if text.count("\n") > _LAST_ROW or text.count("\r") > 2 * _LAST_ROW:
        raise BadInput(f"{path} is over the limit of {MOST_ROWS:,} rows.")
    text = re.sub(r"\Asep=.(?=[\r\n])", "", text, flags=re.IGNORECASE)

    def fit(separator: str) -> tuple[int, int, int]:
        lines = list(islice(_split(path, text[:200_000], separator, strict=False), HEADER_WITHIN))
        good, line = _header_among(lines, recognise)
        return good, next((len(found.cells) for found in lines if found.number == -line), 0), line

    (good, columns, line), separator = max(
        ((fit(each), each) for each in _SEPARATORS), key=lambda found: found[0]
    )
    # Under a header of one column, a comma is part of a name.
    separator = separator if good and columns > 1 else ""
    sheet = _below(path, _split(path, text, separator, strict=True), -line if good else None, notes)
    if not good and (bare := [kept for line in text.splitlines() if (kept := line.strip(_SEPARATORS + " "))]):
        everywhere = (
            each
            for each in _SEPARATORS
            if 2 * sum(each in re.sub('"[^"]*"', "", b) for b in bare) > len(bare)
        )
        return sheet._replace(separator=next(everywhere, ""))
    return sheet


def _split(path: Path, text: str, separator: str, strict: bool) -> Iterator[Line]:
    file = io.StringIO(text, newline="")
    if not separator:
        return _tidied((number, _listed(line)) for number, line in enumerate(file, start=1))

    def rows() -> Iterator[tuple[int, list[str]]]:
        unclosed = strict and text.count('"') % 2
        reader, number = csv.reader(file, delimiter=separator, skipinitialspace=True), 1
        try:
            for row in reader:
                # A quote that is never closed swallows the rows after it, separators and all.
                if unclosed and any(separator in cell.partition("\n")[2] for cell in row):
                    raise csv.Error("a quote is opened and never closed")
                yield number, row
                number = reader.line_num + 1
        except csv.Error as error:
            if strict:
                raise BadInput(f"{path}, line {number}: {error}.") from None

    return _tidied(rows())


def _listed(line: str) -> list[str]:
    """A line of a plain list, split only at tabs. One in quotes is one cell, whatever it holds."""
    text = line.strip().strip(_SEPARATORS).strip()
    inner = text[1:-1]
    if len(text) > 1 and text[0] == text[-1] == '"' and '"' not in inner.replace('""', ""):
        return [inner.replace('""', '"')]
    return text.split("\t")


def _from_workbook(path: Path, raw: bytes, recognise: Recognise) -> Sheet:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as packed:
            if sum(part.file_size for part in packed.infolist()) > MOST_BYTES:
                raise BadInput(f"{path} is over the limit of 50 MB unpacked.")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            pages = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True).worksheets
            pages = [page for page in pages if page.sheet_state == "visible" and next(_cells(page), None)]
            if not pages:
                raise BadInput(f"{path} has no rows.")
            fits = [_header_among(_cells(page), recognise) for page in pages]
            (good, line), page = next(
                ((f, p) for f, p in zip(fits, pages, strict=True) if f[0]), (fits[0], pages[0])
            )
            notes = [f"{path} has several sheets; {quote(page.title)} was read."] if pages[1:] else []
            return _below(path, _cells(page), -line if good else None, notes)
    except BadInput:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file.
        raise BadInput(
            f"{path} cannot be read as .xlsx ({quote(str(error))}). Save it again, or as CSV."
        ) from None


def _cells(page: object) -> Iterator[Line]:
    page.reset_dimensions()  # type: ignore[attr-defined]
    rows = islice(page.iter_rows(values_only=True), _LAST_ROW)  # type: ignore[attr-defined]
    return _tidied(
        (number, map(_cell_text, row[:MOST_COLUMNS])) for number, row in enumerate(rows, start=1) if row
    )


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        # Six places, so that the number 1.125 is never taken for a thousand and more.
        return str(int(value)) if value.is_integer() else f"{value:.6f}"
    return "" if value is None else str(value)


def whole_number(text: str) -> int:
    """`1,250`, `1.250`, `1 250` and `1250.0` are 1250. `1.000` could be 1 or 1000, and is refused."""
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
    if (word := loose_key(text)) in ("yes", "y", "true", "x", "1", "si", "✓", "✔", "forfeit"):
        return True
    if word in ("", "no", "n", "false", "0", "-"):
        return False
    raise BadInput(f"{quote(text)} is neither yes nor no.")


def guarded(text: str) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which keeps it text."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
