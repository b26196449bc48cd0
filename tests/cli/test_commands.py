"""The command line's promises: JSON, exit codes, logs, errors and plain text."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from croupier.cli.commands import COMMANDS, command_named
from croupier.cli.session import built
from croupier.infra.plugins import game_ids
from support.commands import PROGRAM, start, wait_for
from support.stores import bots


@pytest.mark.parametrize("name", COMMANDS)
def test_each_help_has_an_example_that_parses(terminal, name):
    example = terminal(f"{name} --help").split("Example: ")[1].splitlines()[0]
    program, command, *arguments = shlex.split(example)
    assert (program, command) == ("croupier", name)
    built(command_named(name)).make_context(name, arguments)


@pytest.mark.parametrize("game", game_ids())
def test_the_demo_of_each_game(terminal, game):
    said = terminal(f"demo --game {game}")
    assert "Verified" in said
    assert "hashes intact" in terminal(said.splitlines()[-1].replace("Next: croupier replay", "audit"))


def test_the_demo_keeps_to_its_own_store_and_can_be_run_again(terminal, monkeypatch):
    monkeypatch.setenv("CROUPIER_DB", "club.db")
    assert [terminal.json("demo --game calicojack")["address"] for _ in range(2)] == ["demo", "demo-2"]
    assert sorted(path.name for path in Path().iterdir()) == ["croupier-demo.db", "croupier-demo.html"]


def test_the_json_keys_that_scripts_rely_on(terminal):
    for line in ("new cup --game truco --rounds 1 --fee 5", "enter cup --bots 3", "run cup"):
        assert {"address", "head"} <= set(terminal.json(line))
    table, bye = terminal.json("tables cup")
    assert {"address", "seats", "sides", "status", "scores", "hands"} <= set(table)
    assert (table["status"], bye["status"], bye["scores"], table["sides"][1]["seats"]) == (
        "finished",
        "bye",
        None,
        [2],
    )
    assert {"rank", "name", "points", "score", "played", "tiebreaks", "prize"} <= set(
        terminal.json("standings cup")[0]
    )
    assert {"name", "status"} <= set(terminal.json("entrants cup")[0])
    assert {"address", "n", "type", "at", "data"} <= set(terminal.lines("replay cup/r1/t1")[0])
    assert [event["position"] for event in terminal.lines("events cup --after 3")[:2]] == [4, 5]
    assert {"address", "ok", "payouts"} <= set(terminal.json("audit cup/r1/t1/h1"))
    assert {"ok", "intact", "events", "hands", "head"} <= set(terminal.json("verify"))
    assert {"hands", "moves", "seconds", "mean", "stderr"} <= set(terminal.json("simulate truco --hands 5"))


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("standings cpu", 2, 'Did you mean "cup"?'),
        ("new two --game trucco", 2, 'Did you mean "truco"?'),
        ("new two --game truco -o flors=true", 2, 'Did you mean "flor"'),
        ("new two --game truco -o early_fold=3", 2, "Give 1 or 2"),
        ("new two --game truco --set round=2", 2, 'Did you mean "rounds"'),
        ("new two --game truco --date tomorrow", 2, "a day such as"),
        ("new two --game pinochle-auction --format round-robin", 2, "two sides"),
        ("new two --game truco --format round-robin --tiebreaks buchholz", 2, "TN-42"),
        ("new two --game truco --prizes 1,2", 2, "TN-44"),
        ("new 'Spring Open' --game truco", 2, 'Try "spring-open"'),
        ("new cup --game truco", 1, "already named"),
        ("enter cup Late", 1, "finished"),
        ("replay cup/r1/t1 --as randm-1", 2, 'Did you mean "random-1"'),
        ("audit cup/r1/t9", 2, "t1 to t2"),
        ("audit cup/r1/t1/h9", 2, "has had 2 hands"),
        ("replay cup/x", 2, "not an address"),
        ("rules AP-41", 2, "AP-"),
        ("verify --head abc", 2, "16 to 64"),
        ("standing cup", 2, 'Did you mean "standings"'),
    ],
)
def test_an_error_names_its_cause_and_leaves_the_store_as_it_was(club, terminal, line, status, said):
    bots(club)
    position = club.position()
    assert said in terminal.error(line, status)
    assert club.position() == position


def test_rules_prints_one_clause_with_its_table(terminal):
    clause = terminal("rules ap-14")
    assert clause.startswith("**AP-14 Stake.**")
    assert ('"units"' in clause, "AP-15" in clause) == (True, False)
    assert "TR-42" in terminal("rules truco")


def test_the_last_line_can_be_pasted(terminal):
    line = "new cup --game truco --db 'my club.db'"
    for expected in ("enter", "run", "standings", "verify", "export", "verify"):
        line = terminal(line).splitlines()[-1].removeprefix("Next: croupier ")
        assert line.split()[0] == expected


def test_logs_are_silent_until_asked_for_and_then_go_to_standard_error(terminal):
    assert terminal.run("new cup --game truco").stderr == ""
    assert "recorded" in terminal.run("enter cup --bots 2 -v").stderr
    result = terminal.run("--log-json run cup --json")
    assert "table-played" in [json.loads(line)["event"] for line in result.stderr.splitlines()]
    assert json.loads(result.stdout)["finished"]


def test_names_stay_text_in_the_terminal_and_in_csv(terminal):
    names = ["=1+1", "[red]x[/red]", "a\x1b[2Jb", "c\x9bd", "'; DROP TABLE standings; --"]
    terminal("new cup --game pontoon --rounds 1", ["enter", "cup", "--bot", "basic", "--", *names], "run cup")
    for line in (
        "standings cup",
        "tables cup --by-name",
        "replay cup/r1/t1/h1",
        "audit cup",
        "events",
        "standings cup --csv",
    ):
        said = terminal(line)
        assert ("[red]x[/red]" in said, "\x1b" in said, "\x9b" in said) == (True, False, False)
    assert ",'=1+1," in said
    assert sorted(row["name"] for row in terminal.json("standings cup")) == sorted(names)


def test_replay_until_ends_on_the_table_and_step_goes_back(club, terminal):
    bots(club, bot="basic", count=3)
    assert "widow: [] [] []" in terminal("replay cup/r1/t1 --until 3 --as basic-1")
    said = terminal("replay cup/r1/t1/h1 --step", typed="\n\nb\nq\n")
    assert [line.split("event ")[1] for line in said.splitlines() if "  event " in line] == [
        "2",
        "3",
        "4",
        "3",
    ]


def test_play_explains_a_refusal_and_can_be_left_and_resumed(terminal):
    said = terminal("play --game pinochle-auction --as Sam", typed="bid 255\n9000\nq\n")
    assert "(PN-6)" in said
    assert "Sam takes the bid at 9000" in said
    assert "Sam concedes" in terminal(said.splitlines()[-1].split("croupier ", 1)[1], typed="concede\n")


def test_view_and_move_play_a_match_a_command_at_a_time(terminal):
    terminal(
        "new cup --game calicojack --rounds 1 -o hands=2", "enter cup Ann", "enter cup --bots 1", "pair cup"
    )
    assert "CA-9" in terminal.error("move cup/r1/t1 --as Ann stand", 1)
    while default := terminal.json("view cup/r1/t1 --as Ann")["default"]:
        assert {"address", "head"} <= set(terminal.json(f"move cup/r1/t1 --as Ann {default}"))
    assert terminal.json("run cup")["finished"]


def test_events_can_be_followed(club):
    club.new("cup", "truco")
    following = start("events", "--follow", "--json")
    assert json.loads(following.stdout.readline())["position"] == 1
    club.enter("cup", "Ann")
    assert json.loads(following.stdout.readline())["data"]["name"] == "Ann"
    following.kill()
    following.communicate()


def test_a_reader_that_leaves_early_causes_no_traceback(club):
    bots(club, rounds=20)
    reading = start("events")
    reading.stdout.readline()
    reading.stdout.close()
    wait_for(lambda: reading.poll() is not None)
    assert reading.stderr.read() == ""


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_is_for_a_terminal_without_no_color(club, no_color, coloured):
    bots(club)
    ours, theirs = os.openpty()
    subprocess.run(
        [*PROGRAM, "standings", "cup"],
        stdout=theirs,
        check=True,
        env=os.environ | {"NO_COLOR": no_color, "TERM": "xterm"},
    )
    assert (b"\x1b[" in os.read(ours, 10_000)) == coloured


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("sta", "standings"), ("new cup --game tru", "truco"), ("audit cup/r2/", "cup/r2/t1")],
)
def test_shell_completion(club, typed, offered):
    bots(club)
    asking = {
        "_CROUPIER_COMPLETE": "complete_bash",
        "COMP_WORDS": f"croupier {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    assert (
        offered
        in subprocess.run(
            PROGRAM, env=os.environ | asking, capture_output=True, text=True, check=True
        ).stdout.split()
    )
