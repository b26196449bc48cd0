"""The hands in a file for `record`: hand records, or the lines of a score sheet."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ...domain.errors import BadInput
from ...domain.table.table import Table
from ...infra.files.documents import SUFFIXES, read_documents
from ..commands.recording import Written

if TYPE_CHECKING:
    from .score_sheet import ScoreSheet

MOST_HANDS = 10_000
Hands = str | Path | Mapping[str, object] | Sequence[Mapping[str, object]]
"""A file, a hand record, or a list of records."""


def written_hands(
    hands: Hands, score_sheet: "ScoreSheet", sheet: str | None, notes: list[str]
) -> list[Written]:
    if isinstance(hands, Mapping):
        return [("", partial(_as_given, hands))]
    if not isinstance(hands, str | Path):
        return [(f"record {number}", partial(_as_given, hand)) for number, hand in enumerate(hands, start=1)]
    path = Path(hands)
    if path.suffix.lower() not in SUFFIXES and str(path) != "-":
        lines, file_notes = score_sheet.read(path, sheet)
        notes += file_notes
        return [(f"{path}, line {number}", partial(score_sheet.record, cells)) for number, cells in lines]
    found: list[Written] = []
    for line, value in read_documents(path):
        found.append((f"{path}, line {line}" if line else str(path), partial(_as_given, value)))
        if len(found) > MOST_HANDS:
            raise BadInput(f"{path} is over the limit of {MOST_HANDS:,} hands.")
    return found


def _as_given(value: object, table: Table) -> object:
    if isinstance(value, BadInput):
        raise value
    return value
