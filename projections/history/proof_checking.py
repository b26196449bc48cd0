"""`verify` for a proof of one table. It needs no store."""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ...domain.errors import BadInput
from ...domain.tournament.tournament import Tournament
from ...infra.signed_notes import Note, PublicKey
from ...tournaments.proof.excerpt_check import ExcerptVerifier, LaidOut
from ...tournaments.proof.links import Failure
from ...tournaments.proof.receipts import Claim, ReceiptCheck
from ...tournaments.proof.table_proof import Proof, read_proof
from ...tournaments.proof.verdict import Signed, Verification
from .receipt_check import Trust, check_claim, check_signature
from .receipts import table_words
from .since import with_changes_since

_NOT_IN_IT = (
    "the kept hash {hash} is not in this proof. If it was shown at this table, the table has been rewritten. "
    "If it is a head of the whole tournament, check it against a bundle"
)
_ANOTHER_KEY = (
    "it is not signed by the key that was given, but by {key}. Unless the club has had both keys, "
    "it is not the club's"
)
_ON_THE_CLUBS_WORD = (
    "That hash is not one of this table's events. Only the club's signature says where it stands in the log."
)


class CheckedProof(NamedTuple):
    verdict: Verification
    laid_out: LaidOut | None = None
    """None unless the file is as it was signed."""
    tournament: Tournament | None = None
    """It has only the proof's table. None unless the proof verified."""

    @property
    def proof(self) -> Proof | None:
        return self.laid_out.proof if self.laid_out else None


def check_proof(
    path: Path, key: PublicKey | None = None, kept: str | None = None, receipt: Note | None = None
) -> CheckedProof:
    """Check a proof's signature, by `key` or else by the one that it names, and then all that it holds.

    A `kept` hash, or the event of a `receipt`, must be in it.
    """
    try:
        laid_out = LaidOut(read_proof(path))
    except Failure as failure:
        return CheckedProof(Verification(False, False, 0, 0, None).failing(failure, intact=False))
    proof = laid_out.proof
    named = PublicKey.read(proof.header.verifier)
    if key and key != named:
        # Nothing is held against it: a stranger's file must not seem to show a rewrite by the club.
        verdict, _ = _verify(laid_out, None)
        cause = _ANOTHER_KEY.format(key=named)
        return CheckedProof(verdict.failing(Failure(proof.stream, 0, cause, verdict.intact), verdict.intact))
    trust = Trust(named, "given" if key else "proof")
    check = _check_receipt(receipt, trust, laid_out) if receipt else None
    if check and check.claim and check.finding == "holds":
        kept = check.claim.hash
    verdict, tournament = _verify(laid_out, kept)
    signed = Signed(proof.claim.result, str(trust.key), trust.source)
    verdict = replace(verdict, table=proof.claim.address, signed=signed, receipt=check)
    if verdict.ok and check and check.finding != "holds":
        intact = check.finding != "rewritten"
        verdict = verdict.failing(Failure(proof.stream, 0, check.cause or "", intact), intact)
    return CheckedProof(verdict, laid_out, tournament)


def _verify(laid_out: LaidOut, kept: str | None) -> tuple[Verification, Tournament | None]:
    proof, header = laid_out.proof, laid_out.proof.header
    place = laid_out.place_of(kept) if kept else None
    verifier = ExcerptVerifier(header.tournament)
    found = with_changes_since(
        place and place.hash, lambda watch: verifier.verify(watch(laid_out.rows), report=lambda _: None)
    )
    changes = (replace(each, n=laid_out.real_number(each.stream, each.n)) for each in found.since or ())
    verdict = replace(
        found,
        events=len(proof.lines) + len(proof.desk),
        head=header.head,
        heads={header.tournament: header.head},
        n=found.n and laid_out.real_number(found.address, found.n),
        since=tuple(change for change in changes if change.n) if kept else None,
        notes=(*found.notes, *([_ON_THE_CLUBS_WORD] if place and not place.is_proved else [])),
    )
    if not (verdict.ok and verifier.check):
        return verdict, None
    tournament = verifier.check.tournament
    if cause := _untrue(proof, tournament):
        return verdict.failing(Failure(proof.stream, 0, cause, intact=False), intact=False), None
    if kept and not place:
        cause = _NOT_IN_IT.format(hash=kept[:16])
        verdict = verdict.failing(Failure(proof.stream, 0, cause, intact=True), intact=True)
    return verdict, tournament


def _untrue(proof: Proof, tournament: Tournament) -> str | None:
    """Return how the header or the receipt differs from what the events give, if either does."""
    claim, fixture = proof.claim, tournament.fixtures.get(proof.header.table)
    if not fixture or (claim.tournament, claim.address) != (tournament.id, tournament.address_of(fixture)):
        return "its header or its receipt names another table than its events do"
    if (words := table_words(tournament, fixture)) != claim.result:
        return f'its receipt says "{claim.result}", but its events give "{words}"'
    if any(line.n == claim.n and line.hash != claim.hash for line in proof.desk):
        return f"its receipt signs another event {claim.n} than the one that it holds"
    return None


def _check_receipt(note: Note, trust: Trust, laid_out: LaidOut) -> ReceiptCheck:
    """Hold a receipt against a proof. Raises `BadInput` if the proof can say nothing of it."""
    claim, proof = check_signature(note, trust), laid_out.proof
    if not isinstance(claim, Claim):
        return claim
    cup, here = proof.header.tournament, claim
    if claim.tournament == proof.header.id and claim.table != proof.header.table:
        raise BadInput(
            f"That receipt is for {claim.address}, and this is a proof of {proof.claim.address} alone. "
            "Check it against a bundle."
        )
    if claim.tournament == proof.header.id and not claim.stream:
        if not (place := laid_out.place_of(claim.hash)):
            return _not_found(claim, trust, proof)
        here = replace(claim, n=place.n, hash=place.hash)
    return replace(check_claim(here, trust, cup, laid_out.rows, in_a_bundle=True), claim=claim)


def _not_found(claim: Claim, trust: Trust, proof: Proof) -> ReceiptCheck:
    """Say what it means that a proof lacks the event of a receipt for its table."""
    last = max(line.n for line in proof.desk)
    if claim.n > last:
        cause = (
            f"event {claim.n} was signed, and this proof stops at event {last}. It may only be "
            "older than the receipt. If one exported now lacks the event too, that is proof of a rewrite"
        )
        return trust.found("log-ends-sooner", cause, claim)
    cause = f"proof of a rewrite: the club signed event {claim.n} for this table, and its proof lacks it"
    return trust.found("rewritten", cause, claim)
