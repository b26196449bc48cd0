"""Making an audit: the streams that it needs are read and verified once, and it is drawn from those."""

from msgspec.structs import replace

from ...domain.address import Address, stream_id
from ...domain.errors import BadInput
from ...domain.table.events import TimeCalled
from ...domain.tournament.rounds import Fixture
from ...infra.store.codec import Damaged, decode
from ...infra.store.log import Log
from ...tournaments.proof.damage import as_damage, is_under, reporting_damage
from ...tournaments.proof.spot_check import Checked, check_abridged, check_tables
from ...tournaments.proof.verdict import Signed
from ...tournaments.streams import open_tournament, read_tournament
from .account import TableAccount
from .audit import (
    HandAudit,
    MoveAudit,
    TableAudit,
    audit_hand,
    audit_move,
    audit_table,
    damaged_hand,
    damaged_table,
)
from .fair_deals import DealsAudit, audit_deals
from .findings import checked_by_hash_alone
from .statement import Statement, statement
from .trail import Trail, trail

AnyAudit = HandAudit | TableAudit | MoveAudit | Trail | Statement | DealsAudit


def audit(
    log: Log,
    address: Address,
    move: int | None,
    player: str | None,
    deals: bool = False,
    signed: Signed | None = None,
) -> AnyAudit:
    """Return the audit of a hand, a table or a tournament; of one `move`; or a `player`'s statement.

    With `deals`, return what was dealt to everybody, or to the `player`, beside what chance gives.
    A log that was read from a proof is `signed`.
    """
    found = _audit(log, address, move, player, deals)
    return replace(found, signed=signed) if signed and not isinstance(found, Trail | Statement) else found


def _audit(log: Log, address: Address, move: int | None, player: str | None, deals: bool) -> AnyAudit:
    if deals:
        if move is not None or address.hand is not None:
            raise BadInput(
                "--deals goes with a tournament, a round or a table, and not with a hand or --move."
            )
        return audit_deals(log, address, player)
    if (move is not None and address.hand is None) or (player and address.round is not None):
        raise BadInput("--move goes with a hand, such as cup/r1/t1/h1, and --player with a tournament.")
    with reporting_damage(log, address):
        if address.round is None:
            return _of_the_tournament(log, address.cup, player)
        return _at_a_table(log, address, move)


def _of_the_tournament(log: Log, cup: str, player: str | None) -> Trail | Statement:
    if not player:
        return trail(_with_the_directors_tables(log, cup))
    # Whose tables are wanted is known only at the stream's end, since people can be renamed.
    rows = list(log.rows(cup))
    stream = read_tournament(None, map(decode, rows)) or open_tournament(log, cup)
    entrant = stream.tournament.entrant_named(player).id
    return statement(check_tables(log, cup, lambda fixture: entrant in fixture.entrants, rows), entrant)


def _with_the_directors_tables(log: Log, cup: str) -> Checked:
    """Check a tournament's own events, and the tables whose streams hold commands of the director."""
    checked = check_tables(log, cup, lambda fixture: fixture.settings.real_cards)
    dealt = (fixture for fixture in checked.tournament.fixtures.values() if not fixture.settings.real_cards)
    if called := {fixture.address for fixture in dealt if _is_cut_short(log, cup, fixture)}:
        return check_tables(log, cup, lambda fixture: fixture.address in called)
    return checked


def _is_cut_short(log: Log, cup: str, fixture: Fixture) -> bool:
    """Whether a dealt table ended on time or by a forfeit, or is about to end on time."""
    if fixture.last_event:
        return bool(fixture.reported and (fixture.reported.on_time or fixture.reported.left))
    return any(row.topic == TimeCalled.type for row in log.rows(stream_id(cup, fixture.address)))


def _in_a_long_league(address: Address, checked: Checked | None) -> HandAudit | TableAudit | None:
    """Return the audit that an abridged check allows, which says what that left out."""
    if checked is None:
        return None
    fixture = checked.tournament.fixture_at(address)
    # What was decided about a table afterwards must agree with the final places, and they need every round.
    if fixture.rulings or fixture.corrections or fixture.struck:
        return None
    account = TableAccount(checked.tournament, fixture, checked.tables[fixture.address])
    found: HandAudit | TableAudit = (
        audit_table(account, checked.entries, None)
        if address.hand is None
        else audit_hand(account, address.hand, None)
    )
    return replace(found, checks=(*found.checks, checked_by_hash_alone(checked.quiet_rounds)))


def _at_a_table(log: Log, address: Address, move: int | None) -> HandAudit | TableAudit | MoveAudit:
    def wanted(fixture: Fixture) -> bool:
        return address.table is not None and is_under(address, fixture)

    if move is None and (found := _in_a_long_league(address, check_abridged(log, address, wanted))):
        return found
    checked = check_tables(log, address.cup, wanted)
    tournament, failure = checked.tournament, checked.failure
    fixture = tournament.fixture_at(address)
    try:
        with reporting_damage(log, address):
            account = TableAccount(tournament, fixture, checked.tables[fixture.address])
            if address.hand is None:
                return audit_table(account, checked.entries, failure)
            if move is None:
                return audit_hand(account, address.hand, failure)
            return audit_move(account, address.hand, move, failure)
    except (Damaged, BadInput) as error:
        # A damaged stream may stop short of the hand or the move, which then only seems not to exist.
        if failure is None:
            raise
        if move is not None:
            raise as_damage(failure) from error
        if address.hand is None:
            return damaged_table(tournament, fixture, failure)
        return damaged_hand(tournament, fixture, address.hand, failure)
