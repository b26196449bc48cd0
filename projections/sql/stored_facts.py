"""Reading `hand_facts`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import msgspec
from sqlalchemy import Connection, Text, cast, select

from ...domain.engine.game import AnyGame
from ...domain.table.facts import HandFacts, are_current
from ...infra.store.codec import Damaged
from ...infra.store.log import Log
from ...tournaments.proof.damage import reporting_damage
from . import schema
from .fact_rows import read_facts

TABLES_A_QUERY = 200
_decode = msgspec.json.Decoder(HandFacts | None).decode


def stored_facts(
    db: Connection, log: Log, game: AnyGame, tables: Sequence[str]
) -> Iterator[tuple[str, int, HandFacts]]:
    """Yield the table, the number and the facts of each hand that counts at these tables, in their order."""
    kept = schema.hand_facts.c
    for start in range(0, len(tables), TABLES_A_QUERY):
        some, found = tables[start : start + TABLES_A_QUERY], defaultdict[str, dict[int, str]](dict)
        query = select(kept.address, kept.hand, cast(kept.facts, Text)).where(kept.address.in_(some))
        for table, hand, text in db.execute(query).all():
            found[table][hand] = text
        for table in some:
            for hand, text in sorted(found[table].items()):
                facts = _decode(text)
                is_usable = facts is not None and are_current(facts, game)
                yield table, hand, facts if facts and is_usable else _from_the_log(db, log, table, hand)


def _from_the_log(db: Connection, log: Log, table: str, hand: int) -> HandFacts:
    """Return the facts of a hand that was projected while its game was missing, or named other facts."""
    hands = schema.hands.c
    n = db.scalar(select(hands.n).where(hands.address == table, hands.hand == hand)) or 1
    with reporting_damage(log, table):
        for _, facts in read_facts(log, table, n, n):
            return facts
    raise Damaged(table, n, f"it does not settle hand {hand}")
