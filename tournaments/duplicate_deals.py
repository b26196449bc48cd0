"""Which duplicate deals a table plays, and for how long they are a secret (TN-47)."""

from collections.abc import Sequence

from ..domain.tournament.events import Seating
from ..domain.tournament.rounds import Fixture
from ..domain.tournament.tournament import Tournament
from ..infra.plugins import find_game


def is_duplicate(tournament: Tournament, seating: Seating) -> bool:
    return tournament.settings.duplicate != "off" and not seating.playoff_for


def played_once(tournament: Tournament, fixture: Fixture) -> bool:
    """Whether a duplicate table plays its deals only once, with nobody moving round the table.

    That is so in a round with any person in it, because a person must never meet a deal twice.
    """
    if find_game(tournament.settings.game).against_house:
        return False
    joined_the_bots = bool(fixture.seating.deals) and _seats_a_person(tournament, [fixture.seating])
    return tournament.rounds[fixture.round].has_people or joined_the_bots


def _seats_a_person(tournament: Tournament, seatings: Sequence[Seating]) -> bool:
    return any(not tournament.entrants[e].bot for seating in seatings for side in seating.sides for e in side)


def deals_for(tournament: Tournament, round_number: int, seatings: Sequence[Seating]) -> int:
    """Return the set of deals for tables that are about to be seated together.

    That is the round's first set, unless somebody at these tables could know its cards.
    """
    earlier = [f for f in tournament.ever_seated[round_number] if is_duplicate(tournament, f.seating)]
    on_the_first_set = [fixture for fixture in earlier if not fixture.seating.deals]
    dealt = [fixture for fixture in on_the_first_set if fixture.was_dealt]
    coming = {entrant for seating in seatings for side in seating.sides for entrant in side}
    round_ = tournament.rounds.get(round_number)

    seen = any(coming.intersection(fixture.entrants) for fixture in dealt)
    published = dealt and all(fixture.last_event for fixture in on_the_first_set)
    played_in_rotation = round_ and not round_.has_people and _seats_a_person(tournament, seatings)
    # The first set comes from the tournament's key, which is in any bundle that export has allowed.
    key_may_be_out = tournament.settings.seed is None and (
        tournament.finished or not tournament.always_duplicate
    )
    if seen or published or played_in_rotation or key_may_be_out:
        return 1 + max((fixture.seating.deals for fixture in earlier), default=0)
    return 0


def still_secret(tournament: Tournament, fixture: Fixture) -> bool:
    """Whether some table, this or another, has this table's duplicate deals still to play."""
    return is_duplicate(tournament, fixture.seating) and any(
        other.last_event is None
        and other.seating.deals == fixture.seating.deals
        and is_duplicate(tournament, other.seating)
        for other in tournament.ever_seated[fixture.round]
    )


def withheld(tournament: Tournament) -> set[Fixture]:
    """Return the played tables whose results would tell of deals that others have still to play."""
    in_play = {
        (f.round, f.seating.deals) for f in tournament.open.values() if is_duplicate(tournament, f.seating)
    }
    return {
        fixture
        for round_number in {round_number for round_number, _ in in_play}
        for fixture in tournament.rounds[round_number].fixtures.values()
        if fixture.was_dealt and (round_number, fixture.seating.deals) in in_play
    }


def last_round_shown(tournament: Tournament, wanted: int | None) -> int | None:
    """Return the round at which standings must stop, so that they count no withheld result."""
    limits = [fixture.round - 1 for fixture in withheld(tournament)]
    return min(limits if wanted is None else [*limits, wanted], default=None)
