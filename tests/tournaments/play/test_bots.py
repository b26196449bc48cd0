"""Outside bots, broken ones, clocks and duplicate dealing."""

import json
import sys
from pathlib import Path
from statistics import fmean, stdev

import psutil
import pytest
from freezegun import freeze_time

import croupier
from croupier.infra.processes import child
from croupier.tournaments.play import guests
from support import ROOT, open_club
from support.bots import against_basic, written
from support.commands import start, wait_for
from support.stores import bots

EXAMPLE = f"cmd:{sys.executable} {ROOT / 'examples/bot.py'}"
ANSWERING = (
    "import json, os, sys, time\nfor line in sys.stdin:\n  m "
    "= json.loads(line)\n  if m['type'] == 'turn':\n    {}\n"
)
BROKEN = {
    "crashes": ("sys.exit('it all went wrong')", "it stopped"),
    "hangs": ("time.sleep(60)", "did not answer"),
    "floods": ("while True: print('x' * 9000, end='')", "over 64 KB"),
    "talks nonsense": ("print('[[[', flush=True)", "it answered"),
    "cheats": ("print(json.dumps({'move': 'vale-cuatro'}), flush=True)", "TR-"),
}


def script(body):
    Path("bot.py").write_text(ANSWERING.format(body), encoding="utf-8")
    return f"cmd:{sys.executable} bot.py"


@pytest.mark.parametrize("game", ["pinochle-auction", "truco", "pontoon-shoot", "blackjack"])
def test_the_example_bot_plays_without_a_fault(club, game):
    bots(club, game=game, count=3, bot=EXAMPLE, rounds=1)
    assert club.state("cup") == "finished"
    assert not any(event.type == "fault-recorded" for event in club.events())


@pytest.mark.parametrize("how", BROKEN)
def test_a_broken_bot_gets_three_faults_and_default_moves_and_is_placed_last(club, how, monkeypatch):
    monkeypatch.setattr(guests, "STARTING_SECONDS", 2)
    against_basic(club, script(BROKEN[how][0]), move_seconds=0.5)
    assert club.run("cup").finished
    events = list(club.events())
    faults = [event.data for event in events if event.type == "fault-recorded"]
    assert len(faults) == 3
    assert BROKEN[how][1] in faults[0]["cause"]
    assert ("it all went wrong" in faults[0]["output"]) == (how == "crashes")
    assert {event.how for event in events if event.move and event.move.startswith("2")} == {"fault"}
    assert [side.place for side in club.tables("cup")[0].sides] == [1, 2]
    assert club.verify().ok


def test_a_callable_that_raises_is_at_fault(club):
    against_basic(club, lambda turn: 1 / 0)
    assert club.run("cup").finished
    causes = {event.data["cause"].split(":")[0] for event in club.events() if event.type == "fault-recorded"}
    assert causes == {"it raised ZeroDivisionError"}


def test_bots_that_outbid_each_other_for_ever_do_not_hold_the_event(club):
    club.new("cup", "pinochle-auction", rounds=1, options={"hands": 1})
    club.enter(
        "cup",
        "A",
        "B",
        "C",
        bot=lambda turn: f"bid {turn.legal[-1].least}" if "pass" in turn.legal else turn.default,
    )
    assert club.run("cup").finished


def test_the_protocol_and_what_a_bot_is_not_given(club, monkeypatch):
    monkeypatch.setenv("CROUPIER_DB", "postgresql://director:secret@127.0.0.1/club")
    bot = script(
        "print(json.dumps({'move': m['default']}), flush=True); sys.stderr.write('x' * 99999)\n  print(line, "
        "end='', file=open('heard', 'a'))\njson.dump(dict(os.environ), open('env', 'w'))"
    )
    against_basic(club, bot)
    club.run("cup")
    heard = [json.loads(line) for line in written("heard").splitlines()]
    assert (heard[0]["type"], heard[0]["game"], heard[0]["options"]["target"], heard[-1]["type"]) == (
        "start",
        "truco",
        30,
        "end",
    )
    assert set(heard[1]) == {"type", "address", "seat", "view", "events", "legal", "default", "deadline_ms"}
    assert heard[1]["deadline_ms"] == 5000
    told = [(event["n"], event["data"]) for line in heard[1:] for event in line["events"]]
    assert told == [(step.n, step.data) for step in club.replay("cup/r1/t1", as_="Guest")]
    assert "secret" not in written("env")


def test_standard_error_is_kept_up_to_a_limit(club):
    against_basic(club, script("sys.stderr.write('x' * 99999 + 'the end'); sys.exit()"))
    club.run("cup")
    output = next(event.data["output"] for event in club.events() if event.type == "fault-recorded")
    assert (len(output), output[-7:]) == (child.KEPT_OUTPUT, "the end")


@pytest.mark.skipif(sys.platform == "win32", reason="it needs process groups")
def test_no_child_or_grandchild_outlives_a_run_that_is_killed(club):
    against_basic(
        club,
        script("os.system('sleep 600 &'); open('pid', 'w').write(str(os.getpgrp())); time.sleep(600)"),
        move_seconds=500,
    )
    running = start("run", "cup")
    group = int(wait_for(lambda: written("pid")))

    def members():
        import os

        found = []
        for process in psutil.process_iter(["status"]):
            try:
                if os.getpgid(process.pid) == group and process.info["status"] != "zombie":
                    found.append(process)
            except ProcessLookupError:
                continue
        return found

    assert len(members()) == 2
    running.kill()
    running.communicate()
    assert wait_for(lambda: not members())


def test_a_clock_comes_from_the_log_ignores_signals_and_marks_its_default_move(club):
    club.new("cup", "truco", table_size=4, order="entry", move_seconds=30, options={"flor": False})
    club.enter("cup", *"ABCD")
    with freeze_time("2030-01-01") as clock:
        club.run("cup")
        first = club.view("cup", "A")
        clock.tick(29)
        club.move("cup", first.names[1], "signal wink")
        assert club.view("cup", "A").deadline == first.deadline
        clock.tick(2)
        with open_club("croupier.db") as restarted, pytest.raises(croupier.Refused, match="moved on"):
            restarted.move("cup", "A", "truco")
    late = [event for event in club.events() if event.how]
    assert [(event.move, event.how) for event in late] == [(f"1 {first.default}", "timeout")]
    assert club.verify().ok


@pytest.mark.parametrize("bot", ["basic", "random", EXAMPLE])
@pytest.mark.parametrize(
    ("game", "count"), [("truco", 2), ("pinochle-auction", 3), ("blackjack", 2), ("pontoon", 3)]
)
def test_copies_of_one_bot_end_a_duplicate_match_exactly_level(club, game, count, bot):
    bots(club, game=game, count=count, bot=bot, rounds=1, duplicate=True, deals=6, seed=None)
    assert len({row.score for row in club.standings("cup")}) == 1
    assert club.tables("cup")[0].hands == 6 * count
    assert club.verify().ok


def test_duplicate_deals_are_the_same_by_seat_and_the_interval_is_over_deals(club):
    bots(club, count=2, bot="basic", rounds=1, duplicate="full", deals=5, run=False)
    club.enter("cup", "Rash", bot="random")
    club.run("cup")
    hands = list(club.export("cup"))
    assert all(hand["deal"] == hands[n % 5]["deal"] for n, hand in enumerate(hands))
    assert len({tuple(hand["names"]) for hand in hands}) == 6
    totals = [
        sum(hand["payouts"][hand["names"].index("Rash")] for hand in hands[deal::5]) for deal in range(5)
    ]
    row, reach = (
        next(row for row in club.standings("cup") if row.name == "Rash"),
        1.96 * stdev(totals) / 5**0.5,
    )
    assert (row.score, row.mean, row.low, row.high) == pytest.approx(
        (sum(totals), fmean(totals), fmean(totals) - reach, fmean(totals) + reach)
    )


def test_people_meet_a_deal_once_score_against_the_field_and_the_public_sees_nothing(club):
    club.new("cup", "truco", rounds=1, duplicate=True, deals=4, seed=1)
    club.enter("cup", "Ann")
    club.enter("cup", bots=3)
    club.run("cup")
    assert club.view("cup/r1/t2").view is None
    assert [step.type for step in club.replay("cup/r1/t2", public=True)] == ["table-seated", "table-finished"]
    while club.table_of("cup", "Ann"):
        club.move("cup", "Ann", club.view("cup", "Ann").default)
    (ann, _), (other, _) = (row.scores for row in club.tables("cup"))
    assert [row.hands for row in club.tables("cup")] == [4, 4]
    assert next(row.score for row in club.standings("cup") if row.name == "Ann") == round((ann - other) / 2)


def beside_a_person(club, bot=EXAMPLE, **settings):
    club.new("cup", "blackjack", rounds=2, order="entry", seed=1, options={"hands": 2}, **settings)
    club.enter("cup", "Robin", bot=bot)
    club.enter("cup", "Ann")
    club.pair("cup")


def test_a_process_that_cannot_run_a_bot_does_not_time_it_out(club):
    beside_a_person(club, move_seconds=0.5)
    club.leave_outside_bots_alone()
    with freeze_time("2030-01-01") as clock:
        club.tend("cup/r1/t1")
        clock.tick(60)
        assert (club.tend("cup/r1/t1"), club.view("cup", "Ann").deadline) == (None, None)
    assert not [event for event in club.events() if event.move]


def test_run_follow_moves_an_outside_bot_until_the_seated_tables_end(club, terminal):
    beside_a_person(club)
    assert "run cup --follow" in terminal("run cup")
    club.leave_outside_bots_alone()
    following = start("run", "cup", "--follow")
    try:
        while (view := club.view("cup/r1/t1", "Ann")).status != "finished":
            if view.default:
                club.move("cup", "Ann", view.default)
            wait_for(lambda n=view.n: club.view("cup/r1/t1", "Ann").n > n)
        assert "The seated tables have ended." in following.communicate(timeout=60)[0]
    finally:
        following.kill()
    assert (club.status("cup").round, [event for event in club.events() if event.how]) == (1, [])
    assert club.verify().ok


def test_run_tells_once_of_a_bot_that_never_worked(club, terminal):
    club.new("cup", "truco", rounds=2)
    club.enter("cup", "A", bot=script("sys.exit('first\\nno \\x1b[31m luck')"))
    club.enter("cup", bots=1)
    (note,) = (line for line in terminal("run cup").splitlines() if "fault" in line)
    assert note.startswith("Note: A made 3 faults at cup/r1/t1 and is placed last: it stopped")
    assert note.endswith("It made faults at 1 more table. Its standard error ends: no \\x1b[31m luck")
