"""Read models are ordinary tables that anyone can edit, so `verify` compares them with the log."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import TypeVar

import msgspec
from sqlalchemy import Connection, select, union

from ..domain.address import stream_id
from ..domain.table_events import HandSettled
from ..infra.codec import Damaged, Row, decode
from ..infra.log import Log
from ..tournaments.books import MISFITS, Book
from ..tournaments.proof.links import Failure
from ..tournaments.proof.settled import SettledHands
from ..tournaments.proof.table_check import Settled
from . import schema
from .queries import of_tournament
from .read_models import UNREADABLE
from .tournament_rows import rows_of, within_reach

T = TypeVar("T")

_MEND = "run rebuild to mend it"


def lost_tail(cup: str, seen: int, events: int) -> Failure | None:
    """A cut tail leaves the chain sound, but the read models may remember what was there."""
    cause = f"it is missing: the read models have seen {seen} events of this stream"
    return Failure(cup, events + 1, cause, intact=False) if seen > events else None


def disagreement(log: Log, db: Connection, book: Book, hands: SettledHands) -> Failure | None:
    try:
        return _in_tournament(db, book) or _in_hands(log, db, book, hands)
    except Damaged as damage:
        return Failure(damage.stream, damage.n, damage.cause, True)


def _readable(book: Book, due: Iterable[T]) -> Iterator[T]:
    try:
        yield from due
    except MISFITS as error:
        raise Damaged(book.tournament.name, book.version, UNREADABLE) from error


def _in_tournament(db: Connection, book: Book) -> Failure | None:
    cup, as_json = book.tournament.name, msgspec.json.encode
    for model, due in _readable(book, rows_of(book)):
        stored = db.execute(of_tournament(model, cup)).mappings()
        for position, (ours, theirs) in enumerate(zip_longest(_readable(book, due), stored), start=1):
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


def _in_hands(log: Log, db: Connection, book: Book, hands: SettledHands) -> Failure | None:
    cup = book.tournament.name
    addresses = (
        select(model.c.address).where(model.c.address.startswith(f"{cup}/"))
        for model in (schema.hands, schema.payouts)
    )
    for stream in db.scalars(union(*addresses)).all():
        if stream.partition("/")[2] not in book.tournament.fixtures:
            cause = f"the read models have hands or payouts for {stream}, which was never seated; {_MEND}"
            return Failure(cup, book.version, cause, True)
    for address in hands:
        stream, end = stream_id(cup, address), book.tournament.fixtures[address].last_event
        settled = hands.at(address)
        later = () if hands.ended(address) else log.rows(stream, settled[-1].n if settled else None)
        if what := _differing(db, stream, settled, later):
            cause = f"its {what} in the read model differ from the log; {_MEND}"
            return Failure(stream, end[0] if end else 1, cause, True)
    return None


def _differing(db: Connection, stream: str, settled: list[Settled], later: Iterable[Row]) -> str | None:
    """An open table may have played on since it was checked. `later` has its rows from there on."""
    hands, payouts = schema.hands.c, schema.payouts.c
    query = select(hands.hand, hands.n, hands.at, hands.void).where(hands.address == stream)
    found = list(map(tuple, db.execute(query.order_by(hands.hand))))
    paid_at = select(payouts.hand, payouts.seat, payouts.amount).where(payouts.address == stream)
    paid = list(map(tuple, db.execute(paid_at.order_by(payouts.hand, payouts.seat))))
    due = [(hand.n, hand.at, hand.void, hand.payouts) for hand in settled]
    due += [
        (entry.originator_version, entry.body.at, entry.event.void, entry.event.payouts)
        for entry in map(decode, later)
        if isinstance(entry.event, HandSettled)
    ]
    rows = [(hand, n, within_reach(at), void) for hand, (n, at, void, _) in enumerate(due, start=1)]
    if found != rows[: max(len(settled), len(found))]:
        return "hands"
    amounts = [
        (hand, seat, within_reach(amount))
        for hand, (*_, by_seat) in enumerate(due, start=1)
        for seat, amount in enumerate(by_seat, start=1)
    ]
    checked = sum(len(hand.payouts) for hand in settled)
    return None if paid == amounts[: max(checked, len(paid))] else "payouts"
