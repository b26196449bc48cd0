"""The file of what a seat saw, which docs/table-proof.md specifies, and the verdict on it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from ...domain.errors import BadInput
from ...infra.files.documents import read_document
from .file_kinds import refuse_another_kind

FORMAT = "croupier-seen/1"
MOST_FILES = 8

Count: TypeAlias = Annotated[int, Meta(ge=0, le=10**9)]
Text: TypeAlias = Annotated[str, Meta(max_length=200)]


class _Sighting(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True):
    n: Count
    """How many events the seat had been shown."""


class Commitments(_Sighting, frozen=True, tag="commitments"):
    hand: Count
    commitment: Text
    next_commitment: Text


class Hash(_Sighting, frozen=True, tag="hash"):
    hash: Text
    """That of the last hand to have ended. Empty if the page was shown none."""


class FaceUp(_Sighting, frozen=True, tag="cards"):
    hand: Count
    seat: Count
    """In front of whom the cards lay, or 0 for the middle of the table."""
    cards: Annotated[tuple[Text, ...], Meta(min_length=1, max_length=1000)]


class Gift(_Sighting, frozen=True, tag="entropy"):
    """One step in giving entropy, which is sent with each move until the server has taken it."""

    commitment: Text
    """To the shuffle that the entropy is for, as it was shown before the entropy was drawn."""
    entropy: Text
    step: Literal["drawn", "taken", "sent-with-move", "moved"]


Sighting: TypeAlias = Commitments | Hash | FaceUp | Gift


class SeenFile(Struct, frozen=True, forbid_unknown_fields=True):
    format: str
    id: Text
    """The tournament's, which stays the same under any name."""
    table: Text
    seat: Count
    """The seat that the player was first given."""
    seen: tuple[Sighting, ...]
    full: bool = False
    """The page ran out of room, and kept no more."""


class Compared(Struct, frozen=True):
    """How much of a table a seat's file speaks for."""

    hands: int = 0
    """All those that were dealt to the seat."""
    hands_with_cards: int = 0
    hands_with_hash: int = 0
    shuffles: int = 0
    shuffles_with_commitment: int = 0
    shuffles_with_entropy: int = 0


class SeenVerdict(Struct, frozen=True):
    ok: bool
    verdict: Literal["same", "differs", "unsettled"]
    """`unsettled` accuses nobody: the files do not hold enough to say."""
    table: str
    seat: int
    cause: str | None = None
    """The first thing that differs, or what is lacking."""
    n: int | None = None
    """The event at which that is, as the seat counts them."""
    compared: Compared | None = None
    full: bool = False


def read_seen(paths: Sequence[Path]) -> SeenFile:
    """Return as one file what a seat saw on each of its devices."""
    if len(paths) > MOST_FILES:
        raise BadInput(f"Give at most {MOST_FILES} files of what was seen, one for each device.")
    first, *others = files = [_read_one(path) for path in paths]
    for path, other in zip(paths[1:], others, strict=True):
        if (other.id, other.table, other.seat) != (first.id, first.table, first.seat):
            raise BadInput(f"{paths[0]} and {path} are not of the same seat at the same table.")
    seen = tuple(sighting for file in files for sighting in file.seen)
    return replace(first, seen=seen, full=any(file.full for file in files))


def _read_one(path: Path) -> SeenFile:
    refuse_another_kind(path, "what a seat saw")
    advice = 'Give the file that a seat\'s page saves with "Save what I saw".'
    try:
        document = read_document(path)
    except BadInput as error:
        raise BadInput(f"{error} {advice}") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise BadInput(f"{path} is not in the format {FORMAT}. {advice}")
    try:
        return msgspec.convert(document, SeenFile)
    except msgspec.ValidationError as error:
        raise BadInput(f"{path} is damaged: {str(error)[:200]}.") from None
