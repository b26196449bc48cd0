"""The transcript of every line to and from a bot's program."""

import json
import sys
from base64 import b64decode
from pathlib import Path

import pytest

import croupier
from croupier.infra.processes import transcript, workers
from support.bots import against_basic, program, written
from support.commands import start, wait_for

FILE = Path("lines.jsonl")
confining = pytest.mark.skipif(sys.platform != "linux", reason="bots are confined only on Linux")


def records(direction=None):
    found = map(json.loads, FILE.read_bytes().splitlines())
    return [record for record in found if direction in (None, record["direction"])]


@pytest.mark.parametrize("where", ["here", "on workers", "on other machines"])
def test_a_run_keeps_exactly_what_the_bot_read_and_wrote(club, where, monkeypatch):
    monkeypatch.setattr(workers.LocalPool, "on_this_machine", where == "on workers")
    against_basic(club, program("heard = open('heard', 'a')", "heard.write(line); heard.flush()"))
    club.run("cup", workers=1 if where == "here" else 2, transcript=FILE)
    _, *turns, end = (record["line"] for record in records("to-bot"))
    assert turns == written("heard").splitlines()
    assert json.loads(end)["type"] == "end"
    answers = [json.loads(record["line"])["move"] for record in records("from-bot")]
    assert answers == [json.loads(turn)["default"] for turn in turns]
    assert {(each["bot"], each["table"], each["seat"]) for each in records()} == {("Guest", "cup/r1/t1", 2)}


def test_nonsense_standard_error_and_an_unfinished_line_are_kept():
    bot = program(at_turn=r"os.write(1, b'\n\xff no\r\n'); os.write(2, b'why\nhalf'); continue")
    croupier.simulate("blackjack", 1, bot, seed=1, transcript=FILE)
    blank, nonsense, *_ = records("from-bot")
    assert (blank["line"], b64decode(nonsense["base64"])) == ("", b"\xff no\r")
    first, *_, last = records("stderr")
    assert (first["line"], last["line"], last["unfinished"]) == ("why", "half", True)


def test_a_flood_is_cut_and_marked(monkeypatch):
    monkeypatch.setattr(transcript, "MOST_A_TURN", 1000)
    croupier.simulate("blackjack", 1, program(at_turn="os.write(2, b'x' * 2**22)"), seed=1, transcript=FILE)
    assert records("stderr")[0]["cut"]
    assert FILE.stat().st_size < 2**21


def test_a_killed_run_has_kept_its_lines_and_the_next_adds_to_them(club):
    against_basic(club, program(at_turn="time.sleep(600)"), move_seconds=500)
    running = start("run", "cup", "--transcript", FILE)
    wait_for(lambda: FILE.exists() and FILE.read_bytes().count(b"\n") == 2)
    running.kill()
    running.communicate()
    before = records()
    program()
    club.run("cup", transcript=FILE)
    assert records()[:2] == before
    assert records("from-bot")


@confining
def test_a_confined_bot_cannot_read_a_transcript_or_a_part_of_one():
    peek = "print(*(os.path.exists(n) and open(n).read(0) for n in ['{}']), file=sys.stderr)"
    croupier.simulate("truco", 1, program(), transcript=FILE)
    assert FILE.stat().st_mode & 0o777 == 0o600
    Path("part.txt").write_bytes(FILE.read_bytes()[100:])
    for name in "part.txt", FILE, "new.jsonl":
        with pytest.raises(croupier.BadInput, match="Permission denied"):
            croupier.simulate("truco", 1, program(peek.format(name)), transcript="new.jsonl")


@pytest.mark.parametrize(
    "name",
    [
        *("croupier.db", "croupier.db-wal", "notes.txt", ".", "absent/lines.jsonl"),
        *(pytest.param(name, marks=confining) for name in ("new.py", "node_modules/lines.jsonl")),
    ],
)
def test_an_unfit_file_is_refused_before_play(club, name):
    against_basic(club, program())
    Path("notes.txt").write_text("precious", encoding="utf-8")
    Path("node_modules").mkdir()
    with pytest.raises(croupier.BadInput, match=r"lost|folder|cannot be written"):
        club.run("cup", transcript=name)
    assert (club.state("cup"), Path("notes.txt").read_text(encoding="utf-8")) == ("entering", "precious")
