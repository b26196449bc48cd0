"""Telling whether a bot's program has changed.

A program is the files that its command names, and those near them that they name in turn, as `import search`
names search.py and `open("weights.bin")` names its weights. So a log or a result beside it is no part of it.
"""

import hashlib
import os
import re
import shutil
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path

from .launch import split_command
from .readable import MOST_FILES, named_paths

_CODE = {
    *(".py", ".pyx", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".pm", ".php", ".lua", ".r", ".jl", ".sh"),
    *(".c", ".cc", ".cpp", ".h", ".hpp", ".rs", ".go", ".hs", ".ml", ".java", ".kt", ".scala", ".cs"),
    *(".class", ".jar", ".so", ".dylib", ".dll", ".pyd", ".wasm"),
}
_NOTES = {"", ".log", ".txt", ".out", ".err", ".pid", ".csv", ".jsonl"}
"""Endings of files that a program which may write is likely to write."""
_STORES = {".db", ".db-wal", ".db-shm"}
_INSTALLED = {"__pycache__", "node_modules", "site-packages"}
_MOST_TEXT = 1_000_000


def files_of(command: str, may_write: bool, store: str | None) -> list[Path]:
    """Return the files of the program with this command line, when it is started from the present folder."""
    program, *arguments = split_command(command)
    runs = [Path(found).absolute()] if (found := shutil.which(program)) else []
    own = [path for path in runs if path.parent.name != "bin"]
    named = [path.absolute() for path in named_paths(arguments) if os.path.exists(path)]  # noqa: PTH110
    folders = [path if path.is_dir() else path.parent for path in (*own, *named)]
    near = {path for folder in {Path.cwd(), *folders} for path in islice(_under(folder), MOST_FILES)}

    def may_count(path: Path) -> bool:
        # Closing the store's file would drop the locks that SQLite holds on it in this process.
        is_store = path.suffix in _STORES or bool(store and os.path.realpath(path).startswith(store))
        return path.is_file() and not is_store and not (may_write and path.suffix in _NOTES)

    candidates = list(filter(may_count, near))
    files = _named_in_turn(" ".join(arguments), [*own, *filter(may_count, named)], candidates)
    if not own and not any(map(_is_code, files)):
        # As in `cargo run`, nothing names the source.
        files = _named_in_turn("", [*files, *filter(_is_code, candidates)], candidates)
    return sorted({*runs, *files})


def fingerprint(files: Sequence[Path]) -> str:
    """Return a digest of what the files hold. It is cheap to ask again while none is touched."""
    digests = []
    for path in files:
        with suppress(OSError):
            facts = path.stat()
            digests.append(_digest(path, (facts.st_ino, facts.st_ctime_ns, facts.st_mtime_ns, facts.st_size)))
    return hashlib.sha256(b"".join(digests)).hexdigest()


@lru_cache(maxsize=2 * MOST_FILES)
def _digest(path: Path, version: tuple[int, ...]) -> bytes:
    """`version` is only a cache key, so that a changed file is read again."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _is_code(path: Path) -> bool:
    return path.suffix.lower() in _CODE


def _under(top: Path) -> Iterator[Path]:
    """Yield the files under a folder, nearest first, without what is hidden or installed."""
    waiting = deque([top])
    while waiting:
        folder = waiting.popleft()
        with suppress(OSError):
            paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
            if not any(path.name in ("pyvenv.cfg", "conda-meta") for path in paths):
                yield from paths
                inner = (path for path in paths if path.is_dir() and not path.is_symlink())
                waiting += (path for path in inner if path.name not in _INSTALLED)


def _named_in_turn(text: str, first: Sequence[Path], near: Sequence[Path]) -> set[Path]:
    """Return the first files, and all of those near that the text or a file already found names."""
    by_name = defaultdict[str, list[Path]](list)
    for path in near:
        stem = path.name.partition(".")[0]
        is_a_package = stem in ("__init__", "__main__", "index", "mod")
        by_name[(path.parent.name if is_a_package else stem) if _is_code(path) else path.name].append(path)

    def named_in(source: str) -> list[Path]:
        words = {*re.findall(r"[\w.-]+", source), *re.findall(r"[\w-]+", source), *re.findall(r"\w+", source)}
        return [path for word in words for path in by_name.pop(word, ())]

    found, waiting = set[Path](), [*first, *named_in(text)]
    while waiting:
        found.add(path := waiting.pop())
        if _is_code(path) or path in first:
            with suppress(OSError), path.open(encoding="utf-8", errors="replace") as file:
                waiting += named_in(file.read(_MOST_TEXT))
    return found
