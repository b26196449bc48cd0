"""Improving a schedule by exchanging entrants within its rounds (TN-17)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ...domain.engine.shuffle import Draws
from ...domain.table.results import EntrantId
from ...domain.tournament.events import Lineup
from ...domain.tournament.meetings import History, Pair
from .apart import Kin

Cost = tuple[int, int, int, int]
"""Kin together, repeated partnerships, repeats, and the sum of the squares of each entrant's short tables."""

NO_CHANGE: Cost = (0, 0, 0, 0)
MOST_WANDERING = 40_000
Counts = defaultdict[EntrantId, Counter[EntrantId]]


@dataclass(slots=True, eq=False)
class Seat:
    """A place in a round. A bye is a place with nobody else at it."""

    entrant: EntrantId
    table: int
    partners: "Seats" = ()
    opponents: "Seats" = ()
    short: bool = False


Seats = tuple[Seat, ...]
BYE = -1


class Schedule:
    def __init__(self, past: Sequence[History], short_tables: Counter[EntrantId], kin: Kin) -> None:
        self._kin = kin or None
        self.rounds: list[list[Seat]] = []
        self._lineups: list[list[tuple[Seats, ...]]] = []
        self._byes: dict[EntrantId, int] = {}
        self._bye_rounds: dict[EntrantId, list[int]] = {}
        self.met = _by_entrant(history.met for history in past)
        self.partnered = _by_entrant(history.partnered for history in past)
        self.short = short_tables.copy()

    def close(self) -> None:
        """Free the seats now. They refer to each other, so they would wait for the garbage collector."""
        for seats in self.rounds:
            for seat in seats:
                seat.partners = seat.opponents = ()

    def add_round(self, tables: Iterable[Lineup], byes: list[EntrantId]) -> None:
        lineups = [tuple(tuple(Seat(e, n) for e in side) for side in table) for n, table in enumerate(tables)]
        largest = max((sum(map(len, table)) for table in lineups), default=0)
        seats = [Seat(entrant, BYE) for entrant in byes]
        for table in lineups:
            at_table = [seat for side in table for seat in side]
            for side in table:
                for seat in side:
                    seat.partners = tuple(other for other in side if other is not seat)
                    seat.opponents = tuple(other for them in table if them is not side for other in them)
                    seat.short = len(at_table) < largest
                    self.short[seat.entrant] += seat.short
                    self.met[seat.entrant].update(other.entrant for other in seat.opponents)
                    self.partnered[seat.entrant].update(other.entrant for other in seat.partners)
            seats += at_table
        self.rounds.append(seats)
        self._lineups.append(lineups)

    def free_the_byes(self, byes: dict[EntrantId, int]) -> None:
        """Let exchanges move byes too, given how many each entrant has in all."""
        self._byes = byes
        self._bye_rounds = {e: [] for e in byes}
        for index in range(len(self.rounds)):
            for entrant in self.byes(index):
                self._bye_rounds[entrant].append(index)

    def tables(self, index: int) -> list[Lineup]:
        return [
            tuple(tuple(seat.entrant for seat in side) for side in table) for table in self._lineups[index]
        ]

    def byes(self, index: int) -> list[EntrantId]:
        return [seat.entrant for seat in self.rounds[index] if seat.table == BYE]

    def repeats(self) -> tuple[int, int]:
        """Return the counts of repeated partnerships and repeats. An n-th meeting counts n - 1 (TN-14)."""
        partnered, met = (
            sum(n * (n - 1) for others in counts.values() for n in others.values()) // 4
            for counts in (self.partnered, self.met)
        )
        return partnered, met

    def settle(self, indexes: Iterable[int]) -> None:
        """Exchange until no exchange within any of these rounds improves the schedule."""
        indexes = list(indexes)
        while sum(self._sweep(index) for index in indexes):
            pass

    def wander(self, draws: Draws) -> None:
        """Try exchanges at random, taking those that do no harm, to get out of a poor local best."""
        seats = sum(map(len, self.rounds))
        left = sum(self.repeats()) + sum(self._kin_at(seat) for each in self.rounds for seat in each) // 2
        for _ in range(min(400 * seats, MOST_WANDERING) if left else 0):
            index = draws.below(len(self.rounds))
            if not (round_ := self.rounds[index]):
                continue
            a, b = round_[draws.below(len(round_))], round_[draws.below(len(round_))]
            if self._allowed(index, a, b) and (change := self._change(a, b)) <= NO_CHANGE:
                self._exchange(index, a, b)
                if not (left := left + sum(change[:3])):
                    return

    def _sweep(self, index: int) -> int:
        made = 0
        fewest_short = min((self.short[seat.entrant] for seat in self.rounds[index]), default=0)
        seats = self.rounds[index]
        # Once families are spread evenly, only a bye can part any more of them.
        for_kin = [seat for seat in seats if seat.table == BYE] if self._kin_are_spread(index) else seats
        hopeful = self._who_could_gain(seats, fewest_short)
        for a in seats:
            # An exchange can only help if one of the two has something to be rid of.
            needy = self._in_trouble(a) or self._is_often_short(a, fewest_short)
            if not (needy or self._kin_at(a)):
                continue
            others = for_kin if not needy else seats if a in hopeful else filter(hopeful.__contains__, seats)
            for b in others:
                if self._allowed(index, a, b) and self._change(a, b) < NO_CHANGE:
                    self._exchange(index, a, b)
                    hopeful.update(*((seat, *seat.partners, *seat.opponents) for seat in (a, b)))
                    made += 1
                    break
        return made

    def _who_could_gain(self, seats: list[Seat], fewest_short: int) -> set[Seat]:
        """Return the seats at which another entrant might do better. A helpful exchange takes in one of them.

        Late in a long schedule everyone has repeats, and few of those could be spared.
        """
        field = [seat.entrant for seat in seats]

        def sees_too_much_of(counts: Counts, mate: Seat, seat: Seat) -> bool:
            theirs = counts[mate.entrant]
            often = theirs[seat.entrant] - 1
            return often > 0 and any(theirs.get(other, 0) < often for other in field if other != mate.entrant)

        return {
            seat
            for seat in seats
            if self._kin_at(seat)
            or self._is_often_short(seat, fewest_short)
            or any(
                sees_too_much_of(counts, mate, seat)
                for counts, mates in self._company(seat)
                for mate in mates
            )
        }

    def _is_often_short(self, seat: Seat, fewest_short: int) -> bool:
        return seat.short and self.short[seat.entrant] > fewest_short + 1

    def _in_trouble(self, seat: Seat) -> bool:
        met, partnered = self.met[seat.entrant], self.partnered[seat.entrant]
        return any(met[s.entrant] > 1 for s in seat.opponents) or any(
            partnered[s.entrant] > 1 for s in seat.partners
        )

    def _kin_are_spread(self, index: int) -> bool:
        return self._kin is None or self._kin.are_spread_evenly(
            [[entrant for side in table for entrant in side] for table in self.tables(index)]
        )

    def _kin_at(self, seat: Seat, taken_from: Seat | None = None) -> int:
        """Return how many kin a seat's entrant has at its table, or would have if taken from another seat."""
        if self._kin is None:
            return 0
        company = (other.entrant for other in (*seat.partners, *seat.opponents))
        return self._kin.between((taken_from or seat).entrant, company)

    def _allowed(self, index: int, a: Seat, b: Seat) -> bool:
        if a.table == b.table:
            return bool(a.partners) and a is not b and b not in a.partners
        if BYE not in (a.table, b.table):
            return True
        # Only the latest of one's byes may move, and only to someone who is due one by that round.
        resting, playing = (a.entrant, b.entrant) if a.table == BYE else (b.entrant, a.entrant)
        return (
            playing in self._byes
            and self._byes[resting] == self._byes[playing] + 1
            and self._bye_rounds[resting][-1] == index
            and all(other < index for other in self._bye_rounds[playing][-1:])
        )

    def _change(self, a: Seat, b: Seat) -> Cost:
        x, y = a.entrant, b.entrant
        short = 2 * (self.short[y] - self.short[x]) * (a.short - b.short) + 2 * (a.short != b.short)
        partnered = _moved(self.partnered, a, b, a.partners, b.partners) if a.partners or b.partners else 0
        kin = 0
        if self._kin is not None and a.table != b.table:
            kin = self._kin_at(a, b) + self._kin_at(b, a) - self._kin_at(a) - self._kin_at(b)
        return kin, partnered, _moved(self.met, a, b, a.opponents, b.opponents), short

    def _exchange(self, index: int, a: Seat, b: Seat) -> None:
        for resting, playing in ((a, b), (b, a)):
            if resting.table == BYE:
                self._byes[resting.entrant] -= 1
                self._byes[playing.entrant] += 1
                self._bye_rounds[resting.entrant].pop()
                self._bye_rounds[playing.entrant].append(index)
        for step in (-1, 1):
            for seat, other in ((a, b), (b, a)):
                self.short[seat.entrant] += step * seat.short
                for counts, mates in self._company(seat):
                    for mate in mates:
                        if mate is not other:
                            counts[seat.entrant][mate.entrant] += step
                            counts[mate.entrant][seat.entrant] += step
            if step < 0:
                a.entrant, b.entrant = b.entrant, a.entrant

    def _company(self, seat: Seat) -> Iterator[tuple[Counts, Seats]]:
        yield self.met, seat.opponents
        yield self.partnered, seat.partners


def _moved(counts: Counts, a: Seat, b: Seat, with_a: Seats, with_b: Seats) -> int:
    """Return the change in repeats if the entrants in two seats changed places."""
    ours, theirs = counts[a.entrant].get, counts[b.entrant].get
    change = 0
    for mate in with_a:
        if mate is not b:
            change += theirs(mate.entrant, 0) - ours(mate.entrant, 0) + 1
    for mate in with_b:
        if mate is not a:
            change += ours(mate.entrant, 0) - theirs(mate.entrant, 0) + 1
    return change


def _by_entrant(tallies: Iterable[Counter[Pair]]) -> Counts:
    counts: Counts = defaultdict(Counter)
    for pairs in tallies:
        for (a, b), times in pairs.items():
            counts[a][b] = counts[b][a] = counts[a][b] + times
    return counts
