"""The quick check of a table at which there was only a deal, and then moves that the seats chose.

The moves go through the rules, and all the events that those give are compared with the stored bytes at once.
It can say that a table is right, but not where one is wrong: that is for `TableCheck`.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import compress, count

from msgspec import Raw

from ...domain.engine.events import Event, Seat
from ...domain.engine.game import AnyGame
from ...domain.engine.moves import Move
from ...domain.engine.record import read_move
from ...domain.names import is_tidy
from ...domain.table.events import TableSeated
from ...domain.table.table import Table
from ...infra.plugins import find_game
from ...infra.store.codec import Body, Row
from ...infra.store.plain_rows import PlainRows
from .links import Links
from .table_summary import NOTED, TableSummary


def check_plain_play(rows: list[Row]) -> tuple[TableSummary, list[Event]] | None:
    """Return the summary and the events of a table whose play is plain and right.

    For any other, return None, or raise whatever its links or the rules raise.
    """
    links = Links(rows[0].originator_id)
    first, rest = links.add(rows[0]), PlainRows(rows[1:])
    if not rest.follow(links.address, links.n, links.hash, links.at):
        return None
    summary = TableSummary(links, hashes=[links.hash, *rest.hashes], has_play=any(rest.moves))
    links.n, links.hash, links.at = len(rows), rest.hashes[-1], rest.times[-1]
    for row in [row for row in rows if row.topic in NOTED]:
        summary.note(row)
    seated = summary.seated
    if not (seated and _is_by_a_director(rows[0], first)) or seated.real_cards:
        return None
    table = Table(links.address, seated, find_game(seated.game))
    events = _play(table, rest.moves)
    if not rest.hold(events):
        return None
    summary.note_end(table)
    return summary, [seated, *events]


def _is_by_a_director(row: Row, body: Body[Raw]) -> bool:
    return row.topic == TableSeated.type and is_tidy(body.by or "") and not (body.move or body.how)


@lru_cache(maxsize=16)
def _move_reader(game: AnyGame, seats: int) -> Callable[[str], tuple[Seat, Move]]:
    # A cache whose key is one text is quicker than that of `read_move`, whose key is a tuple.
    return lru_cache(maxsize=1024)(partial(read_move.__wrapped__, game=game, seats=seats))


def _play(table: Table, moves: list[str | None]) -> list[Event]:
    """Return the events that the rows' moves give; or none, if a move is not on its own first event."""
    events = table.start()
    read = _move_reader(table.game, table.seats)
    places = compress(count(), moves)
    for place, (seat, move) in zip(places, map(read, filter(None, moves)), strict=True):
        if place != len(events):
            return []
        events += table.move(seat, move)
    return events
