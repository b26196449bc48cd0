"""The key with which a store's club signs. It lies outside the store, so no copy of the store holds it."""

from pathlib import Path

from ..files.key_file import VARIABLE, KeyTrouble, make_key, named_key_file, read_key
from ..signed_notes import PrivateKey
from .log import Log


def key_path(log: Log) -> Path:
    with log.guarded():
        return named_key_file() or log.database.key_file()


def existing_key(log: Log) -> PrivateKey | None:
    """Return the club's key if it has one. This is for checking, which never makes a key."""
    return read_key(key_path(log))


def signing_key(log: Log) -> PrivateKey:
    """Return the club's key, which is made if this is the first need of it. Raises `KeyTrouble`."""
    path = key_path(log)
    if key := read_key(path):
        return key
    if log.database.read_only:
        # It is most likely a copy, and a key made for it would pass for a second club's.
        raise KeyTrouble(
            f"{log.database.name} {log.database.why_read_only}, so no key is made for it. "
            f"Name the file of the club's key in {VARIABLE}."
        )
    return make_key(path)
