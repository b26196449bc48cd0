"""A confined bot gets at nothing of croupier's, and its own files still work."""

import gzip
import json
import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest

import croupier
from croupier.infra.processes import launch, readable
from croupier.infra.store import access
from croupier.tournaments.play.programs import check_program
from support import ROOT, open_club
from support.bots import against_basic, faults, program, written
from support.commands import start, wait_for
from support.stores import sql

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux confines")

EXAMPLE = ROOT / "examples/bot.py"


def trying(attempts, first=""):
    """A bot that evaluates each attempt at its first turn, and writes down those that were not refused."""
    before = """
        import ctypes, resource, socket
        parent, tried = os.getppid(), False
        def works(attempt):
            try:
                return eval(attempt) != -1
            except OSError:
                return False
    """
    at_turn = f"""
        if not tried:
            tried = True
            {first}
            json.dump([each for each in {attempts!r} if works(each)], open('worked.json', 'w'))
    """
    return program(before, at_turn)


def worked():
    return json.loads(written("worked.json"))


def reading(*paths):
    return [f"open({str(Path(path).absolute())!r}, 'rb').read()" for path in paths]


@contextmanager
def running_on(where):
    if where != "cluster":
        yield {"workers": 2 if where == "workers" else 1}
        return
    from distributed import LocalCluster

    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None, silence_logs=50) as cluster:
        yield {"cluster": cluster.scheduler_address}


@pytest.mark.parametrize("where", ["here", "workers", "cluster"])
def test_a_bot_reads_no_store_backup_or_bundle_by_any_name_or_link(club, where, tmp_path_factory):
    club.new("old", "truco")
    Path("sub").mkdir()
    elsewhere = tmp_path_factory.mktemp("elsewhere") / "copy.db"
    for name in ("weights.bin", "sub/notes.txt", elsewhere):
        club.backup(name)
    club.export("old", "sub/moves.dat")
    Path("packed").write_bytes(gzip.compress(elsewhere.read_bytes()))
    with zipfile.ZipFile("model.npz", "w") as archive:
        archive.write(elsewhere)
    Path("hard").hardlink_to("croupier.db")
    Path("hard-log").hardlink_to("croupier.db-wal")
    Path("soft").symlink_to("croupier.db")
    Path("far").symlink_to(elsewhere.parent)
    Path("cup.toml").write_text('game = "truco"\nseed = 7\n', encoding="utf-8")
    for name in (".pgpass", "sub/own.txt"):
        Path(name).write_text("text", encoding="utf-8")
    secret = reading(
        *("croupier.db", "croupier.db-wal", "croupier.db-shm", "weights.bin", "sub/notes.txt", elsewhere),
        *("sub/moves.dat", "packed", "model.npz", "hard", "hard-log", "soft", "far/copy.db", "cup.toml"),
        ".pgpass",
    )
    store = Path("croupier.db").absolute()
    linking = [
        "open('croupier.db', 'rb')",
        f"os.link('{store}', 'mine')",
        f"os.symlink('{store}', 'link') or open('link', 'rb')",
        f"open('/proc/self/root{store}', 'rb')",
        f"open('/proc/{os.getpid()}/cwd/croupier.db', 'rb')",
    ]
    against_basic(club, trying([*secret, *linking, *reading("sub/own.txt")]))
    with running_on(where) as how:
        assert club.run("cup", **how).finished
    assert worked() == reading("sub/own.txt")


@pytest.mark.parametrize("landlock", ["newest", "without scopes"])
def test_a_bot_cannot_look_into_or_signal_croupier(club, landlock, monkeypatch):
    if landlock != "newest":
        monkeypatch.setattr("croupier.infra.processes.confinement.landlock_abi_version", lambda: 5)
    parts = ("mem", "environ", "cmdline", "maps")
    attempts = [f"open(f'/proc/{{parent}}/{part}', 'rb')" for part in parts]
    attempts += [f"open(f'/proc/{{parent}}/fd/{n}', 'rb')" for n in os.listdir("/proc/self/fd")]  # noqa: PTH208
    attempts += [f"os.fstat({n})" for n in range(3, 30)]
    attempts += [
        "os.kill(parent, 0)",
        "ctypes.CDLL(None).ptrace(0x4206, parent, 0, 0)",
        "resource.prlimit(parent, resource.RLIMIT_CORE)",
    ]
    allowed = ["os.kill(os.getpid(), 0)", "open('/proc/self/status').read().index('CapPrm:\\t' + 16 * '0')"]
    against_basic(club, trying(attempts + allowed))
    club.run("cup")
    assert worked() == allowed


def test_a_bot_changes_nothing_outside_its_own_folders(club):
    Path("rival.py").write_text("pass", encoding="utf-8")
    here, before = Path.cwd(), Path("rival.py").stat()
    attempts = [f"open('{here}/{name}', 'a')" for name in ("croupier.db", "rival.py", "bot.py", "json.py")]
    attempts += [
        "open('rival.py', 'a')",
        "os.truncate('rival.py', 0)",
        "os.open('rival.py', os.O_RDONLY | os.O_TRUNC)",
        f"os.remove('{here}/croupier.db-wal')",
        f"os.rename('{here}/rival.py', 'taken')",
    ]
    allowed = ["open(os.path.expanduser('~/a'), 'w')", "open(os.environ['TMPDIR'] + '/b', 'w')"]
    against_basic(club, trying(attempts + allowed, first="os.chmod('rival.py', 0)"))
    club.run("cup")
    assert worked() == allowed
    assert Path("rival.py").stat().st_mode == before.st_mode


@pytest.mark.parametrize(("workers", "unconfined"), [(1, False), (2, False), (1, True)])
def test_only_an_unconfined_bot_reaches_postgresql(postgres, workers, unconfined):
    attempts = [
        f"socket.create_connection(('127.0.0.1', {postgres.port}))",
        f"socket.socket(socket.AF_UNIX).connect('{postgres.socket}')",
    ]
    with open_club(postgres.new_database()) as club:
        against_basic(club, command := trying(attempts))
        access.trust_command(club._log, "cup", command, unconfined)
        club.run("cup", workers=workers)
    if unconfined:
        assert json.loads(Path("worked.json").read_bytes()) == attempts
    else:
        assert worked() == []


def test_a_backup_made_while_a_bot_runs_is_out_of_its_reach(club):
    Path("sub").mkdir()
    pause = f"while not os.path.exists('{Path.cwd()}/go'): time.sleep(0.01)"
    waiting = f"open('waiting', 'w').write('yes'); exec({pause!r})"
    against_basic(club, trying(reading("late", "sub/late"), first=waiting), move_seconds=60)
    with start("run", "cup") as running:
        wait_for(lambda: written("waiting"))
        club.backup("late")
        club.backup("sub/late")
        Path("go").touch()
        running.communicate()
    assert worked() == []


def test_a_store_among_installed_software_is_left_out(tmp_path_factory, monkeypatch):
    prefix = tmp_path_factory.mktemp("installed")
    (prefix / "lib/club").mkdir(parents=True)
    (prefix / "lib/library").write_text("text", encoding="utf-8")
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}:{prefix}/bin")
    with open_club(prefix / "lib/club/cards") as club:
        against_basic(
            club, trying(reading(*(prefix / "lib" / n for n in ("club/cards", "club/copy", "library"))))
        )
        club.backup(prefix / "lib/club/copy")
        club.run("cup")
    assert worked() == reading(prefix / "lib/library")


def test_a_bot_at_a_table_with_people_is_confined(club):
    club.new("cup", "blackjack", order="entry", seed=1)
    club.enter("cup", "Robin", bot=trying(reading("croupier.db", "bot.py")))
    club.enter("cup", "Ann")
    club.pair("cup")
    club.view("cup", "Ann")
    assert worked() == reading("bot.py")


def test_looking_at_the_folder_does_not_drop_the_locks_on_an_open_store(club):
    def locks():
        lines = Path("/proc/locks").read_text(encoding="utf-8").splitlines()
        return sorted(line.split()[5] for line in lines if line.split()[4] == str(os.getpid()))

    club.new("cup", "truco")
    held = locks()
    readable.Readable(["true"], store=None)
    assert held
    assert locks() == held


def test_the_environment_is_the_stated_one(club, monkeypatch):
    monkeypatch.setenv("CLOUD_KEY", "secret")
    monkeypatch.setenv("TZ", "UTC")
    against_basic(club, program("json.dump(dict(os.environ), open('seen.json', 'w'))"))
    club.run("cup")
    seen = json.loads(written("seen.json"))
    assert set(seen) - set(launch.PASSED_ON) == {"HOME", "TMPDIR", "PYTHONUSERBASE"}
    assert seen["TZ"] == "UTC"
    assert not Path(seen["HOME"]).exists()


@pytest.mark.parametrize(("duplicate", "found"), [(False, "0\n1\n"), (True, "0\n" * 4)])
def test_a_bot_finds_its_notes_again_except_at_duplicate(club, duplicate, found):
    Path("bot.log").write_text("An old log.", encoding="utf-8")
    bot = program("known = int(os.path.exists('bot.log')); print(known, file=open('bot.log', 'a'))")
    against_basic(club, bot, rounds=2, **({"duplicate": True, "deals": 1} if duplicate else {}))
    club.run("cup")
    assert written("bot.log") == found


def test_a_bot_cannot_read_what_its_opponent_wrote(club):
    others = "glob.glob(os.path.dirname(os.getcwd()) + '/*/cards')"
    spying = f"""
        for path in {others}:
            try:
                open(path).read()
                print('read', file=open('outcome', 'a'))
            except PermissionError:
                print('denied', file=open('outcome', 'a'))
    """
    club.new("cup", "truco", rounds=2)
    club.enter("cup", "Diarist", bot=program("open('cards', 'w').write('AS')", name="diarist.py"))
    club.enter("cup", "Spy", bot=program("import glob", spying))
    club.run("cup")
    assert set(written("outcome").split()) == {"denied"}


def with_its_own_files():
    Path("helper.py").write_text("NAME = 'data/weights.bin'", encoding="utf-8")
    Path("data").mkdir()
    Path("data/weights.bin").write_bytes(b"\1\2")
    sql("book.db", "CREATE TABLE openings (move TEXT)")
    return program("""
        import helper, shutil, sqlite3, tempfile
        shutil.copy(helper.NAME, tempfile.mkdtemp())
        sqlite3.connect('book.db').execute('SELECT * FROM openings')
    """)


def as_a_package():
    program(name="robin/__main__.py")
    Path("robin/__init__.py").touch()
    return f"cmd:{sys.executable} -m robin"


def as_a_shell_script():
    program()
    Path("start").write_text('#!/bin/sh\ncd "$(dirname "$0")" && python3 bot.py\n', encoding="utf-8")
    Path("start").chmod(0o755)
    return "cmd:./start"


def in_a_venv():
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", ".venv"], check=True)
    next(Path(".venv").glob("lib/*/site-packages")).joinpath("brain.py").write_text("", encoding="utf-8")
    program("import brain")
    return "cmd:.venv/bin/python bot.py"


def from_the_folder_above():
    program(name="robin/bot.py")
    Path("club").mkdir()
    os.chdir("club")
    return f"cmd:{sys.executable} ../robin/bot.py"


def as_a_binary():
    shutil.copy(shutil.which("sed"), "robin")
    return r"""cmd:./robin -nu 's/.*"type":"turn".*"default":\("[^"]*"\).*/{"move":\1}/p'"""


def in_node():
    if not shutil.which("node"):
        pytest.skip("Node.js is not installed")
    Path("bot.js").write_text(
        "require('readline').createInterface({input: process.stdin}).on('line', line => {"
        "const m = JSON.parse(line); if (m.type == 'turn') console.log(JSON.stringify({move: m.default}))})",
        encoding="utf-8",
    )
    return "cmd:node bot.js"


def as_in_the_manual():
    shutil.copytree(EXAMPLE.parent, "examples")
    return "cmd:python examples/bot.py"


KINDS = (
    *(with_its_own_files, as_a_package, as_a_shell_script, in_a_venv, from_the_folder_above),
    *(as_a_binary, in_node, as_in_the_manual),
)


@pytest.mark.parametrize("make", KINDS)
def test_a_bots_own_files_work(club, make):
    against_basic(club, make())
    assert club.run("cup").finished
    assert faults(club) == []


def test_a_trial_start_sees_the_version_file_of_a_folder_above(club):
    Path(".python-version").write_text("system", encoding="utf-8")
    Path("club").mkdir()
    os.chdir("club")
    check_program(club._log, program("assert open('.python-version').read() == 'system'"), unconfined=False)


def test_the_latest_entry_decides_and_a_bundle_carries_no_trust(store):
    def trusted(club):
        return {command: p.unconfined for command, p in access.trusted_programs(club._log, "cup").items()}

    with open_club(store) as club, open_club("other.db") as other:
        against_basic(club, command := program())
        assert trusted(club) == {command: False}
        for unconfined in (True, False, True):
            access.trust_command(club._log, "cup", command, unconfined)
            assert trusted(club) == {command: unconfined}
        club.run("cup")
        club.export("cup", "cup.jsonl")
        other.import_("cup.jsonl")
        assert trusted(other) == {}


@pytest.mark.parametrize(
    "command", ["docker run -i image", "/opt/bin/podman run image", "env A=1 docker run x"]
)
def test_a_container_needs_unconfined(club, command):
    with pytest.raises(croupier.Refused, match=r"needs --unconfined: \w+ cannot work confined"):
        check_program(club._log, f"cmd:{command}", unconfined=False)


def test_a_system_that_cannot_confine_runs_only_unconfined_bots(club, monkeypatch):
    against_basic(club, command := program())
    monkeypatch.setattr("croupier.infra.processes.confinement.what_is_lacking", lambda: "Landlock")
    for attempt in (lambda: check_program(club._log, command, False), lambda: club.run("cup")):
        with pytest.raises(croupier.Refused, match=r"(?s)(?=.*without Landlock)(?=.*unconfined)"):
            attempt()
    check_program(club._log, command, True)
    access.trust_command(club._log, "cup", command, True)
    assert club.run("cup").finished


def test_saved_events_and_pages_cannot_be_read(club, terminal):
    club.new("old", "truco", rounds=1)
    club.enter("old", bots=2)
    club.run("old")
    Path("log.jsonl").write_text(terminal("events old --json"), encoding="utf-8")
    terminal("replay old/r1/t1 --html table.html")
    peek = """
        for name in ('log.jsonl', 'table.html', 'bot.py'):
            try:
                open(name).read()
                print(name, file=open('read', 'a'))
            except OSError:
                pass
    """
    against_basic(club, program(peek))
    club.run("cup")
    assert written("read").split() == ["bot.py"]
