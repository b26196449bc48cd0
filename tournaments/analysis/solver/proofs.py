"""What a search gives back: a bound on the points, and what the proof of that bound relied on.

It is one number. The points are the counted side's. If they reach what was needed, they are a lower bound
that this side proved, and otherwise an upper bound that the others proved.

A proof *marks* each card whose rank it relied on. It would hold just as well if the cards below a suit's
lowest mark were ranked in any other way, and that is what lets one proof stand for many cards and many
positions.
"""

from .compiling import kernel

POINTS = 511
TAKEN_BY = 1 << 9
"""Shifted up by a side: in some line of the proof, that side takes the trick now on the table."""
TAKERS = 3 * TAKEN_BY
MARKS = 11
"""The set of marked cards starts at this bit."""
NO_PROOF = -1


@kernel
def proof_for(side: int, points: int, rest: int, marks: int) -> int:
    """Return the proof that a side takes at least these points, out of the `rest` that are left."""
    return (points if side else rest - points) | marks << MARKS


@kernel
def wanted_by(side: int, need: int, rest: int) -> int:
    """Return the points with which a side settles whether the counted side gets its `need`."""
    return need if side else rest - need + 1
