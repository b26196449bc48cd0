"""Telling the files of proof apart, so that one given in the wrong place is pointed to the right one."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Literal

from ...domain.errors import BadInput

Kind = Literal["a receipt", "a proof of one table", "a bundle", "what a seat saw", "a store", "a private key"]

_KINDS: dict[Kind, tuple[bytes, str]] = {
    "a receipt": (rb"croupier receipt v", "To check it: verify CUP --receipt {path}"),
    "a proof of one table": (rb'\{"proof":', "To check it: verify {path}"),
    "a bundle": (rb'\{"format": ?\d+, ?"tournament":', "To check it: verify {path}"),
    "what a seat saw": (rb'\{\s*"format":\s*"croupier.seen', "To check it: verify PROOF --seen {path}"),
    "a store": (rb"SQLite format 3", "To check it: verify --db {path}"),
    "a private key": (rb"PRIVATE\+KEY\+", "Keep it secret."),
}


def refuse_another_kind(path: Path, wanted: Kind) -> None:
    """Raise `BadInput`, saying where the file goes, if it is of a known kind but not the `wanted` one."""
    start = b""
    with suppress(OSError):
        # A pipe cannot be read twice.
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(1024)
    # Without its zero bytes and its mark, the start reads the same in any Unicode encoding.
    start = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \r\n")
    for kind, (pattern, advice) in _KINDS.items():
        if kind != wanted and re.match(pattern, start):
            raise BadInput(f"{path} is not {wanted}: it looks like {kind}. {advice.format(path=path)}")
