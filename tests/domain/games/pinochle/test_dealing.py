"""PN-16: the order in which cards leave the pack."""

import pytest

from croupier.domain.engine.shuffle import Stacked
from croupier.infra.plugins import find_game


def deal_places(game, seats, dealer, **options):
    """Deals a pack whose cards are their own places in it, from 0."""
    game = find_game(f"pinochle-{game}")
    setup = game.lone_hand(game.table_options(options, seats), seats, dealer)
    return game.deal(setup, Stacked(range(len(game.pack(setup.options)))))


@pytest.mark.parametrize("game", ["auction", "cutthroat"])
def test_the_widow_is_the_packet_after_the_first_round(game):
    piles = deal_places(game, 3, dealer=1).piles
    assert piles["widow"] == (9, 10, 11)
    assert piles["2"] == (0, 1, 2, 12, 13, 14, 21, 22, 23, 30, 31, 32, 39, 40, 41)
    assert (piles["3"][0], piles["1"][0], piles["1"][-1]) == (3, 6, 47)


def test_a_fourth_seat_deals_and_gets_no_cards():
    piles = deal_places("auction", 4, dealer=2).piles
    assert {name: cards[0] for name, cards in piles.items()} == {"3": 0, "4": 3, "1": 6, "widow": 9}


@pytest.mark.parametrize(
    ("game", "seats", "options", "eldest", "size"),
    [
        ("partnership", 4, {}, (0, 1, 2, 12, 13, 14), 12),
        ("double-deck", 4, {}, (0, 1, 2, 3, 16, 17), 20),
        ("cutthroat", 3, {"widow": False}, (0, 1, 2, 3, 12, 13), 16),
        ("two-handed", 2, {}, (0, 1, 2, 6, 7, 8), 12),
    ],
)
def test_packets_are_of_three_but_of_four_for_sixteen_or_twenty_cards(game, seats, options, eldest, size):
    piles = deal_places(game, seats, dealer=seats, **options).piles
    assert piles["1"][:6] == eldest
    assert [len(cards) for cards in piles.values()] == [size] * seats


def test_the_stock_is_what_remains_in_order():
    stock = deal_places("two-handed", 2, dealer=2).stock
    assert stock.cards(0, len(stock)) == tuple(range(24, 48))
