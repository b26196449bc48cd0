"""The read models' tables as SQLAlchemy knows them, for queries."""

from typing import Any

from sqlalchemy import JSON, BigInteger, Boolean, Column, Date, Double, Integer, MetaData, Table, Text
from sqlalchemy.types import TypeEngine

from ...infra.store import layout

_TYPES: dict[str, TypeEngine[Any]] = {
    layout.TEXT: Text(),
    layout.INTEGER: Integer(),
    layout.BIGINT: BigInteger(),
    layout.DOUBLE: Double(),
    layout.BOOLEAN: Boolean(),
    layout.DATE: Date(),
    layout.JSON: JSON(),
}

metadata = MetaData()


def _table(model: layout.Model) -> Table:
    columns = (
        Column(name, _TYPES[kind], primary_key=name in model.key) for name, kind in model.columns.items()
    )
    return Table(model.name, metadata, *columns)


positions = _table(layout.positions)
soundness = _table(layout.soundness)
tournaments = _table(layout.tournaments)
entrants = _table(layout.entrants)
entries = _table(layout.entries)
purses = _table(layout.purses)
tables = _table(layout.tables)
standings = _table(layout.standings)
standing_marks = _table(layout.standing_marks)
people = _table(layout.people)
merges = _table(layout.merges)
appearances = _table(layout.appearances)
hands = _table(layout.hands)
payouts = _table(layout.payouts)
hand_facts = _table(layout.hand_facts)
hand_rulings = _table(layout.hand_rulings)
