"""`verify` with a receipt: choosing the key to trust, and the log to look in."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from ..domain.address import Address, read_address
from ..domain.errors import BadInput, StoreError
from ..domain.tournament.events import TournamentCreated
from ..infra.files.text import open_text
from ..infra.signed_notes import Note, PublicKey
from ..infra.store.club_key import existing_key
from ..infra.store.log import Log
from ..projections.history.receipt_check import Trust, bearing, check_claim, check_signature
from ..tournaments.proof.bundles import ENCODING, Bundle
from ..tournaments.proof.receipts import Claim, ReceiptCheck, read_note
from ..tournaments.proof.snapshot import Snapshot
from ..tournaments.proof.verdict import Verification
from .opened import File

Verify = Callable[[File | None, str | None], Verification]
"""Verifies a tournament or a file, against a kept hash if one is given."""

_GIVE_A_KEY = "Give the club's verifier with --key: the director's `key` command prints it."


def verify_with_receipt(
    open_log: Callable[[], Log], what: File | None, receipt: Path, verifier: str | None, verify: Verify
) -> Verification:
    note = read_note(receipt)
    given = None if verifier is None else Trust(PublicKey.read(verifier), "given")
    if isinstance(what, Path):
        check = _in_a_bundle(what, note, given, open_log)
    else:
        named = read_address(what) if what else None
        what, check = _in_a_store(open_log(), named.cup if named else None, note, given)
        # A receipt from elsewhere needs the whole tournament, or its own changes would be missed.
        if named and named.round and check.claim and _covers(named, check.claim.where):
            what = str(Address(named.cup, named.round, named.table))
    has_the_event = check.finding in ("holds", "untrue")
    found = replace(verify(what, check.claim.hash if check.claim and has_the_event else None), receipt=check)
    if has_the_event and not found.intact:
        # The signed hash was only read there. It vouches for nothing unless the chain holds.
        cause = "the receipt's signature is good, but the log that has its hash is not intact"
        return replace(found, receipt=replace(check, finding="log-damaged", cause=cause))
    if check.finding == "holds" or not (found.ok or check.finding == "rewritten"):
        return found
    intact = found.intact and check.finding not in ("rewritten", "log-ends-sooner")
    address, n = (check.claim.address, check.claim.n) if check.claim else (str(receipt), 0)
    return replace(found, ok=False, intact=intact, address=address, n=n, cause=check.cause)


def _covers(named: Address, signed: Address) -> bool:
    return named.round == signed.round and named.table in (None, signed.table)


def _in_a_store(
    log: Log, cup: str | None, note: Note, given: Trust | None
) -> tuple[str | None, ReceiptCheck]:
    if (trust := given or _own_key(log)) is None:
        raise BadInput(f"This store has no key, so there is none to trust. {bearing(note)}. {_GIVE_A_KEY}")
    claim = check_signature(note, trust)
    if not isinstance(claim, Claim):
        return cup, claim
    cup = cup or _name_here(log, claim)
    return cup, check_claim(claim, trust, cup, Snapshot(log, cup).rows(), in_a_bundle=False)


def _name_here(log: Log, claim: Claim) -> str:
    """Return the name of a receipt's tournament, which an import may have changed."""
    for cup in sorted(log.tournaments(), key=lambda name: name != claim.where.cup):
        with suppress(StoreError, BadInput):
            created = log.entry(cup, 1).event
            if isinstance(created, TournamentCreated) and created.id == claim.tournament:
                return cup
    return claim.where.cup


def _in_a_bundle(path: Path, note: Note, given: Trust | None, open_log: Callable[[], Log]) -> ReceiptCheck:
    if str(path) == "-" or path.is_fifo():
        raise BadInput(
            "With --receipt a bundle is read twice, so it cannot come through a pipe. Name its file."
        )
    with open_text(path, ENCODING) as file:
        bundle = Bundle(path, file)
        trust = given or _key_for(bundle, note, open_log)
        claim, cup = check_signature(note, trust), bundle.header.tournament
        if not isinstance(claim, Claim):
            return claim
        return check_claim(claim, trust, cup, bundle.rows(cup), in_a_bundle=True)


def _key_for(bundle: Bundle, note: Note, open_log: Callable[[], Log]) -> Trust:
    """Prefer the key of the store at hand, if the note names it: anybody can write a bundle's header."""
    own = None
    with suppress(StoreError):
        own = _own_key(open_log())
    if own and (own.key.is_named_in(note) or not bundle.header.verifier):
        return own
    if not bundle.header.verifier:
        raise BadInput(f"{bundle.path} names no key, so there is none to trust. {_GIVE_A_KEY}")
    try:
        return Trust(PublicKey.read(bundle.header.verifier), "bundle")
    except BadInput:
        raise BadInput(f"The key that {bundle.path} names is damaged. {_GIVE_A_KEY}") from None


def _own_key(log: Log) -> Trust | None:
    key = existing_key(log)
    return Trust(key.public, "store") if key else None
