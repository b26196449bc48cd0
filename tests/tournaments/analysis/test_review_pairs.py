"""The test of pairs, on made-up counts."""

from itertools import permutations
from math import comb

import pytest

from croupier.tournaments.analysis.review.pairs import Pair, SlipCounts, standing_out

PLAYERS = "ABCDEFGH"


def findings(slips, choices=lambda pair, spot: 40, spots=("any",)):
    counts = SlipCounts()
    for pair in map(Pair._make, permutations(PLAYERS, 2)):
        for spot in spots:
            for _ in range(choices(pair, spot)):
                counts.add_choice(pair, spot)
            for _ in range(slips(pair, spot)):
                counts.add_slip(pair, spot, "fold")
    return standing_out(list(counts.tests()))


def pairs(*given, **named):
    return {"".join(finding.test.pair) for finding in findings(*given, **named)}


def test_the_chance_is_that_of_all_the_slips_falling_in_one_match_and_allows_for_seven_opponents():
    [found] = findings(lambda pair, _: 5 if pair == ("A", "B") else 0)
    assert found.chance == pytest.approx(comb(40, 5) / comb(280, 5))
    assert found.adjusted == pytest.approx(7 * found.chance)


def test_two_slips_are_too_few():
    assert not pairs(lambda pair, _: 2 if pair == ("A", "B") else 0)


def test_a_weak_player_is_not_flagged():
    assert not pairs(lambda pair, _: 30 if pair.giver == "A" else 1)


def test_nobody_is_flagged_with_a_player_against_whom_everybody_slips():
    assert not pairs(lambda pair, _: 20 if pair.receiver == "B" else 2)


def test_two_friends_of_one_player_do_not_hide_each_other():
    assert pairs(lambda pair, _: 20 if pair in (("A", "B"), ("C", "B")) else 2) == {"AB", "CB"}


def test_an_opponent_who_brings_about_hard_spots_is_not_a_friend():
    def choices(pair, spot):
        return 40 if spot == "easy" or pair == ("A", "B") else 2

    def slips(pair, spot):
        return choices(pair, spot) // 2 if spot == "hard" else 0

    assert not pairs(slips, choices, spots=("easy", "hard"))


def test_one_bad_match_is_not_flagged_where_everybody_has_good_and_bad_matches():
    def uneven(pair, _):
        return (2, 2, 2, 2, 16, 16, 24)[(PLAYERS.index(pair.receiver) - PLAYERS.index(pair.giver)) % 8 - 1]

    assert not pairs(uneven)
    assert "AH" in pairs(lambda pair, spot: uneven(pair, spot) if pair.giver == "A" else 9)
