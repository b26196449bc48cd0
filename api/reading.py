"""How tournaments and people stand."""

import builtins
import datetime

from msgspec.structs import replace

from ..domain.address import read_address
from ..domain.tournament.tournament import Tournament
from ..infra.plugins import find_game
from ..projections import rows, shapes
from ..projections.reports import charts, overview
from ..projections.sql import soundness
from ..tournaments.streams import open_tournament
from .opened import Cups, Opened, cup_alone


class Reading(Opened):
    def list(self, *, leave_out: Cups = ()) -> builtins.list[shapes.TournamentRow]:
        """Every tournament. Like `leaderboard`, `season` and `player`, it fails if one is damaged."""
        from ..projections.sql import queries

        with self._across(leave_out) as db:
            return queries.tournaments(db)

    def names(self) -> builtins.list[str]:
        """The name of every tournament in the log, damaged or not."""
        return self._log.tournaments()

    def summary(self, cup: str) -> shapes.TournamentRow:
        """As `tournament`, but straight from the log, so that nothing is written."""
        stream = open_tournament(self._log, read_address(cup).cup)
        return rows.tournament_row(stream.tournament, stream.chain.hash)

    def _intact(self, cup: str) -> Tournament:
        """A tournament to rank straight from the log, where an altered event would still be read."""
        tournament, _ = self._at(cup)
        soundness.check_stream(self._log, soundness.Seen(tournament.name))
        return tournament

    def tournament(self, cup: str) -> shapes.TournamentRow:
        from ..projections.sql import queries

        with self._models.reading() as db:
            return queries.tournament(db, read_address(cup).cup)

    def status(self, cup: str) -> shapes.Status:
        """Where a tournament stands, which tables are still out, and what to do next."""
        return overview.status(open_tournament(self._log, read_address(cup).cup))

    def state(self, cup: str) -> str:
        """`entering`, `playing`, `finished` or `abandoned`."""
        return self._at(cup)[0].status

    def next_command(self, cup: str) -> tuple[str, ...]:
        return overview.next_command(self._at(cup)[0])

    def entrants(self, cup: str) -> builtins.list[shapes.EntrantRow]:
        from ..projections.sql import queries

        with self._models.reading() as db:
            return queries.entrants(db, cup_alone(cup))

    def tables(self, address: str, *, plan: bool = False) -> builtins.list[shapes.TableRow]:
        """Who sits where. With `plan`, the rounds to come, where the format fixes them."""
        from ..projections.sql import queries

        where = read_address(address)
        if plan:
            return [row for row in overview.plan(self._at(address)[0]) if where.round in (None, row.round)]
        with self._models.reading() as db:
            found = queries.tables(db, where)
        dealt = (
            row.status == "waiting" and (last := self._log.last(row.address)) and last.originator_version > 1
            for row in found
        )
        return [
            replace(row, status="playing") if playing else row
            for row, playing in zip(found, dealt, strict=True)
        ]

    def standings(
        self, cup: str, *, after_round: int | None = None, as_published: bool = False
    ) -> builtins.list[shapes.Standing]:
        """Best first. `as_published` gives them as they were before any later correction or ruling."""
        from ..projections.sql import queries

        where = read_address(cup)
        if (after_round := where.round if after_round is None else after_round) is None and not as_published:
            with self._models.reading() as db:
                return queries.standings(db, where.cup)
        tournament = self._intact(cup)
        number = tournament.round_at(
            where._replace(round=max(tournament.rounds, default=1) if after_round is None else after_round)
        ).number
        return rows.standing_rows(
            overview.as_first_published(self._log, where.cup, number) if as_published else tournament, number
        )

    def explain(self, cup: str, name: str, *, after_round: int | None = None) -> shapes.Explanation:
        """Each round's part in an entrant's place."""
        return overview.explain(self._intact(cup), name, after_round)

    def prizes(self, cup: str) -> builtins.list[shapes.Prize]:
        return rows.prize_rows(self._intact(cup))

    def race(self, cup: str, *, after_round: int | None = None) -> charts.Race:
        return charts.race(self._at(cup)[0], after_round)

    def brackets(self, cup: str) -> builtins.list[charts.Bracket]:
        return charts.brackets(self._at(cup)[0])

    def leaderboard(self, game: str | None = None, *, leave_out: Cups = ()) -> builtins.list[shapes.Rating]:
        from ..projections.reports import people

        game = find_game(game).id if game else None
        with self._across(leave_out, game=game) as db:
            return people.leaderboard(db, game)

    def season(
        self, name: str, *, rank_by: str = "score", best: int | None = None, leave_out: Cups = ()
    ) -> builtins.list[shapes.SeasonRow]:
        from ..projections.reports import people

        with self._across(leave_out, season=name) as db:
            return people.season(db, name, rank_by.lower(), best)

    def player(
        self,
        name: str,
        *,
        from_: datetime.date | None = None,
        to: datetime.date | None = None,
        leave_out: Cups = (),
    ) -> builtins.list[shapes.Appearance]:
        from ..projections.reports import people

        with self._across(leave_out) as db:
            return people.appearances(db, name, from_, to)

    def streams_grown(self, after: int, stop: int) -> builtins.list[str]:
        """The tournaments and tables that have an event between these two positions."""
        return [*dict.fromkeys(str(stored.originator_id) for stored in self._log.notifications(after, stop))]
