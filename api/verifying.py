"""Verifying a store, a tournament or a file, and holding it against what somebody kept."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..domain.address import read_address, stream_id
from ..domain.errors import BadInput
from ..infra.signed_notes import PublicKey
from ..tournaments.proof.receipts import read_note
from ..tournaments.proof.table_proof import is_proof
from ..tournaments.proof.verdict import Verification, read_head, require_something_kept
from .flags import command
from .opened import File, Opened, Report, cup_alone, silent
from .seen_checks import seen_at, with_seen

if TYPE_CHECKING:
    from ..infra.processes.crew import Crew


class Verifying(Opened):
    @command()
    def verify(
        self,
        cup: File | None = None,
        *,
        head: str | None = None,
        receipt: File | None = None,
        key: str | None = None,
        seen: File | Sequence[File] = (),
        unchanged: bool = False,
        workers: int = 1,
        report: Report = silent,
    ) -> Verification:
        """Verify one tournament or all, and return the verdict. A `Path` is a file, and needs no store.

        An address, or a proof's file, verifies one table.
        `head` is a hash that somebody kept. It must be in the log, and `since` lists what has changed since.
        A `receipt` does the same for its event, if it is signed by the `key`, or else by the club's own.
        `seen` is the file that a seat's page saved, or one for each device, to compare with one table.
        With `unchanged`, `ok` is false if `since` lists anything.
        Tables are verified in `workers` processes, and the verdict is the same for any number.
        """
        from ..infra.processes.crew import Crew
        from ..infra.processes.workers import check_count

        if unchanged:
            require_something_kept(head, receipt)
        check_count(workers)
        with Crew(workers - 1) as crew:
            verified = partial(self._verified, report=report, crew=crew)
            found = self._held_against(cup, head, receipt, key, seen, verified)
        return found.failing_if_changed() if unchanged else found

    def _held_against(
        self,
        cup: File | None,
        head: str | None,
        receipt: File | None,
        key: str | None,
        seen: File | Sequence[File],
        verified: Callable[[File | None, str | None], Verification],
    ) -> Verification:
        if receipt is not None and head is not None:
            raise BadInput("Give --head or --receipt, not both: a receipt has its own hash.")
        kept = None if head is None else read_head(head)
        is_a_proof = isinstance(cup, Path) and is_proof(cup)
        sightings = seen_at(cup, is_a_proof, seen) if seen or seen == "" else None
        if isinstance(cup, Path) and is_a_proof:
            from ..projections.history.proof_checking import check_proof

            note = None if receipt is None else read_note(Path(receipt))
            checked = check_proof(cup, None if key is None else PublicKey.read(key), kept, note)
            if sightings and checked.verdict.ok and checked.proof:
                return with_seen(checked.verdict, sightings, checked.proof.entries())
            return checked.verdict
        if key is not None and receipt is None:
            raise BadInput("--key says who must have signed a proof, or a receipt that --receipt names.")
        if receipt is not None:
            from .receipt_checks import verify_with_receipt

            found = verify_with_receipt(lambda: self._log, cup, Path(receipt), key, verified)
        else:
            found = verified(cup, kept)
        if sightings and found.ok:
            tournament, where = self._at(str(cup))
            table = stream_id(tournament.name, tournament.fixture_at(where).address)
            return with_seen(found, sightings, list(self._log.entries(table)))
        return found

    def _verified(self, what: File | None, kept: str | None, report: Report, crew: "Crew") -> Verification:
        """Verify any kind of input. `kept` is the hash of any event, a tournament's or a table's."""
        if isinstance(what, Path):
            from ..projections.history.since import with_changes_since
            from ..tournaments.proof.bundle_check import verify_bundle

            return with_changes_since(kept, partial(verify_bundle, what, kept, report, crew))
        if what and (where := read_address(what)).round is not None:
            from ..projections.history.table_verifying import verify_tables

            return verify_tables(self._log, where, kept, report, crew)
        from ..projections.reports.verifying import verify_store

        return verify_store(self._log, self._models, what and cup_alone(what), kept, report, crew)
