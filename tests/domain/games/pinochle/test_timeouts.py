"""PN-19: the move that a seat makes when its time runs out."""

import pytest

from support.pinochle import TO_LEAD, WON_OF_FOUR, WON_OF_THREE, played


@pytest.mark.parametrize(
    ("game", "options", "moves", "default"),
    [
        ("double-deck", {}, "", "pass"),
        ("auction", {"bidding": "first_300"}, "", "bid 300"),
        ("auction", {"bidding": "dealer_must"}, "1 pass, 2 pass", "bid 250"),
        ("auction", {"bidding": "first_300"}, "1 bid 300, 2 pass, 3 pass", "fold"),
        ("auction", {}, WON_OF_THREE, "trump S"),
        ("partnership", {}, WON_OF_FOUR, "trump H"),
        ("auction", {}, f"{WON_OF_THREE}, 1 trump S", "bury 9D 9H JC"),
        ("cutthroat", {"break_meld": True}, f"{WON_OF_THREE}, 1 trump S", "bury 9D 9H 9S"),
        ("partnership", {}, f"{WON_OF_FOUR}, 1 trump H", "give 9C JC JD JS"),
        ("auction", {}, TO_LEAD["auction"], "play 9H"),
        ("cutthroat", {}, f"{TO_LEAD['cutthroat']}, 1 play QC", "play TC"),
        ("two-handed", {}, "1 play AS", "play 9C"),
        ("two-handed", {}, "1 play AS, 2 play 9C", "draw"),
    ],
)
def test_the_default_move(game, options, moves, default):
    assert played(game, moves, **options).hand.default() == default


def test_of_suits_with_equal_meld_the_longest_is_named():
    # Seat 4's marriages in diamonds and clubs meld alike, and it holds more clubs.
    assert played("partnership", "1 pass, 2 pass, 3 pass").hand.default() == "trump C"


def test_of_suits_with_equal_meld_and_length_the_first_is_named():
    # Seat 3 holds two kings and one queen of clubs, and the reverse in diamonds.
    hand = played("double-deck", "1 pass, 2 pass, 3 bid 50, 4 pass")
    assert hand.hand.legal(3) == ["trump D", "trump C"]
    assert hand.hand.default() == "trump D"
