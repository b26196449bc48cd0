"""The files in which what this process prints ends up."""

import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def output_files() -> list[os.stat_result]:
    """Return our standard output and error and, on Linux, all that the rest of our pipeline writes to."""
    found: list[os.stat_result] = []
    waiting = []
    for descriptor in (1, 2):
        with suppress(OSError):
            waiting.append(os.fstat(descriptor))
    while waiting:
        output = waiting.pop()
        if not any(os.path.samestat(output, earlier) for earlier in found):
            found.append(output)
            if stat.S_ISFIFO(output.st_mode):
                waiting += _written_by_readers_of(output)
    return found


def _written_by_readers_of(pipe: os.stat_result) -> Iterator[os.stat_result]:
    """Yield what is open for writing in each process, such as `tee`, whose standard input is the pipe."""
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if os.path.samestat((process / "fd/0").stat(), pipe):
                links = (process / "fd").iterdir()
                yield from (link.stat() for link in links if link.lstat().st_mode & stat.S_IWUSR)
