"""The test vectors of docs/formats.md. These must hold for ever."""

import json
from collections import Counter

from freezegun import freeze_time

from croupier.domain.engine.cards import FRENCH
from croupier.domain.engine.shuffle import Draws, Shoe, commitment, digest
from croupier.domain.games.pinochle.events import BidMade
from croupier.infra.store.codec import Chain
from support.stores import bots

SECRET = bytes(range(32))


@freeze_time("2026-12-25")
def test_the_stored_form_and_its_hash():
    rows = Chain("cup", "r1/t1").rows_for([BidMade(seat=1, points=250)], move="1 bid 250")
    assert (rows[0].originator_id, rows[0].originator_version, rows[0].topic) == (
        "cup/r1/t1",
        1,
        "pinochle.bid-made",
    )
    assert rows[0].state == (
        b'{"hash":"6762f103988d3050fee4e91631636a2088f577b4d6aa76f477677d07082aa23e",'
        b'"body":{"at":1798156800000000,"move":"1 bid 250","data":{"seat":1,"points":250}}}'
    )


def test_time_never_runs_back_within_a_stream():
    chain, rows = Chain("cup", "r1/t1"), []
    for day in ("2026-12-25", "2026-12-24"):
        with freeze_time(day):
            rows += chain.rows_for([BidMade(seat=1, points=250)])
    assert [json.loads(row.state)["body"]["at"] for row in rows] == [1798156800000000] * 2


def test_the_commitment_and_the_shuffle():
    assert (
        commitment("t/329", FRENCH.cards, SECRET)
        == "65e067588afcd954a1bba0d672d86b2c5142103ed15eef83dcefcddb7c51327f"
    )
    cards = Shoe("t/329", FRENCH.cards, SECRET, ["ann", "", "bo"]).cards(0, 52)
    assert (" ".join(cards[:8]), cards[-1]) == ("6D 2D 5H TC 7H 2S 2H 7D", "AD")


def test_a_shoe_drawn_a_card_at_a_time_is_the_shoe_shuffled_whole():
    lazy = Shoe("t/1", FRENCH.cards, SECRET)
    assert tuple(lazy.card(place) for place in range(52)) == Shoe("t/1", FRENCH.cards, SECRET).cards(0, 52)


def test_numbers_beyond_one_word_are_spread_evenly():
    draws = Draws(SECRET)
    tenths = Counter(draws.below(100_000) // 10_000 for _ in range(10_000))
    assert set(tenths) == set(range(10))
    assert all(880 < count < 1120 for count in tenths.values())


def test_a_seeded_table_has_the_key_the_salt_and_the_commitments_that_are_specified(club):
    bots(club, count=3, rounds=1)
    events = list(club.replay("cup/r1/t1"))
    key, pack = (
        digest("croupier/key/1", "7", "r1/t1"),
        " ".join([r + s for s in "SHDC" for r in "AKQJT9"] * 2),
    )
    assert events[0].data["key"] == key.hex()
    secret = digest("croupier/shoe/1", key, "r1/t1/s1")
    assert events[1].data["commitment"] == digest("croupier/commit/1", "r1/t1/s1", pack, secret).hex()
    top = Shoe("r1/t1/s1", tuple(pack.split()), secret, ["", "", ""]).cards(0, 12)
    assert (events[2].data["hands"][0][:3], events[2].data["widow"]) == (list(top[:3]), list(top[9:]))
    settled = next(event for event in events if event.type == "hand-settled")
    assert settled.data["salt"] == digest("croupier/salt/1", key, "r1/t1/h1").hex()
    second = [event for event in events if event.type == "hand-started"][1]
    assert second.data["commitment"] == events[1].data["next_commitment"]
