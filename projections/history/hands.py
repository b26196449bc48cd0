"""A table's stream cut into hands, and each hand as a record."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...domain.address import Address
from ...domain.engine.game import AnyHand
from ...domain.errors import Refused, UnknownName
from ...domain.table.events import HandSettled, HandStarted
from ...domain.table.table import Table
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.plugins import find_game
from ...infra.store.codec import Chain, Damaged, Entry
from ...infra.store.log import Log
from ...tournaments.duplicate_deals import still_secret
from ...tournaments.settings import as_stored
from ...tournaments.streams import MISFITS, TableStream, following, open_table
from .replay import fixtures_at, names_in_order


class StoredHand(NamedTuple):
    address: str
    names: tuple[str, ...]
    started: HandStarted
    entries: list[Entry]
    settled: HandSettled | None
    table: Table
    """The table just after the hand, until the next one is asked for."""

    @property
    def hand(self) -> AnyHand:
        if self.table.hand is None:
            raise LookupError(self.address)
        return self.table.hand

    @property
    def moves(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.body.move]


def stored_hands(tournament: Tournament, fixture: Fixture, stream: TableStream) -> Iterator[StoredHand]:
    if not any(isinstance(entry.event, HandStarted) for entry in stream.entries):
        return
    chain = Chain(stream.cup, fixture.address)
    with following(chain):
        table = Table(fixture.address, stream.seated, find_game(stream.seated.game))
    current: StoredHand | None = None
    for entry in stream.entries:
        with following(chain):
            table.evolve(event := entry.event)
            if isinstance(event, HandStarted):
                names = names_in_order(tournament.seat_names(fixture), event.order)
                address = f"{tournament.address_of(fixture)}/h{event.hand}"
                current = StoredHand(address, names, event, [], None, table)
        chain.follow(entry)
        if current:
            current.entries.append(entry)
            if isinstance(event, HandSettled):
                yield current._replace(settled=event)
                current = None
    if current:
        yield current


def stored_hand(
    tournament: Tournament, fixture: Fixture, stream: TableStream, address: Address
) -> StoredHand:
    count = 0
    for count, stored in enumerate(stored_hands(tournament, fixture, stream), start=1):
        if count == address.hand:
            return stored
    raise UnknownName(f"There is no {address}: that table has had {count} hands.")


def as_record(stored: StoredHand) -> dict[str, Any] | None:
    """None for a hand that no record can show: one unfinished, void, or put in by a ruling."""
    table, paper, settled = stored.table, stored.started.paper, stored.settled
    if settled is None or settled.void or (paper and paper.dispute):
        return None
    options = table.game.record_options(table.options)
    if paper and paper.summary is not None:
        options |= {
            name: value for name in table.game.line_options if (value := getattr(table.options, name, None))
        }
        play: dict[str, Any] = {"summary": paper.summary}
    else:
        play = {"deal": dict(stored.hand.dealt()), "moves": [entry.body.move for entry in stored.moves]}
    labels = {"game": table.game.id, "address": stored.address, "names": stored.names}
    setup = {"options": options, "dealer": stored.started.dealer, "before": stored.started.before}
    return as_stored(labels | setup | play | {"payouts": settled.payouts})


def hand_records(
    log: Log, tournament: Tournament, address: Address, reveal: bool
) -> Iterator[dict[str, Any]]:
    """Return the finished hands under an address. Deals that others have still to play need `reveal`."""
    fixtures = fixtures_at(tournament, address)
    for fixture in () if reveal else fixtures:
        if still_secret(tournament, fixture):
            raise Refused(
                f"The hands of {tournament.name}/r{fixture.round} are duplicate deals still in play. "
                "Wait for the round's end, or add --reveal",
                "TN-57",
            )
    return _records(log, tournament, address, fixtures)


def _records(
    log: Log, tournament: Tournament, address: Address, fixtures: list[Fixture]
) -> Iterator[dict[str, Any]]:
    """Play-offs count for nothing else (TN-21), so their hands come only when they are asked for."""
    for fixture in fixtures:
        if address.table is None and fixture.seating.playoff_for:
            continue
        stream = open_table(log, tournament.name, fixture.address, remember=False)
        one = [stored_hand(tournament, fixture, stream, address)] if address.hand is not None else None
        for stored in one or stored_hands(tournament, fixture, stream):
            try:
                record = as_record(stored)
            except MISFITS as error:
                first = stored.entries[0]
                cause = "the hand that it begins cannot be read"
                raise Damaged(first.originator_id, first.originator_version, cause) from error
            if record:
                yield record
