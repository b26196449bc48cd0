"""Keeping the read models up with the log. They can be emptied and filled again to the same rows.

This module uses plain SQL, because every command that writes ends here, and SQLAlchemy is slow to import. No
table is ever dropped, so the views, indexes and grants that users put on the read models stay.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, cast

from ...domain.errors import Bug, GameNotInstalled, StoreError
from ...domain.language import ENGLISH, speaking
from ...domain.table.events import HandSettled, HandTakenBack
from ...domain.tournament.events import TOURNAMENT_EVENTS
from ...infra import diagnostics
from ...infra.store import layout
from ...infra.store.codec import Damaged, Row, decode
from ...infra.store.database import ForeignTable, Place, Sql
from ...infra.store.log import PAGE, Log
from ...tournaments.proof.damage import reporting_damage
from ...tournaments.streams import TournamentStream, open_tournament
from . import soundness
from .fact_rows import UNREAD, facts_as_stored
from .lasting_rows import NOTHING, Lasting, lasting_rows
from .tournament_rows import MOST_HANDS, Values, rows_of, within_reach

HANDS, TOURNAMENTS = "hands", "tournaments"
_TOURNAMENT_TOPICS = [kind.type for kind in TOURNAMENT_EVENTS]
_AS_TEXT: dict[str, Callable[[Any], str]] = {layout.JSON: json.dumps, layout.DATE: str}


class Projector:
    def __init__(self, log: Log, place: Place | None = None) -> None:
        """The read models are in the log's own database, unless another `place` is given."""
        self.log, self.place = log, place or log.database
        self._facts_given: dict[str, Mapping[int, str]] = {}

    @contextmanager
    def _transaction(self, writing: bool) -> Iterator[Sql]:
        with self.log.guarded(), self.place.transaction(writing) as sql:
            # Checked before every write, since a user may have replaced a read model with a table of their
            # own.
            shapes = sql.shapes() if writing else {}
            if foreign := [
                n for n, model in layout.MODELS.items() if n in shapes and not model.has(shapes[n])
            ]:
                raise ForeignTable(self.place.name, foreign)
            yield sql

    def positions(self) -> dict[str, int] | None:
        """Return how far in the log each projection has got, or None if the read models must start again."""
        with self._transaction(writing=False) as sql:
            found = _positions(sql)
        # A position past the log's end would pass over the events to come.
        return found if found and max(found.values()) <= self.log.position() else None

    def start_again(self, unless_usable: bool = False) -> None:
        """Make the read models that are missing, and empty the rest."""
        with self._transaction(writing=True) as sql:
            if unless_usable and (found := _positions(sql)) and max(found.values()) <= self.log.position():
                return
            there = sql.shapes()
            for model in layout.MODELS.values():
                for statement in () if model.name in there else model.create_statements():
                    sql.run(statement)
            if not sql.run("SELECT 1 FROM soundness LIMIT 1"):
                soundness.remember_projected(sql, self.log.tournaments())
            for name in layout.MODELS.keys() - {layout.soundness.name}:
                sql.run(f"DELETE FROM {name}")
            start = [(projection, 0, layout.VERSION) for projection in (HANDS, TOURNAMENTS)]
            sql.run_many(layout.positions.insert_statement(), start)

    @speaking(ENGLISH)
    def catch_up(self, report: Callable[[int], None] = lambda position: None) -> None:
        # A filtered page gives no position, so the end is fixed first.
        stop = self.log.position()
        found = self._usable_positions()
        hands, tournaments = found[HANDS], found[TOURNAMENTS]
        while hands < stop:
            report(hands := self._project_hands(hands, stop))
        while tournaments < stop:
            tournaments = self._project_tournaments(tournaments, stop)

    @speaking(ENGLISH)
    def take_facts(self, facts: Mapping[str, Mapping[int, str]]) -> None:
        """Take the facts of hands that were just stored, by table and event, so as not to read them back.

        Once a page of them has come the hands are projected, so few are ever held.
        """
        self._facts_given.update(facts)
        if sum(len(hands) or 1 for hands in self._facts_given.values()) >= PAGE:
            # The run need not stop for this. If the trouble lasts, its own `catch_up` will tell of it.
            with suppress(StoreError):
                stop, hands = self.log.position(), self._usable_positions()[HANDS]
                while hands < stop:
                    hands = self._project_hands(hands, stop)
            self._facts_given.clear()

    def _usable_positions(self) -> dict[str, int]:
        while (found := self.positions()) is None:
            self.start_again(unless_usable=True)
        return found

    def _project_hands(self, start: int, stop: int) -> int:
        """Project one page of settled hands, and return the position reached.

        The rows and the position commit together, or a crash would count a payout twice. A hand that is
        taken back loses its rows, so that sums and counts need know nothing of it.
        """
        page = self.log.page(start, stop, [HandSettled.type, HandTakenBack.type])
        hands, payouts, damages = list[Sequence[object]](), list[Sequence[object]](), list[Damaged]()
        taken_back, hand_settled_by = list[Sequence[object]](), defaultdict[str, dict[int, int]](dict)
        for stored in page:
            try:
                entry = decode(cast(Row, stored))
            except Damaged as damage:
                damages.append(damage)
                continue
            if isinstance(settled := entry.event, HandSettled) and 0 < settled.hand <= MOST_HANDS:
                address, hand, at = entry.originator_id, settled.hand, within_reach(entry.body.at)
                hands.append((address, hand, entry.originator_version, at, settled.void))
                hand_settled_by[address][entry.originator_version] = hand
                amounts = enumerate(map(within_reach, settled.payouts), start=1)
                payouts += [(address, hand, seat, amount) for seat, amount in amounts]
            elif isinstance(entry.event, HandTakenBack) and 0 < entry.event.hand <= MOST_HANDS:
                taken_back.append((entry.originator_id, entry.event.hand))
        facts = [row for table, its in hand_settled_by.items() for row in self._fact_rows(table, its)]
        with self._transaction(writing=True) as sql:
            if (position := _position(sql, HANDS)) != start:
                return position
            for model, rows in (layout.hands, hands), (layout.payouts, payouts), (layout.hand_facts, facts):
                # Only a forged table numbers two hands alike, and verify names it.
                sql.run_many(f"{model.insert_statement()} ON CONFLICT DO NOTHING", rows)
                sql.run_many(f"DELETE FROM {model.name} WHERE address = ? AND hand = ?", taken_back)
            for found in damages:
                soundness.remember(sql, soundness.recall(sql, _cup(found.stream)).with_damage(found))
            return _save(sql, HANDS, page[-1].id if len(page) == PAGE else stop)

    def _fact_rows(self, table: str, hand_settled_by: dict[int, int]) -> list[Sequence[object]]:
        found = self._facts_given.get(table, {})
        if not hand_settled_by.keys() <= found.keys():
            found = facts_as_stored(self.log, table, min(hand_settled_by), max(hand_settled_by))
        return [(table, hand, found.get(n, UNREAD)) for n, hand in hand_settled_by.items()]

    def _project_tournaments(self, start: int, stop: int) -> int:
        """Replace the rows of each tournament that has changed, and return the position reached.

        The rows are replaced, not added to, so doing this twice does no harm.
        """
        changed = dict.fromkeys(
            _cup(str(n.originator_id)) for n in self.log.notifications(start, stop, _TOURNAMENT_TOPICS)
        )
        for cup in changed:
            self.project(cup)
            if len(changed) > 1:
                self.log.forget(cup)
        with self._transaction(writing=True) as sql:
            # If a rebuild began meanwhile, the position is back at 0, and the work starts again from there.
            position = _position(sql, TOURNAMENTS)
            return _save(sql, TOURNAMENTS, max(position, stop)) if position >= start else position

    def project(self, cup: str) -> Bug | GameNotInstalled | None:
        """Replace a tournament's rows. If they cannot be made, delete them, so that other tournaments go on.

        Damage is remembered in `soundness`. A bug or a missing game is only returned, since it may be gone
        the next time that the rows are wanted.
        """
        seen = self.recall(cup)
        try:
            soundness.check_stream(self.log, seen)
            with reporting_damage(self.log, cup):
                self._replace(cup, open_tournament(self.log, cup))
        except (Bug, GameNotInstalled) as obstacle:
            diagnostics.info("left out", tournament=cup, cause=str(obstacle))
            with self._transaction(writing=True) as sql:
                _delete(sql, cup)
            return obstacle
        except Damaged as damage:
            diagnostics.info("left out", tournament=cup, cause=str(damage))
            seen = soundness.found_damaged(self.log, seen, damage)
            with self._transaction(writing=True) as sql:
                _delete(sql, cup)
                soundness.remember(sql, seen)
        return None

    def _replace(self, cup: str, stream: TournamentStream) -> None:
        diagnostics.debug("projecting", tournament=cup, events=stream.version)
        with self._transaction(writing=True) as sql:
            seen = soundness.recall(sql, cup)
            if seen.events > stream.version and seen.head != stream.chain.hash:
                # Another process has got further. If a rebuild has taken its rows since, they are due again.
                # A log that is only glancing gives the new events once it has been asked where it ends.
                self.log.position()
                stream = open_tournament(self.log, cup)
            lasting = lasting_rows(self.log, sql, stream)
            _delete(sql, cup, lasting)
            for table, values in rows_of(stream, lasting):
                model = layout.MODELS[table.name]
                sql.run_many(model.insert_statement(), _plain(model, values))
            soundness.remember(sql, seen.whole(stream))

    def recall(self, cup: str) -> soundness.Seen:
        with self._transaction(writing=False) as sql:
            return soundness.recall(sql, cup)

    def note_check(self, cup: str, damage: Damaged | None) -> None:
        """Record what a check of a tournament's whole log found.

        With no `damage`, any damage remembered in the streams of its tables is forgotten.
        """
        with self._transaction(writing=True) as sql:
            seen = soundness.recall(sql, cup)
            if damage:
                soundness.remember(sql, seen.with_damage(damage))
            elif seen.damaged_stream != cup:
                soundness.remember(sql, seen._replace(damaged_stream=None, damaged_event=None, cause=None))


def _cup(stream: str) -> str:
    return stream.partition("/")[0]


def _positions(sql: Sql) -> dict[str, int] | None:
    if layout.readable_models(sql.shapes()) != layout.MODELS.keys():
        return None
    rows = sql.run("SELECT projection, position FROM positions WHERE version = ?", layout.VERSION)
    found = {projection: position for projection, position in rows if isinstance(position, int)}
    return found if found.keys() == {HANDS, TOURNAMENTS} else None


def _position(sql: Sql, projection: str) -> int:
    return int(sql.run("SELECT position FROM positions WHERE projection = ?", projection)[0][0])


def _save(sql: Sql, projection: str, position: int) -> int:
    sql.run("UPDATE positions SET position = ? WHERE projection = ?", position, projection)
    return position


def _delete(sql: Sql, cup: str, lasting: Lasting = NOTHING) -> None:
    for model in layout.OF_A_TOURNAMENT:
        if model in lasting.rows:
            sql.run(
                f"DELETE FROM {model.name} WHERE tournament = ? AND position > ?", cup, lasting.rows[model]
            )
        else:
            sql.run(f"DELETE FROM {model.name} WHERE tournament = ?", cup)


def _plain(model: layout.Model, rows: Iterable[Values]) -> Iterator[Sequence[object]]:
    """Return the rows as lists of values that both the SQLite and the PostgreSQL driver accept."""
    columns = [(name, _AS_TEXT.get(kind)) for name, kind in model.columns.items()]
    return ([as_text(row[name]) if as_text else row[name] for name, as_text in columns] for row in rows)
