"""A file to be loaded, and whatever the director has settled about how to read it."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct, field

from ...domain.errors import BadInput

if TYPE_CHECKING:
    from ...infra.files.spreadsheets import Line
    from .columns import Column

GivenColumns = Mapping[str, str | Sequence[str]] | Sequence[tuple[str, str]]
"""What `--column` says: for each role, the headings or letters of its columns. "" is for none."""


IGNORED = "ignore"
"""The role of a column that is to be read as nothing."""


class Findings(Struct):
    """What reading a file has found so far. It is there to be shown even if the file is then refused."""

    sheets: list[str] = field(default_factory=list)
    roles: Sequence[str] = ()
    """Those that a column of this file can have."""
    columns: "Sequence[Column]" = ()
    read_as: "Mapping[Column, str]" = field(default_factory=dict)
    lines: "Sequence[Line]" = ()
    """As they are written, before any is mended or left out."""
    faults: dict[int, str] = field(default_factory=dict)
    """What is wrong with each bad line, by its number."""


class Source(NamedTuple):
    path: Path
    columns: Sequence[tuple[str, str]] = ()
    """Each role that was given, with a column's heading or letter."""
    sheet: str | None = None
    data: bytes | None = None
    """The bytes of a file that was uploaded. Its `path` is then only a name, and is never opened."""
    findings: Findings | None = None
    left_out: Collection[int] = ()
    """The numbers of the lines to pass over."""
    mended: Mapping[int, Sequence[str]] | None = None
    """The cells to read in place of a line's own, by its number."""


def source_of(file: str | Path | None, columns: GivenColumns, sheet: str | None) -> Source | None:
    if not file:
        if columns or sheet is not None:
            raise BadInput("--column and --sheet say how to read a file, so they go with --file.")
        return None
    if isinstance(columns, Mapping):
        listed = {role: [typed] if isinstance(typed, str) else typed for role, typed in columns.items()}
        columns = [(role, each) for role, typed in listed.items() for each in typed]
    return Source(Path(file), columns, sheet)
