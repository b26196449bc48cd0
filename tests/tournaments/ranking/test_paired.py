"""The arithmetic of paired differences, and the ratings fitted to them."""

from dataclasses import dataclass, field
from itertools import combinations
from random import Random
from statistics import fmean
from types import SimpleNamespace

import pytest

from croupier.tournaments.ranking.fitted import rated_pools
from croupier.tournaments.ranking.paired import Card, Difference, Meeting, Sums, sums_by_pair
from croupier.tournaments.student import t_95


@dataclass(eq=False)
class Table:
    round: int
    seating: object = field(default_factory=lambda: SimpleNamespace(deals=0))


def meeting(round_, a, b, differences):
    table = Table(round_)
    return Meeting(Card(a, table, differences), Card(b, table, [0] * len(differences)))


def rated(met):
    return rated_pools(met, sums_by_pair(met))


@pytest.mark.parametrize(
    ("freedom", "in_the_tables"),
    [(1, 12.706205), (2, 4.302653), (5, 2.570582), (30, 2.042272), (99, 1.984217), (100, 1.983972)],
)
def test_students_t_is_that_of_the_tables(freedom, in_the_tables):
    assert t_95(freedom) == pytest.approx(in_the_tables, abs=1e-6)


@pytest.mark.parametrize(
    ("differences", "expected"),
    [
        ([], Difference(0, None, None, None, None)),
        ([7], Difference(1, 7, None, None, None)),
        ([0] * 9, Difference(9, 0, 0, 0, None)),
        ([-2] * 5, Difference(5, -2, -2, -2, None)),
        ([-2] * 6, Difference(6, -2, -2, -2, 2)),
    ],
)
def test_too_few_deals_or_too_little_spread_name_nobody(differences, expected):
    assert Sums().plus(differences).difference() == expected


def test_two_ratings_are_half_the_paired_difference_each_way():
    differences = [3, -1, 4, 1, 5, 9, -2]
    ((first, second),) = rated([meeting(1, 1, 2, differences)])
    found = Sums().plus(differences).difference()
    assert (first.value, first.low, first.high) == pytest.approx(
        (found.mean / 2, found.low / 2, found.high / 2)
    )
    assert second.value == -first.value


def test_a_rating_gives_credit_for_strong_opponents_and_pools_are_rated_apart():
    chain = [
        meeting(1, 1, 2, [2, 4]),
        meeting(2, 2, 3, [3] * 10),
        meeting(1, 5, 7, [-1]),
        meeting(2, 1, 6, []),
    ]
    linked, apart = rated(chain)
    assert [(rating.entrant, rating.value, rating.deals) for rating in linked] == [
        (1, 3, 2),
        (2, 0, 12),
        (3, -3, 10),
    ]
    assert apart == [(7, 1, 0.5, None, None), (5, 1, -0.5, None, None)]


def test_ratings_depend_neither_on_the_order_of_the_results_nor_on_the_order_of_entry():
    chance = Random(1)
    results = [
        (a, b, [chance.randint(-9, 9) + a - b for _ in range(chance.randint(2, 9))])
        for a, b in [*combinations(range(6), 2)] * 2
    ]

    def ratings(number_of):
        chance.shuffle(results)
        met = [
            meeting(
                round_,
                *sorted([number_of[a], number_of[b]]),
                own if number_of[a] < number_of[b] else [-d for d in own],
            )
            for round_, (a, b, own) in enumerate(results)
        ]
        (pool,) = rated(met)
        return [figure for rating in pool for figure in (number_of.index(rating.entrant), *rating[1:])]

    assert ratings([0, 1, 2, 3, 4, 5]) == pytest.approx(ratings([4, 2, 5, 0, 3, 1]), abs=1e-8)


@pytest.mark.parametrize("against_house", [False, True])
def test_a_ratings_interval_holds_the_true_strength_95_times_in_100(against_house):
    chance, strengths, held = Random(2), [-20, -10, 0, 10, 20], []

    def totals(entrant):
        return [round(chance.gauss(strengths[entrant], 30 + 10 * entrant)) for _ in range(20)]

    for _ in range(300):
        table, pairs = Table(1), list(combinations(range(5), 2))
        if against_house:
            cards = [Card(entrant, table, totals(entrant)) for entrant in range(5)]
            met = [Meeting(cards[a], cards[b]) for a, b in pairs]
        else:
            met = [
                Meeting(Card(a, Table(n), totals(a)), Card(b, Table(n), totals(b)))
                for n, (a, b) in enumerate(pairs)
            ]
        held += [rating.low < strengths[rating.entrant] < rating.high for rating in rated(met)[0]]
    assert fmean(held) == pytest.approx(0.95, abs=0.02)
