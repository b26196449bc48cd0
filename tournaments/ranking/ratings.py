"""Ratings (TN-49)."""

from collections.abc import Mapping, Sequence
from math import copysign, floor

START = 1500


def changes(
    ratings: Mapping[str, int], sides: Sequence[Sequence[str]], places: Sequence[int], k: int
) -> list[int]:
    """Return, for each side, what one match adds to the rating of each of its members."""
    from statistics import fmean

    strengths = [fmean(ratings.get(person, START) for person in side) for side in sides]
    found = []
    for side, (ours, place) in enumerate(zip(strengths, places, strict=True)):
        surprises = [
            (1 if place < its_place else 0.5 if place == its_place else 0)
            - 1 / (1 + 10 ** ((theirs - ours) / 400))
            for other, (theirs, its_place) in enumerate(zip(strengths, places, strict=True))
            if other != side
        ]
        # Rounded first, so that a float's last bit never decides a half.
        change = round(k * fmean(surprises), 9) if surprises else 0
        found.append(int(copysign(floor(abs(change) + 0.5), change)))
    return found
