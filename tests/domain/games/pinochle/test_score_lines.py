"""The score line: a hand written as a club writes it."""

import pytest

from croupier.domain.engine.events import AUDITOR
from croupier.domain.errors import InvalidRecord
from croupier.infra.plugins import find_game
from support.hands import verdict
from support.pinochle import amounts, line, shuffled_hands

SHORT = {"short_scores": True, "count": "counters"}
GOOD = {
    "auction": {"bidder": 1, "bid": 370, "trump": "S", "meld": [190, 0, 0], "points": [215, 20, 15]},
    "partnership": {"bidder": 3, "bid": 300, "trump": "H", "meld": [200, 60], "points": [150, 100]},
    "double-deck": {"bidder": 2, "bid": 55, "trump": "D", "meld": [24, 30], "points": [21, 29]},
    "two-handed": {"trump": "C", "meld": [140, 60], "points": [137, 113]},
    "cutthroat": {"bidder": 1, "bid": 250, "trump": "S", "meld": [240, 40, 60], "points": [120, 100, 30]},
}
NO_PLAY = {"trump": None, "meld": None, "points": None}
THROWN_IN = {"ending": "thrown-in", "bidder": None, "bid": None, **NO_PLAY}


def judged(game, options=None, **changes):
    summary = {key: value for key, value in {**GOOD[game], **changes}.items() if value is not None}
    return verdict(line(game, options, **summary))


def line_of(hand, unit):
    """What somebody who watched the hand would write down."""
    view = hand.view(AUDITOR)
    if view.ending == "thrown-in":
        return {"ending": view.ending}
    sides = hand.state.sides
    by_side = [view.seats[side::sides] for side in range(sides)]
    summary = {"meld": [sum(seat.meld or 0 for seat in seats) // unit for seats in by_side]}
    if view.bidder:
        summary |= {"bidder": view.bidder, "bid": view.bid // unit}
    if view.trump:
        summary["trump"] = view.trump
    if view.ending in ("conceded", "folded"):
        summary["ending"] = view.ending
    elif view.ending == "played":
        points = [sum(seat.points for seat in seats) for seats in by_side]
        if save_meld := getattr(hand.options, "save_meld", None):
            tricks = [sum(seat.tricks for seat in seats) for seats in by_side]
            summary["saved"] = [won > 0 for won in (tricks if save_meld == "trick" else points)]
        if view.buried:
            points[view.bidder - 1] += hand.state.rules.counting.points(view.buried)
        summary["points"] = [taken // unit for taken in points]
    return summary


@pytest.mark.parametrize("basic_seats", [(), (1, 2)])
@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("auction", {"break_meld": True}),
        ("auction", {"players": 4, "dealer_settles": True, "bidding": "first_300", "count": "fives"}),
        ("auction", SHORT),
        ("partnership", {"all_pass": "throw_in", "save_meld": "points", "count": "classic"}),
        ("partnership", {"trump_by": "turn_up"}),
        ("partnership", {"set_scoring": "bonus_250", **SHORT}),
        ("double-deck", {}),
        ("double-deck", {"set_scoring": "progressive", "all_pass": "throw_in"}),
        ("two-handed", {"round_points": True}),
        ("two-handed", {"round_points": True, **SHORT}),
        ("cutthroat", {"save_meld": "points", "count": "classic"}),
        ("cutthroat", {"widow": False}),
        ("cutthroat", SHORT),
    ],
)
def test_the_line_of_a_hand_pays_what_the_hand_paid(game, options, basic_seats):
    unit = 10 if "short_scores" in options else 1
    paid_in = 1 if game == "auction" else unit
    for hand in shuffled_hands(game, 30, basic_seats, **options):
        got = verdict({**line(game, options, **line_of(hand, unit)), "dealer": hand.dealer})
        assert got.legal, got.reason
        assert tuple(amount * paid_in for amount in got.payouts) == amounts(hand)


@pytest.mark.parametrize("trump", ["S", "s", "♠"])
def test_a_line_that_forgot_the_spades_does_not_agree(trump):
    got = verdict({**line("auction", **{**GOOD["auction"], "trump": trump}), "payouts": [30, -15, -15]})
    assert (got.payouts, got.agrees) == ((60, -30, -30), False)


@pytest.mark.parametrize(
    ("game", "changes", "payouts"),
    [
        ("auction", {"meld": [370, 0, 0], "points": None}, (60, -30, -30)),
        ("auction", {"ending": "conceded", **NO_PLAY}, (-30, 15, 15)),
        ("partnership", {"points": [250, 0], "saved": [True, True]}, (450, 60, 450, 60)),
        ("partnership", {"points": [250, 0], "saved": [True, False]}, (450, 0, 450, 0)),
        ("partnership", {"points": [250, 0], "meld": [200, 0]}, (450, 0, 450, 0)),
        ("double-deck", {"meld": [18, 30]}, (21, 59, 21, 59)),
        ("double-deck", {"meld": [24, 0], "trump": None, "points": None}, (24, -55, 24, -55)),
        ("cutthroat", {"points": [30, 120, 100], "saved": [False, True, True]}, (-250, 160, 160)),
        ("cutthroat", {"points": [40, 110, 100]}, (280, 150, 160)),
    ],
)
def test_a_line_is_paid(game, changes, payouts):
    assert judged(game, **changes).payouts == payouts


@pytest.mark.parametrize(
    ("game", "options", "changes", "rule"),
    [
        ("auction", {}, {"bid": 255}, "PN-6"),
        ("auction", {"min_bid": 300}, {"bid": 290}, "PN-6"),
        ("auction", {"bidding": "first_300"}, {"bid": 290}, "AP-5"),
        ("auction", {"bidding": "dealer_must"}, THROWN_IN, "AP-3"),
        ("auction", {}, {"ending": "thrown-in", **NO_PLAY}, "AP-2"),
        ("auction", {}, {"ending": "folded", "bid": 300, **NO_PLAY}, "AP-6"),
        ("auction", {"bidding": "first_300"}, {"ending": "folded", **NO_PLAY}, "AP-6"),
        ("auction", {"players": 4}, {"bidder": 4, "meld": [0] * 4, "points": [0, 0, 0, 250]}, "AP-1"),
        ("auction", {"players": 4}, {"meld": [0] * 4, "points": [240, 0, 0, 10]}, "AP-1"),
        ("auction", {}, {"meld": [190, 20, 0]}, "AP-8"),
        ("auction", {}, {"meld": [370, 0, 0]}, "AP-9"),
        ("auction", {}, {"ending": "conceded"}, "AP-11"),
        ("auction", {}, {"meld": [195, 0, 0]}, "PN-8"),
        ("auction", {}, {"points": [215, 20, 16]}, "PN-14"),
        ("auction", {}, {"points": [229, 20, 1]}, "PN-14"),
        ("partnership", {}, {"meld": [-10, 0]}, "PN-8"),
        ("partnership", {}, {"meld": [200_000, 0]}, "PN-8"),
        ("partnership", {}, {"points": [260, -10]}, "PN-14"),
        ("partnership", {}, {"points": [155, 95]}, "PN-14"),
        ("partnership", SHORT, {"bid": 24, "meld": [20, 6], "points": [15, 10]}, "PN-6"),
        ("partnership", {}, THROWN_IN, "PN-7"),
        ("partnership", {}, {"saved": [True, False]}, "PP-6"),
        ("partnership", {"save_meld": "points"}, {"points": [250, 0], "saved": [True, True]}, "PP-6"),
        ("double-deck", {}, {"ending": "conceded", "points": None}, "DD-1"),
        ("double-deck", {}, {"bid": 62}, "DD-2"),
        ("double-deck", {}, {"meld": [24, 19]}, "DD-6"),
        ("double-deck", {}, {"bid": 85}, "DD-6"),
        ("double-deck", {}, {"points": [21, 27]}, "DD-7"),
        ("two-handed", {}, THROWN_IN, "PN-3"),
        ("cutthroat", {}, {"saved": [False, True, True]}, "CP-7"),
    ],
)
def test_figures_that_no_hand_could_have_are_illegal(game, options, changes, rule):
    got = judged(game, options, **changes)
    assert (got.legal, got.rule, got.move) == (False, rule, None)


@pytest.mark.parametrize(
    ("game", "options", "changes", "key"),
    [
        ("auction", {}, {"bidder": 4}, "summary.bidder"),
        ("auction", {}, {"bid": None}, "bid must"),
        ("auction", {}, {"bid": "370"}, "summary.bid"),
        ("auction", {}, {"trump": None}, "trump must"),
        ("auction", {}, {"trump": "X"}, "summary.trump"),
        ("auction", {}, {"points": None}, "points must"),
        ("auction", {}, {"tricks": 3}, "tricks"),
        ("auction", {"short_scores": True}, {}, "options.short_scores"),
        ("partnership", {}, {"meld": [200, 60, 200, 60]}, "summary.meld"),
        ("partnership", {}, {"ending": "conceded", **NO_PLAY}, "meld must"),
        ("partnership", {}, {"ending": "abandoned"}, "summary.ending"),
        ("partnership", {}, {"points": [250, 0]}, "saved must"),
        ("double-deck", {"short_scores": True}, {}, "short_scores"),
        ("two-handed", {}, {"bidder": 1}, "no auction"),
        ("cutthroat", {}, {"points": [30, 120, 100]}, "saved must"),
    ],
)
def test_a_malformed_line_is_invalid(game, options, changes, key):
    with pytest.raises(InvalidRecord, match=key):
        judged(game, options, **changes)


def test_a_hand_record_carries_neither_short_scores_nor_the_limit_of_a_match():
    game = find_game("pinochle-cutthroat")
    assert not game.record_options(game.table_options(SHORT, 3)).keys() & {"short_scores", "stop_after"}
