"""Verifying a store, a tournament or a file, and holding it against what somebody kept."""

from functools import partial
from pathlib import Path

from ..domain.address import read_address
from ..domain.errors import BadInput
from ..infra.signed_notes import PublicKey
from ..tournaments.proof import bundles
from ..tournaments.proof.receipts import read_note
from ..tournaments.proof.table_proof import is_proof
from ..tournaments.proof.verification import Verification, read_head
from .flags import command
from .opened import File, Opened, Report, cup_alone, silent


class Verifying(Opened):
    @command()
    def verify(
        self,
        cup: File | None = None,
        *,
        head: str | None = None,
        receipt: File | None = None,
        key: str | None = None,
        report: Report = silent,
    ) -> Verification:
        """Verify one tournament or all, and return the verdict. A `Path` is a file, and needs no store.

        An address, or a proof's file, verifies one table.
        `head` is a hash that somebody kept. It must be in the log, and `since` lists what has changed since.
        A `receipt` does the same for its event, if it is signed by the `key`, or else by the club's own.
        """
        if receipt is not None and head is not None:
            raise BadInput("Give --head or --receipt, not both: a receipt has its own hash.")
        kept = None if head is None else read_head(head)
        if isinstance(cup, Path) and is_proof(cup):
            from ..projections.history.proof_checking import check_proof

            note = None if receipt is None else read_note(Path(receipt))
            return check_proof(cup, None if key is None else PublicKey.read(key), kept, note).verdict
        if key is not None and receipt is None:
            raise BadInput("--key says who must have signed a proof, or a receipt that --receipt names.")
        if receipt is not None:
            from .receipt_checks import verify_with_receipt

            return verify_with_receipt(
                lambda: self._log, cup, Path(receipt), key, partial(self._verified, report=report)
            )
        return self._verified(cup, kept, report)

    def _verified(self, what: File | None, kept: str | None, report: Report) -> Verification:
        """Verify any kind of input. `kept` is the hash of any event, a tournament's or a table's."""
        if isinstance(what, Path):
            from ..projections.history.since import with_changes_since

            return with_changes_since(kept, partial(bundles.verify_bundle, what, kept, report))
        if what and (where := read_address(what)).round is not None:
            from ..projections.history.table_verifying import verify_tables

            return verify_tables(self._log, where, kept, report)
        from ..projections.reports.verifying import verify_store

        return verify_store(self._log, self._models, what and cup_alone(what), kept, report)
