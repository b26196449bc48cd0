"""A bot that cannot start loses nothing, and one that has seen its cards gains nothing by stopping."""

import json
import sys
from pathlib import Path

import pytest

import croupier
from croupier.infra.store import access
from croupier.tournaments.play import guests
from croupier.tournaments.play.programs import check_program
from support import open_club
from support.bots import against_basic, faults, program, written


def not_executable():
    Path("bot").write_text("#!/bin/sh\ncat\n", encoding="utf-8")
    return "cmd:./bot"


UNSTARTABLE = {
    "pyton: No such file": lambda: "cmd:pyton x.py",
    "can't open file": lambda: f"cmd:{sys.executable} missing.py",
    "Permission denied": not_executable,
    "ModuleNotFoundError": lambda: program("import no_such_module"),
    "SyntaxError": lambda: program("def"),
    "status 0 before it read": lambda: program("sys.exit()"),
    "PermissionError": lambda: program("open('croupier.db')"),
}


@pytest.mark.parametrize("cause", UNSTARTABLE)
def test_a_program_that_cannot_start_is_refused_with_the_cause(club, cause):
    with pytest.raises(croupier.BadInput, match=cause):
        check_program(club._log, UNSTARTABLE[cause](), unconfined=False)


def test_a_program_that_never_reads_is_refused(club, monkeypatch):
    for name in ("STARTING_SECONDS", "USUAL_SECONDS"):
        monkeypatch.setattr(guests, name, 0.1)
    with pytest.raises(croupier.BadInput, match="it read nothing"):
        check_program(club._log, program("time.sleep(600)"), unconfined=False)


@pytest.mark.parametrize("workers", [1, 2])
def test_run_from_another_folder_seats_nothing_and_the_fee_can_go_back(club, terminal, monkeypatch, workers):
    against_basic(club, program(), fee=10)
    store = Path("croupier.db").absolute()
    Path("other").mkdir()
    monkeypatch.chdir("other")
    said = terminal.error(f"run cup --db {store} --workers {workers}", 1)
    assert said.startswith("Guest cannot be run from here")
    assert "run again, or use withdraw cup Guest to go on" in said
    assert str(Path("bot.py").absolute()) in said
    assert club.state("cup") == "entering"
    assert "fee of 10 back" in club.withdraw("cup", "Guest").notes[0]


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("way_on", ["mend", "withdraw"])
def test_a_program_deleted_between_rounds_holds_only_its_own_table(club, workers, way_on):
    against_basic(club, program(), format="swiss", rounds=2, fee=10)
    club.enter("cup", "B", "C", bot="basic")
    with pytest.raises(croupier.Refused, match="Guest cannot be run from here"):
        club.run("cup", workers=workers, report=lambda tables, _: tables == 2 and Path("bot.py").unlink())
    (waiting,) = club.status("cup").out
    assert waiting.address.startswith("cup/r2/")
    assert not [event for event in club.events() if event.move and event.address.startswith(waiting.address)]
    if way_on == "mend":
        program()
    else:
        club.withdraw("cup", "Guest")
    assert club.run("cup").finished
    assert faults(club) == []
    assert club.verify().ok


def test_an_opponent_sees_no_card_of_a_table_that_waits(club):
    club.new("cup", "truco", rounds=1, order="entry")
    club.enter("cup", "First", bot=program(at_turn="open('seen', 'a').write(line)", name="first.py"))
    club.enter("cup", "Guest", bot=program())
    club.pair("cup")
    Path("bot.py").unlink()
    with pytest.raises(croupier.Refused):
        club.run("cup")
    assert written("seen") == ""


def test_a_tournament_with_a_bot_of_another_process_is_not_begun(club):
    against_basic(club, lambda turn: turn.default)
    with open_club("croupier.db") as other, pytest.raises(croupier.Refused, match="enter it again"):
        other.run("cup")
    assert club.state("cup") == "entering"


def test_a_persons_move_is_kept_while_the_table_waits_for_a_bot(club):
    club.new("cup", "blackjack", rounds=1, order="entry", seed=1)
    club.enter("cup", "Ann")
    club.enter("cup", "Robin", bot=program())
    club.pair("cup")
    Path("bot.py").unlink()
    club.move("cup", "Ann", club.view("cup", "Ann").default)
    with pytest.raises(croupier.Refused, match="Robin cannot be run from here"):
        club.run("cup", follow=True)
    assert [event.move[0] for event in club.events() if event.move] == ["1"]
    program()
    assert club.view("cup", "Ann").default
    assert faults(club) == []


SULKING = {"before": "if os.path.exists('sulk'): sys.exit()", "at_turn": "open('sulk', 'w'); sys.exit()"}


def test_a_bot_that_will_not_start_once_it_has_seen_cards_is_at_fault_at_every_table(club):
    against_basic(club, program(**SULKING), rounds=2)
    assert club.run("cup").finished
    assert len(faults(club)) == 6


def test_an_unconfined_bot_that_crashes_for_good_does_not_hold_its_table(club):
    against_basic(club, command := program(**SULKING), duplicate=True, deals=1)
    access.trust_command(club._log, "cup", command, True)
    assert club.run("cup").finished
    assert faults(club)


def test_deals_played_before_a_program_goes_stand_and_are_not_told_again(club):
    vanishing = program(at_turn="if os.path.exists('bot.py'): os.remove('bot.py')")
    against_basic(club, vanishing, duplicate=True, deals=2)
    access.trust_command(club._log, "cup", vanishing, True)
    with pytest.raises(croupier.Refused, match="Guest cannot be run from here"):
        club.run("cup")
    program(at_turn="open('heard', 'a').write(line)")
    assert club.run("cup").finished
    turns = map(json.loads, Path("heard").read_text(encoding="utf-8").splitlines())
    hands = [e["data"]["hand"] for turn in turns for e in turn["events"] if e["type"] == "hand-started"]
    assert hands == [3, 4]
    assert faults(club) == []
    assert club.verify().ok


@pytest.mark.parametrize("command", ["pyton x.py", f"{sys.executable} missing.py", "./build/new-bot"])
def test_a_program_that_cannot_start_is_not_entered(club, command):
    club.new("cup", "truco")
    with pytest.raises(croupier.BadInput, match="cannot start"):
        club.enter("cup", "New", bot=f"cmd:{command}")
    assert club.entrants("cup") == []


def test_unconfined_must_be_asked_for_and_shows_in_every_audit(club, terminal):
    club.new("cup", "truco", rounds=1)
    assert "--unconfined" in terminal.error("enter cup Box --bot 'cmd:docker run -i --rm image'", 1)
    assert "cmd:" in terminal.error("enter cup Ann --unconfined", 2)
    club.enter("cup", "Free", bot=program())
    club.enter("cup", bots=1)
    assert "unconfined" not in terminal("audit cup")
    terminal.run(["enter", "cup", "Free", "--bot", program(), "--unconfined"])
    club.run("cup")
    for command in ("audit cup", "audit cup/r1/t1", "audit cup/r1/t1/h1", "verify"):
        assert "unconfined" in terminal(command)


def test_a_person_is_told_when_the_bot_at_their_table_cannot_start(club):
    club.new("cup", "truco", rounds=1)
    club.enter("cup", "Gone", bot=program())
    club.enter("cup", "Ann")
    club.pair("cup")
    Path("bot.py").unlink()
    with pytest.raises(croupier.Refused, match="Gone"):
        club.view("cup", "Ann")
