"""Scoring duplicate deals (TN-47, TN-48)."""

from collections import defaultdict
from collections.abc import Iterable
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from msgspec.structs import replace

from ...domain.results import EntrantId, Result
from ...domain.rounds import Fixture, Round, ranked
from ...domain.tournament import Tournament
from ...infra.games import find_game


class Interval(NamedTuple):
    mean: float
    low: float | None
    high: float | None


def played_once(tournament: Tournament, round_number: int) -> bool:
    """People never meet a deal twice, so in a round with any of them nobody moves round the table."""
    return (
        tournament.rounds[round_number].has_people and not find_game(tournament.settings.game).against_house
    )


def _totals(tournament: Tournament, round_: Round) -> dict[Fixture, list[list[float]]]:
    """Each side's total on each deal. Played once, that is less the mean of all who held those cards."""
    totals = {
        f: [list(map(float, side)) for side in r.by_deal]
        for f in round_.fixtures.values()
        if (r := f.result) and r.by_deal
    }
    if played_once(tournament, round_.number):
        alike = defaultdict(list)
        for sides in totals.values():
            alike[len(sides)].append(sides)
        for tables in alike.values():
            for holders in zip(*tables, strict=True):
                means = list(map(fmean, zip(*holders, strict=True)))
                for side in holders:
                    side[:] = [total - mean for total, mean in zip(side, means, strict=True)]
    return totals


def against_the_field(tournament: Tournament, round_: Round) -> dict[Fixture, Result]:
    """The results of a round that was played once, scored as differences from the mean."""
    if tournament.settings.duplicate == "off" or not played_once(tournament, round_.number):
        return {}
    compared = {}
    for fixture, sides in _totals(tournament, round_).items():
        if (result := fixture.result) and result.scores:
            ruled = [score - sum(deals) for score, deals in zip(result.scores, result.by_deal, strict=True)]
            scores = tuple(round(sum(side)) + more for side, more in zip(sides, ruled, strict=True))
            places = ranked([(score,) for score in scores], result.left, [True] * len(scores))
            compared[fixture] = replace(result, scores=scores, places=places)
    return compared


def intervals(tournament: Tournament, rounds: Iterable[Round]) -> dict[EntrantId, Interval]:
    """Each entrant's mean total for a deal, with its 95% interval."""
    by_entrant = defaultdict[EntrantId, list[float]](list)
    for round_ in rounds if tournament.settings.duplicate != "off" else ():
        for fixture, sides in _totals(tournament, round_).items():
            for side, totals in zip(fixture.sides, sides, strict=True):
                for entrant in side:
                    by_entrant[entrant] += totals
    found = {}
    for entrant, totals in by_entrant.items():
        mean = fmean(totals)
        reach = 1.96 * stdev(totals) / sqrt(len(totals)) if totals[1:] else None
        found[entrant] = (
            Interval(mean, None, None) if reach is None else Interval(mean, mean - reach, mean + reach)
        )
    return found
