"""Points that the director adds to an entrant's total, or takes from it (TN-11)."""

from ...domain.errors import BadInput, listed
from ...domain.names import tidy_reason
from ...domain.tournament.events import TotalAdjusted
from ..rules.advancement import would_qualify
from ..rules.field import went_on_from
from ..rules.progress import where_a_penalty_counts
from ..settings import read_points
from .dependent_matches import how_to_seat_afresh
from .desk import Desk


def adjust_total(desk: Desk, name: str, points: object, score: int, reason: str) -> None:
    """Add to an entrant's total, or deduct from it (TN-11)."""
    tournament = desk.tournament
    entrant, points = tournament.entrant_named(name), read_points(points, "points")
    if points == "0" and not score:
        raise BadInput("Give the change, as in --points -1 or --score -50.")
    number, round_number = where_a_penalty_counts(tournament, entrant.id) or (1, 0)
    over = number < len(tournament.stages)
    qualified = would_qualify(tournament, number) if over else None
    desk.record(TotalAdjusted(entrant.id, number, round_number, points, score, tidy_reason(reason)))
    if tournament.rules_of(number).eliminates:
        desk.notes.append(
            f"This changes {entrant.name}'s total in a knockout, where results alone decide who goes on. "
            "To change a result, correct it or rule on a dispute (TN-11)."
        )
    elif over:
        desk.notes.append(f"This changes the standings of stage {number}, which is over (TN-11).")
        now = would_qualify(tournament, number)
        if set(now or ()) not in (set(qualified or ()), set(went_on_from(tournament, number))):
            who = f"{listed(tournament.names(now))} would qualify" if now else "there is a tie across the cut"
            desk.notes.append(
                f"By them {who}, but stage {number + 1} stays as it is. "
                + how_to_seat_afresh(tournament, number + 1)
            )
