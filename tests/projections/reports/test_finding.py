"""Finding hands by their facts, and what a person's hands come to."""

import csv
import json
import os
from pathlib import Path

import pytest

from croupier import BadInput, UnknownName
from croupier.domain.engine.facts import Fact
from croupier.infra.plugins import find_game
from croupier.projections.sql import projector
from support import open_club
from support.stores import bots, read_models, sample, short_match, sql

SHEET = """bidder,bid,trump,meld,points,ending
Hal,370,S,190,215,
Bo,300,,,,folded
Hal,320,hearts,100,100,
Zoë,350,D,,,conceded
"""


def evening(club):
    options = {"hands": 5, "bidding": "first_300"}
    club.new("cup", "pinochle-auction", real_cards=True, options=options, rounds=1, seed=1)
    club.enter("cup", "Hal", "Bo", "Zoë")
    club.pair("cup")
    Path("sheet.csv").write_text(SHEET, encoding="utf-8")
    club.record("cup/r1/t1", "sheet.csv")


@pytest.fixture
def night(club):
    evening(club)
    return club


def numbers(club, *where, **more):
    return [int(row.address.rpartition("/h")[2]) for row in club.hands("cup", where=where, **more)]


def test_score_lines_are_found_as_people_write_conditions(night):
    for condition, hands in {
        "bid>300": [1, 3, 4],
        " BID <= 320 ": [2, 3],
        "bid!=300": [1, 3, 4],
        "bidder=hal": [1, 3],
        "bidder != ZOE": [1, 2, 3],
        "trump=♠": [1],
        "trump=Heart": [3],
        "trump=d": [4],
        "trump=none": [2],
        "ending=Made": [1],
        "ending=set": [3],
        "ending=thrown-in": [],
        "made=no": [2, 3, 4],
        "source=score line": [1, 2, 3, 4],
        "timeouts>0": [],
    }.items():
        assert numbers(night, condition) == hands, condition
    assert numbers(night, "bid>300", "ending!=made", sort="-bid") == [4, 3]
    assert numbers(night, sort="trump", limit=3) == [4, 3, 1]


def test_a_player_is_whoever_sat_and_narrows_the_facts_of_seats(night):
    assert numbers(night, "bid>300", player="Hal") == [1, 3, 4]
    assert numbers(night, "payout<0", player="Hal") == [3]
    assert numbers(night, "bidder=yes", player="Bo") == [2]
    assert numbers(night, "bidder=Hal", player="Bo") == [1, 3]


@pytest.mark.parametrize(
    ("condition", "advice"),
    [
        ("bid=x", "Give a whole number.$"),
        ("bid>1; DROP TABLE hands", "Give a whole number.$"),
        ("ending=won", "Give made, set, .* or void.$"),
        ("trump=oros", "diamonds or clubs.$"),
        ("bid>300 and made=no", "given on its own"),
    ],
)
def test_a_wrong_value_lists_the_values(night, condition, advice):
    with pytest.raises(BadInput, match=advice):
        night.hands("cup", where=condition)


@pytest.mark.parametrize("condition", ["bidd>3", "bid", "bid>"])
def test_a_wrong_condition_lists_the_facts(night, condition):
    with pytest.raises(BadInput, match="Its facts are ending, bidder, bid, trump"):
        night.hands("cup", where=condition)


def test_a_renege_names_the_offender_and_sets_only_their_own_bid(night):
    night.take_back("cup/r1/t1")
    Path("more.csv").write_text("bidder,bid,trump,offender\nHal,350,S,Bo\nHal,350,S,Hal\n", encoding="utf-8")
    night.record("cup/r1/t1", "more.csv")
    found = [(row.facts["renege"], row.facts["made"]) for row in night.hands("cup", where="ending=renege")]
    assert found == [(["Bo"], None), (["Hal"], False)]
    assert [row.facts["meld"] for row in night.hands("cup", where="ending=renege")] == [None, None]
    assert night.audit("cup/r1/t1").hands[-1].ended == "renege by Hal"
    assert (night.player("Hal")[0].bids_made, night.player("Hal")[0].bids_set) == (1, 2)


def test_other_wrong_questions_are_refused(night):
    with pytest.raises(UnknownName, match='Did you mean "Hal"'):
        night.hands("cup", where="bidder=Hall")
    with pytest.raises(UnknownName, match="has not been seated"):
        night.hands("cup/r2")
    with pytest.raises(BadInput, match="Only numbers"):
        night.hands("cup", where="trump>S")
    with pytest.raises(BadInput, match="1 or more"):
        night.hands("cup", limit=0)


def test_hands_are_listed_as_they_stand(store):
    with open_club(store) as club:
        evening(club)
        club.take_back("cup/r1/t1")
        club.dispute("cup/r1/t1/h1", for_="Bo", reason="wrong meld")
        assert (numbers(club), numbers(club, "disputes=1"), numbers(club, "rulings>0")) == (
            [1, 2, 3],
            [1],
            [],
        )
        club.ruling("cup", 1, void=True, reason="misdeal")
        (row,) = club.hands("cup", player="Hal", where="ruling=void")
        assert (row.payout, row.payouts, max(row.first_paid)) == (0, (0, 0, 0), 60)
        assert club.verify().ok
    assert sql(store, "SELECT hand, status FROM hand_rulings") == [(1, "void")]


@pytest.mark.parametrize(
    "forgery",
    [
        "UPDATE hand_facts SET facts = (SELECT facts FROM hand_facts WHERE hand = 2) WHERE hand = 1",
        "DELETE FROM hand_facts WHERE hand = 4",
        "UPDATE hand_rulings SET status = 'void'",
    ],
)
def test_verify_finds_an_edited_row(store, forgery):
    with open_club(store) as club:
        evening(club)
        club.dispute("cup/r1/t1/h1", for_="Bo", reason="wrong meld")
        sql(store, forgery)
        assert "run rebuild" in club.verify().cause
        club.rebuild()
        assert club.verify().ok


@pytest.mark.parametrize("game", ["pinochle-partnership", "truco", "pontoon", "blackjack"])
def test_dealt_hands_agree_with_their_audits_however_the_log_is_paged(club, game, monkeypatch):
    bots(club, game=game, count=4, rounds=1, options=short_match(game))
    tables = [row.address for row in club.tables("cup") if row.table]
    lines = [line for table in tables for line in club.audit(table).hands]
    found = [(row.address, row.payouts, row.facts["ending"]) for row in club.hands("cup")]
    assert found == [(line.address, line.payouts, line.ending) for line in lines] != []
    before = read_models("croupier.db")
    monkeypatch.setattr("croupier.infra.store.log.PAGE", 1)
    monkeypatch.setattr(projector, "PAGE", 1)
    club.rebuild()
    assert read_models("croupier.db") == before


def test_an_audit_of_a_table_says_who_folded(club, terminal):
    bots(club, game="truco", count=2, rounds=1, options={"target": 15})
    row = club.hands("cup", where="ending=folded")[0]
    assert any(move.move == "fold" for move in club.audit(row.address).moves)
    words = f"folded by {row.facts['folded'][0]}"
    assert words in terminal("audit cup/r1/t1")
    terminal("audit cup/r1/t1 --html table.html")
    assert words in Path("table.html").read_text(encoding="utf-8")


def test_facts_that_a_game_names_later_are_found_without_a_rebuild(night, monkeypatch):
    game = find_game("pinochle-auction")
    monkeypatch.setattr(game, "facts", (Fact("high", "truth", "a high bid"),))
    monkeypatch.setitem(vars(game), "hand_facts", lambda events, *_: {"high": events[0].bid > 320})
    assert numbers(night, "high=yes") == [1, 4]


def test_facts_that_were_left_unread_come_from_the_log(night):
    sql("croupier.db", "UPDATE hand_facts SET facts = 'null'")
    assert numbers(night, "bid>300") == [1, 3, 4]
    assert night.verify().ok


@pytest.mark.parametrize("packed", ["format-1.db.gz", "format-2.db.gz"])
def test_an_old_store_has_facts_for_all_its_hands(packed):
    with open_club(sample(packed)) as club:
        found = [row for cup in club.list() for row in club.hands(cup.name)]
        assert found
        assert club.verify().ok
    assert sql("old.db", "SELECT COUNT(*) FROM hand_facts WHERE facts != 'null'") == sql(
        "old.db", "SELECT COUNT(*) FROM hands"
    )


def test_an_old_store_that_is_read_only_answers_and_is_left_as_it_was(monkeypatch):
    before = Path(sample("format-2.db.gz")).read_bytes()
    # Permissions do not bind root, so the answer that they would give is supplied.
    monkeypatch.setattr(os, "access", lambda *_: False)
    with open_club("old.db") as club:
        assert [row for cup in club.list() for row in club.hands(cup.name, where="payout>0")]
        assert club.verify().ok
    assert Path("old.db").read_bytes() == before


def play_by_default(club, table):
    while club.view(table).status != "finished":
        for name in club.view(table).names:
            if move := club.view(table, name).default:
                club.move(table, name, move)


def test_a_duplicate_deal_is_left_out_until_every_table_has_played_it(club):
    club.new("cup", "truco", duplicate=True, deals=2, rounds=1, seed=1)
    club.enter("cup", *"ABCD")
    club.pair("cup")
    play_by_default(club, "cup/r1/t1")
    assert club.hands("cup") == club.hands("cup/r1/t1") == []
    assert [club.player(name)[0].hands for name in "ABCD"] == [0, 0, 0, 0]
    play_by_default(club, "cup/r1/t2")
    assert len(club.hands("cup")) == 4


def test_a_player_is_followed_from_seat_to_seat_at_duplicate(club):
    bots(club, game="truco", count=2, rounds=1, duplicate=True, deals=2)
    rows = club.hands("cup", player="random-1")
    assert {row.seats for row in rows} == {(1,), (2,)}
    assert all(row.names[row.seats[0] - 1] == "random-1" for row in rows)


def test_time_outs_are_counted_for_the_player_who_was_late(store, clock):
    with open_club(store) as club:
        club.new("cup", "blackjack", move_seconds=10, options={"hands": 1}, rounds=1, seed=1)
        club.enter("cup", "Ann", "Bo")
        club.pair("cup")
        for _ in range(20):
            if club.view("cup/r1/t1").status == "finished":
                break
            if move := club.view("cup/r1/t1", "Bo").default:
                club.move("cup/r1/t1", "Bo", move)
            else:
                clock.tick(60)
        late = club.audit("cup/r1/t1/h1").timed_out
        assert [club.hands("cup", player=name)[0].facts["time_outs"] for name in ("Ann", "Bo")] == [
            late["Ann"],
            0,
        ]
        assert numbers(club, "time-outs>1", player="Ann") == [1]


def test_a_team_or_one_of_its_members_can_be_named(club):
    club.new("cup", "pinochle-partnership", real_cards=True, entrants="team", rounds=1, seed=1)
    club.enter("cup", "Aces", members=["Ann", "Al"])
    club.enter("cup", "Kings", members=["Kay", "Ken"])
    club.pair("cup")
    Path("s.csv").write_text(
        "bidder,bid,trump,Aces meld,Kings meld,Aces points,Kings points\nAl,300,S,200,40,150,100\n",
        encoding="utf-8",
    )
    club.record("cup/r1/t1", "s.csv")
    assert [numbers(club, f"bidder={name}") for name in ("aces", "Al", "Ann", "Kings")] == [[1], [1], [], []]
    club.result("cup/r1/t1", on_time=True)
    assert [club.player(name)[0].bids_made for name in ("Al", "Ann")] == [1, 0]


def test_the_terminal_gives_text_json_and_csv(night, terminal):
    line = 'hands cup --player Hal --where "bid>320"'
    assert "cup/r1/t1/h1  made" in terminal(line)
    assert [row["facts"]["bidder"] for row in terminal.json(line)] == [["Hal"], ["Zoë"]]
    first = next(csv.DictReader(terminal(f"{line} --csv").splitlines()))
    assert (first["bid"], first["trump"], first["payout"]) == ("370", "spades", "60")
    assert "bidder" in json.dumps(terminal.json("games pinochle-auction")["facts"])


def test_dates_the_wrong_way_round_are_refused(night, terminal):
    assert "is later than" in terminal.error("player Hal --from 2030-01-01 --to 2020-01-01", 2)


def test_a_ruling_at_a_table_in_play_leads_back_to_recording(night, terminal):
    night.dispute("cup/r1/t1/h1", "Bo", "a misdeal")
    assert "Next" not in terminal("ruling cup 1 --void --reason misdeal --dry-run")
    said = terminal("ruling cup 1 --void --reason misdeal")
    assert "table 1 was" not in said
    assert "record cup/r1/t1" in said.splitlines()[-1]


def test_a_player_has_totals_bids_and_head_to_head(night, terminal):
    assert night.player("Hal", totals=True).totals == ()
    night.result("cup/r1/t1", on_time=True)
    record = terminal.json("player Hal --totals")
    (totals,) = record["totals"]
    assert [totals[key] for key in ("matches", "won", "hands", "bids", "bids_made", "bids_set")] == [
        1,
        1,
        4,
        2,
        1,
        1,
    ]
    assert [(row["opponent"], row["won"]) for row in record["head_to_head"]] == [("Bo", 1), ("Zoë", 1)]
    assert terminal.json("player Hal") == record["tables"]
    assert "Head to head" in terminal("player Hal")
