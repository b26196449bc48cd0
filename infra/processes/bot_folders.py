"""The folders in which a confined bot may write.

A bot must not write in the folder that it is run from, which holds the store and code that others run. So the
bot works in a folder of its own, with a link to each thing in the original: a relative path reads as usual,
and a new file lands among the bot's own.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from .readable import BOT_FOLDERS, version_files


class Notes(NamedTuple):
    """Where the files that a bot writes are kept."""

    name: str
    """The path under `BOT_FOLDERS`."""
    remembered: bool
    """Whether the bot finds its files at its next start. If not, each start has a new folder."""


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Yield an empty folder, which is deleted afterwards."""
    folder = Path(tempfile.mkdtemp(prefix=f"{BOT_FOLDERS}-"))
    try:
        yield folder
    finally:
        # Nothing that a bot leaves there, such as folders nested without end, may stop a run.
        with suppress(RecursionError):
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def working_folder(notes: Notes | None) -> Iterator[Path]:
    """Yield a bot's working folder. Nothing is kept without `notes`, or where croupier cannot write."""
    here = Path.cwd()
    with ExitStack() as ending:
        if notes is None or not os.access(here, os.W_OK):
            folder = ending.enter_context(scratch_folder())
            for path in version_files(here):
                with suppress(FileExistsError):
                    (folder / path.name).symlink_to(path)
        else:
            (here / BOT_FOLDERS).mkdir(mode=0o700, exist_ok=True)
            folder = here / BOT_FOLDERS / notes.name
            folder.parent.mkdir(parents=True, exist_ok=True)
            if notes.remembered:
                folder.mkdir(exist_ok=True)
            else:
                folder = Path(tempfile.mkdtemp(prefix=f"{folder.name}-", dir=folder.parent))
                ending.callback(_tidy, folder)
        _link(folder, here)
        yield folder


def _link(folder: Path, here: Path) -> None:
    # A link is read-only, so one to an old log would keep the bot from writing its new one.
    names = (path.name for path in here.iterdir())
    wanted = {name for name in names if not name.startswith(BOT_FOLDERS) and not name.endswith(".log")}
    present = {path.name for path in folder.iterdir()}
    # The same bot may be starting at another table, and doing the same.
    for name in present - wanted:
        with suppress(OSError):
            if (folder / name).readlink() == here / name:
                (folder / name).unlink()
    for name in wanted - present:
        with suppress(FileExistsError):
            (folder / name).symlink_to(here / name)


def _tidy(folder: Path) -> None:
    """Remove the links from a bot's folder, and the folder too if the bot wrote nothing."""
    with suppress(OSError):
        for path in folder.iterdir():
            if path.is_symlink():
                path.unlink()
        folder.rmdir()
