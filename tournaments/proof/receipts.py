"""The text of a receipt, which the club signs. docs/receipts.md specifies it."""

import re
from pathlib import Path
from typing import Literal, Self, TypeAlias

from msgspec import Struct

from ...domain.address import Address, read_address, short_address
from ...domain.errors import BadInput
from ...infra.files.text import open_text
from ...infra.signed_notes import Note
from .file_kinds import refuse_another_kind

LONGEST_NOTE = 100_000

_TITLE = "croupier receipt v1"
_TEXT = re.compile(
    rf"{_TITLE}\ntournament (\S+)\naddress (\S+)\nevent ([1-9][0-9]{{0,11}})\nhash ([0-9a-f]{{64}})\n"
    r"result (.+)\n(?:proof ([0-9a-f]{64})\n)?"
)
_GARBLED_SIGNATURE = re.compile(r"[^—]{1,8} croupier/\S+ [A-Za-z0-9+/]{91}=")
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
"""What could end a line, drive a terminal, or turn the words round."""


class Claim(Struct, frozen=True):
    """What a receipt says: that a tournament's log has this event, and how things stood with it."""

    tournament: str
    """The tournament's id, which an import under another name leaves as it was."""
    address: str
    n: int
    hash: str
    result: str
    proof: str | None = None
    """The digest of the proof that holds this receipt, if one does."""

    @classmethod
    def read(cls, text: str) -> Self:
        if not (found := _TEXT.fullmatch(text)):
            raise BadInput("That note is signed, but it is not a receipt that this croupier can read.")
        return cls(found[1], found[2], int(found[3]), found[4], found[5], found[6])

    @property
    def text(self) -> str:
        lines = [
            _TITLE,
            f"tournament {self.tournament}",
            f"address {self.address}",
            f"event {self.n}",
            f"hash {self.hash}",
            f"result {self.result}",
            *([f"proof {self.proof}"] if self.proof else []),
        ]
        return "".join(f"{one_line(line)}\n" for line in lines)

    @property
    def where(self) -> Address:
        return read_address(self.address)

    @property
    def table(self) -> str:
        """The short address of the table that it is about, or nothing if it is about the tournament."""
        return short_table(self.where)

    @property
    def stream(self) -> str:
        """The short address of the stream that holds the event: a hand's table, or else the tournament."""
        return self.table if self.where.hand else ""


Finding: TypeAlias = Literal[
    "holds",
    "altered",
    "another-key",
    "another-tournament",
    "rewritten",
    "log-ends-sooner",
    "untrue",
    "log-damaged",
]
KeySource: TypeAlias = Literal["given", "store", "bundle", "proof"]


class ReceiptCheck(Struct, frozen=True):
    """What `verify` found of a receipt."""

    finding: Finding
    cause: str | None
    """The finding in words, unless the receipt holds."""
    verifier: str
    """The key that was trusted."""
    key_from: KeySource
    claim: Claim | None
    """None unless the trusted key signed it."""


def short_table(where: Address) -> str:
    """Return a table's short address, or nothing. An address with no sitting means the first."""
    return short_address(where.round, where.table, where.sitting or 1) if where.round and where.table else ""


def one_line(words: str) -> str:
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", words)


def read_note(path: Path) -> Note:
    """Read a saved receipt, whatever an editor, a shell or a mail program did to the ends of its lines."""
    refuse_another_kind(path, "a receipt")
    with open_text(path) as file:
        saved = file.read(LONGEST_NOTE + 1)
    if len(saved) > LONGEST_NOTE:
        raise BadInput(f"{path} is not a receipt: it is over the limit of {LONGEST_NOTE:,} characters.")
    lines = saved.lstrip("\ufeff").strip().split("\n")
    if not any(lines):
        raise BadInput(f"{path} is not a receipt: it is empty.")
    try:
        return Note.read("".join(line.rstrip(" \t") + "\n" for line in lines))
    except ValueError as error:
        if _GARBLED_SIGNATURE.fullmatch(lines[-1].rstrip()):
            raise BadInput(
                f"{path} was garbled when it was saved: its last line should begin with —. A console's "
                "encoding can do that, and to accents too. Get the receipt again, and save it as UTF-8."
            ) from None
        raise BadInput(f"{path} is not a receipt: {error}.") from None
