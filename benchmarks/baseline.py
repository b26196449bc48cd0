"""The textbook way to use eventsourcing, with no rules at all, and the bare limit of SQLite."""

import sqlite3
from contextlib import closing

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from measuring import seconds

PER_COMMIT, PER_TABLE = 70, 840


class Table(Aggregate):
    def __init__(self) -> None:
        self.cards: list[tuple[int, str]] = []

    @event("CardPlayed")
    def play(self, seat: int, card: str) -> None:
        self.cards.append((seat, card))


def textbook(path: str, tables: int) -> tuple[float, float]:
    """Events a second written, with a commit for each 70, and then replayed."""
    with Application({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": path}) as app:
        ids = []

        def write() -> None:
            for _ in range(tables):
                ids.append((table := Table()).id)
                for number in range(2, PER_TABLE + 1):
                    table.play(number % 3 + 1, "AS")
                    if number % PER_COMMIT == 0:
                        app.save(table)

        written = seconds(write)
        replayed = seconds(lambda: [len(app.repository.get(each).cards) for each in ids])
    return tables * PER_TABLE / written, tables * PER_TABLE / replayed


def bare_limit(path: str, source: str) -> float:
    """Rows a second by `executemany`, with a store's own rows ready made and no triggers."""
    with closing(sqlite3.connect(source)) as store:
        rows = store.execute("SELECT * FROM stored_events").fetchall()
        (table,) = store.execute("SELECT sql FROM sqlite_master WHERE name = 'stored_events'").fetchone()
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; {table}")

        def write() -> None:
            for start in range(0, len(rows), 20_000):
                with db:
                    db.executemany("INSERT INTO stored_events VALUES (?,?,?,?)", rows[start : start + 20_000])

        return len(rows) / seconds(write)
