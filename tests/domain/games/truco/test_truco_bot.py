from math import sqrt
from random import Random
from statistics import fmean, stdev

from croupier.domain.engine.chance import pick
from croupier.domain.engine.shuffle import Stacked
from croupier.domain.games.truco.game import GAME


def margin_over_random(number, chance):
    """One hand. The seats and the deal vary, and `basic` has the odd seats."""
    seats = GAME.seat_counts[number % 3]
    options = GAME.table_options({}, seats)
    setup = GAME.lone_hand(options, seats, dealer=1 + number % 2)
    hand = GAME.hand(setup, GAME.deal(setup, Stacked(chance.sample(GAME.pack(options), 18))))
    hand.proceed([])
    while seat := hand.to_move:
        legal = hand.legal(seat)
        move = GAME.basic(hand.view(seat), legal, options, chance) if seat % 2 else pick(legal, chance)
        hand.play(seat, GAME.grammar.read(move))
    odd, even, *_ = hand.payouts()
    return odd.amount - even.amount


def choices(played, times=200):
    hand, chance = played.hand, Random(0)
    view, legal = hand.view(hand.to_move), hand.legal(hand.to_move)
    return [GAME.basic(view, legal, hand.options, chance) for _ in range(times)]


def test_basic_beats_random():
    chance = Random(1)
    margins = [margin_over_random(number, chance) for number in range(1200)]
    assert fmean(margins) > 5 * stdev(margins) / sqrt(len(margins))


def test_basic_bluffs_now_and_then(dealt):
    assert 0 < choices(dealt("4E 5B 6O", "3B 12C 12O")).count("envido") < 40


def test_basic_takes_a_trick_as_cheaply_as_it_can(dealt):
    played = dealt("10E 5B 6O", "1E 12C 4O").then("1 play 10E")
    assert set(choices(played)) - {"envido"} == {"play 12C"}


def test_basic_refuses_truco_on_poor_cards_unless_that_loses_the_game(dealt):
    def answers(score):
        return set(choices(dealt("1E 1B 7O", "4E 5B 6O", score=score).then("1 truco"))) - {"envido"}

    assert (answers((0, 0)), answers((29, 0))) == ({"no-quiero"}, {"quiero"})


def test_basic_does_not_raise_an_open_chain_for_ever(dealt):
    played = dealt("7E 6E 4C", "7O 6O 4B", envido_chain="open").then("1 real-envido")
    assert set(choices(played)) == {"quiero"}
