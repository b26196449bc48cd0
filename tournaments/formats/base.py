"""The interface of a format, and what the formats without elimination share."""

from abc import ABC, abstractmethod
from collections import Counter
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from ...domain.errors import Refused
from ...domain.table.results import EntrantId
from ...domain.tournament.events import Lineup, SitOut, TournamentEvent
from ...domain.tournament.plans import PlannedRound
from ..ranking.league import League, Tiers
from ..ranking.ties import Tie
from ..section import Section, sections
from .sizes import table_sizes

FORESIGHT = 12
"""How many rounds ahead a format looks. Further ones change little, and a long league would pay for them."""


class ManualSeating(NamedTuple):
    """What the director has settled by hand for the next round. The format pairs the rest."""

    tables: tuple[Lineup, ...] = ()
    byes: tuple[EntrantId, ...] = ()
    excused: tuple[EntrantId, ...] = ()

    @property
    def entrants(self) -> list[EntrantId]:
        return [*(e for table in self.tables for side in table for e in side), *self.byes, *self.excused]


class Pairing(Struct, frozen=True):
    index: int
    """The table's round, counted from 0 within the stage."""
    sides: Lineup
    slot: str = ""
    final: bool = False
    by_hand: bool = False
    table: int | None = None
    """The table's number, if the format depends on it."""


class Draw(Struct):
    """What a format would seat now."""

    tables: list[Pairing] = field(default_factory=list)
    sit_outs: list[tuple[int, SitOut, EntrantId]] = field(default_factory=list)
    events: list[TournamentEvent] = field(default_factory=list)
    """Events to record along with the seating: a schedule, or who advanced."""
    ties: list[Tie] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Format(ABC):
    def __init__(self, section: Section) -> None:
        self.section = section
        self.rules = section.rules
        self.tournament = section.tournament

    @abstractmethod
    def draw(self, manual: ManualSeating) -> Draw:
        """Return what can be seated next. Nothing is recorded."""

    @abstractmethod
    def exhausted(self) -> bool:
        """Whether nothing is left to seat, whatever the results still out."""

    @abstractmethod
    def tiers(self, league: League) -> Tiers: ...

    def length(self) -> int | None:
        """Return the number of rounds, or None if the format does not fix it."""
        return None

    def tables_after(self, index: int) -> list[Lineup]:
        """Return the tables of the next few rounds after one, as far as they are known already."""
        return []

    def ties(self) -> list[Tie]:
        return []

    def has_knocked_out(self, entrant: EntrantId) -> bool:
        """Whether the entrant has lost a match after which this format has no other for them."""
        return False

    def check_late_entry(self) -> None:
        """Refuse one more entrant, if there is no room (TN-26)."""
        return

    def earlier_groups(self) -> list[frozenset[EntrantId]]:
        """Return the groups of the last stage before this one that had any (TN-24)."""
        for stage in reversed(self.tournament.stages[: self.section.stage.number - 1]):
            if len(groups := sections(self.tournament, stage)) > 1:
                return [frozenset(group.order) for group in groups]
        return []

    def sizes(self, count: int) -> list[int]:
        return table_sizes(count, self.rules.min_table, self.rules.max_table)


class RoundByRound(Format):
    """A format in which everyone has a place in every round."""

    waits = False
    """Whether a round is seated only when every earlier result is in (TN-12)."""

    def __init__(self, section: Section) -> None:
        super().__init__(section)
        self.index = len(section.stage.rounds)
        self.result = Draw()

    @abstractmethod
    def length(self) -> int: ...

    @abstractmethod
    def pair(self, field: list[EntrantId], manual: ManualSeating) -> PlannedRound:
        """Return the next round's tables and byes for `field`, the entrants not placed by hand."""

    def exhausted(self) -> bool:
        return self.index >= self.length()

    def tiers(self, league: League) -> Tiers:
        return league.tiers()

    def check_results_are_in(self) -> None:
        if self.waits and self.tournament.open:
            raise Refused(
                f"The next round waits for every result. Still out: {self.tournament.still_out()}", "TN-12"
            )

    def draw(self, manual: ManualSeating) -> Draw:
        self.check_results_are_in()
        placed = set(manual.entrants)
        field = [entrant for entrant in self.section.active() if entrant not in placed]
        if self.exhausted():
            self.sit_out("free", field)
            planned = PlannedRound([], [])
        else:
            planned = self.pair(field, manual)
        tables = [Pairing(self.index, sides, by_hand=True) for sides in manual.tables]
        tables += [Pairing(self.index, sides) for sides in planned.tables]
        final = self.index == self.length() - 1
        self.result.tables = [replace(table, slot=str(n), final=final) for n, table in enumerate(tables, 1)]
        self.sit_out("bye", [*manual.byes, *planned.byes])
        self.sit_out("excused", list(manual.excused))
        return self.result

    def sit_out(self, kind: SitOut, entrants: list[EntrantId]) -> None:
        self.result.sit_outs += [(self.index, kind, entrant) for entrant in entrants]

    def stand_ins(self, manual: ManualSeating) -> list[EntrantId]:
        """Return the stand-ins who are free to fill a seat in this section. Groups share them out."""
        entrants = self.tournament.entrants.values()
        spare = [e.id for e in entrants if e.stand_in and e.active and e.id not in manual.entrants]
        return spare[max(self.section.group - 1, 0) :: self.rules.groups]

    def with_stand_ins(self, field: list[EntrantId], manual: ManualSeating) -> list[EntrantId]:
        """Return the field, plus the fewest stand-ins that spare the most byes (TN-32)."""
        spare = self.stand_ins(manual)[: self.rules.max_table]
        byes = [len(field) + count - sum(self.sizes(len(field) + count)) for count in range(len(spare) + 1)]
        return field + spare[: byes.index(min(byes))]

    def byes_so_far(self) -> Counter[EntrantId]:
        return Counter(
            e for round_ in self.section.rounds for e, kind in round_.sit_outs.items() if kind == "bye"
        )
