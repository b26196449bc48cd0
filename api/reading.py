"""How tournaments and people stand."""

import builtins
from typing import overload

from msgspec.structs import replace

from ..domain.address import read_address
from ..projections import rows, shapes
from ..projections.reports import overview
from ..projections.sql import queries
from ..tournaments.proof.damage import reporting_damage
from .flags import command
from .opened import Cups, Opened, cup_alone, cups_alone


class Reading(Opened):
    @command()
    def list(self, *, leave_out: Cups = ()) -> builtins.list[shapes.TournamentRow]:
        """Return every tournament. Raises `StoreError` if one is damaged and is not in `leave_out`."""
        return self._models.tournaments(cups_alone(leave_out))

    @command()
    def status(self, cup: str) -> shapes.Status:
        """Return where a tournament stands, which tables are still out, and what to do next."""
        return overview.directors_status(self._log, self._stream(cup))

    @command()
    def entrants(self, cup: str) -> builtins.list[shapes.EntrantRow]:
        """Return everyone who has entered, in order of entry."""
        with self._models.reading_one(cup_alone(cup)) as sql:
            return queries.entrants(sql, cup_alone(cup))

    @command()
    def tables(self, address: str, *, plan: bool = False) -> builtins.list[shapes.TableRow]:
        """Return who sits where. With `plan`, return the rounds to come, where the format fixes them."""
        where = read_address(address)
        if plan:
            with reporting_damage(self._log, where.cup):
                return [*overview.plan(self._log, where.cup, where.round, where.round)]
        with self._models.reading_one(where.cup) as sql:
            found = queries.tables(sql, where)
        dealt = (
            row.status == "waiting" and (last := self._log.last(row.address)) and last.originator_version > 1
            for row in found
        )
        return [
            replace(row, status="playing") if playing else row
            for row, playing in zip(found, dealt, strict=True)
        ]

    @overload
    def standings(
        self, cup: str, *, after_round: int | None = None, as_published: bool = False
    ) -> builtins.list[shapes.Standing]: ...
    @overload
    def standings(self, cup: str, *, explain: str, after_round: int | None = None) -> shapes.Explanation: ...
    @command()
    def standings(
        self,
        cup: str,
        *,
        after_round: int | None = None,
        as_published: bool = False,
        explain: str | None = None,
    ) -> object:
        """Return the standings, best first.

        `as_published` gives them, and the prizes, as they were before any later correction or ruling.
        `explain` names an entrant, and returns instead what each round gave to that entrant's place.
        """
        where = read_address(cup)
        after_round = where.round if after_round is None else after_round
        if explain and not as_published:
            return overview.explain(self._intact(cup), explain, after_round)
        if after_round is None and not as_published:
            with self._models.reading_one(where.cup) as sql:
                return queries.standings(sql, where.cup)
        tournament = self._intact(cup)
        number = tournament.round_at(
            where._replace(round=max(tournament.rounds, default=1) if after_round is None else after_round)
        ).number
        if as_published:
            with_prizes = tournament.finished and number == max(tournament.rounds)
            tournament = overview.as_first_published(self._log, where.cup, number)
            if with_prizes:
                tournament.paid = overview.prizes_first_paid(self._log, where.cup)
        return (
            overview.explain(tournament, explain, number)
            if explain
            else rows.standing_rows(tournament, number)
        )
