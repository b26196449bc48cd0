"""What the terminal and the printouts show beside a command's own answer."""

import builtins
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, suppress

from ...domain.address import read_address
from ...domain.errors import Refused
from ...domain.language import Code, spoken_in
from ...domain.tournament.settings import Settings
from ...infra import catalogues
from ...projections import prize_rows, rows, shapes
from ...projections.history.replay import steps_by_seat
from ...projections.history.steps import Step
from ...projections.reports import overview
from ...projections.reports.charts import Bracket, Race, brackets, race
from ...projections.reports.slips import Slip, slips
from ...tournaments.imports.written_roster import roster_cells
from ...tournaments.proof.damage import reporting_damage
from ...tournaments.streams import open_tournament
from ..club import Club
from ..office import Office


class Lookups(Club, Office):
    def head(self, cup: str) -> str:
        """Return the tournament's last hash, which vouches for every finished table."""
        return self._head(cup)

    def position(self) -> int:
        """Return the position of the log's last event."""
        return self._log.position()

    def names(self) -> builtins.list[str]:
        """Return the name of every tournament in the log, damaged or not."""
        return self._log.tournaments()

    def summary(self, cup: str) -> shapes.TournamentRow:
        """Return the same row as `tournament`, but straight from the log, so that nothing is written."""
        with self.reporting_damage(cup):
            stream = open_tournament(self._log, read_address(cup).cup)
            return rows.tournament_row(stream.tournament, stream.chain.hash)

    def speaking_for(self, address: str) -> AbstractContextManager[None]:
        """Return a context in which all that is worded is in a tournament's language."""
        return self._speaking(self._around(address)[0])

    def language(self, address: str) -> Code:
        return self._around(address)[0].settings.language

    def title(self, address: str) -> str:
        tournament, _ = self._around(address)
        return tournament.settings.title or tournament.name

    def settings_of(self, cup: str) -> Settings:
        return self._at(cup)[0].settings

    def reporting_damage(self, address: str) -> AbstractContextManager[None]:
        """Return a context that reports an unexpected error as damage under `address`, or as a bug."""
        return reporting_damage(self._log, address)

    def roster(self, cup: str) -> tuple[builtins.list[str], builtins.list[builtins.list[object]]]:
        """Return the headings and the rows of a roster that loads back as the tournament's entrants."""
        return roster_cells(self._at(cup)[0])

    def state(self, cup: str) -> str:
        """Return the tournament's state: `entering`, `playing`, `finished` or `abandoned`."""
        return self._at(cup)[0].status

    def duellists(self, cup: str) -> builtins.list[str]:
        """Return the two bots that a duel compares, or nobody if the tournament is no duel."""
        from ...tournaments.ranking.duel import FIRST, SECOND

        tournament = self._at(cup)[0]
        return tournament.names([FIRST, SECOND]) if tournament.settings.duel else []

    def prizes(self, cup: str) -> builtins.list[shapes.Prize]:
        return prize_rows.prizes_paid(self._intact(cup))

    def charts(
        self, cup: str, *, after_round: int | None = None, as_published: bool = False
    ) -> tuple[Race | None, builtins.list[Bracket]]:
        """Return the race and the brackets that go with the same `standings`."""
        tournament, _ = self._at(cup)
        if as_published:
            last = after_round or max(tournament.rounds)
            tournament = overview.as_first_published(self._log, tournament.name, last)
        stages = tournament.settings.stages
        # A lone knockout's places say nothing that its bracket or its heats do not.
        places = None if len(stages) == 1 and stages[0].eliminates else race(tournament, after_round)
        return places, [] if after_round else brackets(tournament)

    def planned(self, cup: str, rounds: range) -> builtins.list[shapes.TableRow]:
        """Return who will sit where in those of these rounds that are to come, if the format fixes them."""
        with self.reporting_damage(cup), suppress(Refused):
            return [*overview.plan(self._log, cup, rounds[0], rounds[-1])]
        return []

    def slips(self, cup: str, tables: Sequence[shapes.TableRow]) -> builtins.list[Slip]:
        return slips(self._log, self._at(cup)[0], tables)

    def replay_by_seat(self, address: str) -> dict[str, Iterator[tuple[int, Step]]]:
        """Return the replay of a table or a hand as each person saw it, with the log's own numbers."""
        tournament, where = self._around(address)
        language = catalogues.language(tournament.settings.language)
        by_seat = steps_by_seat(self._log, tournament, where)
        return {name: spoken_in(language, steps) for name, steps in by_seat.items()}

    def person_named(self, address: str, typed: str) -> str:
        """Return a person's name as the tournament spells it."""
        tournament, _ = self._around(address)
        return tournament.labels()[tournament.person_named(typed)]

    def rounds_seated(self, cup: str) -> builtins.list[int]:
        return sorted(self._at(cup)[0].rounds)

    def last_notice(self, cup: str) -> int:
        """Return the number of the tournament's latest event, after which a page may follow the rest."""
        return self._stream(cup).version

    def damaged(self) -> dict[str, str]:
        """Return each tournament that `list`, `season` and the ratings cannot count, with the cause."""
        damages = {cup: seen.damage for cup, seen in self._models.checked().items() if seen.damage}
        return {cup: str(error) for cup, error in {**self._models.obstacles, **damages}.items()}
