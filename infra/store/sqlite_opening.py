"""How a SQLite store's file is opened, so that reading changes nothing and writing leaves a whole file.

SQLite keeps the latest commits in a `-wal` file, indexed by a `-shm` file. The last connection to close moves
them into the store's own file and removes the two, even if it only read. A read-only connection moves
nothing, but makes the two if they are missing, and leaves them behind.
"""

import os
import shutil
import stat
from contextlib import suppress
from pathlib import Path, PurePath
from typing import TYPE_CHECKING
from urllib.parse import quote

if TYPE_CHECKING:
    from tempfile import TemporaryDirectory

OWNER_ONLY = 0o600
_SQLITE_DEFAULT = 0o644
_COPY = "store.db"


def uri_of(path: PurePath) -> str:
    """The URI of an absolute path. `as_uri` gives a UNC path's server as a host, which SQLite rejects."""
    text = path.as_posix()
    return "file://" + quote(os.fsencode(text if text.startswith("/") else f"/{text}"), safe="/:")


def companions(path: Path) -> tuple[Path, Path]:
    """A store's `-wal` and `-shm`. SQLite gives them the mode of the store's own file."""
    return Path(f"{path}-wal"), Path(f"{path}-shm")


def create_private(path: Path) -> None:
    """Make an empty file that only its owner can open, whatever the umask."""
    with suppress(FileExistsError):
        path.touch(OWNER_ONLY, exist_ok=False)
    path.chmod(OWNER_ONLY)


def _stamp(path: Path) -> tuple[int, int]:
    """A file's size and time, which change when it is written. A missing file is like an empty one."""
    with suppress(FileNotFoundError):
        if (found := path.stat()).st_size:
            return found.st_size, found.st_mtime_ns
    return 0, 0


class Opening:
    """The URI for new connections. It is one that cannot change the store, until there is a write to make."""

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self._wal, self._shm = companions(self._path)
        self.read_only = not all(os.access(p, os.W_OK) for p in (self._path, self._path.parent))
        self._first_wal = _stamp(self._wal)
        self._writing = False
        self._folder: TemporaryDirectory[str] | None = None
        self._unlocked_at: object = None
        """How the files were when they began to be read without SQLite's locks, if they are."""
        self.uri = self._for_reading()

    @property
    def file(self) -> Path:
        """The file that is read: the store's own, or else a private copy."""
        return Path(self._folder.name, _COPY).absolute() if self._folder else self._path

    @property
    def writing_uri(self) -> str:
        return f"{uri_of(self._path)}?mode=rw"

    @property
    def may_have_changed(self) -> bool:
        """The store was written while it was open here, by this process or by another."""
        return self._writing or (not self.read_only and _stamp(self._wal) != self._first_wal)

    def update(self, writing: bool) -> bool:
        """Choose the URI for the next piece of work. True if connections made earlier will not do for it."""
        before = self.uri
        if writing and not (self.read_only or self._writing):
            self.close()
            self._writing, self.uri = True, self.writing_uri
            return self.uri != before
        if self._unlocked_at and self._unlocked_at != self._look():
            self.close()
            self.uri = self._for_reading()
            return True
        return False

    def _look(self) -> object:
        return _stamp(self._path), _stamp(self._wal), self._shm.exists()

    def _for_reading(self) -> str:
        seen, has_commits, has_index = self._look(), bool(_stamp(self._wal)[0]), self._shm.exists()
        if has_commits and not has_index:
            # Nobody has it open, and SQLite cannot read it where it lies without leaving an index there.
            # If its -wal goes meanwhile, a writer was closing, and the store can be read after all.
            with suppress(FileNotFoundError):
                copy = self._private_copy()
                self._unlocked_at = seen
                return f"{uri_of(copy)}?mode=ro"
        if self.read_only and not has_index:
            self._unlocked_at = seen
            return f"{uri_of(self._path)}?immutable=1"
        return f"{uri_of(self._path)}?mode=ro" if has_commits or self.read_only else self.writing_uri

    def _private_copy(self) -> Path:
        from tempfile import TemporaryDirectory

        self._folder = TemporaryDirectory(prefix="croupier-", ignore_cleanup_errors=True)
        copy = self.file
        for source, target in (self._wal, companions(copy)[0]), (self._path, copy):
            create_private(target)
            shutil.copyfile(source, target)
        return copy

    def restrict_default_mode(self) -> None:
        """Keep a store to its owner if it has the mode that SQLite gives. Any other mode was chosen."""
        if stat.S_IMODE(self._path.stat().st_mode) == _SQLITE_DEFAULT:
            for file in self._path, self._wal, self._shm:
                with suppress(OSError):
                    file.chmod(OWNER_ONLY)

    def close(self) -> None:
        if self._folder:
            self._folder.cleanup()
        self._folder = self._unlocked_at = None
