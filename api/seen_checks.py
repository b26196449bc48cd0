"""Adding to the verdict on one table whether it is the table that a seat saw."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from ..domain.address import read_address
from ..domain.errors import BadInput
from ..infra.store.codec import Entry
from ..tournaments.proof.seen_file import SeenFile, read_seen
from ..tournaments.proof.verdict import Verification
from .opened import File


def seen_at(what: File | None, is_a_proof: bool, files: File | Sequence[File]) -> SeenFile:
    """Return what a seat's files hold. Raises `BadInput` unless `what` is one table."""
    if not (is_a_proof or (isinstance(what, str) and read_address(what).table is not None)):
        raise BadInput("--seen is compared with one table: name its proof, or an address such as cup/r1/t1.")
    return read_seen([Path(files)] if isinstance(files, str | Path) else [Path(file) for file in files])


def with_seen(found: Verification, file: SeenFile, entries: Sequence[Entry]) -> Verification:
    """Return the verdict on a table that has verified, once it has been held against a seat's file."""
    from ..projections.history.seen import compare_seen

    seen = compare_seen(file, entries)
    if seen.ok:
        return replace(found, seen=seen)
    return replace(found, ok=False, address=seen.table, cause=seen.cause, seen=seen)
