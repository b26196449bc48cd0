"""A store's place as it may be shown."""

import re
from pathlib import Path
from urllib.parse import unquote

from ...domain.errors import BadInput
from .location import KEYWORD_AND_VALUE, SECRETS, locate

UNSHOWN = "PATH_OR_URL"


def without_secrets(place: str) -> str:
    try:
        if isinstance(located := locate(place), Path):
            return place
        from .postgres_settings import read_connection_string

        read_connection_string(located)
    except (BadInput, ImportError):
        # Where the driver cannot read an address, nobody knows which part of it is the password.
        return UNSHOWN
    if not located.startswith("postgresql://"):
        return " ".join(each[0] for each in re.finditer(KEYWORD_AND_VALUE, place) if each[1] not in SECRETS)
    # The password goes first, since the driver lets it hold a question mark.
    address, _, query = re.sub(r"^([^:]*://[^:/@]*):[^/@]*@", r"\1@", place.strip()).partition("?")
    kept = "&".join(
        part for part in query.split("&") if unquote(part.partition("=")[0]).strip() not in SECRETS
    )
    return f"{address}?{kept}" if kept else address
