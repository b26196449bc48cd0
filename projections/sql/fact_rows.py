"""The rows of `hand_facts`. They come from the few events that hold the facts, and no hand is replayed."""

from collections.abc import Iterator

from ...domain.engine.events import Event
from ...domain.errors import StoreError
from ...domain.table.events import HandSettled, HandStarted, TableSeated
from ...domain.table.facts import HandFacts, as_text, facts_of_hand
from ...infra import diagnostics
from ...infra.plugins import find_game
from ...infra.store.codec import Damaged, decode
from ...infra.store.log import Log

UNREAD = "null"
"""What is kept for a hand whose facts could not be read. Whoever wants them reads the log."""


def read_facts(log: Log, table: str, first: int, last: int) -> Iterator[tuple[int, HandFacts]]:
    """For each of a table's events `first` to `last` that settles a hand, yield its number and the facts."""
    seated = log.entry(table, 1).event
    if not isinstance(seated, TableSeated):
        raise Damaged(table, 1, "it does not seat a table")
    game = find_game(seated.game)
    topics = [HandStarted.type, HandSettled.type, *(kind.type for kind in game.fact_events)]
    span = range(log.latest_of(table, HandStarted.type, before=first), last + 1)
    started, events, timed_out = None, list[Event](), list[int]()
    for entry in map(decode, log.some_rows(table, span, topics, holding=b'"timeout"')):
        body = entry.body
        if body.how == "timeout" and body.move:
            timed_out.append(int(body.move.partition(" ")[0]))
        if isinstance(body.data, HandStarted):
            started, events, timed_out = body.data, [], []
        elif not isinstance(body.data, HandSettled):
            events.append(body.data)
        elif started:
            yield entry.originator_version, facts_of_hand(game, started, events, timed_out, body.data)


def facts_as_stored(log: Log, table: str, first: int, last: int) -> dict[int, str]:
    """Return what `read_facts` gives, as JSON, up to any hand that cannot be read.

    Damage, a missing game or a bug in one must not stop the read models of every other tournament.
    """
    found = {}
    try:
        for n, facts in read_facts(log, table, first, last):
            found[n] = as_text(facts)
    except Exception as error:
        if isinstance(error, StoreError | MemoryError) and not isinstance(error, Damaged):
            raise
        diagnostics.info("facts left out", table=table, cause=str(error))
    return found
