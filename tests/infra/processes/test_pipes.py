"""A child's pipes, served as on this system and as on Windows."""

import sys

import pytest

from croupier.infra.processes import child, pipes
from croupier.infra.store.access import Program


@pytest.fixture(params=[pipes.open_pipes, pipes.ThreadedPipes], autouse=True)
def either_way(request, monkeypatch):
    monkeypatch.setattr(child, "open_pipes", request.param)


@pytest.fixture
def running(request):
    def start(code):
        started = child.Child(
            Program(f'{sys.executable} -uSc "input(); {code}"', True, None), None, b"hi\n", 30
        )
        request.addfinalizer(started.stop)
        return started

    return start


def test_a_line_larger_than_a_pipe_is_sent_whole_while_standard_error_floods(running):
    talker = running("import sys; sys.stderr.write('x' * 10**6); print(len(input()))")
    assert int(talker.ask(b"y" * 10**6, 1e12)) == 10**6


def test_a_child_that_never_reads_runs_out_of_time(running):
    with pytest.raises(child.ChildFailed, match="did not answer"):
        running("import time; time.sleep(60)").ask(b"y" * 10**6, 0.1)


def test_blank_lines_without_end_are_no_answer(running):
    with pytest.raises(child.ChildFailed, match="did not answer"):
        running("any(print() for _ in iter(int, 1))").ask(b"y", 0.1)


def test_a_last_line_needs_no_end(running):
    leaver = running("print(input(), end='')")
    assert leaver.ask(b"bye", 30) == b"bye"
    with pytest.raises(child.ChildFailed, match="it stopped"):
        leaver.ask(b"more", 30)
