"""Dealing (BK-5), the bottom of the pack (BK-7), and the pack that goes on unshuffled (BK-17)."""

from collections import Counter
from random import Random

import pytest

from croupier.domain.engine.cards import FRENCH
from croupier.domain.engine.events import AUDITOR
from croupier.domain.engine.shuffle import Stacked, lots
from croupier.domain.errors import InvalidRecord
from croupier.domain.games.pontoon import events as ev
from croupier.domain.table.events import HandStarted
from croupier.infra.plugins import find_game
from support.hands import Played, cards_in, new_table, play_at_random, verdict


def whole_deal(hands, top=""):
    """A deal whose stock lists every undealt card."""
    named = " ".join([*hands.values(), top]).split()
    return {**hands, "stock": [*top.split(), *(card for card in FRENCH.cards if card not in named)]}


def kept_pack(game, deal, moves, **options):
    table = Played({"game": game, "deal": deal, "moves": moves, "options": options})
    assert table.hand.to_move is None
    kept = table.game.match(table.hand.options, table.hand.seats, lots(b"", "")).kept_pack(table.hand)
    return kept and list(kept.cards(0, len(kept)))


def test_cards_go_one_at_a_time_from_eldest_to_the_banker_passing_over_out_seats():
    game = find_game("pontoon")
    setup = game.read_setup(game.read_options({}, 4), 4, 2, {"stacks": [5, 5, 5, 0]})
    deal = game.deal(setup, Stacked(FRENCH.cards))
    assert deal.piles == {"3": ("AS", "JS"), "1": ("KS", "TS"), "2": ("QS", "9S"), "4": ()}
    assert deal.stock.card(0) == "8S"


def test_bust_hands_go_under_first_then_standing_hands_from_eldest_then_the_bankers():
    deal = whole_deal({"1": "8S 8H", "2": "KD 6D", "3": "KC 5C"}, top="9S TH QD JC")
    moves = ["1 bet 1", "2 bet 1", "1 split", "1 stick", "1 stick", "2 twist", "3 twist"]
    under = ["KD", "6D", "QD", "8S", "9S", "8H", "TH", "KC", "5C", "JC"]
    assert kept_pack("pontoon", deal, moves) == deal["stock"][4:] + under
    assert kept_pack("pontoon", deal, moves, shuffle="always") is None


def test_a_split_pontoon_brings_a_shuffle_but_a_split_21_in_vingt_un_does_not():
    deal = whole_deal({"1": "AS AH", "2": "KC 8C"}, top="KS 9H")
    assert kept_pack("pontoon", deal, ["1 bet 1", "1 split", "1 declare", "1 stick", "2 stick"]) is None
    assert kept_pack("vingt-un", deal, ["1 bet 1", "2 pass", "1 split", "1 stick", "1 stick", "2 stick"])


@pytest.mark.parametrize("hands", [{"1": "AS KH", "2": "KC 8C"}, {"1": "KC 8C", "2": "AS KH"}])
def test_anyones_natural_brings_a_shuffle(hands):
    assert kept_pack("vingt-un", whole_deal(hands), ["1 bet 1", "2 pass"]) is None


def test_a_table_takes_a_new_shoe_only_after_a_pontoon():
    table = new_table("pontoon", 5, {"shuffle": "pontoon"})
    shoe, pontoon, new_shoes = 0, True, []
    for event in (event for step in play_at_random(table, Random(1)) for event in step.events):
        if isinstance(event, HandStarted):
            assert event.shoe == shoe + pontoon
            shoe = event.shoe
            new_shoes.append(pontoon)
        elif isinstance(event, ev.HandsShown):
            pontoon = any(hand.rank == "pontoon" for hand in event.hands)
    assert set(new_shoes[1:]) == {True, False}


@pytest.fixture
def round_the_pack():
    """Eight seats split and twist through one pack, and on into the hands that went bust."""
    game = find_game("vingt-un")
    pairs = {str(seat): f"{rank}S {rank}H" for seat, rank in enumerate("KQJT9876", start=1)}
    deal = whole_deal(pairs, top="KD KC QD QC JD JC TD TC 9D 9C 8D 8C 7D 7C")
    record = {"game": game.id, "options": {"packs": 1}, "deal": deal}
    table, moves = Played(record), []
    while seat := table.hand.to_move:
        legal = table.hand.legal(seat)
        moves.append(f"{seat} {next((v for v in ('split', 'twist') if v in legal), table.hand.default())}")
        table.then(moves[-1])
    assert table.hand.layout.pack.redrawn > 5
    return table, {**record, "moves": moves}


def test_the_record_of_a_deal_lists_no_card_twice_though_some_were_drawn_again(round_the_pack):
    table, record = round_the_pack
    assert list(table.hand.dealt()["stock"]) == record["deal"]["stock"]
    assert list(verdict({**record, "deal": table.hand.dealt()}).payouts) == table.payouts


def test_a_record_reaches_the_bottom_only_if_it_lists_the_whole_stock(round_the_pack):
    _, record = round_the_pack
    with pytest.raises(InvalidRecord, match=r"deal\.stock"):
        verdict({**record, "deal": {**record["deal"], "stock": record["deal"]["stock"][:-1]}})


def test_a_card_drawn_again_leaves_the_bust_hand_and_is_gathered_once(round_the_pack):
    table, _ = round_the_pack
    assert set(Counter(cards_in(table.hand.view(AUDITOR), table.game)).values()) == {1}
    assert sorted(table.hand.gathered_pack().cards(0, 99)) == sorted(FRENCH.cards)
