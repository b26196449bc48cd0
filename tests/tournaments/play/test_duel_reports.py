"""What a duel counts as a bot's program, and what it and `compare` tell the bot's author."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import croupier
from croupier.infra.processes.program_files import files_of
from croupier.tournaments.ranking.sequential import Test
from support import ROOT

PYTHON = f"{sys.executable} -S"


def write_bot(file, more=""):
    Path(file).parent.mkdir(exist_ok=True)
    Path(file).write_text((ROOT / "examples/bot.py").read_text(encoding="utf-8") + more, encoding="utf-8")


def test_a_transcript_that_the_bot_names_is_no_part_of_it(club):
    write_bot("bot.py", "LINES = 't.jsonl'\n")
    Path("t.jsonl").touch()
    for most, transcript in ((1, "t.jsonl"), (2, "t.jsonl"), (3, None)):
        duel = club.duel("truco", f"cmd:{PYTHON} bot.py", "basic", max_deals=most, transcript=transcript)
        assert (duel.tournament, duel.deals) == ("duel-1", most)


def test_a_file_named_only_in_a_comment_is_no_part_of_a_program():
    Path("bot.py").write_text('"""See a.txt"""\nopen("#b.txt")  # and c.txt\n', encoding="utf-8")
    for name in ("a.txt", "b.txt", "c.txt"):
        Path(name).touch()
    found = files_of(f"{PYTHON} bot.py", may_write=False, store=None)
    assert [path.name for path in found if path.suffix == ".txt"] == ["b.txt"]


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("tee"), reason="follows a pipe in /proc")
@pytest.mark.parametrize("sent", ["> out.txt", "| cat | tee out.txt"])
def test_our_own_output_is_no_part_of_a_program(sent):
    write_bot("bot.py", "RESULTS = 'out.txt'\n")
    duel = f'{Path(sys.executable).with_name("croupier")} duel truco "cmd:{PYTHON} bot.py" basic'
    subprocess.run(["sh", "-c", f"{duel} --max-deals 1 {sent} 2>&1"], check=True, capture_output=True)
    assert "Undecided, after 1 deal." in Path("out.txt").read_text(encoding="utf-8")


def test_a_faulted_duel_keeps_its_cause_and_compare_agrees(terminal):
    Path("bad.py").write_text("for line in open(0): print('x', flush=True)", encoding="utf-8")
    duel = ["duel", "truco", "basic", f"cmd:{PYTHON} bad.py", "--name", "f", "--max-deals", "9"]
    first, again = (terminal.run(duel, 1).stdout for _ in range(2))
    assert first == again
    assert all(words in again for words in ("bad made 3 faults", "audit f/r1/t1", "check-bot truco"))
    assert "fault" in terminal("audit f/r1/t1")
    for command in ("compare f", "compare f basic bad"):
        assert terminal(command).startswith("No verdict")
        assert "bad include default moves" in terminal(command)


def test_one_fault_is_noted_whenever_it_is_asked_about(club):
    answers = iter(["nonsense"])

    def slip(turn):
        return next(answers, turn.default)

    first, again = (club.duel("truco", slip, "basic", name="g", max_deals=2) for _ in range(2))
    assert "slip made 1 fault at g/r1/t1" in first.notes[0] == again.notes[-1]
    assert "slip include default moves" in club.compare("g", "slip", "basic").notes[-1]


def test_an_undecided_duel_says_what_it_waits_for(terminal):
    shown = " ".join(terminal("duel truco basic random --seed 1 --max-deals 25").split())
    assert "no winner before 91 such deals" in shown
    assert "many times" not in shown
    # A fifth of the deals differ, so the 91st of them is deal 455.
    assert Test().more_deals_needed({0: 160, -8: 38, 2: 2}) == pytest.approx(255, abs=15)


@pytest.mark.parametrize(
    ("first", "second", "names"),
    [("new/bot.py", "old/bot.py", ("bot-new", "bot-old")), ("-m pk", "pk.py deep", ("pk-m", "pk-py-deep"))],
)
def test_programs_are_named_by_what_tells_them_apart(club, first, second, names):
    for file in ("new/bot.py", "old/bot.py", "pk.py"):
        write_bot(file)
    duel = club.duel("truco", f"cmd:{PYTHON} {first}", f"cmd:{PYTHON} {second}", max_deals=1)
    assert (duel.a, duel.b) == names


def test_advice_names_the_right_bots(terminal):
    terminal("duel pinochle-auction random basic --name pin --seed 2 --max-deals 6")
    assert "compare pin random basic" in terminal("compare pin")
    assert terminal("worst-deals pin").startswith("The worst deals for random, against basic")
    with pytest.raises(croupier.BadInput, match="basic is built in"):
        croupier.check_bot("truco", "basic")


def test_standings_say_when_a_ruling_has_shifted_an_interval(club, terminal):
    club.new("lg", "truco", duplicate=True, deals=4, seed=1)
    club.enter("lg", "A", bot="basic")
    club.enter("lg", "B", bot="random")
    club.run("lg")
    assert "play alone" not in terminal("standings lg")
    terminal("dispute lg/r1/t1 --for A --reason wrong")
    terminal("ruling lg 1 --adjust A=100 --reason wrong")
    assert "play alone" in terminal("standings lg")
    assert "play alone" not in terminal("standings lg --as-published")
