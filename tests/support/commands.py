"""Running the command line: in this process where that will do, and otherwise as a user would."""

import json
import shlex
import subprocess
import sys
import time

from typer.testing import CliRunner

from croupier.cli.app import app

PROGRAM = [sys.executable, "-m", "croupier"]


class Terminal:
    def run(self, line, status=0, typed=None):
        arguments = shlex.split(line) if isinstance(line, str) else [str(word) for word in line]
        result = CliRunner().invoke(app, arguments, input=typed, catch_exceptions=False, prog_name="croupier")
        assert result.exit_code == status, result.output
        return result

    def __call__(self, *lines, typed=None):
        """The last command's output."""
        return [self.run(line, typed=typed).stdout for line in lines][-1]

    def json(self, line, status=0):
        return json.loads(self.run(f"{line} --json", status).stdout)

    def lines(self, line, status=0):
        return [json.loads(text) for text in self.run(f"{line} --json", status).stdout.splitlines()]

    def error(self, line, status):
        result = self.run(line, status)
        assert not result.stdout
        return result.stderr


def start(*arguments, **settings):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen([*PROGRAM, *map(str, arguments)], **pipes | settings)


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def kill_runs(club, store, pauses):
    """Start a run of `cup` for each pause, and kill it that many seconds after its first commit."""
    for pause in pauses:
        position, running = club.position(), start("run", "cup", "--db", store)
        wait_for(lambda: club.position() > position or running.poll() is not None)  # noqa: B023
        time.sleep(pause)
        running.kill()
        running.communicate()
