"""Finding columns by their headings, and gathering every bad line of a file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from ...domain.errors import BadInput, Refused, quote
from ...infra.files.spreadsheets import Line, Spreadsheet, passed_over

MOST_NAMED = 200
_FOOTER = re.compile(
    r"(grand )?totals?\b[\s:\d]*(players|entrants|rows)?[\s:\d]*$"
    r"|\d+ (players?|entrants?|entries|participants?|people|names?|teams?|rows?|records?|jugadores|equipos)"
    r"( in all|( in)? total)?\W*$"
    r"|```|# |end of (report|file|list)|(exported|generated|printed) (on|by|from|at)\b",
    re.IGNORECASE,
)
_MARKS = re.compile(r"[ -/:-@\[-`{-~\u2010-\u2027\u2500-\u257f]*")


def find_columns(header: Sequence[str], headings: Mapping[str, str]) -> dict[str, list[int]]:
    """Return the places of each kind of column in the header. `headings` has a pattern for each kind."""
    found: dict[str, list[int]] = {}
    for place, text in enumerate(header):
        if kind := next((kind for kind, pattern in headings.items() if re.fullmatch(pattern, text)), None):
            found.setdefault(kind, []).append(place)
    return found


def only_one(path: Path, header: Sequence[str], columns: Mapping[str, list[int]], *kinds: str) -> None:
    for kind in kinds:
        if len(places := columns.get(kind, ())) > 1:
            both = " and ".join(quote(header[place]) for place in places[:2])
            raise BadInput(f"{path}: the columns {both} could each be the {kind}. Rename one.")


def cell(line: Line, columns: Mapping[str, list[int]], kind: str) -> str:
    return next((line.cells[place] for place in columns.get(kind, ()) if place < len(line.cells)), "")


def only_marks(text: str) -> bool:
    """Say whether the text is blank or all punctuation, like a ruled line or a dash for nobody."""
    return bool(_MARKS.fullmatch(text))


def without_footers(spreadsheet: Spreadsheet) -> Spreadsheet:
    """Return the spreadsheet without totals, comments, ruled lines and what an exporting program added."""
    lines: list[Line] = []
    footers: list[Line] = []
    for line in spreadsheet.lines:
        is_footer = _FOOTER.match(next(filter(None, line.cells))) or all(map(only_marks, line.cells))
        (footers if is_footer else lines).append(line)
    return spreadsheet._replace(lines=lines, notes=spreadsheet.notes + passed_over(footers, "a note"))


def check_width(line: Line, header: Sequence[str]) -> None:
    if len(line.cells) > len(header):
        raise BadInput(f"{quote(line.cells[-1])} is beyond the last heading. Is a separator inside a value?")


class BadLines:
    """Gathers the errors of a file's lines, so that one refusal can name them all."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._found: list[tuple[int, Exception]] = []

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        try:
            yield
        except (BadInput, Refused) as error:
            self._found.append((line, error))
            if len(self._found) >= MOST_NAMED:
                self.raise_any()

    def raise_any(self) -> None:
        if self._found:
            lines = [
                f"  line {line}: {error}" for line, error in sorted(self._found, key=lambda found: found[0])
            ]
            more = ["  ...and perhaps more."] if len(lines) >= MOST_NAMED else []
            kind = BadInput if any(isinstance(error, BadInput) for _, error in self._found) else Refused
            raise kind(
                "\n".join((f"Nothing was loaded from {self.path}, because of these lines:", *lines, *more))
            )
