"""`run`: killed, doubled, on workers and on a cluster, it ends the same."""

import os
import signal
import sys
import threading
from collections import Counter
from itertools import count

import pytest

import croupier
from croupier.infra.plugins import game_ids
from croupier.infra.processes import crew, crew_member
from croupier.projections.sql import projector
from croupier.tournaments.play import batches
from support import open_club
from support.commands import kill_runs, start, wait_for
from support.stores import bots, read_models

LONG = {"count": 9, "rounds": 40, "options": {"hands": 12}}


def outcome(club, cup="cup"):
    assert club.verify(cup).ok
    return club.standings(cup), [
        (hand["address"].partition("/")[2], hand["deal"], hand["moves"]) for hand in club.export(cup)
    ]


@pytest.fixture(scope="module")
def left_alone(tmp_path_factory):
    with open_club(tmp_path_factory.mktemp("alone") / "croupier.db") as club:
        bots(club, run=False, **LONG)
        club.run("cup", workers=1)
        return outcome(club)


@pytest.fixture
def unplayed(club):
    bots(club, run=False, **LONG)
    return club


def children(pid, sign="spawn_main"):
    import psutil

    return [child for child in psutil.Process(pid).children() if sign in " ".join(child.cmdline())]


@pytest.mark.parametrize("game", game_ids())
def test_every_stored_hand_is_judged_legal_with_the_same_payouts_and_the_standings_are_their_sums(club, game):
    bots(club, game=game, count=4, bot="basic", rounds=1)
    totals = Counter()
    for hand in club.export("cup", hands=True):
        assert croupier.referee(hand).agrees, hand
        # Hands past the match's length are a play-off, which changes places and not scores (CA-37).
        if int(hand["address"].rpartition("/h")[2]) <= (hand["options"].get("hands") or 10**6):
            totals.update(dict(zip(hand["names"], hand["payouts"], strict=True)))
    played = {row.name: row.score for row in club.standings("cup") if row.played}
    assert played == {name: totals[name] for name in played}
    assert club.verify().ok
    assert all(club.audit(line.address).ok for line in club.audit("cup/r1/t1").hands[:3])


@pytest.mark.skipif(sys.platform == "win32", reason="it uses no spare cores")
def test_a_long_run_shares_its_tables_with_a_spare_core_and_ends_the_same(unplayed, left_alone, monkeypatch):
    unpack, shared = batches.unpack, []
    monkeypatch.setattr(batches, "unpack", lambda answer: shared.append(1) or unpack(answer))
    monkeypatch.setattr(crew, "spare_cores", lambda: 1)
    # However slowly the other process starts, tables are left for it.
    monkeypatch.setattr(crew_member.Member, "has_answered", lambda *_: True)
    assert unplayed.run("cup").tables == 120
    assert shared
    assert outcome(unplayed) == left_alone


def test_a_short_run_or_one_of_one_worker_starts_no_process(club, monkeypatch):
    monkeypatch.setattr(crew, "spare_cores", lambda: pytest.fail("processes were started"))
    bots(club, "short")
    monkeypatch.setattr(batches, "LONG_RUN", 1)
    bots(club, run=False)
    assert club.run("cup", workers=1).finished


def test_killed_again_and_again_it_ends_as_if_left_alone(store, left_alone):
    with open_club(store) as club:
        bots(club, run=False, **LONG)
        kill_runs(club, store, pauses=(0, 0.05, 0.15, 0.3))
        assert club.run("cup").finished
        assert outcome(club) == left_alone


def test_two_runs_at_once_finish_it_once(store, left_alone):
    with open_club(store) as club:
        bots(club, run=False, **LONG)
        both = [start("run", "cup", "--db", store) for _ in range(2)]
        assert [(each.communicate()[1], each.returncode) for each in both] == [("", 0)] * 2
        assert outcome(club) == left_alone


def test_a_lost_workers_tables_are_played_again(unplayed, left_alone):
    running = start("run", "cup", "--workers", 2, "-v")
    wait_for(lambda: children(running.pid))[0].kill()
    assert "worker-lost" in running.communicate()[1]
    assert running.returncode == 0
    assert outcome(unplayed) == left_alone


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
@pytest.mark.parametrize(
    ("flags", "sign", "processes"),
    [(["--workers", 2], "spawn_main", 2), ([], crew_member.__name__, crew.spare_cores())],
    ids=["workers", "spare cores"],
)
def test_ctrl_c_stops_cleanly_and_leaves_no_worker(club, flags, sign, processes):
    bots(club, run=False, **LONG | {"rounds": 400})
    running = start("run", "cup", *flags, start_new_session=True)
    wait_for(lambda: club.position() > 5000)
    workers = children(running.pid, sign)
    os.killpg(running.pid, signal.SIGINT)
    assert running.communicate()[1].strip() == "Stopped. All that was committed is kept."
    assert running.returncode == 130
    assert len(workers) == processes
    assert not any(worker.is_running() for worker in workers)
    assert club.verify().ok


def test_a_cluster_plays_the_same_even_when_it_loses_a_worker(unplayed, left_alone):
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, silence_logs=50
    ) as cluster:
        victims = [next(iter(cluster.workers.values())).pid]
        played = unplayed.run(
            "cup",
            cluster=cluster.scheduler_address,
            report=lambda *_: victims and os.kill(victims.pop(), signal.SIGTERM),
        )
    assert (played.tables, victims) == (120, [])
    assert outcome(unplayed) == left_alone


def test_a_callable_bot_gets_only_plain_data_about_its_own_seat(club):
    turns = []
    bots(club, count=2, bot="basic", rounds=1, run=False)
    club.enter("cup", "Timid", bot=lambda turn: turns.append(turn) or turn.default)
    assert club.run("cup").finished
    dealt = next(event.data for event in turns[0].events if event.type == "pinochle.hand-dealt")
    assert [set(hand) == {"?"} for hand in dealt.hands] == [True, True, False]
    assert sorted(turns[0].view.hand) == sorted(dealt.hands[2])
    assert turns[0].events[0].data.key == ""


def test_a_callable_bot_lasts_as_long_as_the_store_is_open_and_can_be_entered_again(club):
    bots(club, count=2, rounds=1, run=False)
    club.enter("cup", "Timid", bot=lambda turn: turn.default)
    with open_club("croupier.db") as other:
        with pytest.raises(croupier.Refused, match="Timid cannot be run from here"):
            other.run("cup")
        other.enter("cup", "Timid", bot=lambda turn: turn.default)
        assert other.run("cup").finished


@pytest.mark.parametrize("game", game_ids())
def test_basic_beats_random_by_five_standard_errors(game):
    chosen = next(each for each in croupier.games() if each.id == game)
    seats = max(2, chosen.usual_seats[0])
    kinds = ["basic", "random"] * (seats // 2) if chosen.partners else ["basic"] + ["random"] * (seats - 1)
    found = croupier.simulate(game, 300 if "pinochle" in game else 4000, kinds, seed=1)
    assert found.mean[0] - found.mean[1] > 5 * (found.stderr[0] + found.stderr[1]) / (
        1.4 if chosen.against_house else 1
    )


@pytest.fixture
def short_batches(monkeypatch):
    monkeypatch.setattr(batches, "BATCH", 500)
    monkeypatch.setattr(batches, "SHORT_BATCH", 1)


@pytest.mark.usefixtures("short_batches")
def test_ctrl_c_while_a_batch_is_being_committed_keeps_that_batch(unplayed, left_alone, monkeypatch):
    play, tables, threads = batches.play_table, count(), threading.active_count()

    def interrupted(rows, guests):
        if next(tables) == 2:
            raise KeyboardInterrupt
        return play(rows, guests)

    monkeypatch.setattr(batches, "BATCH", 1)
    monkeypatch.setattr(batches, "play_table", interrupted)
    with pytest.raises(KeyboardInterrupt):
        unplayed.run("cup")
    assert threading.active_count() == threads
    monkeypatch.setattr(batches, "BATCH", 5000)
    assert unplayed.run("cup").tables == 118
    assert outcome(unplayed) == left_alone


@pytest.mark.usefixtures("short_batches")
def test_a_batch_that_loses_a_race_is_committed_again_and_the_one_played_meanwhile_is_kept(
    store, monkeypatch
):
    with open_club(store) as club, open_club(store) as other:
        bots(club, "alone", count=9, rounds=3)
        bots(club, count=9, rounds=3, run=False)
        append, rivals = club._log.append, ["Ann", "Bob"]

        def overtaken(rows):
            if rivals and any(row.topic == "table-finished" for row in rows):
                other.rename("cup", other.entrants("cup")[0].name, rivals.pop())
            append(rows)

        monkeypatch.setattr(club._log, "append", overtaken)
        played = club.run("cup")
        assert (played.tables, played.finished, rivals) == (9, True, [])
        assert outcome(club)[1] == outcome(club, "alone")[1]


@pytest.mark.usefixtures("short_batches")
@pytest.mark.parametrize("game", game_ids())
def test_the_facts_that_play_hands_over_are_those_that_the_log_gives(club, game, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(projector, "facts_as_stored", lambda *_: pytest.fail("a hand was read back"))
        bots(club, game=game, count=4, rounds=2)
    handed_over = read_models("croupier.db")
    club.rebuild()
    assert read_models("croupier.db") == handed_over
