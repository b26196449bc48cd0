"""Reading a PostgreSQL connection string, in either of its forms. No refusal quotes it."""

import os
import re
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from ...domain.errors import BadInput
from .location import GIVES_A_SECRET, SECRETS

CONNECT_SECONDS = 10

_SEARCH_PATH = re.compile(r'(?:^|\s)(?:-c\s*|--)search[_-]path=((?:"[^"]*"|\\.|(?!\s+-).)*)', re.IGNORECASE)
_SCHEMA_NAME = re.compile(r'(?:"[^"]*")+|[^,\s][^,]*')
_OUT_OF_PLACE = {"host": r".@|[=;]", "hostaddr": "[@=;]", "port": r"[^\d,\s]", "dbname": "@"}
"""What shows that a setting has taken in a part of its neighbour."""


class Settings:
    def __init__(self, connection_string: str) -> None:
        given = read_connection_string(connection_string)
        self.secrets = [given[key] for key in SECRETS if given.get(key)]
        host, port = given.get("host") or given.get("hostaddr", ""), given.get("port")
        self.name = f"The store postgresql://{host}{f':{port}' if port else ''}/{given.get('dbname', '')}"
        self.server = f"{host or os.environ.get('PGHOST', '')}:{port or os.environ.get('PGPORT') or 5432}"

        # A pooler refuses `options`, or drops it in silence, which would put the store in another schema. So
        # the search path is taken out, to be set in each transaction.
        options = given.get("options", "")
        paths = _SEARCH_PATH.findall(options)
        self.search_path = _as_sql_list(paths[-1]) if paths else None
        self.for_driver: dict[str, Any] = {
            "connect_timeout": os.environ.get("PGCONNECT_TIMEOUT") or CONNECT_SECONDS,
            "fallback_application_name": "croupier",
            **given,
            "options": _SEARCH_PATH.sub("", options).strip(),
            # Left to itself, the driver gives the text of a SQL_ASCII database as bytes.
            "client_encoding": "UTF8",
            # A prepared statement belongs to a session, and a pooler may change that with each transaction.
            "prepare_threshold": None,
        }


def read_connection_string(text: str) -> dict[str, str]:
    if text.startswith("postgresql://"):
        unreadable = BadInput(
            "The store's URL cannot be read. Write postgresql://USER:PASSWORD@HOST:PORT/NAME?KEY=VALUE. In a "
            "password or a value, write @ as %40, / as %2F, % as %25, = as %3D and a space as %20."
        )
    else:
        unreadable = BadInput(
            "The store's connection string cannot be read. Write \"host=HOST port=PORT dbname=NAME user=USER "
            "password=PASSWORD\", with ' around a value that has a space."
        )
    try:
        given = {key: str(value) for key, value in conninfo_to_dict(text).items()}
    except (psycopg.Error, ValueError):
        raise unreadable from None
    if any(_may_hold_a_password(key, value) for key, value in given.items() if key not in SECRETS):
        raise unreadable
    return given


def _may_hold_a_password(key: str, value: str) -> bool:
    """Whether a slip in the typing may have put the password, or a part of it, in a setting that is shown."""
    return bool(
        re.search(GIVES_A_SECRET, value) or (key in _OUT_OF_PLACE and re.search(_OUT_OF_PLACE[key], value))
    )


def _as_sql_list(search_path: str) -> str:
    """Undo the escapes of `options`. A name with a space is taken as it stands, quoted or not."""
    names = (name.strip() for name in _SCHEMA_NAME.findall(re.sub(r"\\(.)", r"\1", search_path)))
    return ", ".join(f'"{name}"' if " " in name and '"' not in name else name for name in names)
