"""One suite for both databases."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg
import pytest

import croupier
from croupier.domain.tournament.events import Returned
from croupier.infra.store.codec import Chain, Damaged, Row
from croupier.infra.store.log import Conflict, Log
from support import open_club
from support.commands import start
from support.stores import bots, drop_guards, play_out, read_models, real_cards, sql, still_out

WHERE = "WHERE originator_id = ? AND originator_version = ?"


@pytest.fixture
def club(store):
    with open_club(store) as opened:
        yield opened


def sealed(count, stream="cup"):
    return Chain(stream, "").rows_for([Returned(1)] * count)


def test_the_log_refuses_every_change(club, store):
    bots(club)
    before = sql(store, "SELECT * FROM stored_events")
    attempts = ["UPDATE stored_events SET topic = 'x'", "DELETE FROM stored_events"]
    if store.startswith("postgresql"):
        attempts += [
            "TRUNCATE stored_events",
            "INSERT INTO stored_events VALUES ('cup', 1, 'x', '') "
            "ON CONFLICT (originator_id, originator_version) DO UPDATE SET topic = 'x'",
        ]
    else:
        attempts += [
            "REPLACE INTO stored_events VALUES ('cup', 1, 'x', '')",
            "REPLACE INTO stored_events (rowid, originator_id, originator_version) VALUES (1, 'new', 1)",
        ]
    for statement in attempts:
        with pytest.raises((sqlite3.Error, psycopg.Error), match="append-only"):
            sql(store, statement)
    assert sql(store, "SELECT * FROM stored_events") == before


@pytest.mark.parametrize(("count", "size"), [(1, 1), (3, 1), (4096, 1), (4099, 1), (25, 200_000)])
def test_a_commit_of_any_length_stores_each_row_once_and_in_order(club, count, size):
    rows = [Row(f"cup{-n}", n, "topic", b"x" * size) for n in range(count)]
    club._log.append(rows)
    stored = club._log.notifications(0, club._log.position())
    assert [Row(n.originator_id, n.originator_version, n.topic, n.state) for n in stored] == rows


def test_a_commit_that_conflicts_stores_none_of_its_rows(club):
    club._log.append(sealed(1))
    with pytest.raises(Conflict):
        club._log.append(sealed(2, "other") + sealed(1))
    assert club._log.tournaments() == ["cup"]


def test_a_commit_that_meets_itself_after_a_lost_connection_is_no_conflict(club):
    rows = sealed(3)
    club._log.append(rows)
    club._log.append(rows)
    assert len(list(club._log.rows("cup"))) == 3


def test_a_gap_in_the_numbers_is_caught_though_the_library_allows_it(club):
    rows = sealed(5)
    club._log.append([rows[0], rows[4]])
    with pytest.raises(Damaged, match="Event 2 of cup is damaged: it is missing"):
        list(club._log.entries("cup"))


def test_a_topic_is_never_imported(club):
    Path("trap.py").write_text("raise SystemExit", encoding="utf-8")
    club._log.append([Row("cup", 1, "trap:Event", sealed(1)[0].state)])
    with pytest.raises(Damaged, match="is unknown"):
        list(club._log.entries("cup"))


def test_the_environment_cannot_move_the_log(store, monkeypatch):
    for name in ("PERSISTENCE_MODULE", "STORED_PERSISTENCE_MODULE"):
        monkeypatch.setenv(name, "eventsourcing.popo")
    monkeypatch.setenv("STORED_SQLITE_DBNAME", ":memory:")
    with open_club(store) as club:
        club.new("cup", "truco")
    assert sql(store, "SELECT topic FROM stored_events") == [("tournament-created",)]


def test_commits_are_durable(club, store):
    if store.startswith("postgresql"):
        assert club._log.database.query("SHOW synchronous_commit")[0][0] == "on"
    else:
        assert club._log.database.query("PRAGMA synchronous")[0][0] == 2


def test_a_newer_format_is_refused_by_name(club, store):
    sql(store, "UPDATE store_format SET version = 99")
    with pytest.raises(croupier.StoreError, match="format 99"):
        open_club(store)


def test_reading_never_creates_a_store(store):
    with pytest.raises(croupier.StoreError):
        Log(store, create=False)
    assert not Path(store).exists()


def test_names_that_sort_close_together_are_kept_apart(club):
    for cup in ("cup", "cup-2", "cup0", "cu"):
        bots(club, cup, count=3, rounds=1)
    assert sorted(club._log.tournaments()) == ["cu", "cup", "cup-2", "cup0"]
    assert club._log.tables("cup") == ["r1/t1"]
    assert club.verify().ok


def test_many_may_create_one_store_at_once(store):
    started = [start("new", f"cup{n}", "--game", "truco", "--db", store) for n in range(4)]
    assert [process.communicate()[1] for process in started] == [""] * 4
    with open_club(store) as club:
        assert len(club.list()) == 4


def test_the_read_models_follow_the_log_a_step_at_a_time_and_rebuild_to_the_same_rows(club, store):
    bots(club, run=False)
    club.run("cup", report=lambda *_: club.standings("cup"))
    real_cards(club, cup="night")
    for _ in range(2):
        club.pair("night")
        club.tables("night")
        play_out(club, ord, "night")
    club.dispute("cup/r1/t1/h1", next(iter(club.tables("cup")[0].seats)), "a misdeal")
    club.standings("night")
    before = read_models(store)
    assert all(before[name] for name in before if name != "merges")
    club.rebuild()
    assert read_models(store) == before


def test_read_models_that_were_dropped_come_back(club, store):
    bots(club)
    before = club.standings("cup")
    sql(store, "DROP TABLE standings")
    with open_club(store) as again:
        assert again.standings("cup") == before


def test_readers_that_catch_up_together_double_no_row(club, store):
    bots(club, rounds=5)
    before = read_models(store)
    sql(store, "DROP TABLE payouts")

    def read(_):
        with open_club(store) as own:
            return own.standings("cup")

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(read, range(4))) == [club.standings("cup")] * 4
    assert read_models(store) == before


def test_two_desks_entering_results_at_once_lose_none(club, store):
    real_cards(club, [f"P{n}" for n in range(40)])
    club.pair("cup")
    tables = still_out(club)

    def enter(rows):
        with open_club(store) as desk:
            for row in rows:
                desk.result(row.address, dict(zip(row.seats, (row.table, 0), strict=True)))

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(enter, [tables, tables[::-1], tables[::2], tables[1::2]]))
    assert [row.scores for row in club.tables("cup")] == [(n, 0) for n in range(1, 21)]
    assert sum(event.type == "result-recorded" for event in club.events()) == 20


@pytest.mark.parametrize(
    ("statement", "place", "named"),
    [
        (f"UPDATE stored_events SET topic = 'pinochle.looked' {WHERE}", ("cup/r1/t2", 5), 5),
        (f"DELETE FROM stored_events {WHERE}", ("cup/r1/t2", 5), 5),
        (f"DELETE FROM stored_events {WHERE}", ("cup/r1/t1", 1), 1),
        (f"DELETE FROM stored_events {WHERE}", ("cup", 3), 3),
        (f"UPDATE stored_events SET state = '' {WHERE}", ("cup", 2), 2),
    ],
)
def test_a_row_altered_or_removed_behind_the_triggers_is_named(club, store, statement, place, named):
    bots(club)
    drop_guards(store)
    sql(store, statement, *place)
    with open_club(store) as again:
        found = again.verify()
    assert (found.ok, found.intact, found.address, found.n) == (False, False, place[0], named)


@pytest.mark.parametrize("stream", ["cup", "cup/r1/t1"])
def test_a_last_row_removed_is_named(club, store, stream):
    bots(club)
    drop_guards(store)
    last = club._log.last(stream).originator_version
    sql(store, f"DELETE FROM stored_events {WHERE}", stream, last)
    found = club.verify()
    assert (found.ok, found.address, found.n) == (False, stream, last)


@pytest.mark.parametrize(
    ("stream", "past_the_end"), [("cup", 1), ("cup/r1/t1", 1), ("cup/r9/t9", 1), ("ghost/r1/t1", 1)]
)
def test_a_row_added_is_named(club, store, stream, past_the_end):
    bots(club)
    last, copied = club._log.last(stream), club._log.last("cup/r1/t2")
    n = (last.originator_version if last else 0) + past_the_end
    club._log.append([Row(stream, n, copied.topic, copied.state)])
    found = club.verify()
    assert (found.ok, found.address, found.n) == (False, stream, n)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE standings SET score = score + 1 WHERE position = 2",
        "UPDATE standings SET prize = 5 WHERE position = 6",
        "DELETE FROM standings WHERE position = 6",
        "UPDATE tables SET scores = '[1, 2, -3]'",
        "UPDATE payouts SET amount = amount + 1 WHERE seat = 1 AND hand = 2",
        "DELETE FROM tournaments",
    ],
)
def test_an_edited_read_model_fails_and_rebuild_mends_it(club, store, statement):
    bots(club)
    sql(store, statement)
    found = club.verify()
    assert (found.ok, found.intact) == (False, True)
    assert "rebuild" in found.cause
    club.rebuild()
    assert club.verify().ok


def test_a_backup_made_while_another_writes_is_whole(club, store):
    bots(club, count=9, rounds=60, run=False)
    running, copies = start("run", "cup", "--db", store), []
    while not copies or (running.poll() is None and len(copies) < 20):
        club.backup(copy := f"copy{len(copies)}.db")
        copies.append(copy)
        assert club.verify().ok
    running.communicate()
    for copy in copies[-3:]:
        with open_club(copy) as restored:
            assert restored.verify().ok
    with pytest.raises(croupier.BadInput, match="never overwrites"):
        club.backup(copies[0])


def test_a_tournament_moves_to_the_other_database_and_the_same_seed_plays_alike_there(club, tmp_path):
    bots(club, fee=5)
    club.export("cup", "cup.jsonl")
    with open_club(tmp_path / "other.db") as other:
        bots(other, "again", fee=5)
        other.export("again", "again.jsonl")
        assert other.import_("cup.jsonl").head == club.head("cup")
        assert club.import_("again.jsonl").head == other.head("again")
        assert other.standings("cup") == other.standings("again") == club.standings("again")
    assert [hand["moves"] for hand in club.export("cup")] == [hand["moves"] for hand in club.export("again")]
    assert club.verify().ok
