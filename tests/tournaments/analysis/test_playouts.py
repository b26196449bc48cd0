"""Playouts: what is dealt afresh, what never is, and what the figures come to."""

import runpy
from collections import Counter
from importlib.metadata import entry_points
from itertools import islice
from random import Random

import pytest
from freezegun import freeze_time

from croupier.domain.engine.moves import Amounts, Selection, is_listed
from croupier.domain.errors import BadInput
from croupier.infra.plugins import find_game
from croupier.testing.playing import read, seen_by
from croupier.testing.tables import finished_hands
from croupier.tournaments.analysis.playouts import comparison, redeals
from croupier.tournaments.analysis.playouts.choices import leaves_some_out, some_choices
from croupier.tournaments.analysis.playouts.comparison import compare_choices
from croupier.tournaments.analysis.playouts.estimates import estimate
from croupier.tournaments.analysis.playouts.knowledge import Knowledge
from croupier.tournaments.analysis.playouts.playing import mean_payouts, play_out
from croupier.tournaments.analysis.playouts.redeals import Redealer
from support import ROOT

GAMES = [find_game(point.name) for point in entry_points(group="croupier.games") if point.name != "nap"]
NAP = runpy.run_path(str(ROOT / "examples/nap/croupier_nap/__init__.py"))["GAME"]


def blackjack(held, house, *moves, **more):
    deal = {"1": held, "house": house, "stock": more.pop("stock", "")}
    return read({"game": "blackjack", "deal": deal, "moves": ["1 bet 10", *moves], **more})


def truco(*hands, moves, **more):
    deal = {str(seat): cards for seat, cards in enumerate(hands, start=1)}
    return read({"game": "truco", "deal": deal, "moves": moves, **more})


def redealer(record, number, gone=()):
    return Redealer(Knowledge(record, number), "test", gone, lambda events: None)


def deals(record, number, count, gone=()):
    return [redeal.deal for redeal in islice(redealer(record, number, gone).afresh(), count)]


@pytest.mark.parametrize("game", [*GAMES, NAP], ids=lambda game: game.id)
@pytest.mark.parametrize("seed", range(2))
def test_no_redeal_differs_in_what_the_seat_saw_and_every_choice_plays_out(game, seed):
    chance = Random(seed)
    written = next(written for written, _ in finished_hands(game, chance, 5) if written["moves"])
    record = read(written, game)
    number = chance.randint(1, len(record.moves))
    seat = record.moves[number - 1][0]
    true = game.hand(record.setup, record.deal)
    events = true.proceed([])
    for move in record.moves[: number - 1]:
        events += true.play(*move)

    for redeal in islice(redealer(record, number).afresh(), 4):
        hand = game.hand(record.setup, redeal.deal)
        for event in redeal.events:
            hand.evolve(event)
        assert seen_by(redeal.events, seat) == seen_by(events, seat)
        assert (hand.view(seat), hand.legal(seat)) == (true.view(seat), true.legal(seat))
        if pack := game.pack(record.setup.options):
            piles, stock = redeal.deal
            assert Counter(sum(piles.values(), stock.cards(0, len(stock)))) == Counter(pack)

    compared = compare_choices(record, number, playouts=2, afresh=bool(seed))
    assert (compared.seat, compared.made) == (seat, record.moves[number - 1][1].text)
    assert compared.made in [choice.move for choice in compared.choices]


@pytest.mark.parametrize(
    ("held", "up", "best"),
    [
        ("TS KH", "6D", "stand"),
        ("TS 9H", "TD", "stand"),
        ("TS 5H", "5D", "stand"),
        ("5S 3H", "TD", "hit"),
        ("TS 2H", "7D", "hit"),
        ("6S 5H", "6D", "double"),
        ("AS AH", "6D", "split"),
        ("8S 8H", "7D", "split"),
    ],
)
def test_playouts_agree_with_the_blackjack_chart_on_its_clear_decisions(held, up, best):
    first, second, *_ = compare_choices(blackjack(held, f"{up} 7C"), 2, playouts=500).choices
    assert first.move.split()[0] == best
    assert second.against_best.interval[1] < 0


def test_the_true_hidden_cards_make_no_difference_to_the_figures():
    lucky = blackjack("TS 6H", "TD 6C", "1 hit", stock="5S TH")
    unlucky = blackjack("TS 6H", "TD KC", "1 hit", stock="KS")
    assert compare_choices(lucky, 2, playouts=30) == compare_choices(unlucky, 2, playouts=30)
    assert compare_choices(lucky, 2, playouts=30) != compare_choices(lucky, 2, playouts=30, seed="other")


def test_cards_left_as_they_lay_are_called_hindsight():
    compared = compare_choices(blackjack("TS 6H", "TD KC", stock="5S"), 2, playouts=3, afresh=False)
    assert (compared.dealing, compared.made) == ("as-they-lay", None)
    assert "hindsight" in compared.method
    assert (compared.choices[0].move.split()[0], compared.choices[0].payout.mean) == ("double", 20)


def test_after_a_peek_the_house_has_no_blackjack():
    holes = {deal.piles["house"][1][0] for deal in deals(blackjack("TS 6H", "AD 6C", "1 decline"), 3, 200)}
    assert holes == set("A23456789")


def test_cards_seen_earlier_in_the_shoe_are_not_dealt_again():
    record = blackjack("TS 6H", "9D 6C", options={"decks": 1})
    for deal in deals(record, 2, 20, gone=("AS", "AH", "AD", "AC")):
        assert len(deal.stock) == 44
        assert "A" not in "".join((*deal.piles["house"], *deal.stock.cards(0, 44)))


def test_calicojack_keeps_its_weighted_draws_after_the_cards_already_drawn():
    deal = {"1": "2 3", "house": "5 5", "stock": "4"}
    record = read({"game": "calicojack", "deal": deal, "moves": ["1 bet 100", "1 hit"]})
    dealt = deals(record, 3, 60)
    assert {type(deal.stock).__name__ for deal in dealt} == {"Numbers"}
    assert {deal.stock.card(0) for deal in dealt} == {"4"}
    assert {int(deal.piles["house"][0]) for deal in dealt} == set(range(1, 12))


@pytest.mark.parametrize("method", ["afresh", "swaps"])
def test_each_suit_that_makes_the_envido_declared_is_dealt_as_often(method, monkeypatch):
    if method == "swaps":
        monkeypatch.setattr(redeals, "TRIAL_CARDS", 0)
    record = truco("7E 6E 4O", "4B 5O 10C", moves=["1 envido", "2 quiero", "1 play 4O"])
    dealer = redealer(record, 4)
    held = [sorted(redeal.deal.piles["1"]) for redeal in islice(dealer.afresh(), 80)]
    assert (dealer.method, dealer.unmoved) == (method, set())
    assert all((six[0], seven[0], six[1]) == ("6", "7", seven[1]) for _, six, seven in held)
    # In oros the three cards would be a flor.
    suits = Counter(seven[1] for *_, seven in held)
    assert min(suits[suit] for suit in "EBC") >= 10


def test_a_seat_that_speaks_out_of_turn_could_have_waited():
    record = truco("7E 6E 4O", "4B 5O 10C", moves=["2 truco"])
    compared = compare_choices(record, 1, playouts=5)
    assert compared.seat == 2
    assert {"wait", "truco"} <= {choice.move for choice in compared.choices}


def test_truco_pays_no_more_than_the_game_has_left():
    record = truco("1E 1B 7O", "4B 5O 10C", moves=["1 truco"], before={"score": [29, 0]})
    assert max(choice.payout.mean for choice in compare_choices(record, 1, playouts=20).choices) <= 1


def test_the_quick_way_gives_every_seat_the_same_means():
    record = truco("7E 6E 4O", "4B 5O 10C", moves=["1 truco"])
    means = mean_payouts(record, 2, ["quiero", "no-quiero"], 20)
    full = {choice.move: choice.payout.mean for choice in compare_choices(record, 2, playouts=20).choices}
    assert means["quiero"][1] - means["quiero"][0] == pytest.approx(full["quiero"])
    assert means["no-quiero"][0] >= 1


def test_a_few_amounts_and_selections_stand_for_all_and_include_the_move_made():
    legal = [
        Amounts("bid", 250, None, 10),
        Selection("bury", 2, ("AS", "KS", "QS", "JS", "9S", "9H")),
        "pass",
    ]
    choices = some_choices(legal, ["bid 900", "bury 9H AS"], Random(0))
    assert {"bid 250", "bid 900", "bury 9H AS", "pass"} <= set(choices)
    assert leaves_some_out(legal, choices)
    auction = find_game("pinochle-auction")
    assert all(is_listed(auction.grammar.read(move), legal) for move in choices)
    few = [Amounts("bet", 1, 3)]
    assert some_choices(few, ["bet 2"], Random(0)) == ["bet 1", "bet 2", "bet 3"]
    assert not leaves_some_out(few, ["bet 1", "bet 2", "bet 3"])


def test_an_interval_is_students_and_is_wider_for_values_that_come_in_runs():
    assert estimate([1, 2, 3, 4, 5]).interval == pytest.approx((1.037, 4.963), abs=0.001)
    assert estimate([7]).interval is None
    runs = [0] * 60 + [1] * 60
    assert estimate(runs, chained=True).interval[0] < estimate(runs).interval[0] - 0.2


def test_playouts_stop_when_the_seconds_are_up():
    with freeze_time(auto_tick_seconds=0.1):
        compared = compare_choices(blackjack("TS 6H", "TD 6C"), 2, seconds=5)
    assert (compared.stopped, compared.playouts in range(1, 50)) == ("seconds", True)


def test_ctrl_c_keeps_the_playouts_so_far(monkeypatch):
    def interrupted(known, redeal, choice, luck, spend):
        if luck == "0/7":
            raise KeyboardInterrupt
        return play_out(known, redeal, choice, luck, spend)

    monkeypatch.setattr(comparison, "play_out", interrupted)
    compared = compare_choices(blackjack("TS 6H", "TD 6C"), 2)
    assert (compared.stopped, compared.playouts) == ("interrupted", 7)


@pytest.mark.parametrize(
    ("moves", "number", "complaint"),
    [
        ([], 0, "There is no move 0"),
        ([], 3, "There is no move 3"),
        (["1 stand"], 3, "the hand ended with move 2"),
        (["1 split", "1 stand"], 3, "move 2 breaks CA-"),
    ],
)
def test_a_move_that_play_does_not_reach_is_refused(moves, number, complaint):
    with pytest.raises(BadInput, match=complaint):
        compare_choices(blackjack("TS 6H", "TD KC", *moves), number)
