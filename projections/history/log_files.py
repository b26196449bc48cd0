"""Opening a proof or a bundle as a log, at an address inside it: `t3.jsonl/h2`, or `cup.jsonl/r1/t3`."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...domain.address import Address, read_address
from ...domain.errors import BadInput, Refused, UnknownName
from ...infra.store.codec import Row
from ...tournaments.proof.bundle_check import verify_bundle
from ...tournaments.proof.file_log import FileLog
from ...tournaments.proof.links import Failure
from ...tournaments.proof.sound_tables import Part
from ...tournaments.proof.table_proof import is_proof
from ...tournaments.proof.verdict import Verification
from ...tournaments.streams import open_tournament
from .proof_checking import check_proof

_INSIDE = re.compile(r"r\d+|t\d+(\.\d+)?|h\d+", re.IGNORECASE)


class LogFile(NamedTuple):
    path: Path
    log: FileLog
    address: Address
    """What was asked for inside the file."""
    verdict: Verification

    def spelt(self, address: str) -> str:
        """Return an address of the file's tournament as it is typed to mean this file."""
        where = read_address(address)
        if self.verdict.table:
            where = Address(where.cup, hand=where.hand)
        return str(where._replace(cup=str(self.path)))


def open_log_file(typed: Path, report: Callable[[int], None]) -> LogFile:
    """Verify a whole file, and hold in memory what is asked for. One that is not intact is refused."""
    path, inside = _split(typed)
    if not is_proof(path):
        return _bundle(path, inside, report)
    verdict, laid_out, _ = check_proof(path)
    failure = _failure(path, verdict)
    assert laid_out is not None
    log, proof = FileLog(laid_out.rows, failure), laid_out.proof
    # A page prints the head, and that of the excerpt is in nobody's log.
    open_tournament(log, proof.header.tournament).chain.hash = proof.header.head
    # The receipt has the address as people write it, with no sitting for a table that was seated once.
    table = proof.address if proof.claim.where.sitting else proof.address._replace(sitting=None)
    return LogFile(path, log, _at_the_table(path, table, inside), verdict)


def _split(typed: Path) -> tuple[Path, list[str]]:
    path, inside = typed, list[str]()
    while not path.exists() and path.parent != Path() and _INSIDE.fullmatch(path.name):
        path, inside = path.parent, [path.name.lower(), *inside]
    if path.parent.is_file():
        raise BadInput(f"{typed} is not a place in a file, such as FILE/r2, FILE/r2/t3 or FILE/r2/t3/h5.")
    return path, inside


def _bundle(path: Path, inside: list[str], report: Callable[[int], None]) -> LogFile:
    try:
        where = read_address("/".join(["cup", *inside]))
    except BadInput:
        raise BadInput(f"{path} holds a whole tournament. Name a hand in full: {path}/r1/t1/h1.") from None
    rows: list[Row] = []

    def keeping(read: Iterable[Part]) -> Iterator[Part]:
        for row in read:
            if isinstance(row, Row) and _is_needed(row.originator_id, where):
                rows.append(row)
            yield row

    verdict = verify_bundle(path, None, report, None, keeping)
    log, (cup,) = FileLog(rows, _failure(path, verdict)), verdict.heads
    return LogFile(path, log, where._replace(cup=cup), verdict)


def _is_needed(stream: str, where: Address) -> bool:
    """Whether a stream is the tournament's own, or that of any sitting of a table under an address."""
    _, _, table = stream.partition("/")
    if not table or where.round is None:
        return True
    round_, _, number = table.partition(".")[0].partition("/")
    return round_ == f"r{where.round}" and (where.table is None or number == f"t{where.table}")


def _at_the_table(path: Path, table: Address, inside: list[str]) -> Address:
    """Return the proof's table, or the hand of it that is named. Its round and number may be left out."""
    hands = [part for part in inside[-1:] if part.startswith("h")]
    round_, number = f"r{table.round}", f"t{table.table}"
    named = inside[: len(inside) - len(hands)]
    if named not in ([], [round_], [round_, number], [round_, f"{number}.{table.sitting or 1}"]):
        raise UnknownName(f"{path} is a proof of {round_}/{number} alone. A hand in it is {path}/h1.")
    return read_address("/".join([str(table), *hands]))


def _failure(path: Path, verdict: Verification) -> Failure | None:
    """Return a file's first wrong event, if it has one. Raises `Refused` if the file is not even intact."""
    if not verdict.intact:
        where = f" at event {verdict.n} of {verdict.address}" if verdict.n else ""
        raise Refused(f"{path} is not intact{where}, so nothing in it can be trusted: {verdict.cause}")
    return None if verdict.ok else Failure(verdict.address or "", verdict.n or 0, verdict.cause or "", True)
