"""The rounds to come, where the format fixes them. A plan seats them on a desk that never commits."""

from ...domain.errors import Refused
from ...domain.tournament.rounds import Round
from ...domain.tournament.tournament import Tournament
from ..rules.progress import last_round_of_stage, open_ties
from .desk import Desk
from .pairing import NOTHING_BY_HAND, enter_stage, seat_stage

MOST_PLACES = 200_000
"""A plan's entrants times its rounds. A round-robin's grows with the square of its field."""


def pair_ahead(desk: Desk, upto: int | None = None) -> list[Round]:
    """Seat and return every round that the format fixes, or those as far as round `upto`."""
    tournament = desk.tournament
    if tournament.is_over:
        return []
    if not enter_stage(desk):
        if not open_ties(tournament):
            return []
        raise Refused("A tie across the cut has not been broken", "TN-21")
    rules = tournament.rules_of(len(tournament.stages))
    if not rules.is_fixed_in_advance:
        raise Refused(f"The rounds of a {rules.format} depend on its results, so it has no plan to show")
    last = last_round_of_stage(tournament) or 0
    numbers = range(max(tournament.rounds, default=0) + 1, min(last, upto or last) + 1)
    _check_size(tournament, numbers)
    for _ in numbers:
        seat_stage(desk, NOTHING_BY_HAND, {})
    return [tournament.rounds[number] for number in numbers if number in tournament.rounds]


def _check_size(tournament: Tournament, numbers: range) -> None:
    field = len(tournament.stages[-1].groups)
    if len(numbers) > max(1, MOST_PLACES // field):
        raise Refused(
            f"Rounds {numbers[0]:,} to {numbers[-1]:,} for {field:,} entrants are too many to plan: "
            f"the limit is {MOST_PLACES:,} places",
            advice=f"ask for one of the next few, such as {tournament.name}/r{numbers[0]}",
        )
