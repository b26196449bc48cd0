"""What each line of a spreadsheet of results claims, and of which table."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...domain.address import Address, read_address
from ...domain.errors import BadInput, quote
from ...domain.names import loose_key
from ...domain.table.results import EntrantId
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.files.figures import whole_number
from ...infra.files.spreadsheets import Line, Spreadsheet, heading, truth
from ..commands.slips import Score
from .columns import BadLines, Column, check_width
from .contents import check_no_error, only_marks
from .result_columns import DRAWS, FORFEITS, LOSSES, ROUND, WINS, ResultColumns
from .result_names import Directory
from .result_sides import TWO_SCORES, Side
from .scores import marks_of_thousands, read_score, without_thousands

_BYES = ("bye", "libre")


class Claim(NamedTuple):
    """What one line says of one side."""

    line: int
    entrants: list[EntrantId]
    score: Score | None
    place: int | None
    forfeit: bool
    on_time: bool
    names_its_round: bool


class ResultLines:
    def __init__(
        self,
        tournament: Tournament,
        directory: Directory,
        columns: ResultColumns,
        address: Address,
        stacks: bool,
    ) -> None:
        self._tournament, self._directory, self._columns = tournament, directory, columns
        self._address, self._stacks = address, stacks
        # A table or a round is often written once, beside its first row or on a line above it.
        self._table = ""
        self._round = address.round
        self._thousands = marks_of_thousands([cell for column in columns.scores for cell in column.sample])
        self._open_rounds = {f.round for f in tournament.open.values()} or {max(tournament.rounds, default=1)}

    def claims(self, spreadsheet: Spreadsheet, bad_lines: BadLines) -> dict[Fixture, list[Claim]]:
        """Return the claims for each table. A table that has a bad line is left out."""
        by_table: dict[Fixture, list[Claim]] = {}
        spoilt: set[Fixture] = set()
        for line in spreadsheet.above[-1:]:
            self._follow_a_subheading(line)
        self._round = self._address.round or self._round
        for line in spreadsheet.lines:
            with bad_lines.at(line.number):
                if self._follow_a_subheading(line) or self._is_a_bye(line):
                    continue
                if spreadsheet.header:
                    check_width(line, spreadsheet.header)
                for fixture, sides in self._tables_of(line):
                    was_sound = fixture not in spoilt
                    spoilt.add(fixture)
                    by_table.setdefault(fixture, []).extend(self._claims(line, fixture, sides))
                    spoilt -= {fixture} if was_sound else set()
        return {fixture: claims for fixture, claims in by_table.items() if claims and fixture not in spoilt}

    def _follow_a_subheading(self, line: Line) -> bool:
        found = re.fullmatch(rf"(?:(?:{ROUND}) (\d+))? ?(?:(?:table|mesa) (\d+))?", heading(line.first))
        if not (line.is_one_cell and found and found[0]):
            return False
        self._round = int(found[1]) if found[1] else self._round
        self._table = found[2] or ""
        return True

    def _is_a_bye(self, line: Line) -> bool:
        names = [name for side in self._columns.sides for name in side.names_in(line)]
        is_nobody = any(name.lower() in _BYES and not self._directory.has_one_named(name) for name in names)
        scores = (side.score.of(line).lower() for side in self._columns.sides if side.score)
        return (
            is_nobody or _cell(self._columns.table, line).lower() in _BYES or any(s in _BYES for s in scores)
        )

    def _tables_of(self, line: Line) -> Iterator[tuple[Fixture, list[Side]]]:
        """Yield each table that the line reports on, with the columns that do so."""
        columns = self._columns
        if round_text := _cell(columns.round, line):
            self._round, before = _number_in(round_text), self._round
            self._table = self._table if self._round == before else ""
        self._table = _cell(columns.table, line) or self._table
        for side in columns.sides:
            for parts in side.names:
                for column in parts:
                    check_no_error(column.of(line))
        names = [name for side in columns.sides for name in side.names_in(line)]
        if not names:
            if any(_cell(side.score, line) for side in columns.sides):
                raise BadInput("a score has no name beside it.")
        elif not columns.by_round:
            yield self._fixture(names), columns.sides
        for number, column in columns.by_round.items() if names else ():
            if _cell(column, line).lower() not in ("", *_BYES) and self._address.round in (None, number):
                yield self._directory.table_of(names, number), [Side(columns.sides[0].names, column)]

    def _fixture(self, names: list[str]) -> Fixture:
        tournament, text = self._tournament, self._table.lower()
        if not text:
            return self._directory.table_of(names, self._round)
        if "/" in text:
            wanted = read_address(f"{tournament.name}/{text}" if re.match(r"r\d+/t", text) else text)
            if wanted.cup != tournament.name:
                raise BadInput(f"{quote(text)} is not a table of {tournament.name}.")
            return tournament.fixture_at(wanted)
        rounds = {self._round} if self._round else self._open_rounds
        if len(rounds) > 1:
            raise BadInput(
                "several rounds are open, so add a round column, "
                f"or name one, as in {tournament.name}/r{min(rounds)}."
            )
        return tournament.fixture_at(Address(tournament.name, min(rounds), _number_in(text)))

    def _claims(self, line: Line, fixture: Fixture, sides: list[Side]) -> list[Claim]:
        columns, claims = self._columns, []
        winners = self._winners(line, fixture)
        cells = self._scores(line, fixture, sides, winners)
        forfeited = self._forfeited(line, fixture)
        for side, score in zip(sides, cells, strict=True):
            if not (names := side.names_in(line)):
                if score:
                    raise BadInput(f"the score {quote(score)} has no name beside it.")
                continue
            entrants = self._directory.side_at(fixture, names)
            place = side.place or _place(_cell(columns.place, line) if not sides[1:] else "")
            if winners:
                place = 1 if fixture.side_of(winners[0]) == fixture.side_of(entrants[0]) else 2
            forfeit = score.lower() in FORFEITS
            claim = Claim(
                line=line.number,
                entrants=entrants,
                score=read_score(without_thousands(score, self._thousands), self._stacks)
                if score and not forfeit
                else None,
                place=place,
                forfeit=forfeit or forfeited is True or (forfeited is not False and entrants[0] in forfeited),
                on_time=truth(_cell(columns.on_time, line)),
                names_its_round=bool(self._round or columns.by_round) or "/" in self._table,
            )
            claims.append(claim)
        return claims

    def _winners(self, line: Line, fixture: Fixture) -> list[EntrantId]:
        text = _cell(self._columns.winner, line)
        if not text or loose_key(text) in DRAWS:
            return []
        side = None if self._directory.has_one_named(text) else self._columns.side_called(text)
        return self._directory.side_at(fixture, side.names_in(line) if side else [text])

    def _scores(self, line: Line, fixture: Fixture, sides: list[Side], winners: list[EntrantId]) -> list[str]:
        """Return each side's score as it is written."""
        cells = [_cell(side.score, line) for side in sides]
        if sides[1:] and sides[0].score is sides[1].score and cells[0]:
            cells = _both_scores(cells[0])
        if not self._columns.winner_first or cells[0] == cells[1]:
            return cells
        if not winners:
            raise BadInput(f"{self._columns.winner} names nobody, so it is not clear whose score is whose.")
        first = self._directory.side_at(fixture, sides[0].names_in(line))
        return cells if first and fixture.side_of(first[0]) == fixture.side_of(winners[0]) else cells[::-1]

    def _forfeited(self, line: Line, fixture: Fixture) -> bool | list[EntrantId]:
        """Return whether the line's side forfeited. Where it has several, the cell must name the one."""
        text = _cell(self._columns.forfeit, line)
        if not self._columns.sides[1:]:
            return truth(text)
        if self._directory.knows(text) and text:
            return self._directory.side_at(fixture, [text])
        if truth(text):
            raise BadInput(
                "it is not clear who forfeited. Write their name there, or forfeit as their score."
            )
        return False


def _cell(column: Column | None, line: Line) -> str:
    check_no_error(text := column.of(line) if column else "")
    return "" if only_marks(text) and "?" not in text else text


def _number_in(text: str) -> int:
    """Read the number of a table or a round, as in `Mesa 3` or `R2`."""
    return whole_number(
        re.sub(r"\A(table|tbl|mesa|round|ronda|fecha|jornada|rd|[tmr])?\.? ?#?|[ªº°]\Z", "", text.lower())
    )


def _both_scores(text: str) -> list[str]:
    if not (both := TWO_SCORES.fullmatch(text)):
        raise BadInput(f"{quote(text)} is not two scores, such as 30-12.")
    return [both[1], both[2]]


def _place(text: str) -> int | None:
    if loose_key(text) in WINS + LOSSES:
        return 1 if loose_key(text) in WINS else 2
    return (
        whole_number(re.sub(r"\A=|(?<=\d)(st|nd|rd|th|=|\.?[ºª°]|r?o|do)\Z", "", text.lower()))
        if text
        else None
    )
