"""A seeded fault simulation. Run it for longer with `scripts/test -k faults --fault-runs 50`.

The seed fixes the commands and the faults. How the processes interleave is up to the system.
"""

import re
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from support import ROOT, open_club
from support.stores import bots, read_models, real_cards

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it limits the size of files by setrlimit")


def pytest_generate_tests(metafunc):
    first, runs = metafunc.config.getoption("fault_seed"), metafunc.config.getoption("fault_runs")
    metafunc.parametrize("seed", range(first, first + runs))


class Simulation:
    def __init__(self, store, seed, postgres):
        self.store, self.seed, self.postgres = store, seed, postgres
        self.chance, self.workers, self.started, self.acknowledged = Random(seed), [], 0, []

    def start(self, room=0):
        self.started += 1
        command = [
            sys.executable,
            ROOT / "tests/support/fault_worker.py",
            self.store,
            f"{self.seed}x{self.started}",
            str(room),
        ]
        self.workers.append(
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")
        )
        assert self.workers[-1].stdout.readline() == "ready\n"

    def kill(self, worker):
        self.workers.remove(worker)
        alive = worker.poll() is None
        worker.kill()
        marks, errors = worker.stdout.read(), worker.stderr.read()
        worker.communicate()
        assert alive, errors
        self.acknowledged += marks.split()

    def crash(self):
        self.kill(self.chance.choice(self.workers))
        self.start()

    def lock(self):
        if self.postgres:
            import psycopg

            with psycopg.connect(self.store) as connection:
                connection.execute("LOCK TABLE stored_events IN EXCLUSIVE MODE")
                time.sleep(self.chance.random())
        else:
            with closing(sqlite3.connect(self.store, timeout=60)) as connection:
                connection.execute("BEGIN IMMEDIATE")
                time.sleep(self.chance.random())

    def fill_the_disk_or_restart(self):
        if self.postgres:
            self.postgres.stop()
            self.postgres.start()
        else:
            wal = Path(f"{self.store}-wal")
            self.start(
                room=max(
                    40_000,
                    (wal.stat().st_size if wal.exists() else 0) + self.chance.randrange(-20_000, 20_000),
                )
            )
            time.sleep(1)
            self.kill(self.workers[-1])

    def run(self):
        faults = [self.crash, self.lock, self.fill_the_disk_or_restart] * 2
        self.chance.shuffle(faults)
        try:
            for _ in range(3):
                self.start()
            for fault in faults:
                time.sleep(0.5 + self.chance.random())
                fault()
        finally:
            for worker in list(self.workers):
                worker.kill() if sys.exception() else self.kill(worker)


def test_faults_lose_no_acknowledged_command_and_double_none(store, seed, request):
    print(f"To repeat this run: scripts/test -k faults --fault-seed {seed}")
    with open_club(store) as club:
        real_cards(club, [f"P{n}" for n in range(12)], "night", format="swiss", rounds=1000)
        bots(club, "league", rounds=40, run=False)
    simulation = Simulation(store, seed, request.getfixturevalue("postgres") if "://" in store else None)
    simulation.run()

    with open_club(store) as club:
        own = (event for event in club.events() if "/" not in event.address)
        marked = {"entered": "name", "total-adjusted": "reason", "tournament-created": "given"}
        texts = (
            f"{event.by if event.type == 'result-recorded' else event.data.get(marked.get(event.type))}"
            for event in own
        )
        logged = Counter(mark for text in texts for mark in re.findall(r"mark-\w+-\d+-end", text))
        assert simulation.acknowledged
        assert set(simulation.acknowledged) <= set(logged)
        assert set(logged.values()) == {1}
        verdict = club.verify()
        assert verdict.ok, verdict
        club.catch_up()
        caught_up = read_models(store)
        club.rebuild()
        assert read_models(store) == caught_up
