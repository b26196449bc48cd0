"""One round: what is seen, how it is dealt, what is refused and how it is told."""

import pytest

from croupier.domain.engine.cards import FRENCH, HIDDEN
from croupier.domain.engine.events import AUDITOR, PUBLIC
from croupier.domain.engine.shuffle import Stacked
from croupier.infra.plugins import find_game
from support.hands import Played, cards_in, verdict


def alone(game, cards, house, stock="", *moves, stack=1000, **options):
    record = {
        "game": game,
        "options": options,
        "before": {"stacks": [stack]},
        "deal": {"1": cards, "house": house, "stock": stock},
        "moves": [f"1 {move}" for move in moves],
    }
    return Played(record)


def lines(played, seat=1):
    return [(line.label, line.amount, line.rules) for line in played.hand.payouts()[seat - 1].lines]


def told(played):
    return [played.game.narrate(event).text for event in played.events]


def test_nobody_sees_a_card_before_the_last_bet():
    deal = {"1": "9S 7S", "2": "8H 6H", "house": "5D KD"}
    played = Played({"game": "blackjack", "deal": deal, "moves": ["1 bet 10"]})
    for viewer in (AUDITOR, PUBLIC, 1, 2):
        assert not played.cards_seen_by(viewer)
        assert not cards_in(played.hand.view(viewer), played.game)
    assert played.then("2 bet 10").cards_seen_by(PUBLIC) == {"9S", "7S", "8H", "6H", "5D"}


@pytest.mark.parametrize(
    ("game", "cards", "house", "bet", "showing"),
    [
        ("blackjack", "KS 9S", ("KD", "8D"), 10, ("KD", HIDDEN)),
        ("spanish-21", "KS 9S", ("KD", "8D"), 10, ("KD", HIDDEN)),
        ("pontoon-online", "KS 9S", ("KD", "8D"), 10, (HIDDEN, HIDDEN)),
        ("calicojack", "10 9", ("11", "8"), 100, (HIDDEN, "8")),
    ],
)
def test_the_house_hides_its_cards_until_the_seats_have_finished(game, cards, house, bet, showing):
    played = alone(game, cards, house, "", f"bet {bet}")
    for viewer in (PUBLIC, 1):
        assert played.hand.view(viewer).house == showing
        assert played.cards_seen_by(viewer) == {*cards.split(), *showing} - {HIDDEN}
    assert played.game.scene(played.hand.view(1)).middle[0].label == "house"
    assert played.hand.view(AUDITOR).house == house
    assert played.then("1 stand").hand.view(PUBLIC).house == house


def test_the_hole_card_is_shown_even_if_every_hand_is_bust_but_the_stock_never_is():
    played = alone("blackjack", "KS 6S", "5D 8D", "QC 2C", "bet 10", "hit")
    assert played.cards_seen_by(PUBLIC) == {"KS", "6S", "5D", "8D", "QC"}


def test_a_natural_for_the_house_is_shown_at_once_but_only_after_insurance():
    played = alone("blackjack", "9S 7S", "AD KD", "", "bet 10")
    assert "KD" not in played.cards_seen_by(1)
    assert "KD" in played.then("1 decline").cards_seen_by(1)
    assert played.payouts == [-10]


@pytest.mark.parametrize(
    ("hole", "piles", "top"),
    [
        ("peek", {"3": ("AS", "JS"), "1": ("KS", "TS"), "house": ("QS", "9S")}, "8S"),
        ("none", {"3": ("AS", "JS"), "1": ("KS", "TS"), "house": ("QS",)}, "9S"),
    ],
)
def test_cards_go_round_in_table_order_and_pass_over_a_seat_that_is_out(hole, piles, top):
    game = find_game("blackjack")
    setup = game.read_setup(game.read_options({"hole": hole}, 3), 3, 1, {"stacks": [10, 9, 10]})
    deal = game.deal(setup, Stacked(FRENCH.cards))
    assert (deal.piles, deal.stock.card(0)) == (piles, top)


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("2 surrender", "CA-9"),
        ("1 bet 10", "CA-9"),
        ("1 insure", "CA-9"),
        ("1 double 5", "CA-18"),
        ("1 double", "CA-12"),
        ("1 split", "CA-20"),
        ("1 forfeit", "CA-19"),
        ("1 SURRENDER", "CA-21"),
    ],
)
def test_a_refusal_cites_the_turn_then_the_verb_then_the_stack(move, rule):
    record = {
        "game": "blackjack",
        "before": {"stacks": [10, 10]},
        "deal": {"1": "6S 5S", "2": "8H 6H", "house": "5D KD"},
        "moves": ["1 bet 10", "2 bet 10"],
    }
    Played(record).refuses(move, rule)


def test_chips_won_during_the_round_cannot_be_put_up():
    played = alone("spanish-21", "KS KH", "5D 8D", "AC 2C", "bet 10", "split", stack=29)
    reason = played.refuses("1 double", "CA-12")
    assert (
        reason == "seat 1 cannot double on 12: that takes 10, and it has 9 left of the 29 that it began with"
    )


def test_a_bet_of_one_chip_is_asked_about_insurance_but_cannot_take_it():
    played = alone("blackjack", "9S 7S", "AD 5D", "", "bet 1", min_bet=1)
    assert played.hand.legal(1) == ["decline"]
    played.refuses("1 insure", "CA-13")


def test_insurance_without_an_amount_is_the_most_and_not_what_is_left():
    played = alone("blackjack", "9S 7S", "AD KD", "", "bet 20", stack=23)
    played.refuses("1 insure", "CA-12")
    assert played.then("1 insure 3").payouts == [-14]


def test_a_seat_that_times_out_bets_the_least_declines_and_stands():
    played = alone("blackjack", "2S 3S", "AD 6D", min_bet=25)
    for move in ("bet 25", "decline", "stand"):
        assert played.hand.default() == move
        played.then(f"1 {move}")


def test_a_seat_that_times_out_hits_until_it_may_stand():
    played = alone("pontoon-online", "KS 4S", "9D 9H", "AC", "bet 10")
    assert played.hand.default() == "hit"
    assert played.then("1 hit").hand.default() == "stand"


def test_each_hand_and_the_insurance_have_a_line():
    moves = "bet 10", "insure", "split", "double", "hit"
    assert lines(alone("blackjack", "8S 8H", "AD 7D", "3C 9C 7C KC", *moves)) == [
        ("hand 1, 20 beats the house's 18: stake 20 wins at 1:1", 20, ("CA-28",)),
        ("hand 2, bust with 25: stake 10 lost", -10, ("CA-15",)),
        ("insurance: 5 lost", -5, ("CA-13",)),
    ]


def test_super_and_envy_bonuses_each_have_a_line():
    deal = {"1": "7S 7S", "2": "KH 9H", "house": "7D KD", "stock": "7S"}
    played = Played(
        {"game": "spanish-21", "deal": deal, "moves": ["1 bet 25", "2 bet 10", "1 hit", "2 stand"]}
    )
    assert lines(played) == [
        ("7-7-7 in spades: stake 25 wins at 3:1", 75, ("CA-26",)),
        ("Super Bonus on a bet of 25", 5000, ("CA-27",)),
    ]
    assert lines(played, 2)[1:] == [("Envy Bonus for seat 1's Super Bonus", 50, ("CA-27",))]


def test_online_pontoon_is_told_in_its_own_words():
    played = alone(
        "pontoon-online", "AS AH", "9D 9H", "KC 4C 2C 3C", "bet 10", "split", "buy", "twist", "stick"
    )
    assert told(played)[4:9] == [
        "Seat 1 (hand 1) has pontoon",
        "Seat 1 (hand 2) is dealt 4♣, making soft 15",
        "Seat 1 (hand 2) buys for 10 and draws 2♣, making soft 17",
        "Seat 1 (hand 2) twists and draws 3♣, making soft 20",
        "Seat 1 (hand 2) sticks on soft 20",
    ]


def test_the_account_explains_an_ace_that_counts_one_and_follows_the_chips():
    account = alone("pontoon-australian", "AS 7S", "9D", "3C KD", "bet 10", "double", "stand").hand.account()
    assert account.headline == "The house stands on 19: seat 1 loses 20"
    assert [remark.text for remark in account.workings] == [
        "House: 9♦ K♦ (19)",
        "Seat 1: A♠ 7♠ 3♣ (11, as an ace held before a double counts 1); bet 10 + double 10 = 20",
        "Seat 1's chips: 1000 - 20 = 980",
        "In all, the house wins 20",
    ]


def test_the_scene_shows_stakes_totals_and_the_chips_left():
    played = alone("blackjack", "8S 8H", "9D 9H", "AC KC", "bet 10", "split")
    (place,) = played.game.scene(played.hand.view(1)).places
    assert [(pile.label, pile.cards) for pile in place.piles] == [
        ("hand 1: soft 19, stake 10", ("8S", "AC")),
        ("hand 2: 8, stake 10", ("8H",)),
    ]
    assert place.tally == "980 chips"
    over = played.game.scene(played.then("1 stand", "1 stand").hand.view(PUBLIC))
    assert (over.places[0].tally, over.middle[0].label) == ("1010 chips", "house: 18")


@pytest.mark.parametrize(
    ("payouts", "rule"),
    [
        ([-100, 0, 75], None),
        ([0, 0, 0], None),
        ([-101, 0, 0], "CA-12"),
        ([0, 5, 0], "CA-4"),
        ([0, -5, 0], "CA-4"),
    ],
)
def test_a_score_line_stands_as_written_if_it_fits_the_stacks(payouts, rule):
    got = verdict(
        {"game": "blackjack", "before": {"stacks": [100, 9, 50]}, "summary": {}, "payouts": payouts}
    )
    assert (got.rule, got.payouts) == (rule, None if rule else tuple(payouts))
