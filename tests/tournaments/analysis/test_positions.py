"""Positions typed from the table, and what is said of their bids and payouts."""

import tomllib
from random import Random

import pytest

import croupier
from croupier.domain.engine.record import read_record
from croupier.infra.plugins import find_game
from croupier.tournaments.analysis.lines import hand_after
from support import ROOT
from support.endings import PINOCHLES, ending

EXAMPLE = tomllib.loads((ROOT / "examples/hands/last-five-tricks.toml").read_text(encoding="utf-8"))
ENDINGS = [(game, seed) for game in PINOCHLES for seed in range(6)]


def hand_of(written):
    record = read_record(written, find_game)
    return hand_after(record, len(record.moves))


def position_of(written):
    """Return all that a director could type of a record's last moment."""
    state = hand_of(written).state
    bid = {"bidder": state.bidder, "bid": state.bid} if state.bidder else {}
    return bid | {
        "game": written["game"],
        "options": written["options"],
        "held": {seat: state.held[seat] for seat in state.players},
        "trump": state.trump,
        "lead": (*state.trick.seats, state.to_play)[0],
        "trick": state.trick.cards,
        "points": state.by_side(state.points),
        "meld": state.by_side(state.meld),
        "tricks": state.by_side(state.tricks),
        "buried": state.rules.counting.points(state.buried),
    }


@pytest.mark.parametrize(("game", "seed"), ENDINGS)
def test_a_position_gets_the_answer_of_its_whole_record(game, seed):
    written = ending(game, 3, seed)
    whole, laid_out = croupier.analyse(written), croupier.analyse(position_of(written))
    for key in "points", "choices", "exact", "contract", "bid_made", "outcome", "trick", "left_out":
        assert getattr(laid_out, key) == getattr(whole, key), key
    verdict = croupier.referee(written | {"moves": [*written["moves"], *whole.outcome.line]})
    assert (verdict.finished, verdict.payouts) == (True, whole.outcome.payouts)


@pytest.mark.parametrize(("game", "seed"), ENDINGS)
def test_what_is_said_from_fewer_facts_is_still_true(game, seed):
    position, chance = position_of(ending(game, 2, seed)), Random(seed)
    whole = croupier.analyse(position)
    for _ in range(4):
        fewer = dict(position)
        for key in "points", "meld", "tricks":
            if chance.random() < 0.5:
                fewer[key] = position[key][whole.side[0] - 1]
        for key in chance.sample(["meld", "tricks", "buried"], chance.randrange(3)):
            del fewer[key]
        found = croupier.analyse(fewer)
        assert found.choices == whole.choices
        assert found.bid_made in (None, whole.bid_made)
        assert found.outcome.payouts == whole.outcome.payouts or (
            found.left_out and not found.outcome.payouts
        )


@pytest.mark.parametrize(("game", "seed"), ENDINGS)
def test_the_claims_on_the_bid_and_the_payout_hold_on_every_line(game, seed):
    written = ending(game, 2, seed)
    start = hand_of(written)
    side, paid = start.state.side_of(start.state.bidder or 1), {}
    unfinished = [written["moves"]]
    while unfinished:
        hand = hand_of(written | {"moves": (moves := unfinished.pop())})
        if seat := hand.to_move:
            unfinished += [[*moves, f"{seat} {move}"] for move in hand.legal(seat)]
            continue
        points = hand.state.by_side(hand.state.points)[side]
        paid.setdefault(points, set()).add(tuple(made.amount for made in hand.payouts()))
        if contract := start.contract():
            assert contract.is_made(points, points) in (None, hand.state.scored.made)
    assert all(len(ways) == 1 for points, ways in paid.items() if start.points_fix_payouts(points))


def test_a_bid_that_turns_on_a_trick_with_no_points_is_left_open():
    position = {
        "game": "pinochle-partnership",
        "held": {1: "9S", 2: "JH", 3: "9H", 4: "9D"},
        "trump": "spades",
        "lead": 2,
        "bidder": 1,
        "bid": 250,
        "meld": [300, 0],
        "points": 0,
    }
    nothing = position | {"held": {1: "9C", 2: "JH", 3: "9H", 4: "9D"}}
    assert croupier.analyse(position).bid_made is True
    assert (croupier.analyse(nothing).bid_made, croupier.analyse(nothing).left_out) == (
        None,
        ("the tricks won",),
    )
    assert croupier.analyse(nothing | {"tricks": 1}).bid_made is True


def test_the_buried_points_follow_from_every_sides_points():
    without_buried = {key: value for key, value in EXAMPLE.items() if key != "buried"}
    assert croupier.analyse(without_buried).left_out == ("the buried points",)
    assert croupier.analyse(without_buried | {"points": [71, 30, 27]}).contract.needs == 120


def held(**seats):
    return {"held": EXAMPLE["held"] | {name[1:]: cards for name, cards in seats.items()}}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (held(_1="TS TS TS 9H KC"), "TS is there 3 times"),
        (held(_1="TS QS AH 9H 2C"), "the pack has no 2C"),
        (held(_1="TS QS AH 9H"), "seat 1 has 4, seat 2 has 5"),
        (held(_1="", _2="", _3=""), "from 1 to 15 cards"),
        (held(_4="9D"), "is not a seat"),
        ({"held": {"1": "TS", "2": "KS"}}, "cards of seat 3"),
        (held(_1="TS QS 9H KC", _2="KS TH KH AC") | {"trick": "AH 9C"}, "PN-11"),
        ({"trick": "9D 9D JD"}, "at most 2"),
        ({"points": 200}, "hold only 148"),
        ({"points": 1}, "no tricks make the 1"),
        ({"points": [71, 30, 30]}, "151 are given"),
        ({"points": [71, 30]}, "each of the 3 sides"),
        ({"points": -1}, "a whole number from 0"),
        ({"tricks": 11}, "10 were played"),
        ({"tricks": 0}, "has won a trick"),
        ({"buried": 34}, "make 34 points"),
        ({"meld": 215}, "multiple of 10"),
        ({"meld": 350}, "would not be played"),
        ({"meld": [210, 20, 0]}, "only the bidder melds"),
        ({"bid": 240}, "PN-6"),
        ({"bid": None}, "both bidder and bid"),
        ({"lead": 4}, "not a seat in play"),
        ({"trump": "stars"}, "trump: "),
        ({"melds": 20}, 'Did you mean "meld"'),
        ({"game": "pinochle-two-handed"}, "is not a seat"),
        ({"game": "blackjack", "held": {}}, "takes no position"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(change, cause):
    with pytest.raises(croupier.InvalidRecord, match=cause):
        croupier.analyse(EXAMPLE | change)
