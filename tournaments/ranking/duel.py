"""How a duel stands, and how many deals it plays before it looks again (TN-80)."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Literal

from ...domain.table.results import EntrantId
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.settings import DuelTerms
from ...domain.tournament.tournament import Tournament
from .paired import Meeting, Sums, cards_at
from .sequential import Test, Verdict, round_size

FIRST, SECOND = 1, 2
"""The entrants whom a duel compares. Any others only fill seats."""
SHORTEST_TABLE = 25
"""A program is started afresh for each rotation at each table, which fewer deals would not repay."""
FEW_TABLES, MANY_TABLES = 4, 8
"""The tables between two looks, which is how many workers can be kept busy."""


def meeting_at(fixture: Fixture) -> Meeting | None:
    cards = cards_at(fixture, fixture.reported.by_deal) if fixture.reported else []
    by_entrant = {card.entrant: card for card in cards}
    return Meeting(by_entrant[FIRST], by_entrant[SECOND]) if by_entrant.keys() >= {FIRST, SECOND} else None


class Tally:
    """The differences so far. Each round is counted once, so a look costs the same however long the duel."""

    def __init__(self, terms: DuelTerms) -> None:
        self.test = Test(terms.error_rate, terms.smallest_difference, terms.power)
        self.sums = Sums()
        self.differences = Counter[int]()
        self.faulted_out: set[EntrantId] = set()
        self._rounds = 0

    def catch_up(self, tournament: Tournament) -> None:
        """Count the rounds that have ended since the last call, as far as the first that has not."""
        while round_ := tournament.rounds.get(self._rounds + 1):
            if not all(fixture.reported for fixture in round_.fixtures.values()):
                return
            for fixture in round_.fixtures.values():
                self._count(fixture)
            self._rounds += 1

    def _count(self, fixture: Fixture) -> None:
        if meeting := meeting_at(fixture):
            self.sums = self.sums.plus(meeting.differences)
            self.differences.update(meeting.differences)
        left = fixture.reported.left if fixture.reported else ()
        self.faulted_out.update(entrant for side in left for entrant in fixture.sides[side])

    @property
    def verdict(self) -> Verdict:
        """What the deals show. They show nothing once the game's default moves have stood in for a bot."""
        is_sound = self.sums.deals and not self.faulted_out
        return self.test.verdict(self.differences) if is_sound else Verdict.UNDECIDED

    @property
    def differing(self) -> int:
        """How many deals the two did not score alike."""
        return self.differences.total() - self.differences[0]

    @property
    def better(self) -> Literal[1, 2] | None:
        verdict = self.verdict
        return 1 if verdict is Verdict.FIRST_BETTER else 2 if verdict is Verdict.SECOND_BETTER else None


def next_tables(played: int, most: int) -> list[int]:
    """Return the number of deals at each table that is played before the next look."""
    deals = min(next(look for look in _looks() if look > played), most) - played
    room = max(deals // SHORTEST_TABLE, 1)
    tables = MANY_TABLES if room >= MANY_TABLES else min(room, FEW_TABLES)
    each, over = divmod(deals, tables)
    return [each + 1] * over + [each] * (tables - over)


def _looks() -> Iterator[int]:
    """Yield the numbers of deals at which the test looks. Its short first rounds are played together."""
    deals = last = 0
    for number in count(1):
        deals += round_size(number)
        if deals - last >= FEW_TABLES * SHORTEST_TABLE:
            yield (last := deals)
