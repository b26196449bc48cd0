"""Reading the read models: caught up or as they are, for one tournament or across all of them.

SQLAlchemy is imported only once a connection of its own is asked for.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING

from ...domain.errors import CroupierError, StoreError, UnknownName, hint, listed, quote
from ...infra.store import layout
from ...infra.store.codec import Damaged
from ...infra.store.database import Sql
from ...infra.store.log import Log
from ..shapes import TournamentRow
from . import queries, soundness
from .projector import Projector
from .soundness import Seen

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from ...infra.store.scratch import Scratch

_POSITION = "SELECT MIN(position) FROM positions"


class ReadModels:
    def __init__(self, log: Log) -> None:
        self.log = log
        self._projector = Projector(log)
        self._scratch: Scratch | None = None
        self.obstacles: dict[str, CroupierError] = {}
        """The sound tournaments that `checked` last found to have no rows, for a bug or a missing game."""

    def close(self) -> None:
        if self._scratch:
            self._scratch.close()

    def stored(self) -> set[str]:
        """Return the names of the read models that the store itself has."""
        with self.log.guarded(), self.log.database.transaction(writing=False) as sql:
            return layout.readable_models(sql.shapes())

    @contextmanager
    def as_they_are(self) -> Iterator["Connection"]:
        """Open the store's own read models, which may lag or be missing. Nothing is written."""
        from .connections import connected

        with _refusing_edits(), connected(self.log, self.log.database) as db:
            yield db

    def _writer(self) -> Projector:
        """Return the projector to write with. For a read-only store, it writes to a scratch copy."""
        if self.log.database.read_only and not self._scratch:
            from .connections import scratch_copy

            stored = self.stored()
            # Without all the others, the positions would claim rows that are not there.
            names = stored if stored == layout.MODELS.keys() else stored - {layout.positions.name}
            with _refusing_edits():
                self._scratch = scratch_copy(self.log, names)
            self._projector = Projector(self.log, self._scratch)
        return self._projector

    def catch_up(self) -> None:
        self.log.database.expect_writes()
        stop, positions = self.log.position(), self._projector.positions()
        if positions is None or min(positions.values()) < stop:
            self._writer().catch_up()

    @contextmanager
    def reading(self) -> Iterator["Connection"]:
        """Yield a connection to the read models, caught up and without a write lock.

        A tournament that was found damaged has no rows.
        """
        from .connections import connected

        stop = self.log.position()
        while True:
            self.catch_up()
            with _refusing_edits(), connected(self.log, self._projector.place) as db:
                # A rebuild may have emptied them in between.
                if (db.exec_driver_sql(_POSITION).scalar() or 0) >= stop:
                    yield db
                    return

    @contextmanager
    def _reading_plainly(self) -> Iterator[Sql]:
        """As `reading`, for plain SQL."""
        stop = self.log.position()
        while True:
            self.catch_up()
            with _refusing_edits(), self.log.guarded(), self._projector.place.snapshot() as sql:
                if (sql.run(_POSITION)[0][0] or 0) >= stop:
                    yield sql
                    return

    @contextmanager
    def reading_one(self, cup: str) -> Iterator[Sql]:
        """Open the read models, caught up, for one of the `queries` about a tournament.

        If a bug or a missing game keeps that tournament's rows out, raise that error.
        """
        with self._reading_plainly() as sql:
            if sql.run("SELECT 1 FROM tournaments WHERE tournament = ? AND head != ''", cup):
                yield sql
                return
        if self.log.last(cup) and (obstacle := self._writer().project(cup)):
            raise obstacle
        with self._reading_plainly() as sql:
            yield sql

    def _refuse_obstacles(self, leave_out: Collection[str] = ()) -> None:
        for cup, obstacle in self.obstacles.items():
            if cup not in leave_out:
                obstacle.args = (f"{obstacle} To count the other tournaments, add --leave-out {cup}.",)
                raise obstacle

    @contextmanager
    def across(
        self, leave_out: Collection[str] = (), game: str | None = None, season: str | None = None
    ) -> Iterator["Connection"]:
        """Yield a connection for a query across all tournaments but those in `leave_out`.

        The query is refused if a tournament that might count for that `game` and `season` is damaged.
        """
        from .connections import without

        self._require_countable(leave_out, game, season)
        with self.reading() as db, without(self.log, db, leave_out) if leave_out else nullcontext(db) as rest:
            yield rest

    def tournaments(self, leave_out: Collection[str]) -> list[TournamentRow]:
        """Return every tournament but those in `leave_out`. It is refused as `across` is."""
        self._require_countable(leave_out, None, None)
        with self._reading_plainly() as sql:
            return [row for row in queries.tournaments(sql) if row.name not in leave_out]

    def _require_countable(self, leave_out: Collection[str], game: str | None, season: str | None) -> None:
        checked = self.checked()
        for cup in leave_out:
            if cup not in checked:
                raise UnknownName(f"No tournament is named {quote(cup)}.{hint(cup, checked)}")
        soundness.refuse_damaged(checked, leave_out, game, season)
        self._refuse_obstacles(leave_out)

    def checked(self) -> dict[str, Seen]:
        """Return each tournament's row of `soundness`, with any damage.

        A tournament's own stream is checked anew. Damage at its tables is as last found, by `rebuild` or in
        projecting hands.
        """
        with self._reading_plainly() as sql:
            remembered = {row[0]: Seen(*row) for row in sql.run("SELECT * FROM soundness")}
            heads = {row[0]: row[1] for row in sql.run("SELECT tournament, head FROM tournaments")}
        found, self.obstacles = {}, {}
        for cup in sorted({*self.log.tournaments(), *remembered}):
            seen = (
                remembered[cup]
                if cup in remembered and isinstance(remembered[cup].events, int)
                else Seen(cup)
            )
            try:
                if soundness.check_stream(self.log, seen) != heads.get(cup):
                    self.log.forget(cup)
                    if obstacle := self._writer().project(cup):
                        self.obstacles[cup] = obstacle
                    seen = self._projector.recall(cup)
            except Damaged as damage:
                seen = soundness.found_damaged(self.log, seen, damage)
            found[cup] = seen
        return found

    def rebuild(self, report: Callable[[int], None]) -> None:
        """Fill the read models again. If any stream is damaged, say so once the rest is done."""
        if self.log.database.read_only:
            database = self.log.database
            raise StoreError(f"{database.name} {database.why_read_only}, so it cannot be rebuilt.")
        self._projector.start_again()
        cups = self.log.tournaments()
        for cup in cups:
            self.log.forget(cup)
        self._projector.catch_up(report)
        for cup in cups:
            self.log.forget(cup)
            self._projector.note_check(cup, _first_damage(self.log, cup))
        if damages := {cup: seen.damage for cup, seen in self.checked().items() if seen.damage}:
            raise soundness.DamagedTournaments(damages, f"All but {listed(damages)} was rebuilt")
        self._refuse_obstacles()


def _first_damage(log: Log, cup: str) -> Damaged | None:
    """Return the first damage in the numbers and hashes of a tournament's streams. Play is not judged."""
    from ...tournaments.proof.snapshot import Snapshot
    from ...tournaments.proof.verification import Verifier

    verdict = Verifier(cup, judging=False).verify(Snapshot(log, cup).rows(), lambda events: None)
    return None if verdict.ok else Damaged(verdict.address or cup, verdict.n or 1, verdict.cause or "")


@contextmanager
def _refusing_edits() -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError) as error:
        raise StoreError(f"A read model holds something that it cannot ({error}). Run rebuild.") from error
