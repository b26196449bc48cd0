"""PN-15: who sees what."""

import pytest

from croupier.domain.engine.cards import HIDDEN
from croupier.domain.engine.events import AUDITOR, PUBLIC
from croupier.domain.games.pinochle import events as ev
from support.hands import seen_by
from support.pinochle import TO_LEAD, WON_OF_FOUR, WON_OF_THREE, played

# Seat 1 melds 14 with hearts trumps, and seat 3 nothing.
OFF_THE_BOARD = {
    "1": "AS AH AD AC KH QH TS TS TS TS TH TH TH TH TD TD TD TD TC TC",
    "2": "AS AS AS AH AH AH AD AD AD AC AC AC KS KS KS KS KH KH KH KD",
    "3": "TC TC JS JS JS JS JH JH JH JH JC JC JC JC KD KD KD KC KC KC",
    "4": "QS QS QS QS QH QH QH QD QD QD QD QC QC QC QC JD JD JD JD KC",
}


def seen(hand, viewer, kind):
    return [event for event in seen_by(hand.events, viewer) if isinstance(event, kind)]


def known_cards(hand, viewer, seat):
    return " ".join(card for card in hand.hand.view(viewer).seats[seat - 1].cards if card != HIDDEN)


@pytest.mark.parametrize("game", ["auction", "partnership", "double-deck", "cutthroat"])
def test_after_the_deal_a_seat_sees_its_own_cards_and_no_others(game):
    hand = played(game)
    assert hand.cards_seen_by(2) == set(hand.record.deal.piles["2"])
    assert hand.cards_seen_by(PUBLIC) == set()


def test_everyone_sees_the_widow_once_it_is_turned():
    assert played("auction", "1 bid 250, 2 pass").hand.view(1).widow == (HIDDEN,) * 3
    assert played("auction", WON_OF_THREE).cards_seen_by(PUBLIC) == {"9H", "TD", "JC"}


def test_a_folded_widow_is_never_seen():
    hand = played("auction", "1 bid 300, 2 pass, 3 pass, 1 fold", bidding="first_300")
    assert hand.cards_seen_by(PUBLIC) == set()


def test_the_bidders_meld_is_a_figure_until_the_burial_and_then_the_fewest_cards():
    hand = played("auction", f"{WON_OF_THREE}, 1 trump S")
    assert hand.hand.view(2).seats[0].meld == 220
    assert known_cards(hand, 2, seat=1) == "9H TD JC"
    assert known_cards(hand.then("1 bury TD 9D JC"), 2, seat=1) == "AS TS KS QS JS 9S JD KC QC"


def test_in_cutthroat_the_others_show_their_meld_before_the_burial():
    hand = played("cutthroat", f"{WON_OF_THREE}, 1 trump S")
    assert [shown.seat for shown in seen(hand, PUBLIC, ev.MeldShown)] == [2, 3]


@pytest.mark.parametrize("game", ["auction", "cutthroat"])
def test_only_the_bidder_sees_the_buried_cards_until_the_hand_ends(game):
    hand, buried = played(game, TO_LEAD[game]), ("TD", "9D", "JC")
    assert seen(hand, 1, ev.CardsBuried)[0].cards == hand.hand.view(1).buried == buried
    assert seen(hand, 2, ev.CardsBuried)[0].cards == hand.hand.view(2).buried == (HIDDEN,) * 3
    hand.then("1 concede")
    assert seen(hand, 2, ev.BuriedShown)[0].cards == hand.hand.view(2).buried == buried


@pytest.mark.parametrize(("viewer", "sees"), [(1, True), (3, True), (2, False), (4, False), (PUBLIC, False)])
def test_only_the_two_partners_see_given_cards(viewer, sees):
    hand = played("partnership", f"{WON_OF_FOUR}, 1 trump H, 3 give AH TH KH AD")
    assert seen(hand, viewer, ev.CardsGiven)[0].cards == (("AH", "TH", "KH", "AD") if sees else (HIDDEN,) * 4)


def test_the_dix_is_swapped_openly():
    hand = played("partnership", trump_by="turn_up")
    assert seen(hand, PUBLIC, ev.DixSwapped) == [ev.DixSwapped(seat=1, dealer=4, dix="9H", card="QH")]
    assert known_cards(hand, PUBLIC, seat=4).count("9H") == 2


def test_a_side_off_the_board_shows_nothing_but_announces_aces():
    hand = played("double-deck", TO_LEAD["double-deck"], OFF_THE_BOARD)
    assert seen(hand, 2, ev.BoardMissed) == [ev.BoardMissed(1, aces=True), ev.BoardMissed(3, aces=False)]
    assert [shown.seat for shown in seen(hand, 2, ev.MeldShown)] == [2, 4]
    assert known_cards(hand, 2, seat=1) == ""
    assert hand.hand.view(2).seats[0].aces_announced


def test_a_drawn_card_is_seen_only_by_the_seat_that_draws_it():
    hand = played("two-handed", "1 play AS, 2 play 9C, 1 draw")
    assert [drawn.card for drawn in seen(hand, 1, ev.CardDrawn)] == ["QH", HIDDEN]
    assert [drawn.card for drawn in seen(hand, 2, ev.CardDrawn)] == [HIDDEN, "TS"]
    assert hand.hand.view(AUDITOR).stock == 21


def test_the_last_card_of_the_stock_is_seen_by_all():
    hand = played("two-handed")
    while hand.hand.view(PUBLIC).face_up:
        hand.then(f"{hand.hand.to_move} {hand.hand.default()}")
    assert [drawn.card for drawn in seen(hand, PUBLIC, ev.CardDrawn)] == [HIDDEN] * 22 + ["JH"]
    assert seen(hand, PUBLIC, ev.FaceUpTaken)[0].card == "KH"


def test_tabled_cards_lie_face_up_until_they_are_played():
    hand = played("two-handed", "1 play AS, 2 play 9C, 1 meld KH QH, 1 draw")
    assert hand.game.scene(hand.hand.view(2)).places[0].piles[1].cards == ("KH", "QH")
    assert known_cards(hand.then("1 play QH"), 2, seat=1) == "KH"
