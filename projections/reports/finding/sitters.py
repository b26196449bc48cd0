"""Whom a name means in a search for hands."""

from collections.abc import Collection
from typing import NamedTuple

from ....domain.errors import UnknownName
from ....domain.names import same_key
from ....domain.table.results import EntrantId
from ....domain.tournament.rounds import Fixture
from ....domain.tournament.tournament import Tournament


class Sitter(NamedTuple):
    """An entrant, or one `person` of a team."""

    entrant: EntrantId
    person: str | None = None

    def seats_at(self, fixture: Fixture) -> Collection[int]:
        """Return the seats that they were first given at a table.

        A reserve who came on during the match gets the team's, as the log does not say whose hands they took.
        """
        whole_team = self.person is None or (self.entrant, self.person) in fixture.reserves
        return [
            seat
            for seat, (entrant, person) in enumerate(fixture.by_seat, start=1)
            if person == self.person or (whole_team and entrant == self.entrant)
        ]


def sitter_named(tournament: Tournament, typed: str) -> Sitter:
    entrant = tournament.entrant_named(typed)
    if tournament.settings.entrants != "team" or same_key(typed) == same_key(entrant.name):
        return Sitter(entrant.id)
    try:
        person = tournament.person_named(typed)
    except UnknownName:
        # It was a word of the team's name.
        return Sitter(entrant.id)
    is_a_member = person in entrant.members and not tournament.people[person].unnamed
    return Sitter(entrant.id, person if is_a_member else None)
