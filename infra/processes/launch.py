"""Starting a bot's program: confined, unless this store was told otherwise."""

import os
import shlex
import site
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from ...domain.errors import BadInput
from ..store.access import Program
from .bot_folders import Notes, scratch_folder, working_folder
from .readable import Readable

PASSED_ON = (
    *("PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "LD_LIBRARY_PATH"),
    *("PYTHONPATH", "VIRTUAL_ENV", "PYENV_VERSION", "JAVA_HOME"),
)
"""The only variables of croupier's environment that a confined bot gets."""

_STORE_SETTINGS = ("CROUPIER_", "PG", "POSTGRES_")
_NEVER_CONFINED = (
    *("docker", "docker-compose", "podman", "nerdctl", "kubectl", "lxc", "incus", "apptainer", "singularity"),
    *("bwrap", "firejail", "flatpak", "snap", "systemd-run", "sudo", "doas", "ssh"),
)
"""Programs that need a socket, mounts or privileges."""


class NotStarted(Exception):
    """A program did not get as far as reading its input, so it has been told nothing. The text says why."""


def split_command(command: str) -> list[str]:
    try:
        words = shlex.split(command, posix=os.name != "nt")
    except ValueError as error:
        raise BadInput(f"The bot's command line cannot be read: {str(error).lower()}.") from None
    if not words:
        raise BadInput("Give the bot's command line, as in cmd:python bot.py.")
    return [word.strip('"') for word in words] if os.name == "nt" else words


def why_not_confined(command: str) -> str | None:
    """Return the reason that a command cannot be run confined here, if there is one."""
    if sys.platform != "linux":
        return "bots can be confined only on Linux"
    from .confinement import what_is_lacking

    if lacking := what_is_lacking():
        return f"this system cannot confine a bot without {lacking}"
    names = (Path(word).name for word in split_command(command) if "=" not in word)
    name = next((name for name in names if name != "env"), None)
    return f"{name} cannot work confined" if name in _NEVER_CONFINED else None


def launch(program: Program, notes: Notes | None, stdin: int, ending: ExitStack) -> "subprocess.Popen[bytes]":
    """Start a program in a process group of its own. `ending` takes what must be cleared up after it."""
    words = split_command(program.command)
    pipes: dict[str, Any] = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    try:
        if program.unconfined:
            environment = {k: v for k, v in os.environ.items() if not k.upper().startswith(_STORE_SETTINGS)}
            return subprocess.Popen(words, env=environment, start_new_session=True, **pipes)
        if reason := why_not_confined(program.command):
            raise NotStarted(reason)
        from .confinement import confining

        home, folder = ending.enter_context(scratch_folder()), ending.enter_context(working_folder(notes))
        with confining(Readable(words, program.store), (home, folder)) as confine:
            return subprocess.Popen(
                [_from_here(word) for word in words],
                cwd=folder,
                env=_small_environment(home),
                start_new_session=True,
                preexec_fn=confine,
                **pipes,
            )
    except OSError as error:
        raise NotStarted(f"{error.filename or words[0]}: {error.strerror}") from None
    except subprocess.SubprocessError:
        raise NotStarted("this system refused to confine it") from None


def _from_here(word: str) -> str:
    """Return a word of a command line, with a path that begins with `../` made absolute.

    A confined bot runs in a folder of its own, from which that path would lead somewhere else.
    """
    option, equals, path = word.rpartition("=")
    return f"{option}{equals}{Path.cwd() / path}" if path.startswith("../") else word


def _small_environment(home: Path) -> dict[str, str]:
    passed = {name: os.environ[name] for name in PASSED_ON if name in os.environ}
    # Python would look under the new HOME for what `pip install --user` installed.
    return passed | {"HOME": str(home), "TMPDIR": str(home), "PYTHONUSERBASE": site.getuserbase()}
