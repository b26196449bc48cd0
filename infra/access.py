"""What this store trusts: bearer tokens, and the command lines of outside bots."""

import secrets
from hashlib import sha256
from typing import NamedTuple

from .log import Log


class Holder(NamedTuple):
    """Whose token it is. Both are empty for a director's."""

    tournament: str
    person: str


DIRECTOR = Holder("", "")


def _hashed(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def issue_token(log: Log, holder: Holder) -> str:
    token = secrets.token_hex(24)
    with log.guarded():
        log.database.execute("INSERT INTO tokens VALUES (?, ?, ?)", _hashed(token), *holder)
    return token


def revoke_tokens(log: Log, holder: Holder) -> None:
    with log.guarded():
        log.database.execute("DELETE FROM tokens WHERE tournament = ? AND person = ?", *holder)


def holder_of(log: Log, token: str) -> Holder | None:
    with log.guarded():
        rows = log.database.query("SELECT tournament, person FROM tokens WHERE hash = ?", _hashed(token))
    return Holder(*rows[0]) if rows else None


def trust_command(log: Log, cup: str, command: str) -> None:
    """Only a command line that was entered at this store is ever run. One that was imported is only text."""
    with log.guarded():
        log.database.execute("INSERT INTO trusted_commands VALUES (?, ?)", cup, command)


def trusted_commands(log: Log, cup: str) -> set[str]:
    with log.guarded():
        return {
            row[0]
            for row in log.database.query("SELECT command FROM trusted_commands WHERE tournament = ?", cup)
        }
