"""Comparing a closed table's hands with the read models while its rows are in hand, in any process.

This only finds that they agree in full. Where they lag or differ, `agreement.py` says which.
"""

from collections.abc import Sequence
from contextlib import suppress

from ...domain.table.events import TableSeated
from ...domain.table.facts import as_text
from ...infra.plugins import find_game
from ...infra.store.codec import Row, split_state
from ...infra.store.log import Log
from ...tournaments.proof.sound_tables import SoundTable, sound_table
from ...tournaments.proof.table_summary import TableSummary
from .fact_rows import TIMED_OUT, fact_topics, facts_in

_HANDS = "SELECT hand, n, at, void FROM hands WHERE address = ? ORDER BY hand"
_PAYOUTS = "SELECT hand, seat, amount FROM payouts WHERE address = ? ORDER BY hand, seat"
_FACTS = "SELECT hand, CAST(facts AS TEXT) FROM hand_facts WHERE address = ? ORDER BY hand"


def examine_with_hands(log: Log, stream: str, kept: str | None) -> SoundTable | None:
    """Check a table. If the read models hold just its hands, they are not wanted again."""
    with_facts = list[Row]()
    sound = sound_table(
        log.rows(stream), kept, lambda seated, page: with_facts.extend(_bearing_on_facts(seated, page))
    )
    if sound:
        # Whatever goes wrong here goes wrong again in the full comparison, and is named then.
        with suppress(Exception):
            sound.summary.wanted_again = _stored(log, stream) != _due(sound.summary, with_facts)
    return sound


def _bearing_on_facts(seated: TableSeated, rows: list[Row]) -> list[Row]:
    topics = set(fact_topics(find_game(seated.game)))
    # Only a person's move is timed.
    timed = not all(player.bot for player in seated.players)
    return [row for row in rows if row.topic in topics or (timed and TIMED_OUT in split_state(row)[1])]


def _stored(log: Log, stream: str) -> list[list[Sequence[object]]]:
    with log.database.transaction(writing=False) as sql:
        return [sql.run(query, stream) for query in (_HANDS, _PAYOUTS, _FACTS)]


def _due(table: TableSummary, with_facts: list[Row]) -> list[list[Sequence[object]]]:
    assert table.seated is not None
    facts = dict(facts_in(find_game(table.seated.game), with_facts))
    hands = [(number, hand) for number, hand in enumerate(table.hands, start=1) if not hand.taken_back]
    return [
        [(number, hand.n, hand.at, hand.void) for number, hand in hands],
        [(number, seat, paid) for number, hand in hands for seat, paid in enumerate(hand.payouts, start=1)],
        [(number, as_text(facts[hand.n])) for number, hand in hands],
    ]
