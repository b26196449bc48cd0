"""Lone hands, as a simulation plays them, and the `basic` bot."""

from random import Random
from statistics import mean, stdev

import pytest

from croupier.domain.engine.chance import pick
from croupier.domain.engine.moves import Amounts
from croupier.domain.engine.shuffle import Shoe
from croupier.infra.plugins import find_game
from support.hands import Played

EDITIONS = [("vingt-un", {"rules": rules}) for rules in ("1800", "later", "treble")]
every_game = pytest.mark.parametrize(
    ("game_id", "given"), [("pontoon", {}), ("pontoon-shoot", {}), *EDITIONS]
)


def lone_hands(game, options, seats, count, choose):
    for number in range(count):
        setup = game.lone_hand(options, seats, dealer=number % seats + 1)
        hand = game.hand(setup, game.deal(setup, Shoe(str(number), game.pack(options), b"")))
        hand.proceed([])
        while seat := hand.to_move:
            hand.play(seat, game.grammar.read(choose(hand, seat)))
        yield hand


@every_game
def test_basic_beats_random_by_five_standard_errors(game_id, given):
    game, chance = find_game(game_id), Random(1)
    options = game.table_options(given, 2)

    def choose(hand, seat):
        legal = hand.legal(seat)
        return game.basic(hand.view(seat), legal, options, chance) if seat == 1 else pick(legal, chance)

    won = [hand.payouts()[0].amount for hand in lone_hands(game, options, 2, 1500, choose)]
    assert mean(won) > 5 * stdev(won) / len(won) ** 0.5


@every_game
def test_the_wildest_play_in_a_lone_hand_runs_no_stack_short_and_leaves_no_kitty(game_id, given):
    game = find_game(game_id)

    def most(hand, seat):
        legal = hand.legal(seat)
        spans = [choice for choice in legal if isinstance(choice, Amounts)]
        return f"{spans[-1].verb} {spans[-1].most}" if spans and "split" not in legal else legal[0]

    for hand in lone_hands(game, game.read_options(given, 8), 8, 40, most):
        payouts = hand.payouts()
        assert sum(made.amount for made in payouts) == 0
        assert not any({"BK-13", "BK-14"} & set(line.rules) for made in payouts for line in made.lines)
        assert all(hand.layout.free_chips(seat) > 0 for seat in hand.layout.punters)


def test_a_punters_unit_is_his_bet_before_doubling_and_the_bankers_is_all_the_bets():
    deal = {"1": "TH 8C", "2": "9S 8S", "3": "KS 7D"}
    hand = Played({"game": "vingt-un", "deal": deal, "moves": ["1 bet 2", "2 bet 5", "3 double"]}).hand
    assert [hand.opening_bet(seat) for seat in (1, 2, 3)] == [2, 5, 7]
