"""The club's key, and the receipts that it signs."""

from msgspec import Struct

from ..domain.address import read_address
from ..infra.store.club_key import key_path, signing_key
from ..tournaments.proof.damage import reporting_damage
from .flags import command
from .opened import Opened

IF_LOST = (
    "Keep a private copy of the file: no backup holds it. If it is lost, receipts already given still verify "
    "with this verifier, but new ones get a new key. Whoever has the file can sign as the club."
)


class ClubKey(Struct, frozen=True):
    verifier: str
    """The public half, which anyone may have."""
    file: str
    """Where the private half is."""
    notes: tuple[str, ...] = (IF_LOST,)


class SignedReceipt(Struct, frozen=True):
    note: str
    """The whole receipt, as it is saved. The other fields repeat its lines, and name its key."""
    verifier: str
    tournament: str
    address: str
    n: int
    hash: str
    result: str


class Receipts(Opened):
    @command()
    def key(self) -> ClubKey:
        """Return the public half of the club's key, which is made on first need."""
        return ClubKey(str(signing_key(self._log).public), str(key_path(self._log)))

    @command()
    def receipt(self, address: str) -> SignedReceipt:
        """Return a note, signed by the club, of how a tournament or a table stands, or what a hand paid."""
        from ..projections.history.receipts import claim_at

        where = read_address(address)
        self._intact(where.cup)
        with reporting_damage(self._log, where):
            claim = claim_at(self._log, self._stream(address), where)
        key = signing_key(self._log)
        return SignedReceipt(
            note=key.sign(claim.text),
            verifier=str(key.public),
            tournament=claim.tournament,
            address=claim.address,
            n=claim.n,
            hash=claim.hash,
            result=claim.result,
        )
