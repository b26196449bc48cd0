"""Which of two entrants is better, from the duplicate deals at which they met."""

from msgspec import Struct

from ...domain.errors import BadInput
from ...domain.tournament.rounds import pair
from ...domain.tournament.tournament import Tournament
from ...infra.plugins import find_game
from ...tournaments.duplicate_deals import withheld
from ...tournaments.ranking.paired import Sums, cards_at, meetings, sums_by_pair


class Comparison(Struct, frozen=True):
    """`a`'s total less `b`'s, on the deals at which they met."""

    a: str
    b: str
    deals: int
    mean: float | None
    """For one deal. None if they never met."""
    low: float | None
    high: float | None
    """The 95% interval of the mean. None with fewer than two deals."""
    better: str | None
    """The name of the better one, if the deals show it."""


def compare(tournament: Tournament, a: str, b: str) -> Comparison:
    first, second = tournament.entrant_named(a), tournament.entrant_named(b)
    if first is second:
        raise BadInput(f"Both names mean {first.name}. Name two entrants.")
    secret = withheld(tournament)
    cards = (
        card
        for fixture in tournament.matches()
        if fixture.reported and fixture not in secret
        for card in cards_at(fixture, fixture.reported.by_deal)
        if card.entrant in (first.id, second.id)
    )
    met = meetings(cards, find_game(tournament.settings.game).against_house)
    sums = sums_by_pair(met).get(pair(first.id, second.id), Sums())
    found = (sums if first.id < second.id else sums.reversed()).difference()
    better = (first.name, second.name)[found.better - 1] if found.better else None
    return Comparison(first.name, second.name, found.deals, found.mean, found.low, found.high, better)
