"""The `basic` bot."""

from collections import Counter
from random import Random
from statistics import mean, median, stdev

import pytest

from croupier.infra.plugins import find_game
from support.hands import new_table
from support.pinochle import GAMES, amounts, shuffled_hands


@pytest.mark.parametrize("game", GAMES)
def test_basic_beats_random_by_five_standard_errors(game):
    own_side = (1, 3) if find_game(f"pinochle-{game}").partners else (1,)
    leads = [amounts(hand)[0] - amounts(hand)[1] for hand in shuffled_hands(game, 150, own_side)]
    assert mean(leads) > 5 * stdev(leads) / len(leads) ** 0.5


def test_an_auction_table_of_basic_bots_plays_most_hands_and_makes_most_bids():
    scores = [hand.state.scored for hand in shuffled_hands("auction", 200, basic_seats=(1, 2, 3))]
    endings = Counter(scored.ending for scored in scores)
    assert endings["played"] > 100
    assert endings["thrown-in"] < 25
    assert sum(scored.made for scored in scores) > 120


@pytest.mark.parametrize("game", GAMES[1:])
def test_basic_bots_reach_the_target_in_an_evenings_play(game):
    game, lengths = find_game(f"pinochle-{game}"), []
    for key in range(5):
        table = new_table(game.id, game.usual_seats[0], {"stop_after": 20}, key)
        table.start()
        while seat := table.to_move:
            move = game.basic(table.hand.view(seat), table.hand.legal(seat), table.options, Random(key))
            table.move(seat, game.grammar.read(move))
        lengths.append(table.started.hand)
    assert 3 <= median(lengths) <= 12
