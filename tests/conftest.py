import gc
import secrets
import signal
from random import Random

import pytest
from freezegun import freeze_time
from hypothesis import HealthCheck, settings

from support import open_club
from support.commands import Terminal
from support.online import START
from support.postgres import Postgres

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--endings", type=int, default=4, help="how many endings of each game the solver gets")
    parser.addoption(
        "--leagues", type=int, default=14, help="how many honest leagues have their deals tested"
    )
    parser.addoption("--reviews", type=int, default=1, help="how many leagues of each kind are reviewed")
    parser.addoption("--events", type=int, help="how many random tournaments to run, each checked at its end")
    parser.addoption("--requests", type=int, default=5, help="how many random requests each HTTP route gets")
    parser.addoption("--fault-runs", type=int, default=1, help="how many runs of the fault simulation")
    parser.addoption("--fault-seed", type=int, default=1, help="the seed of its first run")


def pytest_configure():
    # As `croupier` itself does. Python would otherwise search for garbage every 700 objects.
    gc.set_threshold(100_000)
    # A shell's background job ignores Ctrl-C, and the commands that tests interrupt would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    # The modules and the tests live until the end, and need not be searched at all.
    gc.freeze()


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("CROUPIER_DB", "CROUPIER_PROGRAM", "CROUPIER_KEY_FILE"):
        monkeypatch.delenv(name, raising=False)
    # The key of a club on PostgreSQL is made there.
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / ".config"))


@pytest.fixture(autouse=True)
def _the_same_cards_every_time(request, monkeypatch):
    """A tournament with no seed gets secret keys. In this process, a test gets the same ones on every run."""
    monkeypatch.setattr(secrets, "token_bytes", Random(request.node.nodeid).randbytes)


@pytest.fixture
def club(tmp_path):
    with open_club(tmp_path / "croupier.db", by="Dee") as opened:
        yield opened


@pytest.fixture
def clock():
    """A clock that stands a minute before `START` until it is moved."""
    with freeze_time(START, ignore=["_pytest.timing"]) as frozen:
        frozen.tick(-60)
        yield frozen


@pytest.fixture
def terminal():
    return Terminal()


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def store(request, tmp_path):
    """Where a new store can be made, on each kind of database."""
    if request.param == "sqlite":
        return str(tmp_path / "store.db")
    return request.getfixturevalue("postgres").new_database()
