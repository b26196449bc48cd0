"""A paper score sheet: a row for each hand, with names in place of seats."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ...domain.engine.events import Seat
from ...domain.engine.game import AnyGame
from ...domain.engine.lines import PAYOUT
from ...domain.errors import BadInput, Refused, UnknownName, listed, quote
from ...domain.names import find_named
from ...domain.table.real_cards import RealTable
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.files.figures import whole_number
from ...infra.files.spreadsheets import Line, heading, read_spreadsheet, truth
from ...infra.plugins import find_game
from ..rules.typed_results import side_name
from .columns import BadLines, check_width, without_footers
from .reader import Reader
from .source import Source

_ALSO = {
    "payouts": PAYOUT, "score": PAYOUT, "chips": PAYOUT, "paid": PAYOUT, "pay": PAYOUT, "tricks": "points",
    "trumps": "trump", "suit": "trump", "melds": "meld", "no": "hand", "deal": "hand", "banker": "dealer",
    "renege": "offender", "reneged": "offender", "reneger": "offender", "renege by": "offender",
    "reneged by": "offender", "who reneged": "offender",
}  # fmt: skip
_ENDING = re.compile(r"\b(conced|concession|fold|reneg|thr[eo]wn? ?in\b)")
_RENEGE = re.compile(r"\breneg(?:ed?|es)\b(?: by\b)?", re.IGNORECASE)


class Column(NamedTuple):
    key: str
    side: int | None = None
    """The side that the column is for. None if it is for the whole hand, or for the bidder."""


def seat_cell(seat: Seat) -> str:
    """Return a cell that means this seat. A name may be in two seats, and a number may be in a name."""
    return f"seat:{seat}"


class ScoreSheet:
    """Reads the lines of one table, from a file or as they are typed."""

    def __init__(self, tournament: Tournament, fixture: Fixture) -> None:
        self.game: AnyGame = find_game(tournament.settings.game)
        self.sides = fixture.seats
        self.side_names = [side_name(tournament, fixture, side) for side in range(len(self.sides))]
        self._where = f"at {tournament.name}/{fixture.address}"
        self.seat_names = tournament.seat_names(fixture)
        self._seats = [(name, seat) for seat, name in enumerate(self.seat_names, start=1)]
        self._sides = [(heading(name), side) for side, name in enumerate(self.side_names)]
        self._sides += [(heading(name), (seat - 1) % len(self.sides)) for name, seat in self._seats]

    def columns(self) -> dict[str, Column]:
        """Return the usual columns of this table's score sheet, by their headings."""
        kinds = {**self.game.line_columns, PAYOUT: "numbers"}
        found: dict[str, Column] = {}
        for key, kind in kinds.items():
            if kind == "numbers":
                found |= {f"{name} {key}": Column(key, side) for side, name in enumerate(self.side_names)}
            elif kind != "truths":
                found[key] = Column(key)
        return found

    def column(self, text: str) -> Column | None:
        keys, words = {*self.game.line_columns, PAYOUT, "hand", "dealer"}, text.split()
        for key, name in (
            ((text, ""), (words[-1], words[:-1]), (words[0], words[1:]), (PAYOUT, words)) if words else ()
        ):
            if (key := _ALSO.get(key, key)) in keys:
                if not name:
                    return Column(key)
                whose = " ".join(word for word in name if word != "s")
                if whose == "bidder":
                    return Column(key)
                try:
                    return Column(key, find_named(whose, self._sides, self._where, by_word=True))
                except UnknownName:
                    continue
        return None

    def read(self, path: Path, sheet: str | None) -> tuple[list[tuple[int, dict[Column, str]]], list[str]]:
        """Return each line's number and cells, and notes on how the file was read."""
        spreadsheet = read_spreadsheet(
            path,
            lambda header: sum(c is not None and c.key != "hand" for c in map(self.column, header)),
            sheet,
        )
        if spreadsheet.header is None:
            raise BadInput(f"{path} has no header. This table's columns are: {', '.join(self.columns())}.")
        columns, bad_lines = [self.column(text) for text in spreadsheet.header], BadLines(path)
        for text, column in zip(spreadsheet.header, columns, strict=True):
            if column and columns.count(column) > 1:
                raise BadInput(f"{path}: more than one column could be {text}. Rename one.")
            if not column and {*self.game.line_columns, PAYOUT} & {
                _ALSO.get(word, word) for word in text.split()
            }:
                raise BadInput(
                    f"{path}: the column {text} names nobody {self._where}, "
                    f"which seats {listed(self.side_names)}."
                )
        paid = {column.side for column in columns if column and column.key == PAYOUT}
        if paid - {None} and (
            missing := [name for side, name in enumerate(self.side_names) if side not in paid]
        ):
            raise BadInput(f"{path} has payouts, but no column for {listed(missing)}, {self._where}.")
        header, spreadsheet = spreadsheet.header, without_footers(spreadsheet)
        lines = list(self._cells(spreadsheet.lines, header, columns, bad_lines))
        bad_lines.raise_any()
        reader = Reader(Source(path), spreadsheet, {})
        for written, column in zip(reader.columns, columns, strict=False):
            if column:
                whose = "" if column.side is None else f"{self.side_names[column.side]}'s "
                reader.read_as(whose + column.key, written)
        return lines, [reader.account(), *reader.notes]

    def _cells(
        self,
        lines: Sequence[Line],
        header: Sequence[str],
        columns: Sequence[Column | None],
        bad_lines: BadLines,
    ) -> Iterator[tuple[int, dict[Column, str]]]:
        for line in lines:
            cells = {
                column: text
                for column, text in zip(columns, line.cells, strict=False)
                if column and text.strip("-")
            }
            with bad_lines.at(line.number):
                check_width(line, header)
                if "ending" in self.game.line_columns and not cells.keys() & {
                    Column("ending"),
                    Column("offender"),
                }:
                    _check_no_ending(line, columns)
            # Printed score sheets number their rows in advance.
            if any(column.key not in ("hand", "dealer") for column in cells):
                yield line.number, cells

    def dealer(self, cells: Mapping[Column, str], table: RealTable) -> Seat:
        return self._seat(name) if (name := cells.get(Column("dealer"))) else table.match.next_hand().dealer

    def summary(self, cells: Mapping[Column, str]) -> dict[str, Any]:
        """Return what a line says of its hand, with None for a side whose cell is blank."""
        summary: dict[str, Any] = {}
        if "offender" in self.game.line_columns:
            cells = self._with_renege_spelt_out(cells)
        for key, kind in self.game.line_columns.items():
            if kind in ("numbers", "truths"):
                values = self._by_side(cells, key, summary.get("bidder"))
                if any(values):
                    read = truth if kind == "truths" else whole_number
                    summary[key] = [None if value is None else read(value) for value in values]
            elif text := cells.get(Column(key)):
                summary[key] = self._single_value(kind, text)
        return summary

    def record(self, cells: Mapping[Column, str], table: RealTable) -> dict[str, Any]:
        """Return the line as a hand record of the table's next hand."""
        if (hand := cells.get(Column("hand"))) and whole_number(hand) != table.next_line:
            aside = ", not counting those taken back" if table.taken_back else ""
            raise Refused(f"This line is hand {hand}, but the table's next is hand {table.next_line}{aside}")
        dealer, summary = self.dealer(cells, table), self.summary(cells)
        for key in summary:
            if self.game.line_columns[key] == "truths":
                summary[key] = [bool(value) for value in summary[key]]
        filled = self.game.fill_line(summary, table.options, dealer)
        self._check_rest(summary.get("points", ()), filled.get("points", ()))
        record = {"dealer": dealer, "summary": filled}
        if any(written := self._by_side(cells, PAYOUT, None)):
            by_side = [whole_number(text or "0") for text in written]
            record["payouts"] = [by_side[seat % len(by_side)] for seat in range(table.seats)]
        return record

    def _with_renege_spelt_out(self, cells: Mapping[Column, str]) -> Mapping[Column, str]:
        """Read an offender with no ending, and an ending such as `renege by Bo` or `Bo reneged`."""
        ending, offender = cells.get(Column("ending"), ""), cells.get(Column("offender"))
        if not (_RENEGE.search(ending) or (offender and not ending)):
            return cells
        in_ending = _RENEGE.sub("", ending).strip(" :,-()")
        if offender and in_ending and self._names_another(in_ending, self._seat(offender)):
            raise BadInput(f"The ending is {quote(ending)}, but the offender is {quote(offender)}. Mend one.")
        return {**cells, Column("ending"): "renege", Column("offender"): offender or in_ending}

    def _names_another(self, text: str, seat: Seat) -> bool:
        try:
            return self._seat(text) != seat
        except UnknownName:
            # Beside an offender's own column, the rest of the ending may be only a remark.
            return False

    def _single_value(self, kind: str, text: str) -> int | str:
        if kind == "seat":
            return self._seat(text)
        return whole_number(text) if kind == "number" else "-".join(text.split())

    def _check_rest(self, written: Sequence[int | None], filled: Sequence[int]) -> None:
        """Refuse points that add up to more than a hand has.

        A blank is filled with the rest, here a negative one, and the referee would blame that figure.
        """
        if any(given is None and rest < 0 for given, rest in zip(written, filled, strict=False)):
            figures = [
                f"{given} for {name}" for given, name in zip(written, self.side_names, strict=True) if given
            ]
            raise Refused(f"The points given are {listed(figures)}, but a hand has only {sum(filled)}")

    def _seat(self, name: str) -> Seat:
        if exact := next((seat for _, seat in self._seats if name == seat_cell(seat)), None):
            return exact
        by_number = [(f"{word}{seat}", seat) for _, seat in self._seats for word in ("", "seat ")]
        teams = [
            (team, seats[0]) for team, seats in zip(self.side_names, self.sides, strict=True) if seats[1:]
        ]
        try:
            return find_named(name, self._seats, self._where, by_word=True)
        except UnknownName:
            if not any(name.casefold() == known.casefold() for known, _ in (*by_number, *teams)):
                raise
            return find_named(name, [*by_number, *teams], self._where)

    def _by_side(self, cells: Mapping[Column, str], key: str, bidder: Seat | None) -> list[str | None]:
        """Return each side's cell for the key.

        Each side may have a column. Or one column lists every side's figure, or gives the bidder's alone.
        """
        values = [cells.get(Column(key, side)) for side in range(len(self.sides))]
        if shared := cells.get(Column(key)):
            parts = shared.replace("/", " ").replace(", ", " ").split()
            if len(parts) == len(values):
                return list(parts)
            if bidder is None or len(parts) > 1:
                raise BadInput(f"Give the {key} for each of {listed(self.side_names)}.")
            values[(bidder - 1) % len(values)] = shared
        return values


def _check_no_ending(line: Line, columns: Sequence[Column | None]) -> None:
    """Refuse an ending such as `conceded` in a column that is not read: the hand would be paid as played."""
    for column, text in zip(columns, line.cells, strict=False):
        if not column and _ENDING.search(heading(text)):
            raise BadInput(f"{quote(text)} reads like the hand's ending. Put it in a column headed Ending.")
