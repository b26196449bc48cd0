"""Rosters: a plain list of names, or a spreadsheet with a row for each person or team (TN-3)."""

import re
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ...domain.errors import BadInput, quote
from ...domain.names import same_key, tidy
from ...infra.files.spreadsheets import (
    Line,
    Spreadsheet,
    heading,
    passed_over,
    read_spreadsheet,
    truth,
    whole_number,
)
from .columns import BadLines, cell, check_width, find_columns, only_marks, only_one, without_footers

_NUMBERED = "(player|member|partner|name|jugador|reserve|sub|substitute|suplente) ?[0-9a-d]( name)?"
_RESERVE = "(reserve|sub|substitute|alternate|suplente)s?"
_SURNAME = "(last ?name|family name|surname|apellido)"
_BULLET = re.compile(r"\d+[.)] |[-*•] ")
HEADINGS = {
    "name": "(full |display |player s |player |entrant |member |participant )?names?|players?|entrants?"
    "|participants?|competitors?|attendees?|nombres? y apellidos?|(nombre|nome) completo|jugador(es)?"
    "|participantes?|jogador(es)?|giocator[ei]|joueurs?|spieler|teilnehmer|spelers?|naam|navn|namn"
    "|name (and |& )?surname|first (name )?(and |& )?last name",
    "first name": "first|(first|given|fore|christian) ?names?|given|nombres?|nomes?|vorname|prenom|voornaam",
    "last name": f"last|{_SURNAME}s?|nachname|nom|cognome|sobrenome|achternaam"
    f"|{_SURNAME} (1|paterno)|(first|1st|paternal|primer|1er) {_SURNAME}",
    "second surname": f"{_SURNAME} (2|materno)|(second|2nd|maternal|segundo|2d?o) {_SURNAME}",
    "team": "(team|pair) ?(name)?|equipo|pareja",
    "members": f"(team )?members?|partners?|{_RESERVE}|{_NUMBERED}",
    "id": "((member|membership|player|person|club|card) )?id|(member|membership) (no|number|num)",
    "rating": "rating|elo",
    "table": "fixed table",
    "stand-in": "stand ?in",
}
_NAMING = {"name", "first name", "last name", "team", "members"}


class Applicant(NamedTuple):
    """A person or team to be entered, not yet matched to anyone whom the club knows."""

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
    """Return the names in a list. A comma parts `Ann, Bo & Cy`, but not `Archer, Ann; Berg, Bo`."""
    parts = re.split(r"[;/&+]| and ", text.strip(" ;"))
    parts = parts if parts[1:] else parts[0].split(" y ")
    if not parts[1:] or not (re.search("[;/]", text) or all("," in part.strip(" ,") for part in parts)):
        parts = [name for part in parts for name in part.split(",")]
    return [name for part in parts if (name := part.strip(" ,"))]


def _recognise(teams: bool, header: list[str]) -> int:
    if not teams or sum(map(bool, header)) == 1:
        # Here `Player 1` is somebody's name, and `Reserves` heads only a part of the list.
        header = ["" if re.fullmatch(f"{_NUMBERED}|{_RESERVE}", text) else text for text in header]
    columns = find_columns(header, HEADINGS)
    if not columns.keys() & _NAMING:
        return 0
    # A row of several cells is a likelier header than a title of one word, such as `Players`.
    return len(columns) + (10 if len(header) > 1 else 0)


def read_roster(path: Path, teams: bool) -> tuple[list[Applicant], list[str]]:
    """Return the roster's applicants, and notes on how the file was read."""
    whole = read_spreadsheet(path, partial(_recognise, teams))
    spreadsheet, bad_lines = without_footers(whole), BadLines(path)
    _check_above(path, spreadsheet)
    spreadsheet = spreadsheet if spreadsheet.header else _plain_list(path, spreadsheet, whole.lines)
    if not spreadsheet.lines:
        raise BadInput(" ".join((f"{path} names nobody.", *spreadsheet.notes)))
    header = spreadsheet.header or ["name"]
    columns = _columns(path, header, teams)
    applicants: list[Applicant] = []
    for line in spreadsheet.lines:
        with bad_lines.at(line.number):
            check_width(line, header)
            if _is_heading(line):
                raise BadInput(
                    f"{quote(line.cells[-1])} looks like a heading. "
                    "Remove it, and anyone under it who is not to be entered."
                )
            applicants.append(_applicant(line, header, columns, teams))
    applicants = _as_teams(applicants) if teams and "members" not in columns else applicants
    _check_namesakes(applicants, bad_lines)
    bad_lines.raise_any()
    return applicants, spreadsheet.notes


def _columns(path: Path, header: list[str], teams: bool) -> dict[str, list[int]]:
    columns = find_columns(header, HEADINGS)
    if columns.keys() & {"last name", "second surname"} and "first name" not in columns and "name" in columns:
        columns["first name"] = columns.pop("name")
    _check_surnames(path, header, columns)
    if not teams and not columns.keys() & {"name", "first name", "last name"}:
        listed = [place for place in columns.get("members", ()) if not re.match(_RESERVE, header[place])]
        columns["name"] = listed or columns["team"]
    kinds = "name", "first name", "last name", "second surname", "id", "team" if teams else "name"
    only_one(path, header, columns, *kinds)
    return columns


def _check_surnames(path: Path, header: list[str], columns: dict[str, list[int]]) -> None:
    """Refuse a header under which a surname would be dropped, or joined to somebody else's name."""
    surnames = [text for text in header if re.search(_SURNAME, text)]
    # Beside `Name 2`, `Surname 2` is a second person's.
    second_person = any(re.search("(name|nombre|player|jugador) 2", t) for t in header if t not in surnames)
    if surnames and (
        "last name" not in columns
        or ("second surname" in columns and (second_person or "first name" not in columns))
        or ("members" in columns and "first name" not in columns)
    ):
        raise BadInput(
            f"{path}: it is not clear whose name the column {quote(surnames[-1])} is part of. "
            "Use First name and Last name, or put each person's whole name in one column."
        )


def _is_heading(line: Line) -> bool:
    text, *others = filter(None, line.cells)
    if others or re.fullmatch(_NUMBERED, words := heading(text)):
        return False
    return text.endswith(":") or bool(
        re.fullmatch("wait(ing)? ?list|roster|(player|entry) list", words)
        or find_columns([words], HEADINGS).keys() & _NAMING
    )


def _could_be_name(line: Line) -> bool:
    dated = re.search(r"\b(19|20)\d\d\b|\d[/.:-]\d", line.cells[-1])
    return not (dated or _is_heading(line) or only_marks(line.cells[-1]))


def _check_above(path: Path, spreadsheet: Spreadsheet) -> None:
    """Refuse a one-column header with names above it, which would be passed over as a title."""
    if sum(map(bool, spreadsheet.header or ())) == 1:
        names = [line for line in spreadsheet.above if _could_be_name(line)]
        if names[2:] or (names[1:] and names[-1].number == spreadsheet.header_at - 1):
            raise BadInput(
                f"{path}: line {spreadsheet.header_at} looks like a heading, "
                f"but there seem to be names above it, such as {quote(names[-1].cells[-1])}. "
                "Remove the heading, or the lines above it."
            )


def _plain_list(path: Path, spreadsheet: Spreadsheet, written: list[Line]) -> Spreadsheet:
    if spreadsheet.separator or any(line.cells[1:] for line in spreadsheet.lines):
        raise BadInput(
            f"{path} seems to have several columns, and none is headed Name, or First name and Last name. "
            'Add a header. If each line is one name with a comma in it, put a line "Name" above them.'
        )
    start = _title_length(
        spreadsheet.lines, {line.number for line in written if not only_marks(line.cells[0])}
    )
    title, lines = spreadsheet.lines[:start], spreadsheet.lines[start:]
    if all(_BULLET.match(line.cells[0]) for line in lines):
        lines = [Line(line.number, [line.cells[0].partition(" ")[2]]) for line in lines]
    return spreadsheet._replace(lines=lines, notes=spreadsheet.notes + passed_over(title, "a title"))


def _title_length(lines: list[Line], worded: set[int]) -> int:
    """Return how many of a plain list's first lines are its title.

    A blank or ruled line sets a title apart, and a comment does not. So `worded` has the number of every
    line with words on it, comments included.
    """
    gaps = [n for n, line in enumerate(lines[:-1], start=1) if line.number + 1 not in worded]
    if len(gaps) == 1 and lines[gaps[0] + 1 :]:
        first, *others = lines[: gaps[0]]
        if not (_BULLET.match(first.cells[0]) or any(map(_could_be_name, others))):
            return gaps[0]
    return int(bool(lines) and _is_heading(lines[0]))


def _applicant(line: Line, header: list[str], columns: dict[str, list[int]], teams: bool) -> Applicant:
    def number(kind: str) -> int | None:
        return whole_number(text) if (text := cell(line, columns, kind).strip("-")) else None

    parts = (cell(line, columns, kind) for kind in ("first name", "last name", "second surname"))
    name = cell(line, columns, "name") or " ".join(part for part in parts if not only_marks(part))
    if name and only_marks(name):
        raise BadInput(f"{quote(name)} is not a name.")
    tag = tidy(re.sub(r"(?<=\d)\.0+$", "", text), "id") if (text := cell(line, columns, "id")) else None
    facts = Applicant(
        name="",
        tag=tag,
        stand_in=truth(cell(line, columns, "stand-in")),
        rating=number("rating"),
        table=number("table"),
        line=line.number,
    )
    if not teams:
        return facts._replace(name=tidy(name))
    team = cell(line, columns, "team")
    members, reserves = _members(line, header, columns.get("members", []))
    if name and (team or len(members) == 1):
        members.insert(0, name)
    elif name:
        team = name
    members += reserves
    people = tuple((tidy(member), tag if len(members) == 1 else None) for member in members)
    return facts._replace(name=tidy(team or " & ".join(members)), members=people, tag=None)


def _members(line: Line, header: list[str], places: list[int]) -> tuple[list[str], list[str]]:
    """Return the names of a team's players, and those of its reserves."""
    playing: list[str] = []
    reserves: list[str] = []
    for place in places:
        if place < len(line.cells) and not only_marks(text := line.cells[place]):
            several = header[place].endswith("s") or (not places[1:] and header[place] != "partner")
            group = reserves if re.match(_RESERVE, header[place]) else playing
            group += split_members(text) if several else [text]
    return playing, reserves


def _as_teams(rows: list[Applicant]) -> list[Applicant]:
    """Merge the rows that name the same team, in a roster with a row for each person."""
    teams: dict[str, Applicant] = {}
    others = []
    for row in rows:
        if not row.members:
            others.append(row)
        elif (team := teams.setdefault(same_key(row.name), row)) is not row:
            teams[same_key(row.name)] = team._replace(members=team.members + row.members)
    return sorted((*teams.values(), *others), key=lambda row: row.line or 0)


def _check_namesakes(applicants: list[Applicant], bad_lines: BadLines) -> None:
    first: dict[tuple[str, str | None], Applicant] = {}
    for applicant in applicants:
        other = first.setdefault((same_key(applicant.name), applicant.tag), applicant)
        with bad_lines.at(applicant.line or 0):
            if other is not applicant:
                raise BadInput(
                    f"{quote(applicant.name)} is also on line {other.line}; "
                    "namesakes need an id column (TN-3)."
                )
