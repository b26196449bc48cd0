"""A proof of one table, as a file of JSON lines that ends in a signed receipt.

docs/table-proof.md specifies it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...domain.address import Address, read_address, stream_id
from ...domain.errors import BadInput
from ...domain.tournament.events import ResultRecorded, TableUnseated
from ...infra.files.text import open_bytes, open_text
from ...infra.signed_notes import Note, PrivateKey, PublicKey
from ...infra.store.codec import FORMAT, Entry, Row, decode, encode
from .bundles import PROOF_STARTS, Line, numbered_lines
from .excerpt import Cast, DeskLine
from .links import Failure
from .receipts import Claim

VERSION = 1


class _Versioned(Struct, frozen=True):
    proof: int
    format: int


class ProofHeader(_Versioned, frozen=True):
    tournament: str
    id: str
    table: str
    """The short address, as the table's hashes have it."""
    head: str
    """The tournament's last hash when the proof was written."""
    verifier: str


class _Part(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A line that is neither the header nor one of the table's events. It has one key."""

    cast: Cast | None = None
    desk: DeskLine | None = None
    receipt: str | None = None


@dataclass(frozen=True)
class Proof:
    header: ProofHeader
    cast: Cast
    desk: Sequence[DeskLine]
    lines: Sequence[Line]
    """The table's own events, as in a bundle."""
    claim: Claim

    @property
    def stream(self) -> str:
        return stream_id(self.header.tournament, self.header.table)

    @property
    def address(self) -> Address:
        """The table's address, with the number of its sitting."""
        seating = self.cast.seating
        return Address(self.header.tournament, self.cast.round, seating.table, seating.sitting)

    @cached_property
    def ended_at(self) -> int:
        """The number of the tournament's event that records the table's end, or 0 if it has none."""
        return next(
            (line.n for line in self.desk if line.type in (ResultRecorded.type, TableUnseated.type)), 0
        )

    def rows(self) -> Iterator[Row]:
        return (line.as_row(self.header.tournament) for line in self.lines)

    def entries(self) -> list[Entry]:
        return list(map(decode, self.rows()))

    def signed(self, key: PrivateKey) -> bytes:
        """Return the file. Its last line is a receipt that signs the digest of all the others."""
        parts = self.header, _Part(cast=self.cast), *self.lines, *(_Part(desk=line) for line in self.desk)
        body = b"".join(encode(part) + b"\n" for part in parts)
        receipt = key.sign(replace(self.claim, proof=sha256(body).hexdigest()).text)
        return body + encode(_Part(receipt=receipt)) + b"\n"


def is_proof(path: Path) -> bool:
    """Whether a file begins as a proof does. Nothing is taken from standard input."""
    if str(path) != "-" and not path.is_file():
        return False
    with open_bytes(path) as file:
        start: bytes = file.peek(1024)  # type: ignore[attr-defined]
    # Without its zero bytes and its mark, the start reads the same in any Unicode encoding.
    return start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \r\n").startswith(PROOF_STARTS)


def read_proof(path: Path) -> Proof:
    """Return a proof that is signed by the key that it names. Its play is not checked yet.

    Raises `Failure` if it is not as it was signed.
    """
    with open_text(path) as file:
        lines = [
            line.removesuffix("\n").encode(errors="surrogatepass") for _, line in numbered_lines(path, file)
        ]
    header = _header(path, lines[0] if lines else b"")
    try:
        claim = _claim(lines[-1], header)
        if claim.proof != sha256(b"".join(line + b"\n" for line in lines[:-1])).hexdigest():
            raise ValueError("it is not what its receipt signed: a line was changed, dropped, added or moved")
        return _parsed(header, lines[1:-1], claim)
    except (ValueError, BadInput, RecursionError) as error:
        stream = stream_id(header.tournament, header.table)
        raise Failure(stream, 0, str(error).rstrip("."), intact=False) from None


def _header(path: Path, line: bytes) -> ProofHeader:
    try:
        versions = msgspec.json.decode(line, type=_Versioned)
        if versions.proof > VERSION or versions.format > FORMAT:
            raise BadInput(f"{path} is a proof in a later format than this croupier reads. Upgrade it.")
        header = msgspec.json.decode(line, type=ProofHeader)
    except (ValueError, RecursionError):
        raise BadInput(f"{path} is not a proof: its first line is not a proof's header.") from None
    stream = stream_id(header.tournament, header.table)
    try:
        where = read_address(stream)
    except BadInput:
        where = None
    if not (where and where.table and where.cup == header.tournament and str(where) == stream):
        raise BadInput(f"{path} is not a proof: its header names no table.")
    return header


def _claim(last_line: bytes, header: ProofHeader) -> Claim:
    try:
        receipt = msgspec.json.decode(last_line, type=_Part).receipt
    except ValueError:
        receipt = None
    if receipt is None or last_line != encode(_Part(receipt=receipt)):
        raise ValueError("its last line is not its receipt: it was cut short, or added to")
    try:
        note, named = Note.read(receipt), PublicKey.read(header.verifier)
    except (ValueError, BadInput):
        raise ValueError("its receipt, or the key that it names, is damaged") from None
    if not named.signed(note) or len(note.signatures) > 1:
        raise ValueError("the signature on its receipt is false")
    return Claim.read(note.text)


def _parsed(header: ProofHeader, body: Sequence[bytes], claim: Claim) -> Proof:
    events = [line for line in body if line.startswith(b'{"stream":')]
    try:
        parts = [msgspec.json.decode(line, type=_Part) for line in (*body[:1], *body[len(events) + 1 :])]
        lines = list(map(msgspec.json.Decoder(Line).decode, events))
    except ValueError as error:
        raise ValueError(f"it is signed, but a line of it cannot be read: {error}") from None
    desk = [part.desk for part in parts[1:] if part.desk]
    if not (parts and parts[0].cast and len(desk) == len(parts) - 1):
        raise ValueError("it is signed, but its lines are not those of a proof")
    return Proof(header, parts[0].cast, desk, lines, claim)
