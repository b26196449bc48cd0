"""Invalid records (BK-2), score lines, and the lines of a payout."""

import pytest

from croupier.domain.errors import InvalidRecord
from support.hands import verdict

DEAL = {"1": "TH 8C", "2": "KS 7D"}


@pytest.mark.parametrize(
    ("game", "keys", "blamed"),
    [
        ("pontoon", {"deal": {"1": "TH 8C"}}, "deal"),
        ("pontoon", {"deal": {**DEAL, "9": "2S 3S"}}, "deal"),
        ("pontoon", {"deal": {**DEAL, "4": "2S 3S"}}, "deal.3"),
        ("pontoon", {"deal": {**DEAL, "1": "TH"}}, "deal.1"),
        ("pontoon", {"deal": {**DEAL, "3": ""}, "dealer": 2}, "deal.3"),
        ("pontoon", {"deal": {**DEAL, "3": "2S 3S"}, "dealer": 2, "before": {"stacks": [5, 5, 0]}}, "deal.3"),
        ("pontoon", {"deal": {**DEAL, "stock": "TH"}}, "deal.stock"),
        ("pontoon", {"deal": {**DEAL, "widow": "2S"}}, "widow"),
        ("pontoon", {"before": {"stacks": [5, 0]}}, "cannot bank"),
        ("pontoon", {"before": {"stacks": [0, 5]}}, "one punter"),
        ("pontoon", {"before": {"stacks": [5, 5, 5]}}, "before.stacks"),
        ("pontoon", {"before": {"stacks": [5, -1]}}, "before.stacks"),
        ("pontoon", {"before": {"kitty": 0}}, "kitty"),
        ("pontoon", {"options": {"min_bet": 11}}, "options.min_bet"),
        ("pontoon", {"options": {"packs": True}}, "options.packs"),
        ("pontoon", {"options": {"sell_bank": "empty"}}, "options.sell_bank"),
        ("pontoon", {"options": {"kitty_min": 10}}, "kitty_min"),
        ("pontoon", {"options": {"chips": 100}}, "options.chips"),
        ("pontoon", {"moves": ["2 stick", "1 shoot 1"]}, "move 2"),
        ("pontoon", {"moves": ["1 bet"]}, "move 1"),
        ("pontoon", {"moves": ["1 bet -1"]}, "move 1"),
        ("pontoon", {"moves": ["3 bet 1"]}, "move 1"),
        ("pontoon", {"moves": ["1 bet 1", "1 twist"]}, "deal.stock"),
        ("pontoon-shoot", {"options": {"kitty_max": 9}}, "options.kitty_min"),
        ("pontoon-shoot", {"options": {"min_bet": 3, "max_bet": 2}}, "options.min_bet"),
        ("pontoon-shoot", {"before": {"kitty": -1}}, "before.kitty"),
        ("vingt-un", {"before": {"last_deal": False}}, "last_deal"),
        ("vingt-un", {"options": {"royal": False}}, "royal"),
        ("vingt-un", {"moves": ["1 buy 1"]}, "move 1"),
    ],
)
def test_an_invalid_record_is_told_what_is_wrong(game, keys, blamed):
    with pytest.raises(InvalidRecord, match=blamed):
        verdict({"game": game, "deal": DEAL, **keys})


@pytest.mark.parametrize(("moves", "rule"), [(["1 bet 0"], "BK-8"), (["1 bet 1", "1 buy 3"], "PO-4")])
def test_a_wrong_amount_is_an_illegal_move_even_with_no_card_listed_for_it(moves, rule):
    assert verdict({"game": "pontoon", "deal": DEAL, "moves": moves}).rule == rule


def test_a_banker_with_only_a_kitty_is_still_in():
    record = {"game": "pontoon-shoot", "deal": DEAL, "before": {"stacks": [5, 0], "kitty": 3}}
    assert verdict(record).allowed == ["pass"]


def test_a_split_needs_no_cards_until_its_shoot_bet_is_made():
    moves = ["2 kitty 10", "1 bet 1", "1 pass", "1 split"]
    record = {"game": "pontoon-shoot", "deal": {**DEAL, "1": "8H 8C"}, "moves": moves}
    assert verdict(record).to_move == 1
    with pytest.raises(InvalidRecord, match=r"deal\.stock"):
        verdict({**record, "moves": [*moves, "1 pass"]})


@pytest.mark.parametrize(
    ("game", "payouts", "before", "options", "rule"),
    [
        ("pontoon", [7, -10, 3], {}, {}, None),
        ("pontoon", [7, -10, 4], {}, {}, "BK-15"),
        ("vingt-un", [7, -10, 2], {}, {}, "BK-15"),
        ("vingt-un", [8, -11, 3], {}, {}, "BK-14"),
        ("pontoon", [1, 0, -1], {"stacks": [0, 10, 10]}, {}, "BK-15"),
        ("pontoon-shoot", [2, -3, -9], {}, {}, None),
        ("pontoon-shoot", [8, 0, -3], {"kitty": 5}, {}, None),
        ("pontoon-shoot", [9, 0, -3], {"kitty": 5}, {}, "BK-15"),
        ("pontoon-shoot", [2, -3, -9], {}, {"bank": "rotate"}, "SH-8"),
        ("pontoon-shoot", [2, -3, 1], {"kitty": 5, "last_deal": True}, {}, "SH-8"),
        ("pontoon-shoot", [2, -3, 6], {"kitty": 5, "last_deal": True}, {}, None),
        ("pontoon-shoot", [-10, -10, 15], {}, {}, "SH-8"),
    ],
)
def test_a_score_line_stands_if_it_balances_and_fits_the_stacks(game, payouts, before, options, rule):
    before = {"stacks": [10, 10, 10], **before}
    got = verdict({"game": game, "summary": {}, "payouts": payouts, "before": before, "options": options})
    assert (got.rule, got.payouts) == (rule, None if rule else tuple(payouts))


@pytest.mark.parametrize("keys", [{"summary": {"bid": 1}, "payouts": [1, -1]}, {"summary": {}}])
def test_a_score_line_has_payouts_and_an_empty_summary(keys):
    with pytest.raises(InvalidRecord):
        verdict({"game": "pontoon", **keys})


def lines(got, seat):
    return [(line.label, line.amount, *line.rules) for line in got.sums[seat - 1].lines]


def test_the_cover_and_a_debt_written_off_each_have_a_line():
    deal = {"1": "KS QC", "2": "JD TH", "3": "TC 8C"}
    moves = ["1 bet 5", "2 bet 10", "1 stick", "2 stick", "3 stick"]
    got = verdict({"game": "pontoon", "deal": deal, "moves": moves, "before": {"stacks": [50, 50, 8]}})
    assert lines(got, 2) == [
        ("20 against 18 wins single on a stake of 10", 10, "PO-10"),
        ("account of 10 cut to the cover of 8", -2, "BK-13"),
        ("written off, as the banker had only 3", -5, "BK-14"),
    ]
    assert got.account.headline == "Seat 3 banked with 10♣ 8♣ (18) and ended 8 down"
    assert got.account.workings[-2].text == (
        "The banker pays 3 to seat 2, of 10 owed: "
        "the debt is cut to the cover of 8, and 5 is written off for want of chips"
    )


def test_the_kitty_a_shoot_bet_and_a_sale_each_have_a_line():
    moves = ["2 kitty 20", "1 bet 2", "1 shoot 5", "1 stick", "2 stick", "2 sell 3", "1 bid 4"]
    got = verdict({"game": "pontoon-shoot", "deal": DEAL, "moves": moves, "options": {"sell_bank": "any"}})
    assert lines(got, 1)[1:] == [
        ("shoot bet of 5 won from the kitty", 5, "SH-7"),
        ("bought the bank from seat 2", -4, "PO-13"),
    ]
    assert lines(got, 2) == [
        ("put into the kitty", -20, "SH-1"),
        ("seat 1: 18 against 17 wins single on a stake of 2", -2, "PO-10"),
        ("sold the bank to seat 1", 4, "PO-13"),
        ("taken back from the kitty", 15, "SH-8"),
    ]
