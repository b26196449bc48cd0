"""Whether a player's slips favour one opponent more than chance would have it.

An honest player, however weak, chooses by the spot that they are in and not by who sits opposite. So among a
player's choices in one kind of spot, any are as likely to be the slips as any others.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import floor, sqrt
from statistics import median
from typing import NamedTuple

from ..chance import Draw, Spread, exact_spread

LEVEL = 0.02
"""How often an honest field may have any flag."""

_USUAL_MEDIAN, _ERROR_OF_MEDIAN = 0.455, 2.33
"""The median square of a standard normal, and the relative error of that median in a sample of one."""


class Pair(NamedTuple):
    giver: str
    receiver: str


@dataclass
class PairTest:
    """One player's slips in favour of one opponent, beside their slips in favour of all."""

    pair: Pair
    verb: str | None
    """The verb of the slips that are counted, or None for all slips."""
    slips: int
    elsewhere: int
    """The giver's slips of this kind in favour of other opponents."""
    draws: Counter[Draw]
    """For each kind of spot: the giver's choices, the slips among them, and those against the receiver."""

    @cached_property
    def expected(self) -> float:
        return sum(draw.wanted * draw.taken / draw.pack for draw in self.draws.elements())

    @cached_property
    def variance(self) -> float:
        return sum(
            wanted * taken * (pack - wanted) * (pack - taken) / (pack * pack * (pack - 1))
            for pack, wanted, taken in self.draws.elements()
            if pack > 1
        )

    @property
    def excess(self) -> float:
        return self.slips - self.expected

    @cached_property
    def spread(self) -> Spread:
        return exact_spread(self.draws)

    def at_least(self, count: float) -> float:
        """Return the chance of so many slips. Between whole counts it falls by a steady ratio."""
        whole = floor(count)
        below, above = self.spread.at_least(whole), self.spread.at_least(whole + 1)
        return float(below * (above / below) ** (count - whole))


class Finding(NamedTuple):
    test: PairTest
    chance: float
    """How often chance does this to one given pair, once the receiver and the field are allowed for."""
    adjusted: float
    """The lowest level at which the pair is flagged, once every pair and verb is allowed for."""


class SlipCounts:
    """Every player's choices and slips, by the kind of spot and the opponent."""

    def __init__(self) -> None:
        self._choices = defaultdict[str, defaultdict[str, Counter[str]]](lambda: defaultdict(Counter))
        """By giver, then spot, then receiver."""
        self._slips = defaultdict[str, Counter[tuple[str, str, str]]](Counter)
        """By giver, then verb, spot and receiver."""

    def add_choice(self, pair: Pair, spot: str) -> None:
        self._choices[pair.giver][spot][pair.receiver] += 1

    def add_slip(self, pair: Pair, spot: str, verb: str) -> None:
        """Count as a slip a choice that has been added."""
        self._slips[pair.giver][verb, spot, pair.receiver] += 1

    def tests(self) -> Iterator[PairTest]:
        """Yield each comparison that could come out more than one way."""
        for giver, slips in self._slips.items():
            verbs = sorted({verb for verb, _, _ in slips})
            for verb in [*verbs, None] if len(verbs) > 1 else verbs:
                yield from (test for test in self._tests_of(giver, verb) if test.variance)

    def _tests_of(self, giver: str, verb: str | None) -> Iterator[PairTest]:
        in_spot, to_receiver = Counter[str](), Counter[str]()
        for (made, spot, receiver), count in self._slips[giver].items():
            if verb in (None, made):
                in_spot[spot] += count
                to_receiver[receiver] += count
        draws = defaultdict[str, Counter[Draw]](Counter)
        for spot, slips in in_spot.items():
            against = self._choices[giver][spot]
            choices = against.total()
            for receiver, count in against.items():
                draws[receiver][Draw(choices, slips, count)] += 1
        everywhere = to_receiver.total()
        for receiver, drawn in draws.items():
            slips = to_receiver[receiver]
            yield PairTest(Pair(giver, receiver), verb, slips, everywhere - slips, drawn)


def standing_out(tests: Sequence[PairTest]) -> list[Finding]:
    """Return the strongest finding of each pair that is flagged, the most unusual first."""
    by_giver = defaultdict[str, list[PairTest]](list)
    by_receiver = defaultdict[tuple[str, str | None], list[PairTest]](list)
    for test in tests:
        by_giver[test.pair.giver].append(test)
        by_receiver[test.pair.receiver, test.verb].append(test)

    findings = []
    # Each giver has an equal share of the level, or one who slips in many ways would use up the others'.
    share = LEVEL / max(1, len(by_giver))
    for test in tests:
        if test.excess <= sqrt(test.variance) or test.at_least(test.slips) > share:
            continue
        pull = _pull(test.pair.giver, by_receiver[test.pair.receiver, test.verb])
        excess = (test.slips - pull * test.expected) / sqrt(pull * _swing(test.pair.giver, tests))
        chance = test.at_least(test.expected + excess)
        # Bonferroni's sum, in which a test counts only as far as it could be so rare.
        any_test = sum(other.spread.as_rare(chance, many=True) for other in by_giver[test.pair.giver])
        if (adjusted := max(chance, any_test)) <= share:
            findings.append(Finding(test, chance, adjusted * len(by_giver)))

    strongest: dict[Pair, Finding] = {}
    for finding in sorted(findings, key=lambda finding: (finding.adjusted, finding.test.verb is None)):
        strongest.setdefault(finding.test.pair, finding)
    return list(strongest.values())


def _pull(giver: str, at_receiver: Sequence[PairTest]) -> float:
    """Return how many times their usual slips the other players make against this receiver: 1 or more.

    The other player who gives most is left out, so that two friends of one receiver do not hide each other.
    """
    others = [test for test in at_receiver if test.pair.giver != giver]
    others = sorted(others, key=lambda test: test.excess)[:-1]
    beyond_chance = sum(test.excess for test in others) - sqrt(sum(test.variance for test in others))
    return 1 + beyond_chance / sum(test.expected for test in others) if beyond_chance > 0 else 1


def _swing(giver: str, tests: Sequence[PairTest]) -> float:
    """Return how many times more the other players' slips vary from match to match than by chance: 1 or more.

    Slips come in runs, with a hard deal or a bad evening. A median is not moved by a few real gifts.
    """
    squares = [
        test.excess**2 / test.variance for test in tests if test.pair.giver != giver and test.variance >= 1
    ]
    if not squares:
        return 1
    return max(1, median(squares) / _USUAL_MEDIAN - _ERROR_OF_MEDIAN / sqrt(len(squares)))
