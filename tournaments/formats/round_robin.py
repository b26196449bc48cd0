"""Everyone meets everyone (TN-13, TN-26, TN-28)."""

from ...domain.errors import Refused, listed
from ...domain.table.results import EntrantId
from ...domain.tournament.events import Lineup
from ...domain.tournament.plans import PlannedRound
from ..ranking.ledger import annulled
from .apart import Kin
from .base import FORESIGHT, Draw, ManualSeating, RoundByRound
from .matching import best_pairs
from .sizes import each_alone


def meetings(count: int, round_number: int) -> list[tuple[int, int]]:
    """Return the pairs of start numbers that meet in a round, for an even `count`."""
    found = []
    for number in range(1, count):
        other = (round_number - number) % (count - 1) + 1
        if other >= number:
            found.append((number, other if other > number else count))
    return found


class RoundRobin(RoundByRound):
    @property
    def count(self) -> int:
        """The number of entrants, plus one for a blank if that is odd."""
        return len(self.section.order) + len(self.section.order) % 2

    def length(self) -> int:
        return (self.count - 1) * self.rules.cycles

    def scheduled(self, index: int) -> PlannedRound:
        order = self.section.order
        pairs = meetings(self.count, index % (self.count - 1) + 1)
        tables = [each_alone((order[a - 1], order[b - 1])) for a, b in pairs if b <= len(order)]
        return PlannedRound(tables, [order[a - 1] for a, b in pairs if b > len(order)])

    def tables_after(self, index: int) -> list[Lineup]:
        # Each cycle is fair by itself, in case it is the last that is played.
        cycle_ends = (index // (self.count - 1) + 1) * (self.count - 1)
        later, active = range(index + 1, min(cycle_ends, self.length())), set(self.section.active())
        tables = (table for each in later[:FORESIGHT] for table in self.scheduled(each).tables)
        return [table for table in tables if all(side[0] in active for side in table)]

    def draw(self, manual: ManualSeating) -> Draw:
        """Return the next round. A bye given by hand is refused, and leave is ignored with a note.

        Either would cost the opponent a match, which no later round makes up.
        """
        if manual.byes:
            raise Refused(
                "A round-robin has no byes: whoever is left without a table has a free round", "TN-13"
            )
        if manual.excused:
            who = listed(self.tournament.names(manual.excused))
            self.result.notes.append(
                f"A round-robin gives no leave, so any match of {who} is seated and stays open. "
                "Play it later, or type its result with --forfeit (TN-13)."
            )
        return super().draw(ManualSeating(manual.tables))

    def pair(self, field: list[EntrantId], manual: ManualSeating) -> PlannedRound:
        # Whoever withdrew after half their matches is still seated, and forfeits.
        forfeiting = set(self.section.order) - set(self.section.active()) - annulled(self.section)
        available, moved = (
            {*field, *forfeiting},
            {e for table in manual.tables for side in table for e in side},
        )
        scheduled = self.scheduled(self.index)
        tables = [table for table in scheduled.tables if all(side[0] in available for side in table)]
        if moved:
            seated = {side[0] for table in tables for side in table}
            loose = [entrant for entrant in field if entrant not in seated]
            tables += self.paired_off(loose, loose[::-1]).tables
        seated = {side[0] for table in tables for side in table}
        self.sit_out("free", [entrant for entrant in field if entrant not in seated])
        return PlannedRound(tables, [])

    def paired_off(self, loose: list[EntrantId], bye_order: list[EntrantId]) -> PlannedRound:
        """Return tables for those who have lost the opponents that the schedule gave them."""
        history, kin = self.tournament.history, Kin(self.tournament.apart)
        pairs, bye = best_pairs(loose, dict.fromkeys(loose, 0), history, kin, bye_order)
        return PlannedRound([each_alone(two) for two in pairs], bye)

    def check_late_entry(self) -> None:
        if len(self.section.order) % 2 == 0:
            raise Refused(
                "A newcomer to a round-robin can only replace its blank, and it has none. "
                "If no table has begun, unseat the first round, enter them and pair",
                "TN-26",
            )
