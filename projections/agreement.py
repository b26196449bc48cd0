"""Read models are ordinary tables that anyone can edit, so `verify` compares them with the log."""

from itertools import zip_longest

import msgspec
from sqlalchemy import Connection, select

from ..domain.address import stream_id
from ..tournaments.books import Book
from ..tournaments.proof.links import Failure
from ..tournaments.proof.tournament_check import TournamentCheck
from . import schema
from .queries import of_tournament
from .tournament_rows import rows_of, within_reach

_MEND = "run rebuild to mend it"


def lost_tail(cup: str, seen: int, events: int) -> Failure | None:
    """A cut tail leaves the chain sound, but the read models may remember what was there."""
    cause = f"it is missing: the read models have seen {seen} events of this stream"
    return Failure(cup, events + 1, cause, intact=False) if seen > events else None


def disagreement(db: Connection, book: Book, check: TournamentCheck) -> Failure | None:
    cup, as_json = book.tournament.name, msgspec.json.encode
    for table, due in rows_of(book):
        stored = db.execute(of_tournament(table, cup)).mappings()
        for position, (ours, theirs) in enumerate(zip_longest(due, stored), start=1):
            differing = [
                name
                for name in (ours if ours and theirs else ())
                if ours[name] != theirs[name] and msgspec.json.decode(as_json(ours[name])) != theirs[name]
            ]
            if differing or not (ours and theirs):
                what = f"{differing[0]} of row {position}" if differing else f"number of rows for {cup}"
                return Failure(
                    cup,
                    book.version,
                    f"in the read model {table.name}, the {what} differs from the log; {_MEND}",
                    True,
                )
    columns = schema.payouts.c
    for address, fixture in check.tournament.fixtures.items():
        if fixture.last_event:
            due_amounts = [within_reach(amount) for hand in check.settled(address) for amount in hand.payouts]
            query = select(columns.amount).where(columns.address == stream_id(cup, address))
            if list(db.scalars(query.order_by(columns.hand, columns.seat))) != due_amounts:
                return Failure(
                    stream_id(cup, address),
                    fixture.last_event[0],
                    f"its payouts in the read model differ from the log; {_MEND}",
                    True,
                )
    return None
