"""Finished hands as hand records, for `export`."""

from collections.abc import Iterator
from typing import Any

from ...domain.address import Address, stream_id
from ...domain.engine.game import AnyGame
from ...domain.errors import Refused
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.store.log import Log
from ...tournaments.duplicate_deals import still_secret
from ...tournaments.proof.damage import reporting_damage
from ...tournaments.settings import as_stored
from .account import HandAccount, TableAccount, read_account


def hand_records(
    log: Log, tournament: Tournament, address: Address, reveal: bool
) -> Iterator[dict[str, Any]]:
    """Return the finished hands under an address. Deals that others have still to play need `reveal`."""
    fixtures = _fixtures_at(tournament, address)
    for fixture in () if reveal else fixtures:
        if still_secret(tournament, fixture):
            raise Refused(
                f"The hands of {tournament.name}/r{fixture.round} are duplicate deals still in play. "
                "Wait for the round's end, or add --reveal",
                "TN-57",
            )
    return _records(log, tournament, address, fixtures)


def _fixtures_at(tournament: Tournament, address: Address) -> list[Fixture]:
    """Return the table at an address, or all the tables under it that have not been unseated."""
    if address.table is not None:
        return [tournament.fixture_at(address)]
    if address.round is not None:
        tournament.round_at(address)
    fixtures = (f for f in tournament.fixtures.values() if not f.struck and address.round in (None, f.round))
    return sorted(
        fixtures, key=lambda fixture: (fixture.round, fixture.seating.table, fixture.seating.sitting)
    )


def _records(
    log: Log, tournament: Tournament, address: Address, fixtures: list[Fixture]
) -> Iterator[dict[str, Any]]:
    for fixture in fixtures:
        # A play-off only breaks a tie (TN-21), so its hands come only when its table is named.
        if address.table is None and fixture.seating.playoff_for:
            continue
        with reporting_damage(log, stream_id(tournament.name, fixture.address)):
            account = read_account(log, tournament, fixture)
            for hand in account.hands if address.hand is None else [account.hand(address.hand)]:
                if record := as_record(account.game, hand):
                    yield record | _duplicate_label(account, hand)


def _duplicate_label(account: TableAccount, hand: HandAccount) -> dict[str, Any]:
    """Return which duplicate deal a hand is, and how often each of its players has to play that deal."""
    if (plan := account.seated.duplicate) is None:
        return {}
    fixture = account.fixture
    further_set = f".{fixture.seating.deals + 1}" if fixture.seating.deals else ""
    playings = sum(hand.started.order[0] in order for order in plan.orders)
    return {
        "duplicate": {"deal": f"r{fixture.round}{further_set}/d{hand.started.shoe}", "playings": playings}
    }


def as_record(game: AnyGame, hand: HandAccount) -> dict[str, Any] | None:
    """Return a hand's record, or None if the hand is unfinished, void, taken back, or a ruling's."""
    paper, settled = hand.started.paper, hand.settled
    if settled is None or settled.void or hand.taken_back or (paper and paper.dispute):
        return None
    options = game.record_options(hand.options)
    if paper and paper.summary is not None:
        options |= {name: value for name in game.line_options if (value := getattr(hand.options, name, None))}
        play: dict[str, Any] = {"summary": paper.summary}
    else:
        play = {"deal": dict(hand.state.dealt()), "moves": [entry.body.move for entry in hand.moves]}
    labels = {"game": game.id, "address": hand.address, "names": hand.names}
    setup = {"options": options, "dealer": hand.started.dealer, "before": hand.started.before}
    return as_stored(labels | setup | play | {"payouts": settled.payouts})
