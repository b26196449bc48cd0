"""Making a proof of one table, and checking one."""

from itertools import islice
from pathlib import Path

from ...domain.address import stream_id
from ...domain.errors import BadInput, Refused
from ...domain.language import tr
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.files.text import holds_something, written_whole
from ...infra.signed_notes import PublicKey
from ...infra.store.codec import FORMAT
from ...infra.store.log import Log
from ...tournaments.proof.bundles import Line
from ...tournaments.proof.excerpt import excerpt
from ...tournaments.proof.links import Failure
from ...tournaments.proof.table_proof import VERSION, Proof, ProofHeader, is_proof, read_proof
from ...tournaments.streams import TournamentStream
from .receipts import table_claim


def why_no_proof(tournament: Tournament, fixture: Fixture) -> str | None:
    """Return why a table's proof cannot be given out yet, or None if it can."""
    table = tournament.address_of(fixture)
    if fixture.last_event is None:
        return tr("{table} has not ended, and a proof shows every card", table=table)
    # A correction after the finish can seat a table again.
    if tournament.abandoned or (tournament.finished and not tournament.open):
        return None
    if fixture.settings.seed is not None:
        return tr(
            "The key of {table} comes from the tournament's seed, and could betray the cards of every "
            "other table. Its proof must wait for the finish",
            table=table,
        )
    if _shares_its_key(fixture):
        return tr(
            "{table} is a duplicate table, and shares its key with others. "
            "Its proof must wait for the finish",
            table=table,
        )
    return None


def _shares_its_key(fixture: Fixture) -> bool:
    # The settings are those of the seating, since duplicate may have been switched off afterwards.
    return fixture.settings.duplicate != "off" and not fixture.seating.playoff_for


def what_it_gives_away(fixture: Fixture) -> tuple[str, ...]:
    """Return warnings of what a table's key tells of other tables, even after the finish."""
    if fixture.settings.seed is not None:
        return (
            "This table's key comes from the seed. Whoever guesses the seed from it can work out every deal "
            "of this tournament, and of any other with that seed, so never use it again.",
        )
    if _shares_its_key(fixture):
        return ("This is a duplicate table, so the proof shows the deals of those that shared its key.",)
    return ()


def proof_of(
    log: Log, stream: TournamentStream, fixture: Fixture, signer: PublicKey, reader: str | None
) -> Proof:
    """Return a table's proof, for `signer` to sign. A complaint is told only to a `reader` who wrote it."""
    tournament, cup = stream.tournament, stream.tournament.name
    cast, desk = excerpt(tournament, fixture, list(islice(log.rows(cup), stream.version)), reader)
    return Proof(
        header=ProofHeader(
            VERSION, FORMAT, cup, tournament.id, fixture.address, stream.chain.hash, str(signer)
        ),
        cast=cast,
        desk=desk,
        lines=list(map(Line.of, log.rows(stream_id(cup, fixture.address)))),
        claim=table_claim(log, stream, fixture),
    )


def require_a_proof(tournament: Tournament, fixture: Fixture) -> None:
    if cause := why_no_proof(tournament, fixture):
        raise Refused(cause, "TN-57")


def write_proof(path: Path, proof: Proof, signed: bytes, force: bool) -> None:
    if holds_something(path) and not force:
        _check_nothing_is_lost(path, proof)
    with written_whole(path, replace=True, private=True) as file:
        file.write(signed)


def _check_nothing_is_lost(path: Path, new: Proof) -> None:
    """Refuse to replace a file, unless it is a proof of which the new one holds every event."""
    advice = "Choose another name, or add --force."
    try:
        old = read_proof(path) if is_proof(path) else None
    except (BadInput, Failure):
        old = None
    if old is None or (old.header.id, old.header.table) != (new.header.id, new.header.table):
        raise BadInput(f"{path} is not a proof of this table, and would be lost. {advice}")
    if old.lines != new.lines or not set(old.desk) <= set(new.desk):
        raise BadInput(f"{path} holds events that this proof does not, and they would be lost. {advice}")
