"""Read models are ordinary tables that anyone can edit, so `verify` compares them with the log."""

from collections.abc import Iterator
from itertools import zip_longest

import msgspec
from sqlalchemy import Connection, Table, column, select, table, union

from ..domain.address import stream_id
from ..domain.table_events import HandSettled
from ..infra.codec import Damaged, Row, decode
from ..tournaments.books import MISFITS, Book
from ..tournaments.proof.links import Failure
from ..tournaments.proof.tournament_check import TournamentCheck
from . import schema
from .queries import of_tournament
from .read_models import UNREADABLE
from .tournament_rows import Values, rows_of, within_reach

_MEND = "run rebuild to mend it"
_EVENTS = table("stored_events", *map(column, ("originator_id", "originator_version", "topic", "state")))


def lost_tail(cup: str, seen: int, events: int) -> Failure | None:
    """A cut tail leaves the chain sound, but the read models may remember what was there."""
    cause = f"it is missing: the read models have seen {seen} events of this stream"
    return Failure(cup, events + 1, cause, intact=False) if seen > events else None


def disagreement(db: Connection, book: Book, check: TournamentCheck) -> Failure | None:
    try:
        return _in_tournament(db, book) or _in_hands(db, book, check)
    except Damaged as damage:
        return Failure(damage.stream, damage.n, damage.cause, True)


def _due(book: Book) -> Iterator[tuple[Table, list[Values]]]:
    try:
        yield from ((model, list(rows)) for model, rows in rows_of(book))
    except MISFITS as error:
        raise Damaged(book.tournament.name, book.version, UNREADABLE) from error


def _in_tournament(db: Connection, book: Book) -> Failure | None:
    cup, as_json = book.tournament.name, msgspec.json.encode
    for model, due in _due(book):
        stored = db.execute(of_tournament(model, cup)).mappings()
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
                    f"in the read model {model.name}, the {what} differs from the log; {_MEND}",
                    True,
                )
    return None


def _in_hands(db: Connection, book: Book, check: TournamentCheck) -> Failure | None:
    cup = book.tournament.name
    addresses = (
        select(model.c.address).where(model.c.address.startswith(f"{cup}/"))
        for model in (schema.hands, schema.payouts)
    )
    for stream in db.scalars(union(*addresses)).all():
        if stream.partition("/")[2] not in book.tournament.fixtures:
            cause = f"the read models have hands or payouts for {stream}, which was never seated; {_MEND}"
            return Failure(cup, book.version, cause, True)
    for address, fixture in check.tournament.fixtures.items():
        stream, end = stream_id(cup, address), fixture.last_event
        if what := _differing(db, stream, [hand.n for hand in check.citations.settled(address)], bool(end)):
            cause = f"its {what} in the read model differ from the log; {_MEND}"
            return Failure(stream, end[0] if end else 1, cause, True)
    return None


def _differing(db: Connection, stream: str, settled_at: list[int], closed: bool) -> str | None:
    """An open table may have played on since it was checked, and may do so between these two queries."""
    hands, payouts, events = schema.hands.c, schema.payouts.c, _EVENTS.c
    query = select(payouts.hand, payouts.seat, payouts.amount).where(payouts.address == stream)
    paid = [tuple(row) for row in db.execute(query.order_by(payouts.hand, payouts.seat))]
    cited = (events.originator_id == hands.address) & (events.originator_version == hands.n)
    found = db.execute(
        select(hands.n, hands.hand, hands.at, hands.void, events.topic, events.state)
        .select_from(schema.hands.outerjoin(_EVENTS, cited))
        .where(hands.address == stream)
        .order_by(hands.hand)
    ).all()
    if [row.n for row in found][: None if closed else len(settled_at)] != settled_at:
        return "hands"
    due, checked = list[tuple[int, int, int]](), 0
    for n, hand, at, void, topic, state in found:
        entry = decode(Row(stream, n, topic, bytes(state))) if topic == HandSettled.type else None
        if not (entry and isinstance(settled := entry.event, HandSettled)):
            return "hands"
        if (hand, at, void) != (settled.hand, within_reach(entry.body.at), settled.void):
            return "hands"
        due += [(hand, seat, within_reach(amount)) for seat, amount in enumerate(settled.payouts, start=1)]
        checked = len(due) if hand <= len(settled_at) else checked
    return None if paid == due[: max(checked, len(paid))] else "payouts"
