"""PN-21 to PN-23: what custom prescribes for a slip with real cards."""

import pytest

from support.hands import verdict
from support.pinochle import TO_LEAD, WON_OF_FOUR, WON_OF_THREE, record

BY_SEAT_2 = "1 play AH, 2 play TS"
BY_SEAT_1 = "1 play AH, 1 play AS"


def penalty(game, moves, **options):
    return verdict(record(game, moves, **options)).penalty


@pytest.mark.parametrize("moves", ["1 bid 250, 3 pass", "1 bid 250, 2 bid 255"])
def test_a_call_out_of_turn_or_a_bad_bid_is_void(moves):
    found = penalty("auction", moves)
    assert (found.rule, found.remedy, found.payouts) == ("PN-21", "The call is void, and seat 2 calls.", None)


def test_a_seat_that_looks_at_the_widow_must_pass():
    assert "seat 2 must pass" in penalty("auction", "1 bid 250, 2 look").remedy


@pytest.mark.parametrize(
    ("game", "moves", "payouts"),
    [
        ("auction", f"{WON_OF_THREE}, 1 trump S, 1 bury JD 9D 9H", (-120, 60, 60)),
        ("cutthroat", f"{WON_OF_THREE}, 1 trump S, 1 bury 9D 9H", (-370, 90, 140)),
        ("partnership", f"{WON_OF_FOUR}, 1 trump H, 3 give JS", (-300, 210, -300, 210)),
    ],
)
def test_a_bad_burial_or_pass_that_is_not_put_right_is_a_renege_by_the_bidder(game, moves, payouts):
    found = penalty(game, moves)
    assert (found.rule, found.payouts) == ("PN-22", payouts)


@pytest.mark.parametrize(
    ("game", "options", "renege", "payouts"),
    [
        ("auction", {}, BY_SEAT_1, (-120, 60, 60)),
        ("auction", {}, BY_SEAT_2, (60, -30, -30)),
        ("auction", {"players": 4, "dealer_settles": True}, BY_SEAT_2, (90, -30, -30, -30)),
        ("partnership", {}, BY_SEAT_1, (-300, 210, -300, 210)),
        ("partnership", {"set_scoring": "bonus_250"}, BY_SEAT_1, (0, 460, 0, 460)),
        ("partnership", {}, BY_SEAT_2, (300, 0, 300, 0)),
        ("double-deck", {}, BY_SEAT_1, (-60, 136, -60, 136)),
        ("double-deck", {}, BY_SEAT_2, (93, -60, 93, -60)),
        ("double-deck", {"set_scoring": "progressive"}, BY_SEAT_2, (153, 0, 153, 0)),
        ("cutthroat", {}, BY_SEAT_1, (-370, 90, 140)),
        ("cutthroat", {}, BY_SEAT_2, (590, -370, 140)),
        ("two-handed", {}, "1 play AS, 2 play 9C, 1 meld KH QH, 2 play 9S", (290, 0)),
        ("two-handed", {}, "1 play AS, 2 play 9C, 1 meld KH QH, 1 draw, 1 play AS, 1 play AD", (40, 250)),
    ],
)
def test_a_renege_ends_the_hand(game, options, renege, payouts):
    found = penalty(game, f"{TO_LEAD[game]}, {renege}", **options)
    assert (found.rule, found.payouts) == ("PN-23", payouts)


def test_when_the_others_renege_a_partnership_scores_its_meld_if_that_beats_its_bid():
    moves = f"1 bid 250, 2 pass, 3 pass, 4 pass, 1 trump H, {BY_SEAT_2}"
    assert penalty("partnership", moves, pass_cards=0).payouts == (280, 0, 280, 0)


def test_in_the_turn_up_game_a_renege_gives_the_others_all_the_points():
    assert penalty("partnership", BY_SEAT_2, trump_by="turn_up").payouts == (530, 150, 530, 150)


@pytest.mark.parametrize(("game", "mendable"), [("partnership", True), ("double-deck", False)])
def test_a_renege_may_be_put_right_except_in_double_deck(game, mendable):
    assert ("put right" in penalty(game, f"{TO_LEAD[game]}, {BY_SEAT_2}").remedy) == mendable


def test_a_card_that_is_not_held_is_a_fault_of_the_record_and_has_no_penalty():
    assert penalty("auction", f"{TO_LEAD['auction']}, 1 play KD") is None
