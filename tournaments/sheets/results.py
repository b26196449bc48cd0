"""A results sheet: a row for each side, as `tables --csv` prints it."""

import re
from pathlib import Path

from ...domain.address import Address, read_address
from ...domain.errors import BadInput, quote
from ...domain.rounds import Fixture
from ...domain.tournament import Tournament
from ...infra.spreadsheets import Line, Sheet, read_sheet, truth, whole_number
from ..desk.desk import Desk
from ..desk.knock_on import Choice
from ..desk.results import Score, Slip, enter_result
from .columns import Faults, cell, check_width, find_columns, is_footer, only_one

HEADINGS = {
    "table": "address|table( no| number)?|mesa",
    "round": "round( no| number)?|ronda",
    "name": "(full |player |team )?names?|entrants?|players?|side|team|nombre|jugador|equipo",
    "first name": "(first|given) ?name",
    "last name": "last ?name|surname",
    "score": "(final |total )?score|result|chips|puntos",
    "points": "points|total",
    "place": "place|position|rank",
    "forfeit": "forfeit(ed)?|absent|no show",
    "on time": "on time",
}
_FORFEITS = ("forfeit", "ff", "absent", "no show", "no-show", "wo", "w/o")


def _recognise(header: list[str]) -> int:
    kinds = find_columns(header, HEADINGS).keys()
    return (
        len(kinds)
        if kinds & {"name", "first name"} and kinds & {"score", "points", "place", "forfeit"}
        else 0
    )


def read_results(path: Path) -> Sheet:
    sheet = read_sheet(path, _recognise)
    if sheet.header is None:
        raise BadInput(
            f"{path} has no header with the columns table, name and score. `tables --csv` prints one."
        )
    return sheet


def load_results(
    desk: Desk, path: Path, sheet: Sheet, address: Address, correction: str | None, choice: Choice
) -> list[Fixture]:
    """Gives the tables whose results it changed."""
    header, faults = sheet.header or [], Faults(path)
    columns = find_columns(header, HEADINGS)
    columns.setdefault("score", columns.get("points", []))
    columns["table"] = sorted(columns.get("table", []), key=lambda place: header[place] != "address")[:1]
    only_one(path, header, columns, "name", "score", "place")
    by_table: dict[Fixture, list[Line]] = {}
    fixture = None
    for line in sheet.lines:
        with faults.at(line.number):
            if not (is_footer(line) or cell(line, columns, "table").lower() == "bye"):
                check_width(line, header)
                # A table's number is often written once, in a merged cell beside its first row.
                if cell(line, columns, "table") or not (columns["table"] and fixture):
                    fixture = _table(desk.tournament, address, line, columns)
                by_table.setdefault(fixture, []).append(line)
    blank, before = [], {fixture: fixture.reported for fixture in by_table}
    for fixture, lines in by_table.items():
        slip = _slip(lines, columns, faults)
        if slip == Slip([], [], [], False):
            blank += [] if fixture.reported else [desk.address(fixture)]
        elif slip:
            with faults.at(lines[0].number):
                enter_result(desk, fixture, slip, correction if fixture.reported else None, choice)
    faults.raise_any()
    if len(blank) == len(by_table):
        raise BadInput(f"{path} has no scores filled in.")
    desk.notes[:] = [*sheet.notes, *(note for note in desk.notes if "already has" not in note)]
    if blank:
        desk.notes.append(
            f"Left blank, and so still out: {', '.join(blank[:12])}{', ...' * bool(blank[12:])}."
        )
    return [fixture for fixture, result in before.items() if fixture.reported != result]


def _name(line: Line, columns: dict[str, list[int]]) -> str:
    return (
        cell(line, columns, "name")
        or f"{cell(line, columns, 'first name')} {cell(line, columns, 'last name')}".strip()
    )


def _table(tournament: Tournament, address: Address, line: Line, columns: dict[str, list[int]]) -> Fixture:
    text, round_text = cell(line, columns, "table").lower(), cell(line, columns, "round").lower()
    round_number = (
        whole_number(round_text.removeprefix("round").removeprefix("r")) if round_text else address.round
    )
    if "/" in text:
        wanted = read_address(f"{tournament.name}/{text}" if re.match(r"r\d+/t", text) else text)
        if wanted.cup != tournament.name:
            raise BadInput(f"{quote(text)} is not a table of {tournament.name}.")
        return tournament.fixture_at(wanted)
    if not text:
        entrant = tournament.entrant_named(_name(line, columns)).id
        tables = [
            f
            for f in (tournament.matches() if round_number else tournament.open.values())
            if entrant in f.entrants
        ]
        tables = [fixture for fixture in tables if round_number in (None, fixture.round)]
        if len(tables) != 1:
            raise BadInput(
                f"say which table this is: {quote(_name(line, columns))} is at {len(tables)} open ones."
            )
        return tables[0]
    rounds = (
        {round_number}
        if round_number
        else {f.round for f in tournament.open.values()} or {max(tournament.rounds, default=1)}
    )
    if len(rounds) > 1:
        raise BadInput(
            "several rounds are open, so add a round column, "
            f"or name one, as in {tournament.name}/r{min(rounds)}."
        )
    return tournament.fixture_at(
        Address(tournament.name, rounds.pop(), whole_number(text.removeprefix("table").removeprefix("t")))
    )


def read_score(text: str) -> Score:
    games = [whole_number(game) for game in text.split("/")]
    return games if games[1:] else games[0]


def _slip(lines: list[Line], columns: dict[str, list[int]], faults: Faults) -> Slip | None:
    """None if one of its lines cannot be read."""
    scores: list[tuple[str, Score]] = []
    places: list[tuple[str, int]] = []
    forfeits: list[str] = []
    on_time, read = False, 0
    for line in lines:
        with faults.at(line.number):
            name, score, place = (
                _name(line, columns),
                cell(line, columns, "score"),
                cell(line, columns, "place"),
            )
            if truth(cell(line, columns, "forfeit")) or score.lower() in _FORFEITS:
                forfeits.append(name)
            if score and score.lower() not in _FORFEITS:
                scores.append((name, read_score(score)))
            if place:
                places.append((name, whole_number(re.sub(r"(?<=\d)(st|nd|rd|th|=)$", "", place.lower()))))
            on_time |= truth(cell(line, columns, "on time"))
            read += 1
    return Slip(scores, places, forfeits, on_time) if read == len(lines) else None
