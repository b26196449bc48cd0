"""Schedules known to be perfect (TN-17). A table is a list of places in the field."""

from collections.abc import Callable

from .round_robin import meetings

Tables = list[list[int]]
Design = Callable[[int], Tables]
"""Gives any round, counting from 0, and begins again after its last. A large field's are too many to list."""

X = -1
_WHIST = {
    4: [(X, 0, 1, 2)],
    8: [(X, 0, 1, 3), (2, 6, 4, 5)],
    12: [(X, 0, 1, 3), (2, 9, 6, 7), (4, 10, 5, 8)],
    16: [(X, 0, 1, 2), (3, 6, 9, 11), (4, 13, 8, 12), (5, 10, 7, 14)],
}
_TIMES_IN_GF4 = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))


def known_design(field: int, table: int, per_side: int) -> Design | None:
    """Return the perfect schedule for this field, if one is known.

    With partners, a table lists one side, then the other.
    """
    if per_side == 2 and field in _WHIST:
        return lambda turn: [
            [0 if n == X else (n + turn) % (field - 1) + 1 for n in seats] for seats in _WHIST[field]
        ]
    if per_side == 1 and table == 2 and field % 2 == 0:
        return lambda turn: [[a - 1, b - 1] for a, b in meetings(field, turn % (field - 1) + 1)]
    if per_side == 1 and field == table * table and table in (3, 5, 7):
        return _parallel_lines(table, lambda slope, x, height: (slope * x + height) % table)
    if per_side == 1 and (field, table) == (16, 4):
        return _parallel_lines(4, lambda slope, x, height: _TIMES_IN_GF4[slope][x] ^ height)
    return None


def _parallel_lines(order: int, line: Callable[[int, int, int], int]) -> Design:
    points = range(order)
    upright = [[x * order + y for y in points] for x in points]
    sloping = [
        [[x * order + line(slope, x, height) for x in points] for height in points] for slope in points
    ]
    rounds = [upright, *sloping]
    return lambda turn: rounds[turn % len(rounds)]
