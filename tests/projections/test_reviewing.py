"""`analyse CUP`: what a review counts, and what it leaves out."""

import msgspec
import pytest

from croupier.domain.errors import BadInput, UnknownName


def folds(turn):
    return "fold" if "fold" in turn.legal else turn.default


def duel(club, bot, **settings):
    club.new("cup", game="truco", format="round-robin", seed=1, options={"target": 15}, **settings)
    club.enter("cup", "Ann", bot=bot)
    club.enter("cup", "Bo", bot="basic")
    club.run("cup")


def test_a_fold_gives_away_the_lead_and_the_basic_bot_gives_nothing(club):
    duel(club, folds)
    head = club.verify("cup")
    found = club.analyse("cup")
    ann, bo = found.players
    assert (ann.name, bo.gave.total.playouts, found.methods) == ("Ann", 0, ("playouts",))
    assert ann.gave.per_hand.playouts > 0.5
    assert [(each.name, each.gained) for each in ann.opponents] == [("Bo", ann.gave)]
    assert found.flagged == []
    assert club.analyse("cup", player="ann").players == (ann,)
    assert club.audit(ann.costliest[0].address).payouts[1] > 0
    assert club.verify("cup") == head


def test_workers_do_not_change_the_figures(club):
    duel(club, "random")
    assert msgspec.json.encode(club.analyse("cup/r1", workers=2)) == msgspec.json.encode(
        club.analyse("cup/r1")
    )


def test_a_move_made_after_a_fault_is_not_a_choice(club):
    duel(club, lambda turn: "nonsense")
    found = club.analyse("cup")
    assert [player.name for player in found.players] == ["Bo"]
    assert found.moves_left_out["fault"] >= 3


def test_hands_in_play_are_left_out_and_so_are_duplicate_deals_that_others_have_to_play(club):
    club.new("cup", game="truco", format="round-robin", seed=1, duplicate="rotate", deals=2)
    club.enter("cup", "Ann", "Bo", "Cy", bot="random")
    club.enter("cup", "Di")
    club.run("cup")
    found = club.analyse("cup")
    assert (found.hands, found.players, found.flagged) == (0, (), [])
    assert found.hands_left_out["in-play"] >= 3


def test_partners_give_only_to_the_other_side(club):
    club.new("cup", game="pinochle-partnership", format="rotation", rounds=1, seed=1, options={"target": 200})
    club.enter("cup", bots=4, bot="basic")
    club.run("cup")
    found = club.analyse("cup")
    assert "solver" in found.methods
    assert found.field.total.solver > 0
    for player in found.players:
        assert [each.gained.total.solver for each in player.opponents] == [player.gave.total.solver] * 2


def test_against_the_house_nobody_gains(club):
    club.new("cup", game="blackjack", format="rotation", rounds=1, seed=1)
    club.enter("cup", bots=3, bot="random")
    club.run("cup")
    found = club.analyse("cup")
    assert found.field.total.playouts > 0
    assert (found.pairs, found.flagged, found.players[0].opponents) == (0, [], ())


@pytest.mark.parametrize(
    ("address", "flags", "error", "words"),
    [
        ("cup", {"player": "Zed"}, UnknownName, "Zed"),
        ("cup/r9", {}, UnknownName, "not been seated"),
        ("cup", {"workers": 0}, BadInput, "workers"),
        ("cup", {"move": 1}, BadInput, "goes with a hand"),
        ("cup/r1/t1", {"player": "Ann"}, BadInput, "a tournament or a round"),
    ],
)
def test_a_review_refuses_what_it_cannot_do(club, address, flags, error, words):
    duel(club, "basic")
    with pytest.raises(error, match=words):
        club.analyse(address, **flags)


def test_a_score_line_has_no_cards_to_review(club):
    club.new("cup", game="blackjack", format="rotation", rounds=1, seed=1, real_cards=True)
    club.enter("cup", "Ann", "Bo")
    club.pair("cup")
    club.record("cup/r1/t1", {"game": "blackjack", "summary": {}, "payouts": [10, -10]})
    found = club.analyse("cup")
    assert (found.hands, found.hands_left_out) == (0, {"score-line": 1})
