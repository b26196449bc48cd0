"""Comparing a closed table's hands with the read models while its events are in hand, in any process.

This only finds that they agree in full. Where they lag or differ, `agreement.py` says which.
"""

from collections.abc import Sequence

from ...domain.engine.events import Event
from ...domain.table.facts import HandFacts, as_text, facts_of_play
from ...infra.plugins import find_game
from ...infra.store.log import Log
from ...tournaments.proof.table_summary import TableSummary

_HANDS = "SELECT hand, n, at, void FROM hands WHERE address = ? ORDER BY hand"
_PAYOUTS = "SELECT hand, seat, amount FROM payouts WHERE address = ? ORDER BY hand, seat"
_FACTS = "SELECT hand, CAST(facts AS TEXT) FROM hand_facts WHERE address = ? ORDER BY hand"


def holds_just_its_hands(log: Log, table: TableSummary, events: list[Event]) -> bool:
    """`events` are the table's if its play was plain. Without them, the facts of its hands are not known."""
    if table.seated is None or (table.hands and not events):
        return False
    try:
        due = _due(table, dict(facts_of_play(find_game(table.seated.game), events)))
        with log.database.transaction(writing=False) as sql:
            return due == [sql.run(query, table.links.stream) for query in (_HANDS, _PAYOUTS, _FACTS)]
    except Exception:
        # A read model may be missing, or a game's facts at fault. The full comparison knows what to say.
        return False


def _due(table: TableSummary, facts_by_index: dict[int, HandFacts]) -> list[list[Sequence[object]]]:
    hands = list(enumerate(table.hands, start=1))
    return [
        [(number, hand.n, hand.at, hand.void) for number, hand in hands],
        [(number, seat, paid) for number, hand in hands for seat, paid in enumerate(hand.payouts, start=1)],
        [(number, as_text(facts_by_index[hand.n - 1])) for number, hand in hands],
    ]
