"""What the prompt and the server need in order to keep people's tables going."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from typing import TYPE_CHECKING

from ...domain.address import stream_id
from ...infra.store.marks import Marks
from ...projections.history.account import TableAccount
from ...projections.history.feeds import public_notices
from ...projections.history.meanwhile import Seen
from ...projections.history.notes import Note, Notes
from ...projections.history.steps import Step
from ...projections.reports import seat
from ...projections.shapes import Recorded, moment
from ...tournaments.commands.desk import Desk
from ...tournaments.commands.recording import real_table, record_hands
from ...tournaments.play import live
from ...tournaments.proof.damage import reporting_damage
from ...tournaments.streams import open_table
from ..club import Club
from ..opened import cup_alone

if TYPE_CHECKING:
    from ...tournaments.imports.typed_line import Cells, TypedLine


class Hosting(Club):
    @cached_property
    def _marks(self) -> Marks:
        return Marks(self._log)

    def tend(self, table: str) -> datetime.datetime | None:
        """Deal, move the bots, and move for a seat whose time is up. Return the next deadline."""
        tournament, fixture, _ = self._sitting(table, None)
        _, due = self._tend(tournament, fixture)
        return moment(due) if due else None

    @contextmanager
    def acting_as(self, by: str) -> Iterator[None]:
        """Record `by` as the author of the commands run inside the `with` block."""
        usual, self.by = self.by, by
        try:
            yield
        finally:
            self.by = usual

    @contextmanager
    def having_seen(self, seen: Seen | None) -> Iterator[None]:
        """Refuse a command inside the `with` block if what it changes is no longer as it was `seen`."""
        self._seen = seen
        try:
            yield
        finally:
            self._seen = None

    @contextmanager
    def as_of(self, moment: datetime.datetime) -> Iterator[None]:
        """Judge clocks, inside the `with` block, as they stood when a request arrived."""
        self._as_of = round(moment.timestamp() * 1_000_000)
        try:
            yield
        finally:
            self._as_of = None

    def people_named(self, cup: str, names: Sequence[str]) -> list[str]:
        """Return the name by which the tournament knows each of these people, once each."""
        tournament, _ = self._at(cup)
        labels = tournament.labels()
        return [*dict.fromkeys(labels[tournament.person_named(name)] for name in names)]

    def typed_line(self, table: str, *, as_written: bool = False) -> "TypedLine":
        """Return a blank line for a table's next hand, to be typed a field at a time."""
        from ...tournaments.imports.typed_line import TypedLine

        sheet, where = self._score_sheet(table), self._at(table)[1]

        def begin(desk: Desk) -> "TypedLine":
            fixture = desk.tournament.fixture_at(where)
            return TypedLine(sheet, desk.table(fixture), real_table(desk, fixture), as_written)

        # After a dry run the table is forgotten, so no later command changes the one that the line holds.
        return self._do(table, begin, dry_run=True)[2]

    def record_line(self, table: str, cells: "Cells", as_written: bool, *, dry_run: bool = False) -> Recorded:
        """Record one hand from the cells of a typed line."""
        written = [("", partial(self._score_sheet(table).record, cells))]
        return self._record(table, lambda desk, at: record_hands(desk, at, written, as_written), (), dry_run)

    def table_of(self, cup: str, name: str) -> str | None:
        """Return the address of the open table at which a person sits, or None."""
        tournament, _ = self._at(cup)
        fixture = live.table_of(tournament, tournament.person_named(name))
        return stream_id(tournament.name, fixture.address) if fixture else None

    def tables_in_play(self, cup: str) -> list[str]:
        """Return the addresses of the open tables at which croupier deals."""
        tournament, _ = self._at(cup)
        return [
            stream_id(tournament.name, address)
            for address in tournament.open
            if not tournament.settings.real_cards
        ]

    def sits_at(self, table: str, name: str) -> bool:
        tournament, where = self._at(table)
        return live.first_seat(tournament.fixture_at(where), tournament.person_named(name)) is not None

    def notices(self, cup: str, after: int = 0) -> list[Step]:
        """Return the public part of the tournament's own events after number `after`."""
        stream = self._stream(cup_alone(cup))
        with self._speaking(stream.tournament):
            return public_notices(self._log, stream, after)

    def news(self, table: str, as_: str | None = None, after: int = 0) -> list[Step]:
        """Return the events that a person, or the public, has been shown at a table.

        The first `after` of those events are left out.
        """
        tournament, fixture, person = self._sitting(table, as_)
        with reporting_damage(self._log, stream_id(tournament.name, fixture.exact_address)):
            stream = open_table(self._log, tournament.name, fixture.address)
            with self._speaking(tournament):
                return seat.news(tournament, fixture, stream, live.player_at(fixture, person), max(after, 0))

    def notes(self, table: str, as_: str | None = None) -> tuple[Note, ...]:
        """Return a table's corrections and rulings, and how it stands, as a person or the public is told."""
        tournament, fixture, person = self._sitting(table, as_)
        with reporting_damage(self._log, stream_id(tournament.name, fixture.exact_address)):
            entries = open_table(self._log, tournament.name, fixture.address).entries
            with self._speaking(tournament):
                return Notes(
                    TableAccount(tournament, fixture, entries), live.player_at(fixture, person)
                ).on_table()

    def events_seen(self, table: str, as_: str) -> int:
        """Return how many events a person has been shown at a table."""
        tournament, fixture, person = self._sitting(table, as_)
        with reporting_damage(self._log, stream_id(tournament.name, fixture.exact_address)):
            stream = open_table(self._log, tournament.name, fixture.address)
            return len(stream.seen_by(live.player_at(fixture, person)))

    def entropy(self, table: str, as_: str, entropy: str, commitment: str | None = None) -> None:
        """Mix a person's own text into the table's next shuffle, if that has the `commitment` given."""
        tournament, fixture, person = self._sitting(table, as_)
        self._tend(tournament, fixture)
        self._do_at(
            tournament.name,
            fixture,
            lambda desk, at: live.give_entropy(desk, at, person or "", entropy, commitment),
        )

    def streams_grown(self, after: int, stop: int) -> list[str]:
        """Return the tournaments and tables that have an event between these two positions in the log."""
        return self._log.streams_grown(after, stop)

    def catch_up(self) -> None:
        """Bring the read models up with the log, for those who query them in SQL."""
        self._models.catch_up()
