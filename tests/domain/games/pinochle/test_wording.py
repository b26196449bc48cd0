"""The account of a hand, and the clauses that its narration cites."""

import pytest

from support.hands import verdict
from support.pinochle import TO_LEAD, line, played


def text_of(account):
    return [account.headline, *(f"{remark.text} [{' '.join(remark.rules)}]" for remark in account.workings)]


def test_an_account_in_chips_shows_the_total_and_the_stake():
    written = line("auction", bidder=1, bid=410, trump="S", meld=[190, 0, 0], points=[215, 20, 15])
    assert text_of(verdict(written).account) == [
        "Seat 1 bid 410 in spades and went bete with 405",
        "meld 190 + points 215 = 405 [AP-8 AP-13]",
        "stake 25 for 400-440, doubled for spades, doubled for bete = 100 to each [AP-14 AP-15 AP-16]",
    ]


def test_an_account_in_points_says_why_a_side_lost_its_meld():
    written = line("double-deck", bidder=1, bid=50, trump="H", meld=[43, 86], points=[19, 31])
    assert text_of(verdict(written).account) == [
        "Seat 1 bid 50 in hearts and was set with 0",
        "seat 1 and seat 3: meld 43 + points 19, all lost for taking under 20 points [DD-7 DD-8]",
        "seat 2 and seat 4: meld 86 + points 31 = 117 [DD-7 DD-8]",
        "0 is 50 short of the bid: -50 to seat 1 and seat 3 [DD-9]",
    ]


@pytest.mark.parametrize(
    ("game", "own"),
    [
        ("auction", "AP"),
        ("partnership", "PP"),
        ("double-deck", "DD"),
        ("two-handed", "TP"),
        ("cutthroat", "CP"),
    ],
)
def test_narration_cites_only_the_common_clauses_and_the_games_own(game, own):
    hand = played(game, TO_LEAD[game])
    while seat := hand.hand.to_move:
        hand.then(f"{seat} {hand.hand.default()}")
    assert {rule[:2] for event in hand.events for rule in hand.game.narrate(event).rules} == {"PN", own}
