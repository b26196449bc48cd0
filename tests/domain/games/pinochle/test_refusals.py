"""PN-2: which records are invalid. PN-3: which clause a refusal cites."""

import pytest

from croupier.domain.errors import InvalidRecord
from support.hands import verdict
from support.pinochle import DEALS, THREE_HANDS, TO_LEAD, WON_OF_FOUR, WON_OF_THREE, played, record

TRICK_WON = "1 play AS, 2 play 9C"
TO_BURY = f"{WON_OF_THREE}, 1 trump S"
TO_GIVE = f"{WON_OF_FOUR}, 1 trump H"


@pytest.mark.parametrize(
    ("game", "options", "moves", "move", "rule"),
    [
        ("auction", {}, "", "2 pass", "PN-3"),
        ("auction", {}, "", "1 play AS", "PN-3"),
        ("auction", {}, "1 pass, 2 bid 250", "1 bid 260", "PN-5"),
        ("auction", {}, WON_OF_THREE, "1 bid 400", "PN-5"),
        ("auction", {}, "", "1 bid 255", "PN-6"),
        ("auction", {"players": 4}, "", "4 pass", "AP-1"),
        ("auction", {"bidding": "dealer_must"}, "1 pass, 2 pass", "3 pass", "AP-3"),
        ("auction", {"bidding": "dealer_290"}, "1 pass, 2 pass", "3 bid 300", "AP-4"),
        ("auction", {"bidding": "first_300"}, "", "1 bid 250", "AP-5"),
        ("auction", {}, "1 bid 300, 2 pass, 3 pass", "1 fold", "AP-6"),
        ("auction", {}, TO_BURY, "1 trump H", "AP-7"),
        ("auction", {}, TO_BURY, "1 bury JD 9D 9H", "AP-10"),
        ("auction", {}, TO_BURY, "1 bury 9D 9H", "AP-10"),
        ("auction", {}, TO_BURY, "1 bury 9D 9D 9H", "PN-4"),
        ("auction", {}, TO_LEAD["auction"], "1 play 2S", "PN-4"),
        ("auction", {}, f"{TO_LEAD['auction']}, 1 play AH", "2 play AD", "PN-11"),
        ("auction", {}, f"{TO_LEAD['auction']}, 1 play KS", "2 play 9S", "PN-13"),
        ("auction", {}, f"{TO_LEAD['auction']}, 1 play AH, 2 play JH, 3 play 9H", "1 concede", "AP-11"),
        ("auction", {}, f"{WON_OF_THREE}, 1 concede", "1 trump S", "PN-3"),
        ("cutthroat", {}, "1 pass, 2 pass", "3 bid 250", "PN-7"),
        ("cutthroat", {}, TO_BURY, "1 bury JD 9D 9H", "CP-4"),
        ("cutthroat", {}, WON_OF_THREE, "1 concede", "CP-5"),
        ("partnership", {}, TO_GIVE, "1 give 9S 9D 9C AS", "PP-2"),
        ("partnership", {}, TO_GIVE, "3 give JS JC 9C", "PP-2"),
        ("partnership", {"pass_cards": 0}, TO_GIVE, "3 give JS JC 9C", "PP-2"),
        ("partnership", {}, WON_OF_FOUR, "1 concede", "PP-4"),
        ("partnership", {"trump_by": "turn_up"}, "", "1 bid 250", "PP-8"),
        ("partnership", {"trump_by": "turn_up"}, "", "1 concede", "PP-8"),
        ("double-deck", {}, "", "1 bid 49", "DD-2"),
        ("double-deck", {}, "1 bid 60", "2 bid 61", "DD-2"),
        ("double-deck", {}, "1 bid 50, 2 pass, 3 pass, 4 pass", "1 trump S", "DD-3"),
        ("double-deck", {}, "1 bid 95, 2 pass, 3 pass, 4 pass, 1 trump H", "1 play AH", "DD-6"),
        ("two-handed", {}, "", "2 play 9S", "PN-3"),
        ("two-handed", {}, "", "1 meld KH QH", "TP-3"),
        ("two-handed", {}, TRICK_WON, "1 play AS", "TP-3"),
        ("two-handed", {}, f"{TRICK_WON}, 1 meld KH QH", "1 meld AS AH AD AC", "TP-3"),
        ("two-handed", {}, TRICK_WON, "1 meld 9H", "TP-5"),
        ("two-handed", {}, f"{TRICK_WON}, 1 meld KH QH, 1 draw, {TRICK_WON}", "1 meld KH QH", "TP-7"),
        ("two-handed", {}, f"{TRICK_WON}, 1 dix", "1 dix", "TP-9"),
    ],
)
def test_a_refusal_cites_the_closest_clause(game, options, moves, move, rule):
    played(game, moves, **options).refuses(move, rule)


def test_a_seat_without_the_suit_must_trump():
    moves = "1 play AS, 2 play 9S, 3 play JS, 4 play JS, 1 play AH, 2 play JH, 3 play KH, 4 play 9H"
    hand = played(
        "partnership", f"{TO_GIVE}, {moves}, 1 play 9S, 2 play AS, 3 play TS, 4 play QS", pass_cards=0
    )
    reason = hand.then("2 play TS").refuses("3 play 9C", "PN-12")
    assert reason == "seat 3 played 9♣, but must trump, having no spades: A♥ 10♥"


def test_after_the_twelfth_draw_there_is_no_more_melding():
    hand = played("two-handed")
    while hand.hand.view(1).face_up:
        hand.then(f"{hand.hand.to_move} {hand.hand.default()}")
    hand.refuses(f"{hand.hand.to_move} meld KH QH", "TP-10")


def two_handed(stock, moves=""):
    return record("two-handed", moves, {**DEALS["two-handed"], "stock": stock})


@pytest.mark.parametrize(
    ("written", "key"),
    [
        (record("auction", target=1000), "target"),
        (record("auction", hands=0), "options.hands"),
        (record("auction", min_bid=260), "options.min_bid"),
        (record("auction", "1 give AS"), "give"),
        (record("auction", deal={**THREE_HANDS, "widow": "9H TD AS"}), "deal.widow"),
        (record("cutthroat", widow=False), "widow"),
        (record("cutthroat", min_bid=255), "options.min_bid"),
        (record("cutthroat", stop_after=50), "options.stop_after"),
        (record("cutthroat", short_scores=True), "options.short_scores"),
        (record("partnership", pass_cards=2), "options.pass_cards"),
        (record("partnership", pass_cards=False), "options.pass_cards"),
        (record("partnership", break_meld=True), "break_meld"),
        ({**record("partnership"), "before": {"scores": [10, 20, 20, 10]}}, "before.scores"),
        ({**record("cutthroat"), "before": {"scores": [10, 20]}}, "before.scores"),
        (record("double-deck", "1 concede"), "concede"),
        (record("double-deck", count="counters"), "count"),
        (record("double-deck", run_values=[15, 150, 150, 300]), "options.run_values"),
        (record("double-deck", pinochle_values=[0, 30, 60, 90]), "options.pinochle_values"),
        (record("double-deck", pinochle_values=[4, 30, 60]), "options.pinochle_values"),
        (record("double-deck", deal={**DEALS["double-deck"], "1": "9H " * 20}), "deal.1"),
        (record("two-handed", "1 dix 9H"), "dix"),
        (two_handed(""), "deal.stock"),
        (two_handed("KH QH", f"{TRICK_WON}, 1 draw"), "deal.stock"),
    ],
)
def test_an_invalid_record_is_refused_by_its_key(written, key):
    with pytest.raises(InvalidRecord, match=key):
        verdict(written)


def test_an_illegal_draw_needs_no_stock():
    assert verdict(two_handed("KH", f"{TRICK_WON}, 2 draw")).move == 3
