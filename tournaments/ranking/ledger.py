"""Every entrant's record in a section. It runs on from round to round, so a long league is added up once."""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ...domain.table.results import EntrantId
from ...domain.tournament.rounds import Round
from ...domain.tournament.tournament import Tournament
from ..section import Section
from .means import add_gains
from .outings import Outing, Scorer
from .records import Record, Terms

Records = dict[EntrantId, Record]


class _Balance(NamedTuple):
    """The records after a section's first rounds, all complete. They are copied before they are added to."""

    basis: object
    """All that they depend on, besides the rounds."""
    rounds: list[int]
    """Each round's `changed_in`, as it was then."""
    records: Records


_BALANCES = WeakKeyDictionary[Tournament, dict[str, _Balance]]()
"""The latest of each section, for as long as its tournament is in memory."""


class Ledger:
    """The record of everyone in a section, stand-ins too."""

    def __init__(self, section: Section) -> None:
        self.section = section
        self.annulled = annulled(section)
        self.scorer = Scorer(section, self.annulled)
        rules, settings = section.rules, section.tournament.settings
        self.terms = Terms(
            {*rules.tiebreaks, *settings.side_prizes}, self.scorer.draw, rules.format == "round-robin"
        )
        self.unfinished: list[Round] = []
        """The rounds that are not complete."""
        self.records = self._brought_up_to_date()

    def outings(self, entrant: EntrantId) -> list[Outing]:
        """Return what each round gave an entrant. Records keep only sums, so every round is scored again."""
        every = (each for round_ in self.section.rounds for each in self.scorer.outings(round_))
        return [outing for whose, outing in every if whose == entrant]

    def _brought_up_to_date(self) -> Records:
        section = self.section
        balances = _BALANCES.setdefault(section.tournament, {})
        basis = section.tournament.settings, section.order, self.annulled
        changed_in = [round_.changed_in for round_ in section.rounds]
        balance = balances.get(section.key)
        if not (balance and balance.basis == basis and balance.rounds == changed_in[: len(balance.rounds)]):
            balance = _Balance(basis, [], {entrant: Record() for entrant in section.order})

        later = section.rounds[len(balance.rounds) :]
        self.unfinished = [round_ for round_ in later if not round_.complete]
        closed = later.index(self.unfinished[0]) if self.unfinished else len(later)
        records = self._after(balance.records, later[:closed])
        if section.upto is None:
            balances[section.key] = _Balance(basis, changed_in[: len(balance.rounds) + closed], records)
        return self._after(records, later[closed:])

    def _after(self, before: Records, rounds: Sequence[Round]) -> Records:
        records = {entrant: record.copy() for entrant, record in before.items()} if rounds else before
        tournament = self.section.tournament
        keeps_gains = tournament.settings.duplicate != "off" or self.section.rules.rank_by == "mean"
        for round_ in rounds:
            complete, outings = round_.complete, list(self.scorer.outings(round_))
            for entrant, outing in outings:
                if entrant not in records:
                    records[entrant] = Record()
                records[entrant].add(outing, self.terms, complete)
            if keeps_gains:
                tallies = ((records[entrant].tally, entrant, last) for entrant, last in dict(outings).items())
                add_gains(tournament, round_, self.scorer.chips, tallies)
        return records


def annulled(section: Section) -> set[EntrantId]:
    """Return the entrants who left a round-robin before playing half their matches (TN-28)."""
    gone = [e for e in section.order if section.tournament.entrants[e].status == "withdrawn"]
    if section.rules.format != "round-robin" or not gone:
        return set()
    rounds, matches = section.stage.rounds.values(), (len(section.order) - 1) * section.rules.cycles
    return {entrant for entrant in gone if 2 * sum(entrant in round_.played for round_ in rounds) < matches}
