from collections import Counter
from itertools import combinations, product
from math import comb
from random import Random

import pytest

from croupier.domain.engine.game import Game
from croupier.infra.plugins import find_game
from croupier.tournaments.analysis.chance import Draw, binomial_spread, exact_spread, shoe_bound
from croupier.tournaments.analysis.first_cards import deals_blind


def test_the_spread_is_that_of_every_possible_deal():
    def counts(draw):
        return [
            sum(card < draw.wanted for card in hand) for hand in combinations(range(draw.pack), draw.taken)
        ]

    small, large = Draw(5, 2, 2), Draw(6, 4, 3)
    totals = Counter(map(sum, product(*[counts(small)] * 3, counts(large))))
    spread = exact_spread({small: 3, large: 1})
    for count in range(-1, 12):
        few = sum(ways for total, ways in totals.items() if total <= count) / totals.total()
        many = sum(ways for total, ways in totals.items() if total >= count) / totals.total()
        assert (spread.at_most(count), spread.at_least(count)) == pytest.approx((few, many), abs=1e-11)


def test_a_far_tail_keeps_its_digits():
    no_ace = comb(36, 3) / comb(40, 3)
    assert exact_spread({Draw(40, 4, 3): 70}).at_most(0) == pytest.approx(no_ace**70, rel=1e-6)


def test_single_cards_add_up_to_the_binomial():
    exact, binomial = exact_spread({Draw(13, 1, 1): 2600}), binomial_spread(2600, 200)
    for count in (140, 200, 260):
        assert exact.at_most(count) == pytest.approx(binomial.at_most(count), rel=1e-6)
        assert exact.at_least(count) == pytest.approx(binomial.at_least(count), rel=1e-6)


def test_the_shoe_bound_holds_for_one_who_stops_when_it_looks_worst():
    chance, alarms = Random(1), 0
    for _ in range(200):
        shoe, got, expected = chance.sample([1] * 16 + [0] * 36, 52), 0, 0.0
        for dealt in range(1, 41):
            expected += sum(shoe) / len(shoe)
            got += shoe.pop()
            if shoe_bound(dealt, expected, got, many=True) <= 0.2:
                alarms += 1
                break
    assert 0 < alarms <= 40
    assert shoe_bound(72, 5.5, 25, many=True) < 1e-6 < shoe_bound(72, 5.5, 25, many=False)


def test_a_game_that_deals_again_for_want_of_an_ace_is_found_out():
    truco = find_game("truco")

    class Fussy(type(truco)):
        def deal(self, setup, pack):
            deal = Game.deal(self, setup, pack)
            has_an_ace = any(card[:-1] == "1" for card in deal.piles["1"])
            return deal if has_an_ace else Game.deal(self, setup, deal.stock)

    setup = truco.lone_hand(truco.table_options({}, 2), 2, 2)
    assert deals_blind(truco, setup, truco.pack(setup.options))
    assert not deals_blind(Fussy(), setup, truco.pack(setup.options))
