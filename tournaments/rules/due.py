"""What a tournament's schedule does next, and when (TN-75). Times are in microseconds."""

from typing import Literal, NamedTuple

from ...domain.table.clock import SECOND
from ...domain.tournament.tournament import Tournament
from .field import too_few_to_begin
from .progress import all_played, open_ties


class Due(NamedTuple):
    step: Literal["pair", "finish"]
    at: int


def next_step(tournament: Tournament) -> Due | None:
    """Return what the schedule does next, or None while it waits for play, entries or the director."""
    settings, finished = tournament.settings, tournament.finished
    if settings.starts is None or tournament.open or tournament.paused or tournament.abandoned:
        return None
    if not tournament.stages:
        return (
            None if too_few_to_begin(tournament) else Due("pair", round(settings.starts.timestamp() * SECOND))
        )
    if all_played(tournament) or (finished and finished.early):
        return None if finished or tournament.open_disputes else Due("finish", 0)
    last_result = max((fixture.reported_at[0] for fixture in tournament.fixtures.values()), default=0)
    # A play-off belongs to the round that it decides, so it has no break before it.
    rest = 0 if open_ties(tournament) else settings.break_seconds
    return Due("pair", last_result + round(rest * SECOND))
