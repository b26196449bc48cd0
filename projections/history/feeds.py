"""Events for other programs to follow: the whole log, and what the public may know of a tournament."""

import time
from collections.abc import Iterator
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from ...domain.table.results import WITHHELD
from ...domain.tournament.events import PrizePosted, ResultRecorded, SatOut, TablesSeated, TournamentFinished
from ...domain.tournament.tournament import Tournament
from ...infra.store.codec import Damaged, Row, decode_raw, split_state
from ...infra.store.log import Log
from ...tournaments.duplicate_deals import is_duplicate, withheld
from ..shapes import LoggedEvent, moment
from .steps import Step, event_data

FOLLOW_SECONDS = 0.2
_PUBLIC = TablesSeated, SatOut, ResultRecorded, PrizePosted, TournamentFinished
"""Any other event may hold a key, a seed, a command line, a card or free text."""


def public_notices(log: Log, tournament: Tournament, after: int) -> list[Step]:
    """Return a tournament's own events after number `after`. One that is not public gives only its type."""
    cup, notices = tournament.name, []
    # A result may have come in since the tournament was read, at a table that it still has as open.
    secret = {fixture.address for fixture in withheld(tournament)}
    secret.update(address for address, f in tournament.open.items() if is_duplicate(tournament, f.seating))
    for entry in log.entries(cup, after):
        event = entry.event
        if isinstance(event, ResultRecorded):
            # Other tables may have these deals still to play (TN-47).
            result = WITHHELD if event.table in secret else replace(event.result, by_deal=())
            event = replace(event, result=result)
        data: dict[str, Any] = {}
        if isinstance(event, _PUBLIC):
            data = {key: value for key, value in event_data(event).items() if key not in ("n", "hash")}
        notices.append(Step(cup, entry.originator_version, event.type, moment(entry.body.at), data))
    return notices


def logged_events(log: Log, cup: str | None, after: int, follow: bool) -> Iterator[LoggedEvent]:
    """Return the log after a position, in commit order. With `follow`, wait for more and never end."""
    while True:
        stop = log.position()
        for stored in log.notifications(after, stop):
            if cup in (None, str(stored.originator_id).partition("/")[0]):
                yield _as_stored(cast(Row, stored), stored.id)
        if not follow:
            return
        after = max(after, stop)
        time.sleep(FOLLOW_SECONDS)


def _as_stored(row: Row, position: int) -> LoggedEvent:
    """Return an event with its data as it is stored, whether or not its type is known here."""
    stream, n = str(row.originator_id), row.originator_version
    hash_, raw = split_state(row)
    try:
        body = decode_raw(raw)
        data = msgspec.json.decode(body.data)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Damaged(stream, n, str(error)) from None
    return LoggedEvent(
        stream, n, row.topic, moment(body.at), data, position, hash_, body.move, body.how, body.by
    )
