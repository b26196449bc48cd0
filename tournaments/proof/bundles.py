"""A tournament's whole log as one file of JSON lines. docs/formats.md specifies it."""

import marshal
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice, starmap
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Self, TextIO

import msgspec
from msgspec import Struct

from ...domain.address import check_cup_name, stream_id
from ...domain.errors import BadInput, Refused, StoreError, quote
from ...domain.tournament.settings import Settings
from ...infra.files.key_file import KeyTrouble
from ...infra.files.text import holds_something, open_text, written_whole
from ...infra.store.club_key import existing_key
from ...infra.store.codec import (
    FORMAT,
    Damaged,
    Row,
    decode,
    encode,
    is_known_type,
    split_state,
    stored_state,
)
from ...infra.store.log import PAGE, Log
from ..streams import open_tournament, read_tournament
from .file_kinds import refuse_another_kind
from .links import Failure
from .snapshot import Snapshot
from .verification import Verifier

LONGEST_LINE = 1_000_000
ENCODING = "utf-8-sig"
"""A bundle is UTF-8 by its specification. An editor may have put a byte-order mark before it."""
PROOF_STARTS = b'{"proof":'
"""How a proof of one table begins, which is otherwise much like a bundle."""


class _Versioned(Struct):
    format: int


class Header(_Versioned, omit_defaults=True):
    tournament: str
    id: str
    head: str
    open: dict[str, str]
    """Each open table's last hash."""
    verifier: str | None = None
    """The key of the club that exported it, if the club had one. Nothing vouches for this."""


class Line(Struct, forbid_unknown_fields=True, gc=False):
    stream: str
    n: int
    type: str
    hash: str
    body: str

    @classmethod
    def of(cls, row: Row) -> Self:
        hash_, body = split_state(row)
        address = row.originator_id.partition("/")[2]
        return cls(address, row.originator_version, row.topic, hash_, body.decode(errors="replace"))

    def as_row(self, cup: str) -> Row:
        return Row(
            stream_id(cup, self.stream), self.n, self.type, stored_state(self.hash, self.body.encode())
        )


read_line = msgspec.json.Decoder(Line).decode


def numbered_lines(path: Path, file: TextIO) -> Iterator[tuple[int, str]]:
    """Yield each line that is not blank, after its number."""
    for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE + 2), ""), start=1):
        if len(line) > LONGEST_LINE:
            raise BadInput(f"{path}, line {number}: it is over the limit of 1 MB.")
        if line.strip():
            yield number, line


def export(
    log: Log, cup: str, path: Path, report: Callable[[int], None], *, reveal: bool, force: bool
) -> tuple[Header, int]:
    """Write the bundle, and return its header and its number of events."""
    # Only the tournament's id and first settings are wanted, and they are in its first event.
    stream = read_tournament(None, map(decode, islice(log.rows(cup), 1))) or open_tournament(log, cup)
    tournament, snapshot = stream.tournament, Snapshot(log, cup)
    if not reveal and (cause := _gives_away(tournament.settings, snapshot)):
        raise Refused(
            f"A bundle of {cup} would give away cards still to be played: {cause}. "
            "Wait for its end; or, to move it to another store, add --reveal",
            "TN-57",
        )
    hashes = {address: split_state(row)[0] for address, row in snapshot.open.items()}
    header = Header(
        FORMAT, cup, tournament.id, split_state(snapshot.last)[0] if snapshot.last else "", hashes
    )
    with suppress(KeyTrouble):
        header.verifier = str(key.public) if (key := existing_key(log)) else None
    count = 0
    if holds_something(path) and not force:
        _check_nothing_is_lost(path, snapshot)
    with written_whole(path, replace=True, private=True) as file:
        file.write(encode(header) + b"\n")
        for count, row in enumerate(snapshot.rows(), start=1):
            file.write(encode(Line.of(row)) + b"\n")
            if not count % 4096:
                report(count)
    return header, count


def _gives_away(first_settings: Settings, snapshot: Snapshot) -> str | None:
    """Return why the bundle's keys would show a card that is yet to be played, if they would."""
    settings = snapshot.changed_settings or first_settings
    if settings.real_cards:
        return None
    if snapshot.open:
        return f"{stream_id(snapshot.cup, next(iter(snapshot.open)))} is in play"
    # A duel may always be extended, and nobody plays in it but its owner's bots.
    if snapshot.ended or settings.duel:
        return None
    if settings.seed is not None:
        return "it holds the seed of every deal to come"
    return None if settings.duplicate == "off" else "it holds the key of every duplicate deal to come"


def _check_nothing_is_lost(path: Path, snapshot: Snapshot) -> None:
    """Refuse to replace a file, unless it is a bundle and the log holds all of it, intact."""
    advice = "Choose another name, or add --force."
    try:
        with open_text(path, ENCODING) as file:
            header = Bundle(path, file).header
    except BadInput:
        raise BadInput(f"{path} is not a bundle, and would be lost. {advice}") from None
    verifier, missing = Verifier(snapshot.cup, judging=False), {header.head, *header.open.values()}
    try:
        for row in snapshot.rows():
            verifier.feed(row)
            missing.discard(split_state(row)[0])
    except Failure as failure:
        raise BadInput(
            f"{snapshot.cup} is damaged at event {failure.n} of {failure.stream}, "
            f"and {path} may be its only good copy. {advice}"
        ) from None
    if missing:
        raise BadInput(
            f"{path} holds events that {snapshot.cup} here does not, and they would be lost. {advice}"
        )


class Bundle:
    """Reads a bundle once, line by line. Nothing in a bundle is ever imported as code or run."""

    def __init__(self, path: Path, file: TextIO) -> None:
        self.path = path
        # A byte that is not UTF-8 becomes "?", so the check of hashes names the damaged event.
        self.lines = ((n, line.encode(errors="replace")) for n, line in numbered_lines(path, file))
        _, first = next(self.lines, (0, b""))
        if first.startswith(PROOF_STARTS):
            raise BadInput(
                f"{path} is a proof of one table, and not a bundle, so it cannot be imported. "
                "It need not be: verify, audit and replay take the file as it is."
            )
        try:
            version = msgspec.json.decode(first, type=_Versioned).format
            if version > FORMAT:
                raise BadInput(
                    f"{path} is in format {version}, "
                    f"and this croupier reads up to format {FORMAT}. Upgrade it."
                )
            self.header = msgspec.json.decode(first, type=Header)
        except (msgspec.DecodeError, RecursionError):
            refuse_another_kind(path, "a bundle")
            raise BadInput(
                f"{path} is not a bundle: its first line is not a bundle's header in UTF-8."
            ) from None
        check_cup_name(self.header.tournament)

    def rows(self, cup: str, lines: Iterable[tuple[int, bytes]] | None = None) -> Iterator[Row]:
        """Yield the rows of the rest of the file, or of some `lines` that have been taken from it."""
        for number, text in self.lines if lines is None else lines:
            try:
                line = read_line(text)
            except (msgspec.DecodeError, RecursionError) as error:
                cause = f"it is not an event ({error})" if text.endswith(b"\n") else "the bundle is cut short"
                raise BadInput(f"{self.path}, line {number}: {cause}.") from None
            yield line.as_row(cup)

    def check_ends(self, verifier: Verifier) -> None:
        """Check that each stream ends on the header's hash. A bundle cut short passes every other check."""
        if verifier.links.hash != self.header.head:
            raise verifier.links.broken(
                "it is missing: the bundle is cut short of its head", verifier.links.n + 1
            )
        for address in {**self.header.open, **verifier.open_tables}:
            links = verifier.open_tables.get(address)
            if links is None or links.hash != self.header.open.get(address):
                cause = "it is missing: the bundle is cut short of this table's last hash"
                raise Failure(
                    stream_id(verifier.cup, address), links.n + 1 if links else 1, cause, intact=False
                )
        if verifier.check and verifier.check.tournament.id != self.header.id:
            raise verifier.links.broken("the header names another tournament", 1)


def import_bundle(open_log: Callable[[], Log], path: Path, name: str | None) -> tuple[str, int]:
    """Import the whole bundle or nothing. Return the tournament's name here, and its count of new events."""
    try:
        with TemporaryFile() as spool:
            with open_text(path, ENCODING) as file:
                bundle = Bundle(path, file)
                verifier = Verifier(check_cup_name(name or bundle.header.tournament), judging=False)
                rows = _checked(bundle, verifier)
                while page := [
                    (row.originator_id, row.originator_version, row.topic, row.state)
                    for row in islice(rows, PAGE)
                ]:
                    marshal.dump(page, spool)
            # The store is opened only now, so that a bundle that is refused creates none.
            return verifier.cup, _add(open_log(), verifier, _spooled(spool))
    except (Failure, Damaged) as failure:
        where = f"event {failure.n} of {failure.stream}"
        raise BadInput(f"{path} is not intact at {where}: {failure.cause}. Nothing was imported.") from None
    except OSError as error:
        raise StoreError(f"The import's scratch file cannot be used: {error.strerror}.") from None


def _checked(bundle: Bundle, verifier: Verifier) -> Iterator[Row]:
    for row in bundle.rows(verifier.cup):
        if not is_known_type(row.topic):
            raise BadInput(
                f"{bundle.path} has an event of the unknown type {quote(row.topic)}. Nothing was imported."
            )
        verifier.feed(row)
        decode(row)
        yield row
    verifier.end()
    bundle.check_ends(verifier)


def _spooled(spool: IO[bytes]) -> Iterator[Row]:
    end = spool.tell()
    spool.seek(0)
    while spool.tell() < end:
        yield from starmap(Row, marshal.load(spool))


def _add(log: Log, verifier: Verifier, rows: Iterator[Row]) -> int:
    cup, added = verifier.cup, 0
    held = {stream: row.originator_version for stream in _streams(log, cup) if (row := log.last(stream))}

    def new_rows() -> Iterator[Row]:
        nonlocal added
        ours: dict[str, Iterator[Row]] = {}
        for row in rows:
            stream = row.originator_id
            if row.originator_version > held.get(stream, 0):
                added += 1
                yield row
                continue
            ours = {key: ours[key] for key in (cup, stream) if key in ours}
            if next(ours.setdefault(stream, log.rows(stream))).state != row.state:
                raise Refused(_conflict(cup, row))
        # The bundle has new events. If the store also has some that it lacks, the two have diverged.
        if added and any(
            held.get(links.stream, 0) > links.n for links in (verifier.links, *verifier.open_tables.values())
        ):
            raise Refused(f"The bundle and this store's {cup} have each gone on without the other")

    log.append_all(new_rows())
    return added


def _streams(log: Log, cup: str) -> list[str]:
    return [cup, *(stream_id(cup, address) for address in log.tables(cup))]


def _conflict(cup: str, row: Row) -> str:
    if (row.originator_id, row.originator_version) == (cup, 1):
        return f"This store has a different tournament named {quote(cup)}; import this one with --name"
    return f"The bundle conflicts with this store at event {row.originator_version} of {row.originator_id}"
