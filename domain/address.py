"""Addresses: `cup`, `cup/r2`, `cup/r2/t3`, `cup/r2/t3/h5`. A table seated afresh is `cup/r2/t3.2`."""

import re
from functools import lru_cache
from typing import NamedTuple

from .errors import BadInput, quote
from .names import loose_key

_NAME = r"[a-z0-9][a-z0-9-]{0,63}"
_ADDRESS = re.compile(
    rf"({_NAME})(?:/r(\d{{1,9}})(?:/t(\d{{1,9}})(?:\.(\d{{1,9}}))?(?:/h(\d{{1,9}}))?)?)?/?", re.ASCII
)


class Address(NamedTuple):
    cup: str
    round: int | None = None
    table: int | None = None
    sitting: int | None = None
    """Which seating of the table is meant. None means the current one."""
    hand: int | None = None

    def __str__(self) -> str:
        parts = zip(("/r", "/t", ".", "/h"), self[1:], strict=True)
        return self.cup + "".join(f"{mark}{number}" for mark, number in parts if number is not None)


@lru_cache(maxsize=2048)
def read_address(text: str) -> Address:
    found = _ADDRESS.fullmatch(text.strip().lower())
    if not found:
        raise BadInput(f"{quote(text)} is not an address, such as cup, cup/r2, cup/r2/t3 or cup/r2/t3/h5.")
    round_, table, sitting, hand = (None if number is None else int(number) for number in found.groups()[1:])
    return Address(cup=found[1], round=round_, table=table, sitting=sitting, hand=hand)


def check_cup_name(name: str) -> str:
    if not re.fullmatch(_NAME, name):
        tidy = re.sub(r"[^a-z0-9]+", "-", loose_key(name[:200])).strip("-")[:64]
        advice = f" Try {quote(tidy)}." if tidy else ""
        raise BadInput(f"{quote(name)} cannot name a tournament: use up to 64 of a-z, 0-9 and -.{advice}")
    return name


def short_address(round_number: int, table: int, sitting: int) -> str:
    """A table's address without its tournament's name, as hashes and events have it."""
    return f"r{round_number}/t{table}" + (f".{sitting}" if sitting > 1 else "")


def stream_id(cup: str, short: str) -> str:
    return f"{cup}/{short}" if short else cup
