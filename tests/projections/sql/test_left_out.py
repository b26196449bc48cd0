"""No answer across tournaments passes over a damaged one, unless it is told to."""

from pathlib import Path

import pytest

from support import open_club
from support.commands import wait_for
from support.serving import Server
from support.stores import bots, drop_guards, finished_night, sql

EVENT = "originator_id = ? AND originator_version = ?"
ACROSS = ("season winter", "leaderboard", "player A", "list")


def alter(store, stream, n, change):
    ((state,),) = sql(store, f"SELECT state FROM stored_events WHERE {EVENT}", stream, n)
    assert change(state) != state
    sql(store, f"UPDATE stored_events SET state = ? WHERE {EVENT}", change(state), stream, n)


def after(store, n):
    sql(store, "DELETE FROM stored_events WHERE originator_id = 'one' AND originator_version > ?", n)


DAMAGE = {
    "unreadable": lambda store: alter(store, "one", 3, lambda _: b"junk"),
    "altered": lambda store: alter(store, "one", 2, lambda state: state.replace(b'"A"', b'"Z"')),
    "missing": lambda store: sql(store, f"DELETE FROM stored_events WHERE {EVENT}", "one", 3),
    "first": lambda store: sql(store, f"UPDATE stored_events SET topic = 'x' WHERE {EVENT}", "one", 1),
    "last": lambda store: after(store, 3),
    "all": lambda store: sql(store, "DELETE FROM stored_events WHERE originator_id LIKE 'one%'"),
}


@pytest.fixture
def winter(store, monkeypatch):
    """A wins the season, and B would without the first night."""
    with open_club(store) as club:
        finished_night(club, "one", {"A": 90, "B": 10}, season="winter")
        finished_night(club, "two", {"A": 10, "B": 20}, season="winter")
    drop_guards(store)
    monkeypatch.setenv("CROUPIER_DB", store)
    return store


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_night_is_named_before_and_after_a_rebuild(winter, terminal, kind):
    assert terminal.json("season winter")[0]["name"] == "A"
    DAMAGE[kind](winter)
    for _ in range(2):
        for line in ACROSS:
            assert "--leave-out one" in terminal.error(line, 3)
        assert terminal.json("season winter --leave-out one")[0]["name"] == "B"
        assert "of one is damaged" in terminal.error("rebuild", 3)
    assert terminal.json("leaderboard --leave-out one")[0]["name"] == "B"
    assert len(terminal.json("player A --leave-out one")) == len(terminal.json("list --leave-out one")) == 1
    assert not terminal.json("verify", 1)["ok"]


def test_rebuild_finds_damage_at_a_table_and_clears_it_once_it_is_mended(winter, terminal):
    ((sound,),) = sql(winter, f"SELECT state FROM stored_events WHERE {EVENT}", "one/r1/t1", 1)
    alter(winter, "one/r1/t1", 1, lambda state: state.replace(b"true", b"false"))
    assert "event 1 of one/r1/t1 is damaged" in terminal.error("rebuild", 3)
    assert "--leave-out one" in terminal.error("season winter", 3)
    alter(winter, "one/r1/t1", 1, lambda state: sound)
    terminal("rebuild", *ACROSS, "verify")


def test_an_altered_event_ranks_nobody(winter, terminal):
    DAMAGE["altered"](winter)
    terminal.error("rebuild", 3)
    for how in ("", "--after-round 1", "--explain B"):
        assert "does not match its hash" in terminal.error(f"standings one {how}", 3)


def test_work_on_sound_tournaments_goes_on(winter, terminal):
    DAMAGE["first"](winter)
    terminal.error("rebuild", 3)
    with open_club(winter) as club:
        finished_night(club, "three", season="spring")
        assert list(club.damaged()) == ["one"]
    terminal("standings two", "season spring", "leaderboard --game truco", f"demo --game truco --db {winter}")
    terminal("season spring --html spring.html", "season winter --leave-out one --html winter.html")
    assert "two" in Path("winter.html").read_text(encoding="utf-8")
    with open_club(winter) as club:
        bots(club, "live", run=False, rounds=1)
        club.pair("live")
        with Server(winter) as server:
            assert wait_for(lambda: not club.tables_in_play("live"))
            assert server.get("tournaments/two/standings")
            assert "one" not in [row["name"] for row in server.get("tournaments")]
    terminal("play --game truco", typed="q\n")


def test_ratings_at_the_door_do_not_pass_over_a_damaged_night(winter, terminal):
    DAMAGE["altered"](winter)
    terminal("new rated --game pinochle-two-handed --set order=rating")
    assert "--leave-out one" in terminal.error("enter rated A", 3)
    terminal("enter rated A --leave-out one", "enter rated B --rating 1600")


def test_a_damaged_night_that_made_two_people_one_bears_on_every_season(winter, terminal):
    with open_club(winter) as club:
        finished_night(club, "three", {"Al": 1, "C": 2}, season="spring")
        club.player("Al", merge_into="A")
    alter(winter, "three", 3, lambda _: b"junk")
    assert "--leave-out three" in terminal.error("season winter", 3)


def test_a_sound_tournament_may_be_left_out_and_an_unknown_one_may_not(winter, terminal):
    assert terminal.json("season winter --leave-out one")[0]["name"] == "B"
    assert 'Did you mean "one"' in terminal.error("season winter --leave-out onne", 2)
