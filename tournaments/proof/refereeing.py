"""Judging a file of hand records. It needs no store."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from ...domain.engine.record import read_record
from ...domain.engine.referee import Verdict, judge
from ...domain.errors import BadInput, InvalidRecord
from ...infra.files.documents import read_documents
from ...infra.plugins import find_game


class Invalid(Struct, frozen=True):
    """A line of a file of JSON lines that is no valid record."""

    invalid: str
    line: int


def referee_record(written: object) -> Verdict:
    if isinstance(written, BadInput):
        raise InvalidRecord(str(written))
    return judge(read_record(written, find_game))


def referee_file(path: Path) -> Iterator[tuple[int | None, Verdict | Invalid]]:
    """Each record's line and verdict. A file that is one record has no line, and raises if it is invalid."""
    for line, written in read_documents(path):
        try:
            yield line, referee_record(written)
        except BadInput as error:
            if line is None:
                raise InvalidRecord(f"{path}, {error}".replace(", it is", " is", 1)) from None
            yield line, Invalid(str(error), line)
