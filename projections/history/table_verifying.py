"""`verify` for some of a store's tables, with their tournament's own stream. Other tables are not read."""

from collections.abc import Callable

from msgspec.structs import replace

from ...domain.address import Address
from ...infra.processes.crew import Crew
from ...infra.store.log import Log
from ...tournaments.proof.damage import is_under
from ...tournaments.proof.tables_ahead import stored_parts
from ...tournaments.proof.verdict import Verification, combined
from ...tournaments.proof.verification import Verifier
from ...tournaments.streams import open_tournament
from .since import with_changes_since


def verify_tables(
    log: Log, address: Address, kept: str | None, report: Callable[[int], None], crew: Crew
) -> Verification:
    """Verify a round or a table. A hand is verified with the rest of its table."""
    where = address._replace(hand=None)
    if log.last(where.cup) is None:
        open_tournament(log, where.cup)
    verifier = Verifier(where.cup, kept, wanted=lambda fixture: is_under(where, fixture))
    in_the_round = f"r{where.round}/"
    parts = stored_parts(
        log, verifier, crew, ahead=lambda table: where.table is None and table.startswith(in_the_round)
    )
    found = with_changes_since(kept, lambda watch: verifier.verify(watch(parts), report), where)
    if found.ok and verifier.check:
        tournament = verifier.check.tournament
        if not any(is_under(where, fixture) for fixture in tournament.fixtures.values()):
            # Each raises the error that says what there is instead.
            tournament.fixture_at(where) if where.table is not None else tournament.round_at(where)
    verdict = replace(combined([found], kept, verifier.found_kept), table=str(where))
    if found.ok and not verdict.ok:
        return replace(verdict, cause=f"{verdict.cause}, unless it is a hash of another table")
    return verdict
