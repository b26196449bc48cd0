"""The test that ends a duel, in seeded duels. benchmarks/duels.py plays more of them, on more payouts."""

from collections import Counter
from itertools import count
from math import inf, nan, sqrt
from random import Random
from statistics import NormalDist, fmean, pstdev

import pytest

from croupier.domain.errors import BadInput
from croupier.tournaments.ranking.sequential import Test, Verdict, round_size

WINNERS = (Verdict.FIRST_BETTER, Verdict.SECOND_BETTER)
EVEN = [10, -10]
SKEWED = [10] * 19 + [-190]
# Like the deals that differ between Truco bots that are nearly alike: one in a hundred is a falta envido.
ONE_BIG_SWING = [-40] * 10 + [-10] * 40 + [10] * 37 + [20] * 12 + [190]


def duels(test, differences, times, most=inf, ends=(*WINNERS, Verdict.NO_DIFFERENCE)):
    chance = Random(1)
    for _ in range(times):
        deals = Counter()
        for number in count(1):
            deals.update(chance.choices(differences, k=round_size(number)))
            if (verdict := test.verdict(deals)) in ends or deals.total() >= most:
                yield verdict, deals.total()
                break


@pytest.mark.parametrize("differences", [EVEN, SKEWED, ONE_BIG_SWING], ids=["even", "skewed", "swing"])
@pytest.mark.parametrize("test", [Test(), Test(0.01, 3), Test(0.05, 0.01), Test(0.05, 30)], ids=str)
def test_equals_seldom_get_a_winner_even_if_they_play_on(test, differences):
    assert sum(differences) == 0
    times, rate = 150, test.error_rate
    won = fmean(verdict in WINNERS for verdict, _ in duels(test, differences, times, 600, WINNERS))
    assert won <= rate + 2 * sqrt(rate * (1 - rate) / times)


@pytest.mark.parametrize(("equal", "lead"), [(EVEN, 1), (SKEWED, 4), ([-each for each in SKEWED], 4)])
def test_the_smallest_difference_is_found_sooner_than_by_a_test_of_fixed_length(equal, lead):
    ends = list(duels(Test(smallest_difference=lead), [each + lead for each in equal], 300))
    quantile = NormalDist().inv_cdf
    fixed = ((quantile(0.975) + quantile(0.95)) * pstdev(equal) / lead) ** 2
    assert fmean(verdict is Verdict.FIRST_BETTER for verdict, _ in ends) >= 0.93
    assert fmean(deals for _, deals in ends) < 0.85 * fixed


@pytest.mark.parametrize("smallest", [None, 5e-324, 0.001, 3])
def test_a_lopsided_duel_ends_early_whatever_difference_was_asked_for(smallest):
    ends = list(duels(Test(smallest_difference=smallest), [-9, -6, -4, -2, 0, 4], 50))
    assert {verdict for verdict, _ in ends} == {Verdict.SECOND_BETTER}
    assert max(deals for _, deals in ends) <= 300


@pytest.mark.parametrize("smallest", [None, 0.001, 100])
def test_bots_that_never_differ_are_given_time_to_and_then_called_equal(smallest):
    test = Test(smallest_difference=smallest)
    assert test.verdict([]) is Verdict.UNDECIDED
    assert test.verdict([0] * 2900) is Verdict.UNDECIDED
    assert test.verdict([0] * 3000) is Verdict.NO_DIFFERENCE


def test_bots_that_have_differed_once_in_a_long_duel_are_called_equal():
    assert Test().verdict({0: 20_000, 5: 1}) is Verdict.NO_DIFFERENCE


def test_a_bot_that_wins_rarely_but_by_a_lot_is_found():
    ends = duels(Test(smallest_difference=1), [0] * 490 + [1, -1] * 4 + [500] * 2, 30)
    assert {verdict for verdict, _ in ends} == {Verdict.FIRST_BETTER}


def test_an_unbroken_run_of_small_wins_must_be_long():
    assert Test().verdict([1] * 175) is Verdict.UNDECIDED
    assert Test().verdict([1] * 200) is Verdict.FIRST_BETTER


def test_a_verdict_depends_on_neither_the_order_of_the_deals_nor_the_units():
    chance, seen = Random(2), set()
    for lead in (0, 1, 2) * 10:
        deals = [chance.randint(-20, 20) + lead for _ in range(chance.choice((300, 6000)))]
        verdict = Test().verdict(deals)
        assert (
            Test().verdict(sorted(deals)) is Test().verdict(Counter(100 * each for each in deals)) is verdict
        )
        seen.add(verdict)
    assert seen == {Verdict.FIRST_BETTER, Verdict.NO_DIFFERENCE, Verdict.UNDECIDED}


def test_huge_counts_and_differences_do_not_overflow():
    assert Test().verdict({10**15: 10**9, -1: 10**6}) is Verdict.FIRST_BETTER
    assert Test(smallest_difference=1e308).verdict({1: 100, -1: 100}) is Verdict.NO_DIFFERENCE


def test_the_smallest_difference_is_a_twentieth_of_the_spread_unless_given():
    assert Test().smallest([200, -200]) == 10
    assert Test().smallest([]) == 0
    assert Test(smallest_difference=3).smallest([200, -200]) == 3


@pytest.mark.parametrize(
    ("setting", "values"),
    [
        ("error_rate", (0, -0.1, 0.6, 5, nan)),
        ("power", (0.2, 1, 95, nan)),
        ("smallest_difference", (0, -1, inf, nan)),
    ],
)
def test_a_setting_out_of_range_is_refused_by_name(setting, values):
    for value in values:
        with pytest.raises(BadInput, match=f"The {setting.replace('_', ' ')} must be .* not {value}"):
            Test(**{setting: value})


def test_rounds_start_small_and_grow_slowly_to_a_limit():
    assert [round_size(number) for number in (1, 8, 9, 17, 121, 10_000)] == [25, 25, 50, 75, 400, 400]
