"""The start numbers and groups with which a stage begins (TN-2, TN-23, TN-24, TN-63)."""

from collections.abc import Iterator

from ...domain.table.results import EntrantId
from ...domain.tournament.tournament import Tournament
from ..formats.bracket_order import bracket_order, first_opponents
from ..formats.carousel import carousel_order
from ..formats.place_sets import nearest_first
from ..formats.sizes import snake
from ..formats.spreading import separated
from .field import Field


def start_numbers(tournament: Tournament, field: Field) -> dict[EntrantId, int]:
    """Return each entrant's group, or 0 if there are none, in the order of their start numbers."""
    count, by_merit = tournament.rules_of(field.stage).groups, list(field.places)
    merit = {entrant: index for index, entrant in enumerate(by_merit)}
    groups = snake(by_merit, [len(by_merit)] * count)
    if count > 1:
        groups = separated(groups, tournament.apart, order=by_merit)
    numbered = {}
    for group, members in enumerate(groups, start=1 if count > 1 else 0):
        members.sort(key=merit.__getitem__)
        for holder, entrant in zip(members, _in_order(tournament, field, members), strict=True):
            numbered[merit[holder]] = entrant, group
    return dict(numbered[index] for index in range(len(by_merit)))


def _in_order(tournament: Tournament, field: Field, members: list[EntrantId]) -> list[EntrantId]:
    """Return a group's members, reordered if their numbers decide who meets whom."""
    rules = tournament.rules_of(field.stage)
    if _joins_groups(tournament, field):
        return bracket_order(members, field.places, field.came_from, tournament.apart)
    if rules.is_bracket:
        return bracket_order(members, dict.fromkeys(members, 1), {}, tournament.apart)
    if rules.format == "carousel":
        return carousel_order(members, rules.rounds, tournament.apart)
    return members


def _joins_groups(tournament: Tournament, field: Field) -> bool:
    """Whether the stage is one bracket for the qualifiers of several groups."""
    rules = tournament.rules_of(field.stage)
    return bool(field.came_from) and rules.is_bracket and rules.groups == 1


def are_fair(tournament: Tournament, field: Field, given: dict[EntrantId, int]) -> bool:
    """Whether a stage may begin with these start numbers and groups.

    No number leaves the order of merit without a cause (TN-24). Parting group-mates in the first round is
    one that shows in the numbers themselves. Any other change must be the very one that the draw makes.
    """
    only_groups_matter = _joins_groups(tournament, field) and not (tournament.apart or any(given.values()))
    if only_groups_matter and _FirstRound(field, list(given)).explains_every_change():
        return True
    return list(given.items()) == list(start_numbers(tournament, field).items())


class _FirstRound:
    """A bracket's first round as it was given, beside that of the order of merit. Numbers count from 0."""

    def __init__(self, field: Field, given: list[EntrantId]) -> None:
        self._field, self._given, self._by_merit = field, given, list(field.places)
        self._opponent = first_opponents(len(given))

    def explains_every_change(self) -> bool:
        """Whether the changes part group-mates in the first round, as near as can be, and do nothing else."""
        places = self._field.places
        if [places.get(entrant) for entrant in self._given] != list(places.values()):
            return False
        before, after = self._rematches(self._by_merit), self._rematches(self._given)
        if any(self._has_changed(number) or any(self._ways_out(number)) for number in after):
            return False
        rings = list(self._rings())
        if sum(len(ring) - 1 for ring in rings) > len(before) - len(after):
            return False
        return all(
            len(ring - before) <= 1 and any(self._went_nearest(number, ring) for number in ring & before)
            for ring in rings
        )

    def _are_mates(self, a: EntrantId, b: EntrantId) -> bool:
        came_from = self._field.came_from
        return a in came_from and came_from[a] == came_from.get(b)

    def _rematches(self, order: list[EntrantId]) -> set[int]:
        """Return the worse number of each match between group-mates."""
        return {a for a, b in self._opponent.items() if a > b and self._are_mates(order[a], order[b])}

    def _has_changed(self, number: int) -> bool:
        """Whether a number, or the one that it meets, has changed hands."""
        return any(self._given[n] != self._by_merit[n] for n in (number, self._opponent.get(number, number)))

    def _ways_out(self, number: int) -> Iterator[int]:
        """Yield how far off is each unchanged number that would end a rematch, nearest first."""
        order, places = self._by_merit, self._field.places
        for other in nearest_first(number, len(order)):
            if places[order[other]] == places[order[number]] and not self._has_changed(other):
                match = other, self._opponent.get(other, other)
                if not any(self._are_mates(order[number], order[n]) for n in match):
                    yield abs(other - number)

    def _went_nearest(self, number: int, ring: set[int]) -> bool:
        gone = min(abs(other - number) for other in ring - {number})
        return gone <= next(self._ways_out(number), gone)

    def _rings(self) -> Iterator[set[int]]:
        """Yield each set of numbers that changed hands among themselves."""
        earned = {entrant: number for number, entrant in enumerate(self._by_merit)}
        moves = {n: earned[entrant] for n, entrant in enumerate(self._given) if earned[entrant] != n}
        while moves:
            ring, number = set(), next(reversed(moves))
            while number in moves:
                ring.add(number)
                number = moves.pop(number)
            yield ring
