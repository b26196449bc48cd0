"""Each correction and ruling as a change: how a table or a hand stood before it, and after."""

import datetime
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ...domain.tournament.events import ResultCorrected, ResultRecorded, RulingMade
from ...domain.tournament.rounds import Fixture
from ...infra.store.codec import Entry
from ...tournaments.rules.worth import by_seat, rulings_on
from ..rows import table_row
from ..shapes import TableRow, moment
from .account import HandAccount, TableAccount


class Amendment(Struct, frozen=True):
    """A ruling at a table, or a correction of its result."""

    dispute: int | None
    """None for a correction."""
    reason: str
    by: str
    at: datetime.datetime
    before: TableRow
    after: TableRow
    """At a table that is still in play, neither has a result."""


class Repayment(Struct, frozen=True):
    """What one ruling did to a hand's payouts, by seat."""

    dispute: int
    before: tuple[int, ...]
    change: tuple[int, ...]
    after: tuple[int, ...]


def as_it_first_ended(account: TableAccount, desk_events: Sequence[Entry]) -> Fixture:
    """Return the table before any correction or ruling. `desk_events` is the tournament's own stream."""
    recorded = (entry.event for entry in desk_events if isinstance(entry.event, ResultRecorded))
    first = next((event.result for event in recorded if event.table == account.fixture.address), None)
    fixture = replace(account.fixture, corrections=(), rulings=())
    fixture.reported = first
    return fixture


def amendments(account: TableAccount, desk_events: Sequence[Entry]) -> Iterator[Amendment]:
    """Yield a table's corrections and rulings in order, each taking up where the one before left off."""
    tournament, was, by = account.tournament, as_it_first_ended(account, desk_events), ""
    for entry in desk_events:
        # Only the first event of a command names its author.
        by, event = entry.body.by or by, entry.event
        if isinstance(event, ResultCorrected) and event.table == was.address:
            dispute, now = None, replace(was, corrections=(*was.corrections, event.reason))
            now.reported = event.result
        elif isinstance(event, RulingMade) and event in account.fixture.rulings:
            dispute, now = event.dispute, replace(was, rulings=(*was.rulings, event))
        else:
            continue
        before, after = table_row(tournament, was), table_row(tournament, now)
        yield Amendment(dispute, event.reason, by, moment(entry.body.at), before, after)
        was = now


def repayments(account: TableAccount, hand: HandAccount) -> Iterator[Repayment]:
    """Yield the rulings that changed a settled hand's payouts, in order."""
    if hand.settled is None:
        return
    before = (0,) * len(hand.names) if hand.taken_back else hand.settled.payouts
    for ruling in rulings_on(account.tournament, account.fixture, hand.number):
        if any(ruling.changes):
            change = by_seat(account.fixture, ruling.changes, hand.settled.order)
            after = tuple(map(sum, zip(before, change, strict=True)))
            yield Repayment(ruling.dispute, before, change, after)
            before = after
