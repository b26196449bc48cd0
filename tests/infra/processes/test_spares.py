"""Spare cores: whatever becomes of their processes, each job's result comes once, and in order."""

import operator
import os
import subprocess
import sys
import time
import zlib
from contextlib import suppress

import psutil
import pytest

from croupier.infra.processes import spares
from croupier.infra.processes.spares import Spares, Work
from support.commands import wait_for

pytestmark = pytest.mark.skipif(os.name != "posix", reason="only there are spare cores used")


@pytest.fixture(autouse=True)
def two_spare_cores(monkeypatch):
    monkeypatch.setattr(spares, "spare_cores", lambda: 2)


def work(there=zlib.decompress, size=1):
    """A job is a number, and its result is that number and where it was done."""

    def here(number):
        time.sleep(0.005)
        return number, "here"

    def pack(number):
        return zlib.compress(b"%d" % number + b" " * size)

    return Work(here, pack, there, lambda answer: (int(answer), "there"))


def started():
    return [child for child in psutil.Process().children() if spares.__name__ in " ".join(child.cmdline())]


def until_one_is_done_there(pool):
    while not any(place == "there" for _, place in list(pool.map(range(1, 9)))):
        pass


@pytest.mark.parametrize("size", [1, 1_000_000])
def test_results_come_in_order_from_both_places_and_no_process_is_left(size):
    with Spares(work(size=size)) as pool:
        pool.start(depth=3)
        until_one_is_done_there(pool)
        assert [number for number, _ in pool.map(range(1, 60))] == list(range(1, 60))
        processes = started()
    assert [process.is_running() for process in processes] == [False, False]


def test_the_jobs_of_processes_that_are_killed_are_done_here():
    with Spares(work()) as pool:
        pool.start(depth=3)
        until_one_is_done_there(pool)
        processes = started()
        results = pool.map(range(1, 40))
        first = next(results)
        for process in processes:
            process.kill()
        found = [first, *results]
    assert [number for number, _ in found] == list(range(1, 40))
    assert found[-1] == (39, "here")


def test_a_job_that_raises_there_is_done_here():
    with Spares(work(there=operator.neg)) as pool:
        pool.start(depth=3)
        processes = started()
        while any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in processes):
            assert list(pool.map(range(1, 9))) == [(number, "here") for number in range(1, 9)]


def test_all_is_done_here_if_no_process_can_start(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/nowhere/python")
    with Spares(work()) as pool:
        pool.start(depth=3)
        assert list(pool.map([1, 2])) == [(1, "here"), (2, "here")]


def test_a_script_needs_no_main_guard_and_its_processes_end_when_it_is_killed(tmp_path):
    (script := tmp_path / "script.py").write_text("""
import sys, zlib
from croupier.infra.processes import spares
open(__file__ + ".runs", "a").write("once")
spares.spare_cores = lambda: 1
pool = spares.Spares(spares.Work(lambda job: None, zlib.compress, zlib.decompress, bytes))
pool.start(depth=1)
while not any(list(pool.map([b"job"]))):
    pass
print("shared", flush=True)
sys.stdin.read()
""")
    with subprocess.Popen([sys.executable, script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline() == b"shared\n"
        (spare,) = psutil.Process(parent.pid).children()
        parent.kill()
    with suppress(psutil.NoSuchProcess):
        wait_for(lambda: spare.status() == psutil.STATUS_ZOMBIE)
    assert (tmp_path / "script.py.runs").read_text() == "once"
