"""The quick check of a table at which there was only a deal, and then moves that the seats chose.

The moves go through the rules, and all the events that those give are compared with the stored bytes at once.
It can say that a table is right, but not where one is wrong: that is for `TableCheck`.
"""

from collections.abc import Callable
from functools import lru_cache, partial

from msgspec import Raw

from ...domain.engine.events import Event, Seat
from ...domain.engine.game import AnyGame
from ...domain.engine.moves import Move
from ...domain.engine.record import read_move
from ...domain.names import is_tidy
from ...domain.table.events import TableSeated
from ...domain.table.table import Table
from ...infra.plugins import find_game
from ...infra.store.codec import Body, Row, encode
from .links import Links
from .table_summary import NOTED, TableSummary


def check_plain_play(rows: list[Row]) -> tuple[TableSummary, list[Event]] | None:
    """Return the summary and the events of a table whose play is plain and right.

    For any other, return None, or raise whatever its links or the rules raise.
    """
    links = Links(rows[0].originator_id)
    bodies, hashes = links.add_all(rows)
    summary = TableSummary(links, hashes=hashes)
    for row in [row for row in rows if row.topic in NOTED]:
        summary.note(row)
    if not (summary.seated and _is_plain(summary.seated, rows, bodies)):
        return None
    table = Table(links.address, summary.seated, find_game(summary.seated.game))
    events = _play(table, bodies)
    if [event.type for event in events] != [row.topic for row in rows]:
        return None
    if list(map(Raw, map(encode, events[1:]))) != [body.data for body in bodies[1:]]:
        return None
    summary.has_play = any(body.move for body in bodies)
    summary.note_end(table)
    return summary, events


def _is_plain(seated: TableSeated, rows: list[Row], bodies: list[Body[Raw]]) -> bool:
    first = bodies[0]
    by_a_director = rows[0].topic == seated.type and is_tidy(first.by or "") and not (first.move or first.how)
    marked = [body for body in bodies[1:] if body.how or body.by is not None]
    return by_a_director and not (marked or seated.real_cards)


@lru_cache(maxsize=16)
def _move_reader(game: AnyGame, seats: int) -> Callable[[str], tuple[Seat, Move]]:
    # A cache whose key is one text is quicker than that of `read_move`, whose key is a tuple.
    return lru_cache(maxsize=1024)(partial(read_move.__wrapped__, game=game, seats=seats))


def _play(table: Table, bodies: list[Body[Raw]]) -> list[Event]:
    """Return the events that the stored moves give; or none, if a move is not on its own first event."""
    events: list[Event] = [table.seated, *table.start()]
    read = _move_reader(table.game, table.seats)
    for place, body in enumerate(bodies):
        if body.move:
            if place != len(events):
                return []
            seat, move = read(body.move)
            events += table.move(seat, move)
    return events
