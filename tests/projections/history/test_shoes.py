"""Playouts of a stored hand know which cards have already left its shoe."""

import pytest

from support.stores import bots


def method_at(club, hand):
    return " ".join(club.analyse(f"cup/r1/t1/h{hand}", move=1, playouts=2).notes)


def test_the_cards_of_earlier_hands_from_one_shoe_are_left_out(club):
    bots(club, game="blackjack", count=2, rounds=1, options={"decks": 2, "hands": 3, "penetration": 70})
    earlier = [next(club.export(f"cup/r1/t1/h{hand}"))["deal"] for hand in (1, 2)]
    shown = sum(len(pile) for deal in earlier for pile in deal.values())
    assert f"The {shown} cards seen earlier in this shoe were left out." in method_at(club, 3)
    assert "seen earlier" not in method_at(club, 1)


@pytest.mark.parametrize(
    ("game", "options"), [("blackjack", {"hands": 2}), ("pontoon", {"circuits": 1, "shuffle": "pontoon"})]
)
def test_nothing_is_left_out_of_a_pack_that_was_shuffled_or_gathered(club, game, options):
    bots(club, game=game, count=2, rounds=1, options=options)
    assert "seen earlier" not in method_at(club, 2)
