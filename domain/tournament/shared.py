"""One copy of each value that comes up at table after table, however long the tournament."""

from collections.abc import Hashable, Iterable
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from .events import Seating

H = TypeVar("H", bound=Hashable)


class Shared:
    def __init__(self) -> None:
        self._values: dict[Hashable, Hashable] = {}
        self._no_options: dict[str, Any] = {}

    def _one(self, value: H) -> H:
        return cast(H, self._values.setdefault(value, value))

    def sides(self, sides: Iterable[tuple[H, ...]]) -> tuple[tuple[H, ...], ...]:
        return tuple([self._one(side) for side in sides])

    def seating(self, seating: Seating) -> Seating:
        options = seating.options or self._no_options
        return replace(
            seating, sides=self.sides(seating.sides), slot=self._one(seating.slot), options=options
        )
