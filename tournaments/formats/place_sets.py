"""Places in an order, and visiting them from the nearest outwards."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

PlaceSet: TypeAlias = int
"""A bit for each place, so that thousands of places are joined or compared in one step."""

EVERY_PLACE: PlaceSet = -1


def place_set(places: Iterable[int]) -> PlaceSet:
    return sum(1 << place for place in places)


def nearest_first(place: int, count: int) -> Iterator[int]:
    """Yield the other places below `count`, from the nearest outwards, and the later of two as near first."""
    for gap in range(1, max(place + 1, count - place)):
        yield from (other for other in (place + gap, place - gap) if 0 <= other < count)


def nearest_among(place: int, places: PlaceSet) -> Iterator[int]:
    """Yield the others among `places`, in the order of `nearest_first`."""
    later, earlier = places >> (place + 1), places & ((1 << place) - 1)
    while later or earlier:
        gap_after, gap_before = (later & -later).bit_length(), place + 1 - earlier.bit_length()
        if later and (not earlier or gap_after <= gap_before):
            yield place + gap_after
            later &= later - 1
        else:
            yield place - gap_before
            earlier ^= 1 << (place - gap_before)
