"""Writing a proof of one table, and reading a proof or a bundle in place of the store."""

from pathlib import Path
from typing import TYPE_CHECKING, Self

from ..domain.errors import BadInput
from ..domain.tournament.rounds import Fixture
from ..projections import shapes
from ..tournaments.proof.damage import reporting_damage
from .opened import File, Opened, Report, silent

if TYPE_CHECKING:
    from ..projections.history.log_files import LogFile
    from ..tournaments.proof.table_proof import Proof


class TableProofs(Opened):
    def _signed_proof(self, address: str, reader: str | None = None) -> tuple[Fixture, "Proof", bytes]:
        """Return a table, its proof, and the file. `reader` is the id of a person for whom it is made."""
        from ..infra.store.club_key import signing_key
        from ..projections.history import proofs

        _, where = self._at(address)
        if where.table is None or where.hand is not None:
            table = where._replace(table=where.table or 1, hand=None)
            raise BadInput(f"A file holds a whole tournament or one table: name {where.cup}, or {table}.")
        self._intact(where.cup)
        stream = self._stream(address)
        fixture = stream.tournament.fixture_at(where)
        proofs.require_a_proof(stream.tournament, fixture)
        key = signing_key(self._log)
        with reporting_damage(self._log, where):
            proof = proofs.proof_of(self._log, stream, fixture, key.public, reader)
        return fixture, proof, proof.signed(key)

    def _export_proof(self, address: str, path: Path, force: bool) -> shapes.Moved:
        from ..projections.history import proofs

        fixture, proof, signed = self._signed_proof(address)
        proofs.write_proof(path, proof, signed, force)
        notes = proofs.what_it_gives_away(fixture)
        return shapes.Moved(proof.claim.address, proof.header.head, notes, len(proof.lines) + len(proof.desk))

    def _holding(self, address: File) -> tuple[Self, str]:
        """Return the club that holds an address, and the address there. A `Path` is in a file."""
        if not isinstance(address, Path):
            return self, address
        club, file = self._in_file(address, silent)
        return club, str(file.address)

    def _in_file(self, typed: Path, report: Report) -> tuple[Self, "LogFile"]:
        """Return a club that reads a proof or a bundle in place of its store, and that file."""
        from ..projections.history.log_files import open_log_file

        file = open_log_file(typed, report)
        club = type(self)(self._db, create=False, by=self.by)
        club._log, club._at_a_terminal = file.log, self._at_a_terminal
        club._signed = file.verdict.signed
        return club, file
