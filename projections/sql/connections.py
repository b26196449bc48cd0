"""SQLAlchemy's connections to the read models, and copies of the read models made through them."""

from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from typing import Any

from sqlalchemy import Connection, Select, Table, insert, select
from sqlalchemy.exc import SQLAlchemyError

from ...infra.store import layout
from ...infra.store.database import Place
from ...infra.store.log import PAGE, Log
from ...infra.store.scratch import Scratch
from . import schema


@contextmanager
def connected(log: Log, place: Place) -> Iterator[Connection]:
    try:
        with place.engine.begin() as db:
            yield db
    except SQLAlchemyError as error:
        raise log.database.trouble(error) from error


def scratch_copy(log: Log, names: Collection[str]) -> Scratch:
    """Return a private copy of those read models of the store."""
    scratch = Scratch()
    with connected(log, log.database) as source, connected(log, scratch) as target:
        for name in names:
            table = schema.metadata.tables[name]
            _copy(source, select(table), target, table)
    return scratch


@contextmanager
def without(log: Log, db: Connection, leave_out: Collection[str]) -> Iterator[Connection]:
    """Yield a connection to a copy of what `db` sees, which lacks the tournaments in `leave_out`."""
    with closing(Scratch()) as scratch, connected(log, scratch) as rest:
        for model in layout.OF_A_TOURNAMENT:
            table = schema.metadata.tables[model.name]
            counted = select(table).where(table.c.tournament.not_in(leave_out))
            # Two people who were made one stay one, whichever tournament recorded it.
            _copy(db, select(table) if table is schema.merges else counted, rest, table)
        yield rest


def _copy(source: Connection, query: Select[Any], target: Connection, table: Table) -> None:
    for page in source.execute(query.execution_options(yield_per=PAGE)).mappings().partitions():
        target.execute(insert(table), [dict(row) for row in page])
