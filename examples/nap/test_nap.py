from pathlib import Path

from croupier.testing import Conformance, Played


class TestNap(Conformance):
    game = "nap"
    cases = Path(__file__).with_name("cases.jsonl")


def test_a_bid_must_beat_the_last():
    hand = Played({"game": "nap", "deal": {"1": "AS KS QS JS TS", "2": "2S 2H 3H 4H 5H"}})
    assert "bid 4 | 5" in hand.then("1 bid 3").refuses("2 bid 3", "NAP-2")
