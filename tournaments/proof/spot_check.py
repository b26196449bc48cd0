"""Checking a few tables of a tournament, as an audit needs, without playing all the others again."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from ...domain.address import short_address, stream_id
from ...domain.engine.events import Event
from ...domain.errors import Refused
from ...domain.tournament import events as ev
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.store.codec import Damaged, Entry, decode_body
from ...infra.store.log import Log
from ..streams import MISFITS, open_tournament
from .links import Failure, Links
from .table_check import TableCheck
from .tournament_check import TournamentCheck
from .verification import cause_of


def fault_at(log: Log, cup: str, addresses: Collection[str]) -> Failure | None:
    """For an audit: the tournament's hashes, and all that `verify` asks of these tables and their rulings."""
    links, check = Links(cup), None
    try:
        for row in log.rows(cup):
            body, stored = links.add(row)
            event = decode_body(row, stored).data
            with _blaming(links):
                if check is None:
                    if not isinstance(event, ev.TournamentCreated):
                        return links.broken("it does not create a tournament")
                    check = TournamentCheck(cup, event)
                    continue
                if _table_of(event, check.tournament) in addresses:
                    if isinstance(event, ev.ResultRecorded | ev.TableUnseated) and event.hash:
                        _play_again(log, check, event.table, event)
                    check.judge(event, links.n)
                check.tournament.evolve(event, links.n, body.at, body.by or "")
                if not isinstance(event, ev.TablesSeated) or any(
                    short_address(event.round, seating.table, seating.sitting) in addresses
                    for seating in event.tables
                ):
                    check.applied(event)
        if check is None:
            return links.broken("it is missing", 1)
        with _blaming(links):
            for address in [address for address in check.tournament.open if address in addresses]:
                _play_again(log, check, address, None)
            return next((Failure(cup, n, cause, intact=True) for n, cause in check.citations.wrong()), None)
    except Damaged as damage:
        return links.broken(damage.cause)
    except Failure as failure:
        return failure


def _table_of(event: Event, tournament: Tournament) -> str | None:
    match event:
        case ev.ResultRecorded() | ev.ResultCorrected() | ev.TableUnseated():
            return event.table
        case ev.DisputeOpened():
            return event.table
        case ev.RulingMade():
            return tournament.disputes[event.dispute].opened.table
    return None


def _play_again(
    log: Log, check: TournamentCheck, address: str, end: ev.ResultRecorded | ev.TableUnseated | None
) -> None:
    table = TableCheck(stream_id(check.tournament.name, address))
    try:
        for row in log.rows(table.links.stream):
            table.feed(row)
        table.end()
    except Failure as broken:
        raise table.wrong or broken from None
    if table.wrong or table.seated is None:
        raise table.wrong or table.links.broken("it is missing", 1)
    if end and (end.n, end.hash) != (table.links.n, table.links.hash):
        raise table.links.broken("the tournament records another end for this table")
    with _blaming(table.links, 1):
        check.check_first_event(address, table.seated)
    check.check_table(table, end)


@contextmanager
def _blaming(links: Links, n: int | None = None) -> Iterator[None]:
    try:
        yield
    except (Refused, *MISFITS) as error:
        raise Failure(links.stream, n or links.n, cause_of(error), intact=True) from None


class Checked(NamedTuple):
    """A tournament and some of its tables, each stream read once and verified on the way."""

    tournament: Tournament
    entries: list[Entry]
    """The events of the tournament's own stream."""
    tables: dict[str, list[Entry]]
    """The events of each wanted table, by short address. Where one is damaged, those that can be read."""
    failure: Failure | None


def check_tables(log: Log, cup: str, wanted: Callable[[Fixture], bool]) -> Checked:
    """Run `verify` on a tournament's own stream, and on the tables that are `wanted` as they are seated.

    Raises `UnknownName`, or `Damaged` if the tournament's own stream cannot be read.
    """
    tournament = open_tournament(log, cup).tournament
    tables: dict[str, list[Entry]] = {a: [] for a, fixture in tournament.fixtures.items() if wanted(fixture)}
    for address, entries in tables.items():
        with suppress(Damaged):
            entries += log.entries(stream_id(cup, address))
    return Checked(tournament, list(log.entries(cup)), tables, fault_at(log, cup, tables))
