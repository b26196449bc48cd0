"""The order in which a field enters a bracket, so that group-mates meet late and kin not at once (TN-24)."""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from operator import add

from ...domain.engine.shuffle import lots
from ...domain.table.results import EntrantId
from .apart import Families, Kin
from .bracket import seeding
from .halves import Halves, outwards

Cost = tuple[int, ...]
"""Kin drawn against each other; the pairs of group-mates who could meet by each round; unearned byes."""

MOST_WANDERING = 30_000


def bracket_order(
    by_merit: Sequence[EntrantId],
    places: Mapping[EntrantId, int],
    came_from: Mapping[EntrantId, int],
    families: Families,
) -> list[EntrantId]:
    """Return the entrants in the order of their start numbers. Only those of one place change numbers.

    The judge asks for this order too, so a change in what it returns must leave stored logs verifying.
    """
    if not came_from and not families:
        return list(by_merit)
    draws = []
    # An earned bye changes hands only if that puts off a meeting.
    for byes_held in (True, False):
        draws.append(draw := _Draw(by_merit, places, came_from, Kin(families), byes_held))
        draw.halve()
        draw.settle()
        draw.wander()
        if draw.is_perfect():
            break
    return min(draws, key=_Draw.cost).order


def first_opponents(count: int) -> dict[int, int]:
    """Return whom each place in the order meets in round 1, counting from 0. One with a bye is left out."""
    lines = seeding(count)
    matches = [(a - 1, b - 1) for a, b in zip(lines[::2], lines[1::2], strict=True) if b <= count]
    return dict(matches) | {b: a for a, b in matches}


class _Draw:
    """A bracket being filled. Numbers count from 0 here, and a line is a number's row on the chart."""

    def __init__(
        self,
        by_merit: Sequence[EntrantId],
        places: Mapping[EntrantId, int],
        came_from: Mapping[EntrantId, int],
        kin: Kin,
        byes_held: bool,
    ) -> None:
        self.order, self._kin = list(by_merit), kin
        # Whoever came from no group, as a wild card may, is a group of one.
        self._group: dict[EntrantId, Hashable] = {
            entrant: came_from.get(entrant, (entrant,)) for entrant in by_merit
        }
        lines = seeding(len(by_merit))
        self._line = {number - 1: line for line, number in enumerate(lines)}
        self._rounds = range(1, len(lines).bit_length() - 1 if came_from else 1)
        """The rounds before the final. Two lines can meet by round r if they are equal but for r low bits."""
        playing = first_opponents(len(by_merit))
        self._byes = set(range(len(by_merit))) - playing.keys()
        # Two who have byes may be neighbours, whose first match is then as certain as any in round 1.
        after_byes = first_opponents(len(lines) // 2).items()
        self._opponent = playing | {a: b for a, b in after_byes if {a, b} <= self._byes}
        self._kinds = [(places[e], byes_held and n in self._byes) for n, e in enumerate(by_merit)]
        """Numbers are exchanged only with others of their kind."""
        self._of_kind = defaultdict(list)
        for number, kind in enumerate(self._kinds):
            self._of_kind[kind].append(number)
        self._earned_a_bye = {by_merit[number] for number in self._byes}
        self._members = Counter[tuple[Hashable, int, int]]()
        """How many of a group are in each part of the bracket: by group, round and part."""
        self._numbers_of = defaultdict[Hashable, set[int]](set)
        for number in range(len(by_merit)):
            self._count(number, 1)

    def cost(self) -> Cost:
        pairs = Counter[int]()
        for (_, round_, _), members in self._members.items():
            pairs[round_] += members * (members - 1) // 2
        kin, byes = self._first_matches(range(len(self.order)))
        return kin // 2, *(pairs[round_] for round_ in self._rounds), byes

    def halve(self) -> None:
        """Split each group evenly between the halves, then between the quarters of each half, and so on."""
        for round_ in reversed(self._rounds):
            parts = defaultdict(list)
            for number in range(len(self.order)):
                parts[self._line[number] >> (round_ + 1)].append(number)
            for numbers in parts.values():
                half = {number: 1 if self._line[number] >> round_ & 1 else -1 for number in numbers}
                # Two by two at first, so that a group's winner and runner-up are the last to meet.
                self._balance(half, self._two_by_two(numbers))
                self._balance(half, self._group)

    def _two_by_two(self, numbers: Sequence[int]) -> dict[EntrantId, Hashable]:
        seen, twos = Counter[Hashable](), dict[EntrantId, Hashable]()
        for entrant in (self.order[number] for number in numbers):
            group = self._group[entrant]
            twos[entrant] = group, seen[group] // 2
            seen[group] += 1
        return twos

    def _balance(self, half: Mapping[int, int], team: Mapping[EntrantId, Hashable]) -> None:
        """Exchange numbers of one kind between two halves, until each team is split as evenly as can be."""
        halves = Halves(half, self._kinds, {number: team[self.order[number]] for number in half})
        improved = True
        while improved:
            improved = False
            for number in reversed(list(half)):
                for a, b in halves.even_out(team[self.order[number]]):
                    self._exchange(a, b)
                    improved = True

    def settle(self) -> None:
        """Make the best exchange for each entrant who is ill placed, for as long as that lowers the cost."""
        numbers = range(len(self.order))
        alike = {kind: defaultdict[Hashable, list[int]](list) for kind in self._of_kind}
        for number in numbers:
            alike[self._kinds[number]][self._situation(number)].append(number)
        uneven, improved = self._in_uneven_groups(numbers), True
        while improved:
            improved = False
            for number in filter(self._is_ill_placed, reversed(numbers)):
                peers = self._worth_trying(number, alike[self._kinds[number]].values(), uneven)
                change, _, peer = min((self._change(number, n), abs(n - number), -n) for n in peers)
                if change < self._change(number, number):
                    touched = self._match_of(number) | self._match_of(-peer)
                    for each in touched:
                        alike[self._kinds[each]][self._situation(each)].remove(each)
                    self._exchange(number, -peer)
                    for each in touched:
                        insort(alike[self._kinds[each]][self._situation(each)], each)
                    if any(change[1:-1]) or not uneven.isdisjoint((number, -peer)):
                        uneven = self._in_uneven_groups({*uneven, number, -peer})
                    improved = True

    def _in_uneven_groups(self, numbers: Iterable[int]) -> set[int]:
        """Return all the numbers of each group that holds one of these, and is not spread evenly."""
        groups = (self._numbers_of[group] for group in {self._group[self.order[n]] for n in numbers})
        return {number for held in groups if any(map(self._is_crowded, held)) for number in held}

    def _situation(self, number: int) -> Hashable:
        """Return all that decides what an exchange with this number costs, but for its holder's group."""
        holder = self.order[number]
        against = self._kin.of(self.order[self._opponent[number]]) if number in self._opponent else None
        bye = number in self._byes, holder in self._earned_a_bye
        return self._kin.of(holder), against, bye

    def _worth_trying(self, number: int, situations: Iterable[list[int]], uneven: set[int]) -> Iterable[int]:
        """Return some of a number's peers, among whom is the nearest of those best to exchange with.

        No exchange improves a group that is spread evenly, as all are whose numbers are not in `uneven`. So
        nobody else in a situation does better than the nearest whose exchange leaves the groups no worse.
        """
        if number in uneven or len(uneven) >= len(self._peers(number)):
            return self._peers(number)
        match = self._match_of(number)
        found = match | uneven
        for numbers in situations:
            for one_side in outwards(numbers, number):
                for other in one_side:
                    found.add(other)
                    if not (other in match or other in uneven or any(self._pairs_added(number, other))):
                        break
        return [other for other in found if self._kinds[other] == self._kinds[number]]

    def _match_of(self, number: int) -> set[int]:
        return {number, self._opponent.get(number, number)}

    def wander(self) -> None:
        """Get out of a poor local best by exchanges that need not help, and keep the best order seen."""
        draws, work = lots(bytes(32), "bracket"), 0
        best, cost = (self.cost(), list(self.order)), self.cost()
        while work < MOST_WANDERING and (ill := list(filter(self._is_ill_placed, range(len(self.order))))):
            number = ill[draws.below(len(ill))]
            peers = draws.shuffled([peer for peer in self._peers(number) if peer != number])
            work += len(self.order)
            if not peers:
                continue
            at_random = not draws.below(8)
            peer = peers[0] if at_random else min(peers, key=lambda n: sum(self._change(number, n)[:-1]))
            cost = tuple(map(add, cost, self._change(number, peer)))
            self._exchange(number, peer)
            if cost < best[0]:
                best = cost, list(self.order)
        for number, entrant in enumerate(best[1]):
            self._count(number, -1)
            self.order[number] = entrant
            self._count(number, 1)

    def is_perfect(self) -> bool:
        return not any(map(self._is_ill_placed, range(len(self.order))))

    def _peers(self, number: int) -> list[int]:
        return self._of_kind[self._kinds[number]]

    def _is_ill_placed(self, number: int) -> bool:
        return bool(self._first_matches([number])[0]) or self._is_crowded(number)

    def _is_crowded(self, number: int) -> bool:
        """Whether the entrant is on the fuller side of some uneven split of their group."""
        group, line = self._group[self.order[number]], self._line[number]
        return any(
            self._members[group, round_, line >> round_]
            > self._members[group, round_, line >> round_ ^ 1] + 1
            for round_ in self._rounds
        )

    def _change(self, a: int, b: int) -> Cost:
        """Return what exchanging two numbers would add to the cost."""
        before = self._first_matches([a, b])
        self.order[a], self.order[b] = self.order[b], self.order[a]
        after = self._first_matches([a, b])
        self.order[a], self.order[b] = self.order[b], self.order[a]
        return after[0] - before[0], *self._pairs_added(a, b), after[1] - before[1]

    def _pairs_added(self, a: int, b: int) -> Iterator[int]:
        return (self._added(a, b, round_) + self._added(b, a, round_) for round_ in self._rounds)

    def _added(self, number: int, to: int, round_: int) -> int:
        group, here, there = self._group[self.order[number]], self._line[number], self._line[to]
        if here >> round_ == there >> round_ or group == self._group[self.order[to]]:
            return 0
        return (
            self._members[group, round_, there >> round_] - self._members[group, round_, here >> round_] + 1
        )

    def _first_matches(self, numbers: Sequence[int]) -> tuple[int, int]:
        """Return how many of these numbers meet kin, and how many have a bye that another earned."""
        kin = byes = 0
        for number in numbers:
            if number in self._opponent:
                kin += self._kin.between(self.order[number], [self.order[self._opponent[number]]])
            if number in self._byes and self.order[number] not in self._earned_a_bye:
                byes += 1
        return kin, byes

    def _exchange(self, a: int, b: int) -> None:
        for number in (a, b):
            self._count(number, -1)
        self.order[a], self.order[b] = self.order[b], self.order[a]
        for number in (a, b):
            self._count(number, 1)

    def _count(self, number: int, step: int) -> None:
        group = self._group[self.order[number]]
        if step > 0:
            self._numbers_of[group].add(number)
        else:
            self._numbers_of[group].remove(number)
        for round_ in self._rounds:
            self._members[group, round_, self._line[number] >> round_] += step
