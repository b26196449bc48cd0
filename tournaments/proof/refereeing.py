"""Judging a file of hand records. It needs no store."""

from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec import Struct

from ...domain.engine.record import HandRecord, read_record
from ...domain.engine.referee import Verdict, judge
from ...domain.errors import BadInput, InvalidRecord
from ...infra.files.documents import read_documents
from ...infra.plugins import find_game


class Invalid(Struct, frozen=True):
    """The verdict on a line that is not a valid record, in a file of JSON lines."""

    invalid: str
    line: int


Addition = Callable[[Verdict, HandRecord], Verdict]
"""Adds to a verdict what the rules alone cannot say."""


def referee_record(written: object, add: Addition) -> Verdict:
    if isinstance(written, BadInput):
        raise InvalidRecord(str(written))
    record = read_record(written, find_game)
    return add(judge(record), record)


def referee_file(path: Path, add: Addition) -> Iterator[tuple[int | None, Verdict | Invalid]]:
    """Yield each record's line number and verdict.

    A file that is one record gives None for the line, and raises `InvalidRecord` if the record is invalid.
    """
    for line, written in read_documents(path):
        try:
            yield line, referee_record(written, add)
        except BadInput as error:
            if line is None:
                raise InvalidRecord(f"{path}, {error}".replace(", it is", " is", 1)) from None
            yield line, Invalid(str(error), line)
