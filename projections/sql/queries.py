"""Questions about one tournament, answered from the read models."""

from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, Row, Select, Table, func, select

from ...domain.address import Address
from ...domain.errors import UnknownName, hint, quote
from ...domain.tournament.money import amount
from ..shapes import EntrantRow, Standing, TableRow, TournamentRow
from . import schema
from .soundness import Seen

T = TypeVar("T")


def _typed(db: Connection, query: Select[Any], kind: type[T]) -> list[T]:
    return [msgspec.convert(row, kind, from_attributes=True) for row in db.execute(query)]


def of_tournament(table: Table, cup: str) -> Select[Any]:
    return select(table).where(table.c.tournament == cup).order_by(table.c.position)


def _side_by_side(table: Table, more: Table, cup: str) -> Select[Any]:
    """A table's columns never change, so those that came later are in another, row for row."""
    is_the_same = (more.c.tournament == cup) & (more.c.position == table.c.position)
    later = (column for column in more.c if column.name not in table.c)
    return of_tournament(table, cup).add_columns(*later).join(more, is_the_same)


def _tournament_row(row: Row[Any]) -> TournamentRow:
    # msgspec takes no subclass of date, which is what a driver gives under a frozen clock.
    fields = {name: getattr(row, name) for name in TournamentRow.__struct_fields__}
    return msgspec.convert(fields | {"date": str(row.date)}, TournamentRow)


def tournaments(db: Connection) -> list[TournamentRow]:
    rows = map(_tournament_row, db.execute(select(schema.tournaments)))
    return sorted(rows, key=lambda row: (row.date, row.name))


def require_sound(db: Connection, cup: str) -> None:
    """Raise any damage that has been found in a tournament or at its tables."""
    for seen in db.execute(select(schema.soundness).where(schema.soundness.c.tournament == cup)):
        if damage := Seen(**seen._asdict()).damage:
            raise damage


def tournament(db: Connection, cup: str) -> TournamentRow:
    for row in db.execute(of_tournament(schema.tournaments, cup)):
        return _tournament_row(row)
    require_sound(db, cup)
    names = list(db.scalars(select(schema.tournaments.c.tournament)))
    raise UnknownName(
        f"No tournament is named {quote(cup)}.{hint(cup, names) if names else ' This store has none yet.'}"
    )


def entrants(db: Connection, cup: str) -> list[EntrantRow]:
    tournament(db, cup)
    return _typed(db, _side_by_side(schema.entrants, schema.entries, cup), EntrantRow)


def standings(db: Connection, cup: str) -> list[Standing]:
    tournament(db, cup)
    rows = _typed(db, _side_by_side(schema.standings, schema.standing_marks, cup), Standing)
    decimals = db.scalar(select(schema.purses.c.decimals).where(schema.purses.c.tournament == cup)) or 0
    return [
        replace(
            row,
            points=int(row.points) if row.points == int(row.points) else row.points,
            prize=amount(int(row.prize), decimals),
        )
        for row in rows
    ]


def tables(db: Connection, address: Address) -> list[TableRow]:
    rounds = tournament(db, address.cup).rounds
    hands = select(func.count()).where(schema.hands.c.address == schema.tables.c.address).scalar_subquery()
    query = of_tournament(schema.tables, address.cup).add_columns(hands.label("hands"))
    for column, wanted in (schema.tables.c.round, address.round), (schema.tables.c.table, address.table):
        query = query if wanted is None else query.where(column == wanted)
    rows = _typed(db, query, TableRow)
    if not rows and address.round is not None:
        raise UnknownName(f"{address} has not been seated. Rounds seated so far: {rounds}.")
    return rows
