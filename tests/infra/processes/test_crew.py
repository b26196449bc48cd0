"""A crew gives every result once and in order, whatever becomes of its other processes."""

import multiprocessing
import os
import signal
from itertools import islice

import pytest

from croupier.infra.processes.crew import Crew
from support.jobs import fails, who


def until_another_works(results):
    """Return how many results came before another process gave one, and that process."""
    for place, (job, (done, pid)) in enumerate(results):
        assert job == done == place
        if pid != os.getpid():
            return place, pid
    raise AssertionError("no other process did a job")


def test_a_crew_of_one_starts_no_process():
    with Crew(1) as crew:
        assert list(crew.map(who, who, range(3))) == [(job, (job, os.getpid())) for job in range(3)]
        assert not multiprocessing.active_children()


def test_a_dead_workers_jobs_are_done_by_its_parent():
    with Crew(2) as crew:
        results = crew.map(who, who, range(30_000))
        place, pid = until_another_works(results)
        os.kill(pid, signal.SIGTERM)
        rest = [result for _, result in islice(results, 100)]
    assert [job for job, _ in rest] == list(range(place + 1, place + 101))
    assert rest[-1][1] == os.getpid()


def test_an_error_is_raised_by_the_parent_and_leaves_no_process():
    with pytest.raises(ValueError, match=r"^\d+$"), Crew(3) as crew:
        list(crew.map(fails, fails, range(50)))
    assert not multiprocessing.active_children()
