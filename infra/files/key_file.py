"""The file that holds a club's private key."""

import os
import shlex
import stat
import tempfile
from pathlib import Path

from ...domain.errors import StoreError
from ..signed_notes import PrivateKey

VARIABLE = "CROUPIER_KEY_FILE"
SUFFIX = ".key"
_LONGEST = 1024


class KeyTrouble(StoreError):
    """The club's key cannot be read or made. Only signing is held up by that."""


def named_key_file() -> Path | None:
    """Return the file that the environment names in place of a store's own."""
    named = os.environ.get(VARIABLE)
    return Path(os.path.expanduser(named)).absolute() if named else None  # noqa: PTH111


def keys_folder() -> Path:
    """Return where the keys of stores on a server are kept."""
    return Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "croupier")  # noqa: PTH111


def read_key(path: Path) -> PrivateKey | None:
    """Return the key in a file, or None if there is no such file."""
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            raise KeyTrouble(f"The club's key, {path}, is not a file.")
        with path.open("rb") as file:
            text = file.read(_LONGEST).decode("utf-8-sig", errors="replace")
    except FileNotFoundError:
        return None
    except OSError as error:
        raise KeyTrouble(f"The club's key, {path}, cannot be read: {error.strerror}.") from None
    if (key := PrivateKey.read(text)) is None:
        raise KeyTrouble(
            f"The club's key, {path}, is damaged. Put your copy of it there. "
            "If you have none, move it away, and a new key will be made."
        )
    if os.name == "posix" and mode & (stat.S_IRWXG | stat.S_IRWXO):
        raise KeyTrouble(
            f"The club's key, {path}, is open to other users, who could sign as the club. "
            f"Run: chmod 600 {shlex.quote(str(path))}"
        )
    return key


def make_key(path: Path) -> PrivateKey:
    """Make the file, and return its key. If another process makes it first, return that one's."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".", suffix=SUFFIX) as scratch:
            scratch.write(f"{PrivateKey.new().written()}\n".encode())
            scratch.flush()
            os.fsync(scratch.fileno())
            # A link appears whole, and unlike a rename it never replaces a rival's key.
            os.link(scratch.name, path)
        _sync_folder(path.parent)
    except FileExistsError:
        pass
    except OSError as error:
        raise _cannot_make(path, str(error.strerror)) from None
    if (key := read_key(path)) is None:
        raise _cannot_make(path, "its place is taken by a link that leads nowhere")
    return key


def _sync_folder(folder: Path) -> None:
    """Put the file's name on the disk, so that no receipt outlives its key in a power cut."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _cannot_make(path: Path, cause: str) -> KeyTrouble:
    return KeyTrouble(f"The club's key, {path}, cannot be made: {cause}. Name another file in {VARIABLE}.")
