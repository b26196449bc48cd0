"""Rosters: a plain list of names, or a sheet with a row for each person or team (TN-3)."""

import re
from pathlib import Path
from typing import NamedTuple

from ...domain.errors import BadInput, quote
from ...domain.names import same_key, tidy
from ...infra.spreadsheets import Line, Sheet, read_sheet, truth, whole_number
from .columns import Faults, cell, check_width, find_columns, is_footer, only_one

_PERSON = "(player|member|partner|name|jugador|reserve|sub|substitute)"
HEADINGS = {
    "name": "(full |display |player s |player |entrant |member |participant )?names?|players?|entrants?"
    "|participants?|competitors?|nombres? y apellidos?|nombre completo|jugador(es)?",
    "first name": "(first|given|fore|christian) ?(name)?|nombres?|vorname|prenom",
    "last name": "last ?(name)?|family name|surname|apellidos?|nachname|nom",
    "team": "(team|pair) ?(name)?|equipo|pareja",
    "members": f"(team )?members?|partners?|reserves?|{_PERSON} ?[0-9a-d]( name)?",
    "id": "((member|membership|player|person|club|card) )?id|(member|membership) (no|number|num)",
    "rating": "rating|elo",
    "table": "fixed table",
    "stand-in": "stand ?in",
}
_NAMING = {"name", "first name", "last name", "team", "members"}


class Applicant(NamedTuple):
    """Someone to be entered, by name, before it is known who they are."""

    name: str
    members: tuple[tuple[str, str | None], ...] = ()
    """A team's people, each with any explicit id."""
    tag: str | None = None
    bot: str | None = None
    stand_in: bool = False
    rating: int | None = None
    table: int | None = None
    line: int | None = None


def split_members(text: str) -> list[str]:
    return [name for part in re.split(r"[,;/&+]| and | y ", text) if (name := part.strip())]


def _recognise(header: list[str]) -> int:
    columns = find_columns(header, HEADINGS)
    return len(columns) + 10 * min(1, len(header) - 1) if columns.keys() & _NAMING else 0


def read_roster(path: Path, teams: bool) -> tuple[list[Applicant], list[str]]:
    """The applicants, and notes on how the file was read."""
    sheet, faults = read_sheet(path, _recognise), Faults(path)
    header = sheet.header or _no_header(path, sheet)
    columns = find_columns(header, HEADINGS)
    if "last name" in columns and "first name" not in columns and "name" in columns:
        columns["first name"] = columns.pop("name")
    if not teams and not columns.keys() & {"name", "first name", "last name"}:
        columns["name"] = columns.get("members") or columns["team"]
    only_one(path, header, columns, "name", "first name", "last name", "id", "team" if teams else "name")

    applicants: list[Applicant] = []
    for line in sheet.lines:
        if is_footer(line):
            sheet.notes.append(
                f"Line {line.number}, {quote(next(filter(None, line.cells)))}, was taken for a note."
            )
            continue
        with faults.at(line.number):
            check_width(line, header)
            applicants.append(_applicant(line, columns, teams))
    applicants = _as_teams(applicants) if teams and "members" not in columns else applicants
    _check_namesakes(applicants, faults)
    faults.raise_any()
    return applicants, sheet.notes


def _no_header(path: Path, sheet: Sheet) -> list[str]:
    if sheet.separator or any(line.cells[1:] for line in sheet.lines):
        raise BadInput(
            f"{path} seems to have several columns, and none is headed Name, or First name and Last name. "
            'Add a header. If each line is one name with a comma in it, put a line "Name" above them.'
        )
    if sheet.lines[0].cells[0].endswith(":"):
        del sheet.lines[0]
    if all(re.match(r"\d+[.)] |[-*•] ", line.cells[0]) for line in sheet.lines):
        for line in sheet.lines:
            line.cells[0] = line.cells[0].partition(" ")[2]
    return ["name"]


def _applicant(line: Line, columns: dict[str, list[int]], teams: bool) -> Applicant:
    def number(kind: str) -> int | None:
        return whole_number(text) if (text := cell(line, columns, kind).strip("-")) else None

    name = (
        cell(line, columns, "name")
        or f"{cell(line, columns, 'first name')} {cell(line, columns, 'last name')}".strip()
    )
    tag = tidy(re.sub(r"(?<=\d)\.0+$", "", text), "id") if (text := cell(line, columns, "id")) else None
    facts = Applicant(
        "",
        (),
        tag,
        None,
        truth(cell(line, columns, "stand-in")),
        number("rating"),
        number("table"),
        line.number,
    )
    if not teams:
        return facts._replace(name=tidy(name))
    team = cell(line, columns, "team")
    listed = [line.cells[place] for place in columns.get("members", ()) if place < len(line.cells)]
    members = (
        split_members(listed[0])
        if len(columns.get("members", ())) == 1 and listed
        else list(filter(None, listed))
    )
    if name and (team or len(members) == 1):
        members.insert(0, name)
    elif name:
        team = name
    people = tuple((tidy(member), tag if len(members) == 1 else None) for member in members)
    return facts._replace(name=tidy(team or " & ".join(members)), members=people, tag=None)


def _as_teams(rows: list[Applicant]) -> list[Applicant]:
    """Rows of one person each make a team when they name the same one."""
    teams: dict[str, Applicant] = {}
    others = []
    for row in rows:
        if not row.members:
            others.append(row)
        elif (team := teams.setdefault(same_key(row.name), row)) is not row:
            teams[same_key(row.name)] = team._replace(members=team.members + row.members)
    return sorted((*teams.values(), *others), key=lambda row: row.line or 0)


def _check_namesakes(applicants: list[Applicant], faults: Faults) -> None:
    first: dict[tuple[str, str | None], Applicant] = {}
    for applicant in applicants:
        other = first.setdefault((same_key(applicant.name), applicant.tag), applicant)
        with faults.at(applicant.line or 0):
            if other is not applicant:
                raise BadInput(
                    f"{quote(applicant.name)} is also on line {other.line}; "
                    "namesakes need an id column (TN-3)."
                )
