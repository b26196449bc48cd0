"""Ties that decide who goes on. They are never broken silently (TN-21)."""

from collections.abc import Iterator
from typing import NamedTuple

from ...domain.table.results import EntrantId
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from .league import Tiers, split


class Tie(NamedTuple):
    key: str
    """Where the tie is: a table's short address, or a stage and group such as `s1/g2`."""
    entrants: tuple[EntrantId, ...]
    fixture: Fixture | None = None


def top(tournament: Tournament, key: str, tiers: Tiers, count: int) -> list[EntrantId] | Tie:
    """Return the best `count` entrants, or the tie across the cut that no play-off or lot has yet broken."""
    for order in (*_orders(tournament, key), None):
        through: list[EntrantId] = []
        rest = list(tiers)
        while rest and len(through) + len(rest[0]) <= count:
            through += rest.pop(0)
        if len(through) == count or not rest:
            return through
        if order and all(entrant in order for entrant in rest[0]):
            tiers = [*([entrant] for entrant in through), *split(rest[0], order.__getitem__), *rest[1:]]
    return Tie(key, tuple(rest[0]))


def _orders(tournament: Tournament, key: str) -> Iterator[dict[EntrantId, int]]:
    """Yield the order from each play-off or lot so far, as a merit for each entrant in that order."""
    for tried in tournament.tie_breaks.get(key, ()):
        if not isinstance(tried, Fixture):
            yield {entrant: -place for place, entrant in enumerate(tried.order)}
        elif (result := tried.result) and not tried.struck:
            order = finishing_order(tried)
            absent = dict.fromkeys(result.absent, -len(order))
            yield absent | {entrant: -place for place, level in enumerate(order) for entrant in level}


def finishing_order(fixture: Fixture) -> Tiers:
    """Return a knockout table's entrants, best first, without those who did not appear."""
    result = fixture.result
    if result is None:
        return []
    precedence = result.precedence or (0,) * len(fixture.sides)
    merits = {
        side[0]: (-result.places[index], -precedence[index])
        for index, side in enumerate(fixture.sides)
        if side[0] not in result.absent
    }
    return split(merits, merits.__getitem__)


def going_on(tournament: Tournament, fixture: Fixture, count: int) -> list[EntrantId] | Tie:
    """Return who goes on from a finished table, or the tie in the way. Stand-ins never go on (TN-32)."""
    tiers = [[e for e in level if not tournament.entrants[e].stand_in] for level in finishing_order(fixture)]
    tiers = [level for level in tiers if level]
    if not fixture.playing_sides:
        return [entrant for level in tiers for entrant in level]
    decided = top(tournament, fixture.address, tiers, min(count, len(fixture.playing_sides) - 1))
    return decided._replace(fixture=fixture) if isinstance(decided, Tie) else decided
