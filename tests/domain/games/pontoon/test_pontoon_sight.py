"""Who sees which cards, and when (BK-18)."""

import pytest

from croupier.domain.engine.events import AUDITOR, PUBLIC
from support.hands import Played, cards_in

DEAL = {"1": "8S 8H", "2": "5D 6D", "3": "KC 7C", "stock": "2S 3H 4S 9H QD"}
BETS = ["1 bet 2", "2 bet 2"]


def played(game, moves=(), deal=DEAL, **options):
    return Played({"game": game, "deal": deal, "moves": list(moves), "options": options})


def sees(table, viewer):
    """The cards in the viewer's view, which must be those in its events too."""
    in_view = set(cards_in(table.hand.view(viewer), table.game))
    assert in_view == table.cards_seen_by(viewer)
    return " ".join(sorted(in_view))


def test_during_the_betting_a_punter_sees_his_first_card_and_the_banker_nothing():
    table = played("pontoon", ["1 bet 2"])
    assert [sees(table, viewer) for viewer in (1, 2, 3, PUBLIC)] == ["8S", "5D", "", ""]
    assert sees(table, AUDITOR) == "5D 8S KC"


def test_the_banker_sees_both_his_cards_with_the_second():
    table = played("pontoon", BETS)
    assert [sees(table, viewer) for viewer in (1, 2, 3, PUBLIC)] == ["8H 8S", "5D 6D", "7C KC", ""]


def test_no_card_is_dealt_before_the_kitty_nor_a_second_before_the_last_shoot_bet():
    table = played("pontoon-shoot")
    assert sees(table, AUDITOR) == ""
    table.then("3 kitty 10", *BETS, "1 shoot 1")
    assert [sees(table, seat) for seat in (1, 2, 3)] == ["8S", "5D", ""]
    assert [sees(table.then("2 pass"), 1), sees(table, 3)] == ["8H 8S", "7C KC"]


def test_the_banker_doubles_on_his_first_card_before_anyone_has_a_second():
    table = played("vingt-un", BETS[:1])
    assert sees(table, 3) == ""
    table.then(BETS[1])
    assert [sees(table, seat) for seat in (1, 2, 3)] == ["8S", "5D", "KC"]


def test_a_twisted_card_is_seen_by_all_and_a_bought_one_by_its_owner():
    table = played("pontoon", [*BETS, "1 stick", "2 buy 2", "2 twist"])
    assert (sees(table, PUBLIC), sees(table, 2)) == ("3H", "2S 3H 5D 6D")
    assert table.hand.view(1).cards_of(2) == [("?", "?", "?", "3H")]


def test_a_split_pair_is_seen_by_all_and_the_cards_dealt_to_it_by_its_owner():
    table = played("pontoon", [*BETS, "1 split"])
    assert table.hand.view(PUBLIC).cards_of(1) == [("8S", "?"), ("8H", "?")]
    assert table.hand.view(1).cards_of(1) == [("8S", "2S"), ("8H", "3H")]
    assert sees(table, 2) == "5D 6D 8H 8S"


def test_a_bust_hand_is_seen_by_all_with_its_bought_cards():
    table = played("pontoon", [*BETS, "1 buy 2", "1 buy 2", "1 buy 2"], {**DEAL, "stock": "2S 2H 4S"})
    assert sees(table, PUBLIC) == "2H 2S 4S 8H 8S"


def test_a_five_card_trick_and_its_total_stay_hidden_until_the_settlement():
    table = played("pontoon", [*BETS, "1 stick", *["2 buy 2"] * 3])
    assert sees(table, PUBLIC) == "7C KC"
    assert table.hand.view(3).seats[1].hands[0].total is None
    assert sees(table.then("3 stick"), PUBLIC) == "2S 3H 4S 5D 6D 7C 8H 8S KC"


def test_a_pontoon_is_seen_once_declared_and_a_natural_at_once():
    deal = {**DEAL, "2": "AD KD"}
    table = played("pontoon", [*BETS, "1 stick"], deal)
    assert sees(table, PUBLIC) == ""
    assert sees(table.then("2 declare"), PUBLIC) == "7C AD KC KD"
    assert sees(played("vingt-un", [*BETS, "3 pass"], deal), PUBLIC) == "AD KD"


def test_the_bankers_natural_in_treble_looks_like_any_other_hand_while_the_punters_play():
    moves = [*BETS, "3 pass", "1 stick"]
    natural = played("vingt-un", moves, {**DEAL, "3": "KC AC"}, rules="treble")
    assert natural.hand.view(2) == played("vingt-un", moves, rules="treble").hand.view(2)
    assert sees(natural, PUBLIC) == ""


@pytest.mark.parametrize(
    ("move", "rule"), [("2 stick", "PO-7"), ("2 split", "BK-11"), ("2 declare", "PO-3"), ("3 stick", "BK-3")]
)
def test_a_refusal_reads_the_same_whatever_the_hidden_cards(move, rule):
    tables = [played("pontoon", [*BETS, "1 stick"], {**DEAL, "2": cards}) for cards in ("5D 6D", "2C JH")]
    assert len({table.refuses(move, rule) for table in tables}) == 1
