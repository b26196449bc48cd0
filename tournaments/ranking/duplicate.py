"""Scoring a round of duplicate deals (TN-47, TN-48)."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from ...domain.table.results import Result
from ...domain.tournament.rounds import Fixture, Round, ranked
from ...domain.tournament.tournament import Tournament
from ..duplicate_deals import played_once

Results = dict[Fixture, Result]


class Gain(NamedTuple):
    """What a side won in one match, less what it conceded."""

    total: Fraction
    """The gain over all the deals, including any ruling."""
    by_deal: list[float]


def _fields(tournament: Tournament, round_: Round) -> list[tuple[Results, bool]]:
    """Return the round's played tables, gathered by the cards they held, and whether they are compared."""
    alike = defaultdict[tuple[bool, int, int], Results](dict)
    for fixture in round_.fixtures.values():
        if (result := fixture.result) and result.by_deal and any(result.places):
            once = played_once(tournament, fixture)
            alike[once, fixture.seating.deals, len(result.by_deal)][fixture] = result
    # Compared with itself, a table would score nothing however it played.
    by_mean = tournament.rules_of(round_.stage).rank_by == "mean"
    return [
        (results, once and (len(results) > 1 or not (by_mean or deals)))
        for (once, deals, _), results in alike.items()
    ]


def against_the_field(tournament: Tournament, round_: Round) -> Results:
    """Return the results of the tables that played their deals once, as differences from the mean."""
    scored: Results = {}
    for results, compared in _fields(tournament, round_) if tournament.settings.duplicate != "off" else ():
        from statistics import fmean

        holders = zip(*(result.by_deal for result in results.values()), strict=True)
        means = [list(map(fmean, zip(*held, strict=True))) for held in holders]
        for fixture, result in results.items():
            if compared:
                scores = tuple(map(_less_the_mean, result.scores or (), result.by_deal, means))
            elif played_once(tournament, fixture):
                scores = tuple(map(round, _less_the_others(result.scores or ())))
            else:
                continue
            places = ranked([(score,) for score in scores], result.left, list(map(bool, result.places)))
            scored[fixture] = replace(result, scores=scores, places=places)
    return scored


def _less_the_mean(score: int, by_deal: Sequence[int], means: Sequence[float]) -> int:
    ruled = score - sum(by_deal)
    return round(sum(total - mean for total, mean in zip(by_deal, means, strict=True))) + ruled


def _less_the_others(totals: Sequence[int]) -> list[Fraction]:
    others = len(totals) - 1
    return [own - Fraction(sum(totals) - own, others or 1) for own in totals]


def gains(tournament: Tournament, round_: Round, chips: bool) -> dict[Fixture, list[Gain]]:
    """Return each side's gain at each played table. A score in `chips` already counts what was conceded."""
    found = {}
    for results, compared in _fields(tournament, round_):
        tables = {fixture: _net(result.by_deal, chips) for fixture, result in results.items()}
        if compared:
            pars = [_mean_gain(held) for held in zip(*tables.values(), strict=True)]
            tables = {fixture: list(map(_above_par, sides, pars)) for fixture, sides in tables.items()}
        for fixture, result in results.items():
            ruled = [
                [score - sum(own)] for score, own in zip(result.scores or (), result.by_deal, strict=True)
            ]
            found[fixture] = [
                Gain(played.total + ruling.total, played.by_deal)
                for played, ruling in zip(tables[fixture], _net(ruled, chips), strict=True)
            ]
    return found


def _net(by_deal: Sequence[Sequence[int]], chips: bool) -> list[Gain]:
    others = len(by_deal) - 1
    if chips or not others:
        return [Gain(Fraction(sum(own)), list(map(float, own))) for own in by_deal]
    at_the_table = list(map(sum, zip(*by_deal, strict=True)))
    return [
        Gain(total, [won - (all_won - won) / others for won, all_won in zip(own, at_the_table, strict=True)])
        for total, own in zip(_less_the_others(list(map(sum, by_deal))), by_deal, strict=True)
    ]


def _mean_gain(held: Sequence[Gain]) -> Gain:
    from statistics import fmean

    by_deal = zip(*(gain.by_deal for gain in held), strict=True)
    return Gain(Fraction(sum(gain.total for gain in held), len(held)), list(map(fmean, by_deal)))


def _above_par(gain: Gain, par: Gain) -> Gain:
    return Gain(
        gain.total - par.total, [own - mean for own, mean in zip(gain.by_deal, par.by_deal, strict=True)]
    )
