"""The club's key: where it is, and who can never have it."""

import gzip
import os
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import croupier
from croupier.infra.files.key_file import make_key
from croupier.infra.processes.launch import why_not_confined
from support.bots import against_basic, program, written
from support.commands import Terminal
from support.stores import finished_night

KEY = Path("croupier.db.key")
terminal = Terminal()
posix = pytest.mark.skipif(os.name != "posix", reason="it needs file modes")


def test_two_stores_are_two_clubs_unless_they_name_one_file(club, monkeypatch):
    with croupier.open("other.db") as other:
        assert club.key() == club.key() != other.key()
        monkeypatch.setenv("CROUPIER_KEY_FILE", "keys/club")
        assert club.key() == other.key()
        assert club.key().file == str(Path("keys/club").absolute())


def test_each_database_on_a_server_has_a_key_in_the_users_folder(postgres):
    first, second = postgres.new_database(), postgres.new_database()
    keys = []
    for url in (first, first, second):
        with croupier.open(url) as club:
            keys.append(club.key())
    assert keys[0] == keys[1] != keys[2]
    assert Path(keys[0].file).parent == Path(".config/croupier").absolute()


def test_none_is_made_for_a_read_only_store(club, monkeypatch):
    finished_night(club)
    club.close()
    # File modes do not stop root, as whom the tests may run.
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)
    assert "is read-only" in terminal.error("receipt cup", 3)
    terminal("standings cup --html final.html")
    assert "is not signed" in Path("final.html").read_text(encoding="utf-8")
    assert not KEY.exists()


def test_those_who_race_to_make_it_get_the_same_key():
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(make_key, [KEY.absolute()] * 8))) == 1
    assert list(Path().iterdir()) == [KEY]


@posix
def test_it_is_private_and_a_bad_one_is_never_replaced(club):
    club.key()
    assert stat.S_IMODE(KEY.stat().st_mode) == 0o600
    KEY.chmod(0o644)
    assert "chmod 600" in terminal.error("key", 3)
    KEY.chmod(0o600)
    damaged = KEY.read_bytes()[:-3]
    KEY.write_bytes(damaged)
    assert "is damaged" in terminal.error("key", 3)
    assert KEY.read_bytes() == damaged


def test_it_is_in_no_store_backup_bundle_or_log_line(club):
    finished_night(club)
    said = [
        terminal.run(f"{line} -vv").output for line in ("key", "receipt cup", "export cup -o b", "backup c")
    ]
    secret = KEY.read_bytes().strip()[-43:]
    assert [path for path in Path().iterdir() if secret in path.read_bytes()] == [KEY]
    assert secret.decode() not in "".join(said)


def test_no_output_takes_its_place(club):
    finished_night(club)
    assert "club's key" in terminal.error(f"export cup -o {KEY} --force", 2)
    club.key()
    Path("copy.html").write_bytes(KEY.read_bytes())
    for line in (
        f"export cup --hands -o {KEY}",
        f"standings cup --html {KEY}",
        "standings cup --html copy.html",
    ):
        assert "club's key" in terminal.error(f"{line} --force", 2)


@pytest.mark.skipif(bool(why_not_confined("bot")), reason="bots cannot be confined here")
def test_a_confined_bot_reads_it_under_no_name(club):
    club.key()
    Path("book.txt").write_bytes(KEY.read_bytes())
    Path("wide.txt").write_bytes(KEY.read_text(encoding="utf-8").encode("utf-16"))
    Path("book.gz").write_bytes(gzip.compress(KEY.read_bytes()))
    Path("soft").symlink_to(KEY)
    Path("hard").hardlink_to(KEY)
    Path("harmless.txt").write_bytes(b"an opening book")
    paths = [
        str(Path(name).absolute())
        for name in (KEY, "book.txt", "wide.txt", "book.gz", "soft", "hard", "harmless.txt")
    ]
    reading = f"""
        for path in {paths}:
            try:
                open(path, "rb").read()
                print(os.path.basename(path), file=open("read", "a"))
            except PermissionError:
                pass"""
    against_basic(club, program(reading))
    club.run("cup")
    assert set(written("read").split()) == {"harmless.txt"}


def test_making_one_is_told_once_and_as_a_warning_if_another_may_have_signed(club):
    terminal("new first --game truco --db other.db")
    assert '"event": "key-made"' in terminal.run("key --db other.db --log-json").stderr
    club.list()
    assert terminal.run("key").stderr.startswith("Note: The club had no key")
    finished_night(club)
    first = terminal.run("receipt cup")
    assert not first.stderr
    Path("first.txt").write_text(first.stdout, encoding="utf-8")
    lost = club.key().verifier.partition("+")[0]
    KEY.unlink()
    said = terminal.run("receipt cup").stderr
    assert said.startswith("Warning:")
    assert "an earlier key may have signed" in said
    said = terminal.run("verify cup --receipt first.txt", 1).stdout
    assert (lost in said, "--key" in said, "forged" in said) == (True, True, False)
