"""The list of tournaments, and questions about one, answered from the read models.

They are asked all night, so they are in plain SQL, and do not wait for SQLAlchemy's import.
"""

import json
from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from ...domain.address import Address
from ...domain.errors import UnknownName, hint, quote
from ...domain.tournament.money import amount
from ...infra.store import layout
from ...infra.store.database import Sql
from ..shapes import EntrantRow, Standing, TableRow, TournamentRow
from .soundness import Seen

Fields = dict[str, Any]

# msgspec takes no subclass of date, which is what a driver gives under a frozen clock.
_READERS: dict[str, Callable[[Any], object]] = {
    layout.JSON: json.loads,
    layout.BOOLEAN: bool,
    layout.DATE: str,
}


def _columns(model: layout.Model) -> str:
    # One driver would parse JSON, and the other would not.
    return ", ".join(
        f'CAST("{name}" AS TEXT)' if kind == layout.JSON else f'"{name}"'
        for name, kind in model.columns.items()
    )


def _fields(model: layout.Model, row: Sequence[object]) -> Fields:
    return {
        name: _READERS[kind](value) if kind in _READERS and value is not None else value
        for (name, kind), value in zip(model.columns.items(), row, strict=True)
    }


def _rows(sql: Sql, model: layout.Model, cup: str) -> list[Fields]:
    query = f"SELECT {_columns(model)} FROM {model.name} WHERE tournament = ? ORDER BY position"
    return [_fields(model, row) for row in sql.run(query, cup)]


def _side_by_side(sql: Sql, model: layout.Model, more: layout.Model, cup: str) -> list[Fields]:
    """A table's columns never change, so those that came later are in another, row for row."""
    later = {row["position"]: row for row in _rows(sql, more, cup)}
    return [later[row["position"]] | row for row in _rows(sql, model, cup) if row["position"] in later]


def tournaments(sql: Sql) -> list[TournamentRow]:
    found = sql.run(f"SELECT {_columns(layout.tournaments)} FROM tournaments")
    rows = (msgspec.convert(_fields(layout.tournaments, row), TournamentRow) for row in found)
    return sorted(rows, key=lambda row: (row.date, row.name))


def require_sound(sql: Sql, cup: str) -> None:
    """Raise any damage that has been found in a tournament or at its tables."""
    for row in sql.run("SELECT * FROM soundness WHERE tournament = ?", cup):
        if damage := Seen(*row).damage:
            raise damage


def tournament(sql: Sql, cup: str) -> TournamentRow:
    for row in _rows(sql, layout.tournaments, cup):
        return msgspec.convert(row, TournamentRow)
    require_sound(sql, cup)
    names = [name for (name,) in sql.run("SELECT tournament FROM tournaments")]
    raise UnknownName(
        f"No tournament is named {quote(cup)}.{hint(cup, names) if names else ' This store has none yet.'}"
    )


def entrants(sql: Sql, cup: str) -> list[EntrantRow]:
    tournament(sql, cup)
    return [
        msgspec.convert(row, EntrantRow) for row in _side_by_side(sql, layout.entrants, layout.entries, cup)
    ]


def standings(sql: Sql, cup: str) -> list[Standing]:
    tournament(sql, cup)
    found = _side_by_side(sql, layout.standings, layout.standing_marks, cup)
    decimals = next((purse["decimals"] for purse in _rows(sql, layout.purses, cup)), None) or 0
    return [
        replace(
            row,
            points=int(row.points) if row.points == int(row.points) else row.points,
            prize=amount(int(row.prize), decimals),
        )
        for row in (msgspec.convert(fields, Standing) for fields in found)
    ]


def tables(sql: Sql, address: Address) -> list[TableRow]:
    rounds = tournament(sql, address.cup).rounds
    asked = {"tournament": address.cup, "round": address.round, "table": address.table}
    wanted = {column: value for column, value in asked.items() if value is not None}
    conditions = " AND ".join(f'"{column}" = ?' for column in wanted)
    count = "SELECT COUNT(*) FROM hands WHERE hands.address = tables.address"
    query = f"""SELECT ({count}), {_columns(layout.tables)}
                FROM tables WHERE {conditions} ORDER BY position"""
    rows = [
        msgspec.convert(_fields(layout.tables, row) | {"hands": hands}, TableRow)
        for hands, *row in sql.run(query, *wanted.values())
    ]
    if not rows and address.round is not None:
        raise UnknownName(f"{address} has not been seated. Rounds seated so far: {rounds}.")
    return rows
