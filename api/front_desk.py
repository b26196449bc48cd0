"""The part of a club that takes results and says how things stand. It loads far sooner than the whole."""

import builtins
from contextlib import suppress

from ..domain.address import read_address
from ..domain.engine.match import Scoring
from ..infra.store.codec import Damaged
from ..projections import rows, shapes
from ..projections.reports import next_steps
from ..projections.reports.overview import as_first_published
from ..projections.sql import queries
from ..tournaments.rules.checks.results import check_takes_a_score
from ..tournaments.rules.standings import standings
from ..tournaments.rules.typed_results import scoring_at
from ..tournaments.streams import open_table
from .opened import File
from .reading import Reading
from .results import Results


class FrontDesk(Results, Reading):
    """Results and standings, and what a terminal shows beside them. Not a public interface.

    With `at_a_terminal`, its messages name flags, not keywords.
    """

    def __init__(self, db: File, *, create: bool = True, by: str | None = None, at_a_terminal: bool = False):
        super().__init__(db, create=create, by=by)
        self._at_a_terminal = at_a_terminal

    def tournament(self, cup: str) -> shapes.TournamentRow:
        with self._models.reading_one(read_address(cup).cup) as sql:
            return queries.tournament(sql, read_address(cup).cup)

    def next_command(self, cup: str) -> tuple[str, ...]:
        words = next_steps.next_command(self._at(cup)[0])
        # A table whose hands are being recorded takes no typed scores, and only its own stream shows that.
        if words[:1] == ("result",):
            name, _, table = words[1].partition("/")
            # A hint must not fail a command that has already been stored.
            with suppress(Damaged):
                if open_table(self._log, name, table).has_play:
                    return "record", words[1]
        return words

    def other_commands(self, cup: str) -> builtins.list[tuple[str, ...]]:
        return builtins.list(next_steps.other_commands(self._at(cup)[0]))

    def shifted_intervals(self, cup: str, after_round: int | None, as_published: bool) -> builtins.list[str]:
        """Return the entrants whose mean for a deal is not that of their play alone (TN-48)."""
        tournament = self._at(cup)[0]
        if as_published:
            after_round = after_round or max(tournament.rounds)
            tournament = as_first_published(self._log, tournament.name, after_round)
        placings = standings(tournament, after_round)
        return tournament.names([p.entrant for p in placings if p.league.tallies[p.entrant].is_shifted])

    def full_name(self, cup: str, name: str) -> str:
        """Return the name of the entrant whom a word, or a member's name, stands for."""
        return self._at(cup)[0].entrant_named(name).name

    def scoring(self, table: str) -> Scoring:
        """Return what the scores at a table look like."""
        tournament, where = self._at(table)
        return scoring_at(tournament.fixture_at(where))

    def table_to_score(self, table: str) -> shapes.TableRow:
        """Return a table's row, or refuse if the table takes no typed score."""
        tournament, where = self._at(table)
        check_takes_a_score(tournament, fixture := tournament.fixture_at(where))
        return rows.table_row(tournament, fixture)
