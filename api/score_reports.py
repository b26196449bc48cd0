"""Scores from the table: reports, their confirmation, and the links on players' cards."""

from collections.abc import Callable, Sequence

from ..domain.errors import Refused
from ..domain.names import same_key
from ..domain.tournament.rounds import Fixture
from ..domain.tournament.tournament import Tournament
from ..infra.store import card_links
from ..projections import rows, shapes
from ..projections.history.score_reports import report_rows
from ..tournaments.commands import score_reports
from ..tournaments.commands.desk import Desk
from ..tournaments.commands.slips import Named, Score, Slip
from ..tournaments.imports.hands import Hands, written_hands
from .flags import command
from .opened import cup_alone
from .recording import Recording
from .results import with_and_without_names

Speaking = Callable[[Desk, Fixture, str], int | None]
"""A command that a person gives at their table. It returns the number of the report that it was about."""


def card_link(url: str, token: str) -> str:
    return f"{url.rstrip('/')}/score#{token}"


class ScoreReports(Recording):
    @command()
    def report(
        self,
        table: str,
        as_: str,
        scores: Named[Score] | Sequence[Score] = (),
        *,
        hands: Hands = (),
        stacks: bool = False,
        on_time: bool = False,
    ) -> shapes.Reported:
        """Hand in a person's own figures for their table, for another side to confirm (TN-78).

        Give `scores`, as for a result, or the score sheet's `hands`, which the rules add up.
        """
        named, in_order = with_and_without_names(scores)
        slip = Slip(named, on_time=on_time, in_order=in_order, stacks=stacks)
        written = written_hands(hands, self._score_sheet(table), None, [])
        return self._from_the_table(
            table, as_, lambda desk, at, person: score_reports.report(desk, at, person, slip, written)
        )

    @command()
    def confirm(self, table: str, as_: str, report: int) -> shapes.Reported:
        """Agree with another side's `report`, given by its number. It becomes the result (TN-79)."""

        def work(desk: Desk, fixture: Fixture, person: str) -> int:
            score_reports.confirm(desk, fixture, person, report)
            return report

        return self._from_the_table(table, as_, work)

    @command()
    def card_link(self, cup: str, name: str, *, revoke: bool = False, url: str | None = None) -> str | None:
        """Return a new token for a person's card. It can only report and confirm at their own tables.

        Given the server's `url`, return the link that holds it. With `revoke`, end the links on all the
        person's cards for this tournament instead, and return None.
        """
        tournament, _ = self._at(cup_alone(cup))
        people = card_holders(tournament, name)
        if revoke:
            for person in people:
                card_links.revoke(self._log, tournament.name, person)
            return None
        require_phone_scores(tournament)
        (made,) = card_links.issue(self._log, tournament.name, people[:1]).values()
        return made if url is None else card_link(url, made)

    def _from_the_table(self, table: str, name: str, speak: Speaking) -> shapes.Reported:
        tournament, where = self._at(table)
        people = card_holders(tournament, name)

        def work(desk: Desk) -> tuple[Fixture, int | None]:
            fixture = desk.tournament.fixture_at(where)
            person = next((each for each in people if fixture.side_with(each) is not None), people[0])
            return fixture, speak(desk, fixture, person)

        desk, receipt, (fixture, number) = self._do(table, work)
        row = next((row for row in report_rows(desk.tournament, fixture) if row.report == number), None)
        return shapes.Reported(
            desk.address(fixture), receipt.head, receipt.notes, row, rows.table_row(desk.tournament, fixture)
        )


def card_holders(tournament: Tournament, name: str) -> Sequence[str]:
    """Return the person who is meant. A team whose members were not named has one card for all its seats."""
    entrant = tournament.by_name.get(same_key(name))
    if entrant and (seats := [each for each in entrant.members if tournament.people[each].unnamed]):
        return seats
    return [tournament.person_named(name)]


def require_phone_scores(tournament: Tournament) -> None:
    if not tournament.settings.phone_scores:
        raise Refused(
            f"{tournament.name} takes no scores from phones", "TN-78", "set phone_scores=true first"
        )
