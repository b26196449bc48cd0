"""What the link on a player's card may see and do, and the links for printing (TN-78)."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ...domain.names import filing_key
from ...infra.store import card_links
from ...infra.store.card_links import Card
from ...projections.reports.card import CardView, card_view
from ...tournaments.streams import open_table
from ..club import Club
from ..score_reports import card_holders, card_link

if TYPE_CHECKING:
    from ...projections.reports.phone_sheet import Answers, PhoneSheet, Sheet


class CardPerson(NamedTuple):
    """Whose a printed card is. A team whose members were not named has one card."""

    id: str
    name: str
    entrant: str
    label: str
    """The name that means them alone, for a command."""


class Phones(Club):
    def card_with(self, token: str) -> Card | None:
        """Return whose card a token is on, if it still stands. This reads no tournament."""
        return card_links.card_with(self._log, token)

    def card_name(self, card: Card) -> str | None:
        """Return the name that means a card's holder, or None if their entry has been removed."""
        return self._at(card.tournament)[0].labels().get(card.person)

    def plays_at(self, card: Card, table: str) -> bool:
        tournament, where = self._at(table)
        return tournament.fixture_at(where).side_with(card.person) is not None

    def card_view(self, card: Card) -> CardView:
        stream = self._stream(card.tournament)
        with self._speaking(stream.tournament):
            return card_view(self._log, stream, card.person)

    def typed_sheet(self, table: str, hands: Sequence["Answers"], mending: tuple[int, str] | None) -> "Sheet":
        return self._phone_sheet(table).as_typed(hands, mending)

    def reported_sheet(self, table: str, number: int) -> "Sheet":
        tournament, where = self._at(table)
        report = tournament.fixture_at(where).score_report(number)
        return self._phone_sheet(table).as_reported(report.event.hands if report else ())

    def _phone_sheet(self, table: str) -> "PhoneSheet":
        from ...projections.reports.phone_sheet import PhoneSheet

        tournament, where = self._at(table)
        stream = open_table(self._log, tournament.name, tournament.fixture_at(where).address)
        return PhoneSheet(self._score_sheet(table), stream)

    def card_people(self, cup: str, only: str | None = None) -> list[CardPerson]:
        """Return each person who is still in the tournament, or `only` the one with this name."""
        tournament, _ = self._at(cup)
        labels = tournament.labels()
        wanted = card_holders(tournament, only) if only else None
        found: dict[tuple[str, str], CardPerson] = {}
        for entrant in tournament.entrants.values():
            for person in entrant.members:
                if person in wanted if wanted else entrant.status == "active":
                    name = tournament.name_at_the_table(person)
                    label = entrant.name if tournament.people[person].unnamed else labels[person]
                    found.setdefault((entrant.name, name), CardPerson(person, name, entrant.name, label))
        return sorted(found.values(), key=lambda each: filing_key(each.name))

    def links_for_cards(self, cup: str, people: Sequence[CardPerson], url: str) -> dict[CardPerson, str]:
        """Make a new link for each of these people. Those on their earlier cards go on working."""
        tokens = card_links.issue(self._log, self._at(cup)[0].name, [person.id for person in people])
        return {person: card_link(url, tokens[person.id]) for person in people}
