"""`verify`, `audit`, `replay` and `export` leave a store exactly as they found it."""

import shutil
from hashlib import sha256
from pathlib import Path

import pytest

from croupier.infra.store.layout import MODELS
from support import open_club
from support.postgres import PASSWORD
from support.stores import bots, leave_read_models_behind, read_models, sample_of_format_1, sql

EVIDENCE = "evidence/store.db"


def files():
    """A `-shm` is only an index, which any reader may write."""
    return {
        path.name: None if path.name.endswith("-shm") else sha256(path.read_bytes()).hexdigest()
        for path in Path("evidence").iterdir()
    }


def examine(terminal, store, cup="cup"):
    lines = [
        "verify",
        *(f"audit {cup}{part} {how}" for part in ("", "/r1/t1/h1") for how in ("", "--html audit.html")),
        f"replay {cup}/r1/t1/h1",
        f"replay {cup}/r1/t1/h1 --html replay.html",
        f"export {cup} -o bundle.jsonl",
        f"export {cup} --hands",
    ]
    terminal(*(f"{line} --db {store}" for line in lines))
    with open_club(store) as club:
        assert club.verify(cup).ok
        return club.position()


def lagging(store):
    with open_club(store) as club:
        bots(club, run=False)
        leave_read_models_behind(store, lambda: (club.run("cup"), bots(club, "later"), club.close()))
    with open_club(store) as club:
        return club.position()


@pytest.fixture(autouse=True)
def _folder(_in_a_scratch_folder):
    Path("evidence").mkdir()


@pytest.mark.parametrize("dropped", [(), ("standings", "hands"), ("positions",), ("tournaments",), MODELS])
def test_read_models_that_lag_or_are_missing_are_left_so(terminal, dropped):
    lagging(EVIDENCE)
    for name in dropped:
        sql(EVIDENCE, f"DROP TABLE {name}")
    before = files()
    examine(terminal, EVIDENCE)
    assert files() == before


@pytest.mark.parametrize("left", [("-wal",), ("-wal", "-shm")])
def test_a_copy_with_a_leftover_wal_is_read_whole_and_left_so(terminal, club, left):
    bots(club)
    for suffix in ("", *left):
        shutil.copy(f"croupier.db{suffix}", f"{EVIDENCE}{suffix}")
    before = files()
    assert examine(terminal, EVIDENCE) == club.position()
    assert files() == before

    with open_club(EVIDENCE) as reader:
        terminal(f"new more --game truco --db {EVIDENCE}")
        assert reader.position() == club.position() + 1
    assert list(files()) == ["store.db"]


def test_a_backup_is_left_as_it_was_made(terminal, store):
    lagging(store)
    terminal(f"backup {EVIDENCE} --db {store}")
    before = files()
    examine(terminal, EVIDENCE)
    assert (files(), list(before)) == (before, ["store.db"])


def test_a_store_of_format_1_is_left_so(terminal):
    sample_of_format_1(EVIDENCE)
    before = files()
    examine(terminal, EVIDENCE, "night")
    assert files() == before


def test_a_file_that_may_not_be_written_gets_no_companions(terminal, monkeypatch):
    lagging(EVIDENCE)
    before = files()
    # Permissions do not bind root, so the answer that they would give is supplied.
    monkeypatch.setattr("os.access", lambda path, _: Path(path).name != "store.db")
    examine(terminal, EVIDENCE)
    assert len(terminal.json(f"list --db {EVIDENCE}")) == 2
    assert files() == before


@pytest.mark.parametrize("granted", ["ALL TABLES IN SCHEMA public", "stored_events, store_format"])
def test_a_role_that_may_only_read_can_examine_and_rank(terminal, postgres, granted):
    lagging(url := postgres.new_database())
    role = f"auditor_{url.rpartition('/')[2]}"
    sql(url, f"CREATE ROLE {role} LOGIN PASSWORD '{PASSWORD}'")
    sql(url, f"GRANT SELECT ON {granted} TO {role}")
    before, auditor = read_models(url), url.replace("director", role)
    examine(terminal, url)
    examine(terminal, auditor)
    ranked = [terminal.json(f"{line} --db {auditor}") for line in ("standings cup", "leaderboard")]
    assert read_models(url) == before
    assert ranked == [terminal.json(f"{line} --db {url}") for line in ("standings cup", "leaderboard")]


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE standings SET score = 1",
        "DELETE FROM tournaments",
        "DELETE FROM payouts WHERE hand = 2",
        "UPDATE positions SET position = position + 100000",
        "INSERT INTO standings (tournament, position, name) VALUES ('later', 1, 'Zed')",
        "UPDATE soundness SET cause = 'none'",
    ],
)
def test_read_models_that_lag_are_still_held_to_what_they_claim(store, statement):
    with open_club(store) as club:
        bots(club)
        leave_read_models_behind(
            store, lambda: (club.penalty("cup", "random-1", reason="late", score=-9), bots(club, "later"))
        )
        assert club.verify().ok
        sql(store, statement)
        assert "rebuild" in club.verify().cause
        club.rebuild()
        assert club.verify().ok


def test_edited_read_models_of_format_1_are_caught():
    sql(sample_of_format_1(EVIDENCE), "UPDATE standings SET score = 1")
    with open_club(EVIDENCE) as club:
        assert "read model standings" in club.verify("night").cause
