"""People from week to week: their ratings, seasons and tables, and who is who."""

import datetime
from typing import Literal, overload

from ..domain.errors import BadInput
from ..domain.names import tidy, with_id
from ..infra.plugins import find_game
from ..projections import shapes
from ..projections.people_shapes import (
    Appearance,
    PlayerRecord,
    Rating,
    SeasonRow,
)
from ..tournaments.commands.desk import Desk
from .flags import command
from .opened import Cups, Opened, cup_alone


class People(Opened):
    def _merge(self, name: str, into: str) -> shapes.Receipt:
        """Record that two people are one person, in ratings and seasons too (TN-54)."""
        cup, merged = self._people().merging(name, into)
        return self._do(cup, lambda desk: desk.record(merged))[1]

    def _split(self, name: str, cup: str, id: str | None = None) -> shapes.Receipt:
        """Make a tournament's person somebody other than their namesake elsewhere (TN-54)."""
        people, tag = self._people(), id and tidy(id, "id")

        def work(desk: Desk) -> None:
            desk.record(split := people.splitting(name, desk.tournament, tag))
            label = with_id(desk.tournament.people[split.person].name, split.tag)
            how = f" Enter them with --id {split.tag} from now on." if split.tag else ""
            desk.notes.append(
                f"{label} of {desk.tournament.name} has a rating and a season of their own.{how}"
            )

        return self._do(cup_alone(cup), work)[1]

    @command()
    def leaderboard(self, game: str | None = None, *, leave_out: Cups = ()) -> list[Rating]:
        """Return the ratings in one game, or in each, best first (TN-49)."""
        from ..projections.reports import people

        game = find_game(game).id if game else None
        with self._across(leave_out, game=game) as db:
            return people.leaderboard(db, game)

    @command()
    def season(
        self, name: str, *, rank_by: str = "score", best: int | None = None, leave_out: Cups = ()
    ) -> list[SeasonRow]:
        """Rank people over a season's finished tournaments, or over each one's `best` few (TN-55)."""
        from ..projections.reports import people

        with self._across(leave_out, season=name) as db:
            return people.season(db, name, rank_by.lower(), best)

    @overload
    def player(
        self,
        name: str,
        *,
        from_: datetime.date | None = None,
        to: datetime.date | None = None,
        leave_out: Cups = (),
    ) -> list[Appearance]: ...
    @overload
    def player(
        self,
        name: str,
        *,
        totals: Literal[True],
        from_: datetime.date | None = None,
        to: datetime.date | None = None,
        leave_out: Cups = (),
    ) -> PlayerRecord: ...
    @overload
    def player(self, name: str, *, merge_into: str) -> shapes.Receipt: ...
    @overload
    def player(self, name: str, *, split: str, id: str | None = None) -> shapes.Receipt: ...
    @command()
    def player(
        self,
        name: str,
        *,
        from_: datetime.date | None = None,
        to: datetime.date | None = None,
        totals: bool = False,
        merge_into: str | None = None,
        split: str | None = None,
        id: str | None = None,
        leave_out: Cups = (),
    ) -> object:
        """Return one person's tables, or mend who the person is.

        `totals` returns the tables with their totals, and with the results against each opponent.
        `merge_into` makes them one with another person. `split` names a tournament in which the name was a
        namesake's.
        """
        from ..projections.reports.player import player_record

        if (merge_into and split) or (id and not split):
            raise BadInput("Give --merge-into NAME, or --split CUP with perhaps --id.")
        if merge_into:
            return self._merge(name, merge_into)
        if split:
            return self._split(name, split, id)
        if from_ and to and from_ > to:
            raise BadInput(f"--from {from_} is later than --to {to}.")
        with self._across(leave_out) as db:
            record = player_record(db, self._log, name, from_, to)
        return record if totals else list(record.tables)
