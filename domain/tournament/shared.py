"""Keeping a long tournament small: one copy of what comes up at table after table, and the rest packed."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, TypeVar, cast

from msgspec import json
from msgspec.structs import replace

from ..table.results import EntrantId
from .events import Seating

H = TypeVar("H", bound=Hashable)
Playing = Mapping[EntrantId, Sequence[str]]
"""The people who play for each entrant, by id."""


def packed(value: object) -> bytes:
    # The encoder leaves room to spare in what it returns, and a copy has none.
    return bytes(memoryview(json.encode(value)))


class Shared:
    def __init__(self) -> None:
        self._values: dict[Hashable, Hashable] = {}
        self._no_options: dict[str, Any] = {}
        self._playing: dict[EntrantId, Sequence[str]] = {}

    def _one(self, value: H) -> H:
        return cast(H, self._values.setdefault(value, value))

    def seating(self, seating: Seating) -> Seating:
        sides, options = (
            tuple([self._one(side) for side in seating.sides]),
            seating.options or self._no_options,
        )
        return replace(seating, sides=sides, slot=self._one(seating.slot), options=options)

    def playing(self, at_a_table: Playing) -> Playing:
        """Return a mapping that holds the one given. Tables share it until a team changes its players."""
        if any(self._playing.get(entrant, people) != people for entrant, people in at_a_table.items()):
            self._playing = {}
        self._playing.update(at_a_table)
        return self._playing
