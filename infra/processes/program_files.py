"""Telling whether a bot's program has changed.

A program is the files that its command names, and those near them that they name in turn, as `import search`
names search.py and `open("weights.bin")` names its weights. So a log or a result beside it is no part of it.
"""

import ast
import hashlib
import os
import re
import shutil
import warnings
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path

from .card_files import is_transcript
from .launch import split_command
from .own_output import output_files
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
_COMMENT_LINE = re.compile(r"^[ \t]*(//|#[ \t](?![ \t]*include)).*", re.MULTILINE)


def files_of(command: str, may_write: bool, store: str | None, transcript: Path | None = None) -> list[Path]:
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
    outputs = output_files()
    if transcript:
        with suppress(OSError):
            outputs.append(transcript.stat())
    return sorted({*runs, *(path for path in files if not _is_output(path, outputs))})


def _is_output(path: Path, outputs: Sequence[os.stat_result]) -> bool:
    """Whether croupier writes this file, or wrote it as a transcript."""
    try:
        return any(os.path.samestat(path.stat(), output) for output in outputs) or is_transcript(path)
    except OSError:
        return False


def digests_of(files: Sequence[Path]) -> dict[Path, bytes]:
    """Return a digest of each file that can be read. It is cheap to ask again while none is touched."""
    digests = {}
    for path in files:
        with suppress(OSError):
            facts = path.stat()
            digests[path] = _digest(path, (facts.st_ino, facts.st_ctime_ns, facts.st_mtime_ns, facts.st_size))
    return digests


def fingerprint(digests: Mapping[Path, bytes]) -> str:
    return hashlib.sha256(b"".join(digests.values())).hexdigest()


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
                waiting += named_in(_without_comments(file.read(_MOST_TEXT), path.suffix))
    return found


def _without_comments(source: str, suffix: str) -> str:
    """Return Python less its comments and docstrings, and other code less its whole lines of comment."""
    if suffix == ".py":
        with suppress(SyntaxError, ValueError, RecursionError), warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
            for node in ast.walk(tree):
                if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                    node.value.value = ""
            return ast.unparse(tree)
    return _COMMENT_LINE.sub("", source)
