"""Where a store is: in a file, or on the server that a connection string names.

What was typed may hold a password, so no refusal here quotes it.
"""

import re
from pathlib import Path

from ...domain.errors import BadInput

SECRETS = ("password", "sslpassword", "oauth_client_secret", "scram_client_key", "scram_server_key")
"""The settings of a connection that are never shown."""

_SECRET_KEY = rf"(?:\w*password|pwd|passwd|{'|'.join(SECRETS)})"
_OPEN_KEY = r"(?:host|hostaddr|port|dbname|user|service|passfile|sslmode|server|database|data source|dsn|uid)"
"""PostgreSQL's usual keys, and those of other drivers."""

# These are compiled at their first use, which a file's plain name never comes to.
GIVES_A_SECRET = rf"""(?i)(?:^|[\s;,?&"'{{]){_SECRET_KEY}["']?\s*[=:]"""
_SETTING = rf"""(?i)(?:^|[\s;,?&"'{{])(?:{_OPEN_KEY}|{_SECRET_KEY})\s*="""
_MISTYPED = r"""(?isx)
    ^\W*(?:jdbc:|postgres(?:ql)?[\w+]*:)  # postgresql:/HOST, which is what Path makes of a URL
    | :.*@                                # USER:PASSWORD@HOST
    | ^[^:]*:(?:\d+|\*)(?::[^:]*){3}      # a line of .pgpass"""
_RELATIVE_PATH = r"\.{1,2}[/\\]"
_ABSOLUTE_PATH = r"/(?!/)|\\\\|[A-Za-z]:[/\\]"
_URL_WITH_A_LOGIN = r"(?is)\s*(?:jdbc:)?postgres[\w+]*:/*[^:/]*:.*@"
_BEGINS_AS_AN_ADDRESS = rf"(?i)\s*(?:(?:jdbc:)?postgres[\w+]*:|{_OPEN_KEY}\s*=)"
KEYWORD_AND_VALUE = r"(?s)(\w+)\s*=\s*(?:'(?:\\.|[^\\'])*'|(?:\\.|\S)*)"


def names_a_file(text: str) -> bool:
    """False for a URL or a connection string, of any database, and even for one that is mistyped."""
    if ":" not in text and "=" not in text:
        return True
    if "://" in text:
        return False
    if re.match(_RELATIVE_PATH, text):
        return True
    if re.search(GIVES_A_SECRET, text):
        return False
    return bool(re.match(_ABSOLUTE_PATH, text)) or not (
        re.search(_SETTING, text) or re.search(_MISTYPED, text)
    )


def is_an_address_with_a_password(text: str) -> bool:
    """Whether a text that was not given as a store's place is plainly one, and must not be quoted."""
    if re.match(_BEGINS_AS_AN_ADDRESS, text) and re.search(GIVES_A_SECRET, text):
        return True
    return bool(re.match(_URL_WITH_A_LOGIN, text))


def locate(place: str | Path) -> Path | str:
    """Return a SQLite store's path, or a connection string for PostgreSQL's driver to read."""
    if names_a_file(text := str(place)):
        return Path(text)
    scheme, is_url, rest = text.strip().partition("://")
    kind = scheme.partition("+")[0].lower()
    if is_url and kind in ("postgresql", "postgres"):
        return f"postgresql://{rest}"
    if is_url and kind == "sqlite" and names_a_file(path := rest.removeprefix("/")):
        return Path(path)
    if re.search(_SETTING, scheme) and re.match(KEYWORD_AND_VALUE, text.strip()):
        return text
    raise BadInput(
        "A store is a file, a URL that begins postgresql://, or a connection string such as "
        '"host=HOST dbname=NAME". Put ./ before the name of a file that looks like one of those.'
    )
