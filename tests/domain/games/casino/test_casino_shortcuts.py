"""A round's quick ways must give what its plain ways do."""

from random import Random

import pytest

from croupier.domain.engine.chance import pick
from croupier.domain.engine.game import Game
from croupier.domain.engine.hand import Hand
from croupier.domain.engine.shuffle import Shoe, Stacked
from croupier.domain.games.casino import games

TABLES = [
    (games.BLACKJACK, {}),
    (games.BLACKJACK, {"hole": "none", "no_hole_loss": "obo", "surrender": "early", "split_by": "value"}),
    (games.SPANISH_21, {}),
    (games.AUSTRALIAN_PONTOON, {}),
    (games.ONLINE_PONTOON, {}),
    (games.CALICOJACK, {}),
]


def step_by_step(hand, seat, move):
    events = list(hand.decide(seat, move))
    for event in events:
        hand.evolve(event)
    return Hand.proceed(hand, events)


@pytest.mark.parametrize(("game", "given"), TABLES)
def test_a_round_plays_and_pays_alike_by_either_way(game, given):
    options, chance = game.table_options(given, 3), Random(1)
    setup = game.lone_hand(options, 3, dealer=3)
    for number in range(100):
        shoe = Shoe(f"s{number}", game.pack(options), bytes(32))
        if game.traits.deck and number < 20:
            shoe = Stacked(shoe.cards(0, number))
        deal = game.deal(setup, shoe)
        quick, plain = game.hand(setup, deal), game.hand(setup, deal)
        while seat := quick.to_move:
            move = game.grammar.read(pick(quick.legal(seat), chance))
            assert quick.play(seat, move) == step_by_step(plain, seat, move)
        assert quick.void == plain.void
        assert game.lone_results(quick) == Game.lone_results(game, plain)
