"""Rounds that are planned and not yet seated (TN-17)."""

from collections.abc import Iterator, Mapping

from msgspec import Struct, json

from ..table.results import EntrantId
from .events import Lineup, RoundPlanned
from .shared import packed


class PlannedRound(Struct):
    tables: list[Lineup]
    byes: list[EntrantId]


_PART = json.Decoder(tuple[list[Lineup], list[EntrantId]])


class Plan(Mapping[int, PlannedRound]):
    """A group's planned rounds, by their index in the stage. Few are read at a time, so they are packed."""

    def __init__(self) -> None:
        self._parts: dict[int, list[bytes]] = {}

    def __getitem__(self, index: int) -> PlannedRound:
        planned = PlannedRound([], [])
        for tables, byes in map(_PART.decode, self._parts[index]):
            planned.tables += tables
            planned.byes += byes
        return planned

    def __contains__(self, index: object) -> bool:
        return index in self._parts

    def __iter__(self) -> Iterator[int]:
        return iter(self._parts)

    def __len__(self) -> int:
        return len(self._parts)

    @property
    def last(self) -> int:
        return next(reversed(self._parts))

    def add(self, event: RoundPlanned) -> None:
        """A round's first part takes the place of what was planned for that round and for those after it."""
        if event.first:
            while self._parts and self.last >= event.index:
                self._parts.popitem()
            self._parts[event.index] = []
        self._parts[event.index].append(packed((event.tables, event.byes)))
