"""Letting `audit` and `replay` take a proof or a bundle in place of an address in the store."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from .session import Session


class Subject(NamedTuple):
    address: str
    spelt: Callable[[str], str] = str
    """Gives an address as it must be typed in a next command."""
    notes: tuple[str, ...] = ()

    def suggest(self, session: Session, command: str, address: str) -> None:
        session.out.notes(self.notes)
        session.suggest(command, self.spelt(address))


def subject_of(session: Session, typed: str) -> Subject:
    """Return what is meant. If that is in a file, the session's club reads the file from now on."""
    if not _names_a_file(typed):
        return Subject(typed)
    with session.out.progress("Verifying", "events") as report:
        club, file = session.club.in_file(Path(typed), report)
    session.turn_to(club)
    session.db, notes = None, []
    if signed := file.verdict.signed:
        notes.append(
            f"Trusted the key that the proof names, {signed.verifier}. To be sure of it, use verify --key."
        )
    return Subject(str(file.address), file.spelt, tuple(notes))


def is_an_address(typed: str) -> bool:
    from ..domain.address import read_address
    from ..domain.errors import BadInput

    try:
        read_address(typed)
    except BadInput:
        return False
    return True


def _names_a_file(typed: str) -> bool:
    from ..infra.processes.card_files import is_bundle_or_proof

    path = Path(typed)
    files = [each for each in (path, *path.parents) if each.exists() and not each.is_dir()]
    if is_an_address(typed):
        # A store, or any other file, may happen to have the tournament's name.
        return any(map(is_bundle_or_proof, files))
    return bool(files) or typed == "-" or "." in typed.partition("/")[0] or ".json" in typed
