"""A SQLite store's file is whole after any command, and is its owner's alone."""

import os
import shutil
import signal
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from support import open_club
from support.commands import start, wait_for
from support.serving import Server
from support.stores import bots, real_cards, sample_of_format_1, sql

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has neither these signals nor modes")
SIGNALS = ["SIGTERM", "SIGHUP"]


def assert_whole(club):
    """The `club` has had the store open all along, so SQLite has not tidied it by itself."""
    with open_club(shutil.copy("croupier.db", "copy.db")) as copy:
        assert (copy.position(), copy.verify().ok) == (club.position(), True)


def modes(pattern):
    return {stat.S_IMODE(path.stat().st_mode) for path in Path().glob(pattern)}


@pytest.mark.parametrize("name", SIGNALS)
def test_a_server_that_is_told_to_stop_leaves_a_whole_file(club, name):
    real_cards(club, "AB")
    token = club.token()
    with Server("croupier.db") as server:
        server.post("tournaments/cup/rounds", token).raise_for_status()
        server.process.send_signal(getattr(signal, name))
        assert server.process.wait() == 0
    assert not server.log
    assert_whole(club)


@pytest.mark.parametrize("name", SIGNALS)
def test_a_run_that_is_told_to_stop_leaves_a_whole_file_and_present_read_models(club, name):
    bots(club, run=False, rounds=900)
    running = start("run", "cup")
    wait_for(lambda: club.position() > 1000)
    running.send_signal(getattr(signal, name))
    assert running.communicate()[1].strip() == "Stopped. All that was committed is kept."
    assert running.returncode == 128 + getattr(signal, name)
    assert sql("croupier.db", "SELECT MIN(position) FROM positions") == [(club.position(),)]
    assert_whole(club)


def test_a_player_who_is_hung_up_on_leaves_a_whole_file(club):
    club.new("cup", "blackjack", rounds=1)
    club.enter("cup", "Ann", "Bo")
    seated = club.pair("cup") and club.position()
    with start("play", "cup", "--as", "Ann", stdin=subprocess.PIPE) as playing:
        wait_for(lambda: club.position() > seated)
        playing.send_signal(signal.SIGHUP)
        playing.wait()
    assert_whole(club)


def test_a_command_leaves_a_whole_file_though_another_program_has_it_open(club, terminal):
    with closing(sqlite3.connect("croupier.db")) as other:
        other.execute("SELECT * FROM stored_events").fetchall()
        terminal("new cup --game truco")
        assert_whole(club)


def test_a_hang_up_that_is_ignored_stays_ignored(club):
    bots(club, run=False, rounds=60)
    running = start("run", "cup", preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    wait_for(lambda: club.position() > 100)
    running.send_signal(signal.SIGHUP)
    running.communicate()
    assert running.returncode == 0


@pytest.fixture(params=[0, 0o277])
def _umask(request, store):
    usual = os.umask(request.param)
    yield
    os.umask(usual)


@pytest.mark.usefixtures("_umask")
def test_a_store_and_its_backup_are_the_owners_alone(store):
    with open_club(store) as club, open_club("own.db") as own:
        for each in (club, own):
            each.new("cup", "truco")
        assert (len(list(Path().glob("own.db*"))), modes("own.db*")) == (3, {0o600})
        with club._log.backing_up(Path("copy.db")):
            assert modes(".copy.db*") == {0o600}
    assert modes("*copy.db*") == {0o600}


@pytest.mark.parametrize(("mode", "becomes"), [(0o644, 0o600), (0o660, 0o660)])
def test_a_store_of_format_1_is_closed_to_others_once_unless_its_mode_was_chosen(mode, becomes):
    (path := Path(sample_of_format_1())).chmod(mode)
    with open_club(path) as club:
        club.list()
        assert modes("old.db*") == {mode}
        club.new("one", "truco")
        assert modes("old.db*") == {becomes}
        path.chmod(0o644)
        club.new("two", "truco")
    assert modes("old.db*") == {0o644}


def test_a_backup_that_fails_leaves_nothing(club):
    with pytest.raises(KeyboardInterrupt), club._log.backing_up(Path("copy.db")):
        raise KeyboardInterrupt
    assert not list(Path().glob("*copy.db*"))
