"""Which files a confined bot may read.

Landlock can only allow, and a folder that is allowed brings all that is ever put in it. So only installed
software is allowed by the folder. A bot's own files are allowed one by one, which leaves out the store
beside them, and any backup that is made later.
"""

import json
import os
import shutil
import site
import stat
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from urllib.parse import unquote, urlparse

from ..files.key_file import keys_folder, named_key_file
from .card_files import may_hold_cards

MOST_FILES = 5000
"""How many names are looked at under one folder, nearest first. This keeps a start cheap in a vast folder."""

BOT_FOLDERS = ".croupier-bots"
"""How the name of every folder that bots write in begins."""

_SYSTEM = {
    "/": ("bin", "sbin", "lib*", "nix/store"),
    "/usr": ("bin", "sbin", "lib*", "include", "share"),
    "/usr/local": ("bin", "sbin", "lib*", "include", "share"),
    "/etc": (
        *("ld.so.*", "ld-musl*", "passwd", "group", "nsswitch.conf", "localtime", "timezone", "locale.*"),
        *("os-release", "mime.types", "fonts", "ssl/openssl.cnf", "pki/tls/openssl.cnf", "crypto-policies"),
        *("python*", "java*", "perl", "php*", "R", "mono"),
    ),
    "/proc": ("cpuinfo", "meminfo", "stat", "loadavg", "cgroups", "sys/vm"),
    "/sys": ("devices/system/cpu", "devices/system/node", "fs/cgroup", "kernel/mm"),
}
_BESIDE = {
    "bin": ("bin", "lib", "lib64", "libexec", "conf", "pyvenv.cfg"),
    "shims": ("shims", "bin", "libexec", "plugins", "pyenv.d", "rbenv.d", "versions", "version", "installs"),
}
"""The parts of an installation, by the name of the folder from which its programs are run."""
_KERNEL_FOLDERS = ("/proc/", "/sys/", "/dev/")


class Readable:
    """All that the program with this command line may read, when it is started from the present folder."""

    def __init__(self, words: Sequence[str], store: str | None) -> None:
        self.whole: set[str] = set()
        """Folders that the program may read, with all that is in them."""
        self.listed: set[str] = set()
        """Folders whose contents the program may list."""
        self.files: set[str] = set()
        here = Path.cwd()
        self._guarded = {here, Path(store).parent} if store else {here}
        self._guarded |= {_real(keys_folder()), *(_real(key).parent for key in [named_key_file()] if key)}
        # Closing a file would drop every lock that SQLite holds on it in this process, so files that are open
        # here are never inspected. They stay hidden from the bot, and so does croupier's own output.
        self._hidden = _identities([*Path("/proc/self/fd").iterdir(), *_files_of(store)])
        self._scanned: set[str] = set()
        for path in _system():
            self._allow_whole(path)
        programs = list(_programs(words[0]))
        for folder in dict.fromkeys([*(program.parent for program in programs), *_program_folders()]):
            self._allow_installation(folder)
        named = [*programs, *named_paths(words[1:]), *_editable_projects(programs)]
        for path in dict.fromkeys(_real(path) for path in [*named, here] if os.path.exists(path)):  # noqa: PTH110
            installed = any(str(folder) in self.whole for folder in path.parents)
            if not installed and not _is_barred(str(path)):
                self._allow_file(str(path))
                self._scan(path if path.is_dir() else path.parent)
        for path in version_files(here):
            self._allow_file(str(path))

    def _allow_installation(self, programs: Path) -> None:
        prefix = programs.parent
        if programs.name not in _BESIDE or _real(prefix) in self._guarded:
            return
        for part in _BESIDE[programs.name]:
            self._allow_whole(prefix / part)
        with suppress(OSError, ValueError):
            for line in (prefix / "pyvenv.cfg").read_text(encoding="utf-8").splitlines():
                name, _, value = line.partition("=")
                if name.strip() == "home":
                    for part in _BESIDE["bin"]:
                        self._allow_whole(Path(value.strip()).parent / part)

    def _allow_whole(self, path: Path) -> None:
        """Allow installed software whole, except where it holds the store, a key or the working folder."""
        if not os.access(path, os.R_OK) or str(path := _real(path)) in self.whole:
            return
        if not path.is_dir():
            self._allow_file(str(path))
        elif path in self._guarded:
            self._scan(path)
        elif any(guarded.is_relative_to(path) for guarded in self._guarded):
            self.listed.add(str(path))
            for part in path.iterdir():
                if not part.is_symlink():
                    self._allow_whole(part)
        else:
            self.whole.add(str(path))

    def _scan(self, top: Path) -> None:
        waiting, left = deque([str(top)]), MOST_FILES
        self.listed.add(str(top))
        while waiting and left:
            folder = waiting.popleft()
            if folder in self._scanned or folder in self.whole or _is_barred(folder):
                continue
            with suppress(OSError), os.scandir(folder) as listing:
                entries = list(islice(listing, left))
                left -= len(entries)
                self._scanned.add(folder)
                if not any(entry.name == "PG_VERSION" for entry in entries):
                    waiting += filter(None, map(self._look_at, entries))

    def _look_at(self, entry: os.DirEntry[str]) -> str | None:
        """Allow an entry of a folder if that is safe. Return it if it is a folder still to be scanned."""
        path = os.path.realpath(entry) if entry.is_symlink() else entry.path
        # Hidden files hold passwords and history: .env, .pgpass, .ssh, .git.
        hidden = entry.name.startswith(".")
        if entry.is_symlink() and _is_barred(path):
            return None
        if not (os.path.isdir(path) if entry.is_symlink() else entry.is_dir()):  # noqa: PTH112
            if not hidden:
                self._allow_file(path)
        elif os.access(f"{path}/pyvenv.cfg", os.R_OK) or os.access(f"{path}/conda-meta", os.R_OK):
            self._allow_installation(Path(path, "bin"))
        elif entry.name in ("node_modules", "site-packages"):
            self._allow_whole(Path(path))
        elif not hidden:
            if entry.is_symlink():
                self.listed.add(path)
            return path
        return None

    def _allow_file(self, path: str) -> None:
        with suppress(OSError):
            facts = os.stat(path)  # noqa: PTH116
            identity = facts.st_dev, facts.st_ino
            plain = stat.S_ISREG(facts.st_mode) and identity not in self._hidden and BOT_FOLDERS not in path
            if plain and not _holds_cards(path, (*identity, facts.st_ctime_ns, facts.st_size)):
                self.files.add(path)


def version_files(folder: Path) -> list[Path]:
    """Return the files, in a folder or above it, by which pyenv and its kin choose an interpreter there."""
    names = (".python-version", ".ruby-version", ".tool-versions")
    paths = (above / name for above in (folder, *folder.parents) for name in names)
    return [path for path in paths if os.access(path, os.R_OK)]


@lru_cache(maxsize=8 * MOST_FILES)
def _holds_cards(path: str, version: tuple[int, ...]) -> bool:
    """Whether a file may hold cards. `version` is only a cache key, so that a changed file is read again."""
    return may_hold_cards(Path(path))


def _real(path: Path) -> Path:
    """Return a path with its links followed. Unlike `Path.resolve`, a loop of links raises no error."""
    return Path(os.path.realpath(path))


def _is_barred(path: str) -> bool:
    return f"{path}/".startswith(_KERNEL_FOLDERS) or BOT_FOLDERS in path


def _files_of(store: str | None) -> list[Path]:
    return [Path(store + ending) for ending in ("", "-wal", "-shm", "-journal")] if store else []


def _identities(paths: Sequence[Path]) -> set[tuple[int, int]]:
    """Return each file's device and inode, which are the same through any link."""
    found = set()
    for path in paths:
        with suppress(OSError):
            facts = path.stat()
            found.add((facts.st_dev, facts.st_ino))
    return found


@cache
def _system() -> list[Path]:
    found = [path for top, parts in _SYSTEM.items() for part in parts for path in Path(top).glob(part)]
    return [*dict.fromkeys(map(_real, found)), Path(site.getuserbase(), "lib")]


def _program_folders() -> list[Path]:
    """Return the folders from which a script may go on to run an interpreter."""
    folders = [Path(folder) for folder in os.get_exec_path() if Path(folder).is_absolute()]
    java = [Path(home, "bin")] if (home := os.environ.get("JAVA_HOME")) else []
    return [*folders, *java, Path(sys.executable).parent]


def _programs(name: str) -> Iterator[Path]:
    """Yield the program as it is named and as it really is, and likewise the interpreter of a script."""
    if found := shutil.which(name):
        program = Path(found).absolute()
        yield from (program, _real(program))
        with suppress(OSError), program.open("rb") as file:
            if file.read(2) == b"#!" and (words := file.readline(256).split()):
                interpreter = Path(os.fsdecode(words[0])).absolute()
                yield from (interpreter, _real(interpreter))


def named_paths(arguments: Sequence[str]) -> list[Path]:
    """Return the words that may be paths, as in `bot.py`, `--weights=/data/w.bin` or `-cp a.jar:b.jar`."""
    searched = (os.environ.get(name, "") for name in ("PYTHONPATH", "LD_LIBRARY_PATH"))
    parts = (part for text in (*arguments, *searched) for part in text.rpartition("=")[2].split(os.pathsep))
    return [Path(text) for text in (*arguments, *parts) if text]


def _editable_projects(programs: Sequence[Path]) -> Iterator[Path]:
    """Yield the source folder of each package that `pip install -e` put in the program's Python."""
    for prefix in {program.parent.parent for program in programs}:
        if os.access(prefix / "pyvenv.cfg", os.R_OK):
            for record in prefix.glob("lib/python*/site-packages/*.dist-info/direct_url.json"):
                with suppress(OSError, ValueError, KeyError):
                    origin = json.loads(record.read_bytes())
                    if origin["dir_info"]["editable"]:
                        yield Path(unquote(urlparse(origin["url"]).path))
