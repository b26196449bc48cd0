from itertools import combinations

import pytest

from croupier.domain.engine.cards import SPANISH
from croupier.domain.engine.shuffle import Stacked
from croupier.domain.games.truco.game import GAME
from croupier.domain.games.truco.pack import RANK, envido_cards, envido_count, flor_count, is_flor


def test_the_counts_of_all_hands_match_the_known_totals():
    hands = list(combinations(SPANISH.cards, 3))
    counts = [envido_count(hand) for hand in hands]
    assert len(hands) == 9880
    assert sum(map(is_flor, hands)) == 480
    assert sum(count >= 20 for count in counts) == 5880
    assert sum(count >= 28 for count in counts) == 1704
    assert set(counts) == {*range(8), *range(20, 34)}
    assert {flor_count(hand) for hand in hands if is_flor(hand)} == set(range(20, 39))


def test_the_cards_rank_in_fourteen_steps():
    steps = [[card for card in SPANISH.cards if RANK[card] == rank] for rank in range(14, 0, -1)]
    assert " > ".join(" ".join(cards) for cards in steps) == (
        "1E > 1B > 7E > 7O > 3E 3B 3O 3C > 2E 2B 2O 2C > 1O 1C > 12E 12B 12O 12C > 11E 11B 11O 11C"
        " > 10E 10B 10O 10C > 7B 7C > 6E 6B 6O 6C > 5E 5B 5O 5C > 4E 4B 4O 4C"
    )


@pytest.mark.parametrize(
    ("hand", "made_by"),
    [("7E 12O 10O", "12O 10O"), ("5C 5E 4B", "5C"), ("11B 12B 6B", "11B 6B"), ("12B 10B 11B", "12B 10B")],
)
def test_of_equal_cards_those_received_first_make_the_count(hand, made_by):
    assert envido_cards(tuple(hand.split())) == tuple(made_by.split())


def test_cards_are_dealt_singly_from_mano():
    setup = GAME.lone_hand(GAME.table_options({}, 4), seats=4, dealer=2)
    assert GAME.deal(setup, Stacked(SPANISH.cards)).piles == {
        "3": ("1E", "5E", "11E"),
        "4": ("2E", "6E", "12E"),
        "1": ("3E", "7E", "1B"),
        "2": ("4E", "10E", "2B"),
    }
