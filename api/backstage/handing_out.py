"""Receipts for phones and paper. A key that cannot be had must never hold up play or a printout."""

from collections.abc import Iterable

from ...domain.address import read_address
from ...infra import diagnostics
from ...infra.files.key_file import KeyTrouble
from ...infra.store.club_key import signing_key
from ...projections.history.receipts import has_a_receipt, table_claim
from ...tournaments.proof.receipts import short_table
from ..club import Club


class HandingOut(Club):
    def table_receipts(self, cup: str, tables: Iterable[str]) -> dict[str, str | None]:
        """Return a note for each of these tables that has a result to sign, or None if there is no key."""
        stream = self._stream(cup)
        # A plain address would mean a play-off that has since begun at the same table.
        fixtures = {table: stream.tournament.fixtures[short_table(read_address(table))] for table in tables}
        ready = {table: each for table, each in fixtures.items() if has_a_receipt(stream.tournament, each)}
        if not ready:
            return {}
        try:
            key = signing_key(self._log)
        except KeyTrouble as trouble:
            diagnostics.info("unsigned", cause=str(trouble))
            return dict.fromkeys(ready)
        return {table: key.sign(table_claim(self._log, stream, each).text) for table, each in ready.items()}

    def why_unsigned(self) -> str | None:
        """Return why the club cannot sign, if it cannot."""
        try:
            signing_key(self._log)
        except KeyTrouble as trouble:
            return str(trouble)
        return None

    def final_receipt(self, cup: str) -> str | None:
        """Return the note for a tournament's printouts, or None if there is no key."""
        try:
            return self.receipt(cup).note
        except KeyTrouble as trouble:
            diagnostics.info("unsigned", cause=str(trouble))
            return None
