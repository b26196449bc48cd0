"""What is kept of each table once it has been checked."""

from collections.abc import Iterator

import msgspec

from .table_summary import Settled, TableSummary


class SettledHands:
    """The settled hands of each table that is wanted again, by short address, packed to be small."""

    def __init__(self) -> None:
        self._packed: dict[str, bytes] = {}
        self._open: set[str] = set()

    def __iter__(self) -> Iterator[str]:
        return iter(self._packed)

    def add(self, table: TableSummary) -> None:
        if not table.wanted_again:
            return
        self._packed[table.links.address] = msgspec.msgpack.encode(table.hands)
        if not table.closed:
            self._open.add(table.links.address)

    def at(self, address: str) -> list[Settled]:
        packed = self._packed.get(address)
        return msgspec.msgpack.decode(packed, type=list[Settled]) if packed else []

    def ended(self, address: str) -> bool:
        return address not in self._open
