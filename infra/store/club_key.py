"""The key with which a store's club signs. It lies outside the store, so no copy of the store holds it."""

from pathlib import Path

from .. import diagnostics
from ..files.key_file import VARIABLE, KeyTrouble, make_key, named_key_file, read_key
from ..signed_notes import PrivateKey
from .log import Log

_IF_NOT_THE_FIRST = (
    "This store already has tournaments. If they were restored, moved or imported, an earlier key may have "
    "signed for them, and what the new one signs will fail against the published verifier. "
    "In that case, put the earlier key's file in its place."
)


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
    has_history = bool(log.tournaments())
    key = make_key(path)
    made = (
        f"The club had no key here, so a new one, {key.public.name}, was made in {path}. Keep a private copy."
    )
    diagnostics.notice(
        "key-made", f"{made} {_IF_NOT_THE_FIRST}" if has_history else made, is_a_warning=has_history
    )
    return key
