"""One group of one stage: the unit that a format pairs and that standings rank."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from ..domain.table.results import EntrantId
from ..domain.tournament.rounds import CONSOLATION, Fixture, Round, StageInPlay
from ..domain.tournament.tournament import Tournament


class Section:
    def __init__(
        self, tournament: Tournament, stage: StageInPlay, group: int, upto: int | None = None
    ) -> None:
        self.tournament = tournament
        self.stage = stage
        self.group = group
        self.rules = tournament.rules_of(stage.number)
        self.cut = tournament.settings.cut_of(stage.number)
        self.upto = upto
        """The last round that counts, for standings after a round."""
        self.order = list(stage.members.get(group, ()))
        self.numbers = {entrant: number for number, entrant in enumerate(self.order, start=1)}

    @property
    def key(self) -> str:
        return f"s{self.stage.number}" + (f"/g{self.group}" if self.group else "")

    @cached_property
    def rounds(self) -> list[Round]:
        return [
            round_ for n, round_ in sorted(self.stage.rounds.items()) if self.upto is None or n <= self.upto
        ]

    def fixtures(self, round_: Round) -> list[Fixture]:
        return round_.of_group(self.group)

    def all_fixtures(self) -> Iterator[Fixture]:
        return (fixture for round_ in self.rounds for fixture in self.fixtures(round_))

    def active(self) -> list[EntrantId]:
        return [entrant for entrant in self.order if self.tournament.entrants[entrant].active]

    def with_successors(self, successors: Mapping[EntrantId, EntrantId]) -> "Section":
        """Return the section as it would be if some entrants gave up their start numbers to others."""
        changed = Section(self.tournament, self.stage, self.group, self.upto)
        changed.order = [successors.get(entrant, entrant) for entrant in self.order]
        changed.numbers = {entrant: number for number, entrant in enumerate(changed.order, start=1)}
        return changed

    def number(self, entrant: EntrantId) -> int:
        """Return an entrant's start number. Stand-ins have none, and get a number after all the others."""
        return self.numbers.get(entrant, len(self.order) + entrant)


def sections(tournament: Tournament, stage: StageInPlay, upto: int | None = None) -> list[Section]:
    return [Section(tournament, stage, group, upto) for group in sorted(stage.members)]


def group_name(group: int) -> str:
    """Return a group's name: A to Z, then AA and so on. Group 0 has the empty name."""
    if group == CONSOLATION:
        return "consolation"
    return group_name((group - 1) // 26) + chr(ord("A") + (group - 1) % 26) if group else ""
