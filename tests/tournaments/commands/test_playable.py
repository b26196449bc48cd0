"""Settings that could never be played, or stored, are refused at once and with their limit."""

import pytest

import croupier
from support.stores import real_cards

NOT_UNICODE = "caf\udce9"
TWO_GROUPS_OF_ONE = [{"format": "swiss", "qualify": 2}, {"format": "round-robin", "groups": 2}]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (
            {"game": "truco", "stages": TWO_GROUPS_OF_ONE},
            "its 2 groups need 4 entrants, and the stage before sends on only 2",
        ),
        ({"game": "pontoon", "table_size": 8, "duplicate": "full"}, "a table holds 7 at most"),
        ({"game": "truco", "seed": NOT_UNICODE}, "seed: .* holds bytes that are not text"),
        ({"game": "truco", "season": NOT_UNICODE}, "holds bytes that are not text"),
        ({"game": "truco", "settings": {".".join("a" * 2000): 1}}, "8 levels at most"),
        ({"game": "truco", "bye_score": 2**63 - 1}, "bye_score.*(15 digits|999)"),
        ({"game": "blackjack", "options": {"hands": 10**9}}, "over the limit of 10,000"),
        ({"game": "blackjack", "round_options": {"2": {"hands": 10**9}}}, "over the limit of 10,000"),
    ],
)
def test_new_refuses_them_and_makes_nothing(club, settings, cause):
    with pytest.raises(croupier.BadInput, match=cause):
        club.new("cup", **settings)
    assert club.position() == 0


def test_set_and_pair_have_the_same_limits(club):
    club.new("cup", "blackjack")
    club.enter("cup", bots=3)
    for command in (
        lambda: club.set("cup", {"options.hands": 10**9}),
        lambda: club.pair("cup", options={"hands": 10**9}),
    ):
        with pytest.raises(croupier.BadInput, match="over the limit of 10,000"):
            command()
    with pytest.raises(croupier.BadInput, match="8 levels at most"):
        club.set("cup", {".".join("a" * 2000): 1})


def test_tables_are_made_small_enough_for_every_order_unless_their_size_is_given(club):
    club.new("cup", "pontoon", duplicate="full", deals=1, rounds=1)
    club.enter("cup", bots=8)
    assert [len(row.seats) for row in club.pair("cup").tables] == [4, 4]


def test_a_simulation_refuses_a_seed_that_is_not_text():
    with pytest.raises(croupier.BadInput, match="not text"):
        croupier.simulate("blackjack", hands=1, seed=NOT_UNICODE)


def test_a_carousel_in_play_cannot_be_given_more_rounds_than_tables(club):
    real_cards(club, "ABCDEF", format="carousel")
    club.pair("cup")
    with pytest.raises(croupier.Refused, match="3 rounds at most"):
        club.set("cup", rounds=4)
    assert club.status("cup").rounds == 3


@pytest.mark.parametrize(("settings", "least"), [({"format": "double-knockout"}, 3), ({"groups": 2}, 4)])
def test_status_asks_for_entrants_until_the_first_round_can_be_seated(club, settings, least):
    real_cards(club, "ABCD"[: least - 1], **settings)
    assert club.status("cup").next[0] == "enter"
    club.enter("cup", "Z")
    assert club.status("cup").next[0] == "pair"
