"""A crew gives every result once and in order, whatever becomes of its other processes."""

import operator
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from croupier.infra.processes import crew_member
from croupier.infra.processes.crew import Crew
from support.commands import wait_for


def here(job):
    time.sleep(0.002)
    return "here"


def results(crew, jobs, elsewhere=bytes):
    """Elsewhere, a job's result is that many bytes."""
    for (job, result), due in zip(crew.map(here, elsewhere, jobs), jobs, strict=True):
        assert job == due
        assert result in ("here", bytes(job))
        yield "here" if result == "here" else "there"


def members():
    return [child for child in psutil.Process().children() if crew_member.__name__ in str(child.cmdline())]


@pytest.fixture
def crew():
    """A crew of three, one of which at least is at work."""
    with Crew(2) as crew:
        crew.start(bytes)
        wait_for(lambda: "there" in list(results(crew, range(8))))
        yield crew


def test_no_process_starts_unasked_or_for_a_crew_of_one():
    with Crew(2) as unstarted, Crew(0) as alone:
        alone.start(bytes)
        assert [*results(unstarted, range(2)), *results(alone, range(2))] == ["here"] * 4
        assert not members()


@pytest.mark.parametrize("size", [0, 1_000_000])
def test_results_come_in_order_and_no_process_is_left(crew, size):
    wait_for(lambda: "there" in list(results(crew, range(size, size + 40))))
    processes = members()
    crew.__exit__()
    assert [process.is_running() for process in processes] == [False, False]


@pytest.mark.parametrize("mishap", [psutil.Process.kill, psutil.Process.suspend])
def test_the_jobs_of_processes_that_die_or_stall_are_done_here(crew, mishap):
    processes, places = members(), results(crew, range(80))
    next(places)
    for process in processes:
        mishap(process)
    assert list(places)[-1] == "here"


def test_answers_to_jobs_that_were_dropped_are_not_taken_for_later_ones(crew):
    next(results(crew, range(100, 200)))
    wait_for(lambda: "there" in list(results(crew, range(20))))


def test_a_job_that_raises_there_is_done_here_where_its_error_shows(crew):
    assert set(results(crew, range(20), elsewhere=len)) == {"here"}
    with pytest.raises(TypeError, match="bad operand"):
        list(crew.map(operator.neg, operator.neg, [1, 2, "three"]))


@pytest.mark.parametrize("program", ["/nowhere/python", "/bin/sh", None])
def test_all_is_done_here_if_no_python_can_start(monkeypatch, program):
    monkeypatch.setattr(sys, "executable", program)
    with Crew(2) as crew:
        crew.start(bytes)
        assert not members()
        assert list(results(crew, range(2))) == ["here", "here"]


def test_a_script_needs_no_main_guard_and_its_processes_end_when_it_is_killed(tmp_path):
    (script := tmp_path / "script.py").write_text("""
import sys
from croupier.infra.processes.crew import Crew
open(__file__ + ".runs", "a").write("once")
crew = Crew(1)
crew.start(abs)
while list(crew.map(lambda job: None, abs, [-1])) != [(-1, 1)]:
    pass
print("shared", flush=True)
sys.stdin.read()
""")
    with subprocess.Popen([sys.executable, script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline().strip() == b"shared"
        (member,) = psutil.Process(parent.pid).children()
        parent.kill()
    with suppress(psutil.NoSuchProcess):
        wait_for(lambda: member.status() == psutil.STATUS_ZOMBIE)
    assert (tmp_path / "script.py.runs").read_text() == "once"
