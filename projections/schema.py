"""The read models' tables. docs/events.md describes them for those who query them."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Date, Double, Integer, MetaData, Table, Text

VERSION = 1
"""Raised when a table here changes. Read models of another version are dropped and rebuilt."""

metadata = MetaData()


def _of_a_tournament(name: str, *columns: Column) -> Table:  # type: ignore[type-arg]
    """Its rows are replaced whenever the tournament's own stream grows. `position` keeps their order."""
    keys = Column("tournament", Text, primary_key=True), Column("position", Integer, primary_key=True)
    return Table(name, metadata, *keys, *columns)


positions = Table(
    "positions",
    metadata,
    Column("projection", Text, primary_key=True),
    Column("position", BigInteger, nullable=False),
    Column("version", Integer, nullable=False),
)

tournaments = _of_a_tournament(
    "tournaments",
    *(Column(name, Text) for name in ("name", "id", "game", "format", "season", "status", "head")),
    Column("date", Date),
    *(Column(name, Integer) for name in ("entrants", "rounds", "events", "k")),
)

entrants = _of_a_tournament(
    "entrants",
    *(Column(name, Text) for name in ("name", "status", "bot")),
    *(Column(name, Integer) for name in ("number", "table")),
    *(Column(name, JSON) for name in ("members", "people")),
    Column("stand_in", Boolean),
)

tables = _of_a_tournament(
    "tables",
    *(Column(name, Text) for name in ("address", "kind", "status", "group")),
    *(Column(name, Integer) for name in ("round", "table")),
    *(Column(name, JSON) for name in ("seats", "sides", "scores", "marks")),
)

standings = _of_a_tournament(
    "standings",
    *(Column(name, Text) for name in ("name", "status", "group")),
    *(Column(name, Integer) for name in ("rank", "played", "stage", "group_rank")),
    *(Column(name, BigInteger) for name in ("score", "prize")),
    *(Column(name, Double) for name in ("points", "mean", "low", "high")),
    Column("tiebreaks", JSON),
)

people = _of_a_tournament(
    "people",
    Column("person", Text, index=True),
    Column("name_key", Text, index=True),
    *(Column(name, Text) for name in ("name", "tag", "points")),
    *(Column(name, BigInteger) for name in ("score", "prize")),
    *(Column(name, Boolean) for name in ("bot", "attended")),
)

merges = _of_a_tournament("merges", Column("person", Text), Column("into", Text))

appearances = _of_a_tournament(
    "appearances",
    Column("person", Text, index=True),
    Column("address", Text),
    *(Column(name, Integer) for name in ("side", "place", "n")),
    *(Column(name, BigInteger) for name in ("score", "reported_at")),
    *(Column(name, JSON) for name in ("partners", "opponents", "corrections")),
)

hands = Table(
    "hands",
    metadata,
    Column("address", Text, primary_key=True),
    Column("hand", Integer, primary_key=True),
    Column("n", Integer, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("void", Boolean, nullable=False),
)

payouts = Table(
    "payouts",
    metadata,
    Column("address", Text, primary_key=True),
    Column("hand", Integer, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("amount", BigInteger, nullable=False),
)

OF_A_TOURNAMENT = (tournaments, entrants, tables, standings, people, merges, appearances)
