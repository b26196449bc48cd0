"""The read models' tables, as plain data. docs/events.md describes them for those who query them.

They are described without SQLAlchemy, so that a command can keep them up without waiting for its import.
"""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

VERSION = 5
"""Raised when the same log gives other rows. Read models of another version are emptied and filled again.

A table is known for croupier's own by its columns and its key, so a table's columns never change.
"""

TEXT, INTEGER, BIGINT, DOUBLE = "TEXT", "INTEGER", "BIGINT", "DOUBLE PRECISION"
BOOLEAN, DATE, JSON = "BOOLEAN", "DATE", "JSON"


class Shape(NamedTuple):
    """What a database holds under a name. A view, an index or anything else but a table has no columns."""

    columns: tuple[str, ...] = ()
    key: tuple[str, ...] = ()
    readable: bool = True


class Model(Struct, frozen=True, eq=False):
    """One read model: its table's name, and the SQL type of each column."""

    name: str
    columns: Mapping[str, str]
    key: tuple[str, ...]
    indexed: tuple[str, ...] = ()

    def has(self, shape: Shape) -> bool:
        """Whether a table of that shape is this read model, and not somebody's table of the same name."""
        return (shape.columns, shape.key) == (tuple(self.columns), self.key)

    def create_statements(self) -> list[str]:
        columns = ", ".join(f'"{name}" {kind}' for name, kind in self.columns.items())
        key = ", ".join(f'"{name}"' for name in self.key)
        return [
            f"CREATE TABLE {self.name} ({columns}, PRIMARY KEY ({key}))",
            *(
                f"CREATE INDEX IF NOT EXISTS ix_{self.name}_{column} ON {self.name} ({column})"
                for column in self.indexed
            ),
        ]

    def insert_statement(self) -> str:
        return f"INSERT INTO {self.name} VALUES ({', '.join('?' for _ in self.columns)})"


def _each(kind: str, *names: str) -> dict[str, str]:
    return dict.fromkeys(names, kind)


def _of_a_tournament(name: str, columns: Mapping[str, str], indexed: tuple[str, ...] = ()) -> Model:
    """Its rows are replaced whenever the tournament's own stream grows. `position` keeps their order."""
    key = {"tournament": TEXT, "position": INTEGER}
    return Model(name, {**key, **columns}, tuple(key), indexed)


positions = Model("positions", {"projection": TEXT, "position": BIGINT, "version": INTEGER}, ("projection",))

soundness = Model(
    "soundness",
    _each(TEXT, "tournament", "head", "game", "season")
    | {"events": INTEGER, "damaged_stream": TEXT, "damaged_event": BIGINT, "cause": TEXT},
    ("tournament",),
)
"""What each tournament was when it was last seen whole, and any damage found since."""

tournaments = _of_a_tournament(
    "tournaments",
    _each(TEXT, "name", "id", "game", "format", "season", "status", "head")
    | _each(DATE, "date")
    | _each(INTEGER, "entrants", "rounds", "events", "k"),
)

entrants = _of_a_tournament(
    "entrants",
    _each(TEXT, "name", "status", "bot")
    | _each(INTEGER, "number", "table")
    | _each(JSON, "members", "people")
    | _each(BOOLEAN, "stand_in"),
)

entries = _of_a_tournament("entries", _each(TEXT, "name", "payment") | _each(JSON, "ids", "categories"))

purses = _of_a_tournament("purses", {"decimals": INTEGER} | _each(BIGINT, "fees", "house", "pool"))

tables = _of_a_tournament(
    "tables",
    _each(TEXT, "address", "kind", "status", "group")
    | _each(INTEGER, "round", "table")
    | _each(JSON, "seats", "sides", "scores", "marks"),
)

standings = _of_a_tournament(
    "standings",
    _each(TEXT, "name", "status", "group")
    | _each(INTEGER, "rank", "played", "stage", "group_rank")
    | _each(BIGINT, "score", "prize")
    | _each(DOUBLE, "points", "mean", "low", "high")
    | _each(JSON, "tiebreaks"),
)

standing_marks = _of_a_tournament(
    "standing_marks", {"name": TEXT, "time_outs": INTEGER, "provisional": BOOLEAN, "ids": JSON}
)

people = _of_a_tournament(
    "people",
    _each(TEXT, "person", "name_key", "name", "tag", "points")
    | _each(BIGINT, "score", "prize")
    | _each(BOOLEAN, "bot", "attended"),
    indexed=("person", "name_key"),
)

merges = _of_a_tournament("merges", _each(TEXT, "person", "into"))

appearances = _of_a_tournament(
    "appearances",
    _each(TEXT, "person", "address")
    | _each(INTEGER, "side", "place", "n")
    | _each(BIGINT, "score", "reported_at")
    | _each(JSON, "partners", "opponents", "corrections"),
    indexed=("person",),
)

hand_rulings = _of_a_tournament(
    "hand_rulings",
    _each(TEXT, "address", "status") | _each(INTEGER, "hand", "dispute") | _each(JSON, "changes"),
)

hands = Model(
    "hands",
    {"address": TEXT, "hand": INTEGER, "n": INTEGER, "at": BIGINT, "void": BOOLEAN},
    ("address", "hand"),
)

payouts = Model(
    "payouts",
    {"address": TEXT, "hand": INTEGER, "seat": INTEGER, "amount": BIGINT},
    ("address", "hand", "seat"),
)

hand_facts = Model("hand_facts", {"address": TEXT, "hand": INTEGER, "facts": JSON}, ("address", "hand"))

OF_A_TOURNAMENT = (
    tournaments,
    entrants,
    entries,
    purses,
    tables,
    standings,
    standing_marks,
    people,
    merges,
    appearances,
    hand_rulings,
)
MODELS = {model.name: model for model in (positions, soundness, *OF_A_TOURNAMENT, hands, payouts, hand_facts)}


def readable_models(shapes: Mapping[str, Shape]) -> set[str]:
    """The read models that are there, as croupier made them, and that this user may query."""
    return {
        name
        for name, shape in shapes.items()
        if name in MODELS and MODELS[name].has(shape) and shape.readable
    }
