"""Table sizes (TN-4), the snake (TN-16), and partners within a table."""

from collections.abc import Iterator, Sequence
from itertools import combinations, cycle
from typing import TypeVar

from ...domain.table.results import EntrantId
from ...domain.tournament.events import Lineup
from ...domain.tournament.meetings import History

T = TypeVar("T")


def table_sizes(field: int, least: int, most: int) -> list[int]:
    """Return the sizes of the tables that seat as many of the field as can be seated, larger tables first."""
    for seated in range(field, 0, -1):
        tables = -(-seated // most)
        if tables * least <= seated:
            return [seated // tables + (table < seated % tables) for table in range(tables)]
    return []


def snake(order: Sequence[T], sizes: Sequence[int]) -> list[list[T]]:
    """Deal to tables 1 to T, then T to 1, and so on, skipping those that are full."""
    tables: list[list[T]] = [[] for _ in sizes]
    turns = cycle([*range(len(sizes)), *reversed(range(len(sizes)))])
    for entrant in order:
        tables[next(table for table in turns if len(tables[table]) < sizes[table])].append(entrant)
    return tables


def in_turn(order: Sequence[T], sizes: Sequence[int]) -> list[list[T]]:
    """Fill table 1, then table 2, and so on."""
    entrants = iter(order)
    return [[next(entrants) for _ in range(size)] for size in sizes]


def each_alone(table: Sequence[EntrantId]) -> Lineup:
    return tuple((entrant,) for entrant in table)


def choose_partners(table: Sequence[EntrantId], per_side: int, history: History) -> Lineup:
    """Return a table split into the sides with the fewest repeated partnerships (TN-16).

    Among equal splits, the first entrant partners the last.
    """
    if per_side == 1 or len(table) != 2 * per_side:
        return each_alone(table)
    return min(_splits(table, per_side), key=history.repeated_partnerships)


def _splits(table: Sequence[EntrantId], per_side: int) -> Iterator[Lineup]:
    for mates in combinations(reversed(table[1:]), per_side - 1):
        yield (table[0], *reversed(mates)), tuple(entrant for entrant in table[1:] if entrant not in mates)
