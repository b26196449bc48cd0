"""Ranking one section by its totals and tie-breaks (TN-35)."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import Any

from ...domain.table.results import EntrantId
from ...domain.tournament.settings import Measure, RankBy
from ..section import Section, sections
from .ledger import Ledger
from .means import Tally
from .measures import Measures
from .records import Value

Tiers = list[list[EntrantId]]
"""Entrants, best first. Those in one list are level."""

LOWER_FIRST = ("start-number", "lot", "playoff")


class League:
    def __init__(self, section: Section) -> None:
        self.section = section
        self.ledger = Ledger(section)
        self.measures = Measures(self.ledger)
        self.records = self.ledger.records
        self.points = {entrant: Fraction(record.points) for entrant, record in self.records.items()}
        self.scores = {entrant: record.score for entrant, record in self.records.items()}
        self.head_to_head: dict[EntrantId, Fraction] = {}
        self.adjustments = [
            change
            for change in section.tournament.adjustments
            if change.stage == section.stage.number
            and change.entrant in self.points
            and change.round <= (section.upto or change.round)
        ]
        for change in self.adjustments:
            self.points[change.entrant] += Fraction(change.points)
            self.scores[change.entrant] += change.score
        for entrant, (points, score) in self.carried.items():
            self.points[entrant] += points
            self.scores[entrant] += score

    @cached_property
    def _carried_from(self) -> dict[EntrantId, "League"]:
        """The league of the stage before whose totals each entrant brings (TN-23).

        `carry` may stand on either of the two stages.
        """
        tournament, number = self.section.tournament, self.section.stage.number
        if number == 1 or not (self.section.rules.carry or tournament.rules_of(number - 1).carry):
            return {}
        earlier = map(League, sections(tournament, tournament.stages[number - 2]))
        return {entrant: was for was in earlier for entrant in was.points if entrant in self.points}

    @cached_property
    def carried(self) -> dict[EntrantId, tuple[Fraction, int]]:
        """The points and score brought from the stage before."""
        return {e: (was.points[e], was.scores[e]) for e, was in self._carried_from.items()}

    @cached_property
    def tallies(self) -> dict[EntrantId, Tally]:
        """At duplicate, each entrant's gains, with its penalties of score and what it carried (TN-48)."""
        found = {entrant: copy(record.tally) for entrant, record in self.records.items()}
        for change in self.adjustments:
            found[change.entrant].total += change.score
        for entrant, was in self._carried_from.items():
            found[entrant].carry(was.tallies[entrant])
        return found

    def value(self, measure: Measure | RankBy, entrant: EntrantId) -> Value | None:
        match measure:
            case "points":
                return self.points[entrant]
            case "score":
                return self.scores[entrant]
            case "mean":
                return self.tallies[entrant].mean
            case "head-to-head":
                return self.head_to_head.get(entrant)
            case _:
                return self.measures.value(measure, entrant)

    def total(self, entrant: EntrantId) -> Value:
        """Return the entrant's total in the measure that the stage ranks by."""
        return (self.value(self.section.rules.rank_by, entrant) or 0) if entrant in self.points else 0

    def ranked(self) -> list[EntrantId]:
        entrants = self.section.tournament.entrants
        return [e for e in self.section.order if entrants[e].ranked and e not in self.ledger.annulled]

    def tiers(self) -> Tiers:
        tiers = split(self.ranked(), self.total)
        for measure in self.section.rules.tiebreaks:
            tiers = [part for level in tiers for part in self._break_tie(level, measure)]
        return tiers

    def _break_tie(self, level: list[EntrantId], measure: Measure) -> Tiers:
        if len(level) == 1:
            return [level]
        if measure == "head-to-head":
            return self._by_head_to_head(level)
        sign = -1 if measure in LOWER_FIRST else 1
        return split(
            level, lambda e: (False, 0) if (v := self.value(measure, e)) is None else (True, sign * v)
        )

    def _by_head_to_head(self, level: list[EntrantId]) -> Tiers:
        if len(level) == 1 or (sums := self.measures.head_to_head(level)) is None:
            return [level]
        self.head_to_head = sums | self.head_to_head
        parts = split(level, sums.__getitem__)
        return parts if len(parts) == 1 else [tier for part in parts for tier in self._by_head_to_head(part)]


def split(entrants: Iterable[EntrantId], merit: Callable[[EntrantId], Any]) -> Tiers:
    """Return the entrants in tiers of equal merit, highest first. Those who are level keep their order."""
    merits = {entrant: merit(entrant) for entrant in entrants}
    best_first = sorted(merits, key=merits.__getitem__, reverse=True)
    return [list(level) for _, level in groupby(best_first, key=merits.__getitem__)]


def places(tiers: Sequence[Sequence[EntrantId]]) -> dict[EntrantId, int]:
    """Return each entrant's place. Those in one tier share a place, as in 1, 2, 2, 4."""
    found: dict[EntrantId, int] = {}
    for level in tiers:
        found |= dict.fromkeys(level, len(found) + 1)
    return found
