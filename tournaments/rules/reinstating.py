"""Whether someone who was wrongly put out can still play on, and what it cost them (TN-66)."""

from copy import copy

from msgspec.structs import replace

from ...domain.table.results import EntrantId
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from .advancement import bracket_of
from .progress import all_played


def is_out_by_now(tournament: Tournament, entrant: EntrantId) -> bool:
    """Whether the entrant took part in the first stage, and is in no stage that is still being played."""
    stages = tournament.stages
    took_part = bool(stages) and entrant in stages[0].groups
    return took_part and (bool(tournament.finished) or entrant not in stages[-1].groups)


def with_entrant_back(tournament: Tournament, entrant: EntrantId) -> Tournament:
    """Return the tournament as it would be if an entrant were playing again. Only read what is returned."""
    changed = copy(tournament)
    changed.entrants = tournament.entrants | {entrant: replace(tournament.entrants[entrant], status="active")}
    return changed


def may_play_on(tournament: Tournament, entrant: EntrantId) -> bool:
    """Whether the entrant was playing when put out, and can be again without reopening what is over."""
    if tournament.entrants[entrant].withdrew_first and tournament.entrants[entrant].status == "disqualified":
        return False
    back = with_entrant_back(tournament, entrant)
    if tournament.finished and all_played(back) != all_played(tournament):
        return False
    over = tournament.stages if tournament.finished else tournament.stages[:-1]
    return all(bracket_of(back, stage) == bracket_of(tournament, stage) for stage in over)


def lost_by_leaving(tournament: Tournament, entrant: EntrantId) -> list[Fixture]:
    """Return the tables that the entrant has forfeited, or left unfinished, since being put out."""

    def is_lost(fixture: Fixture) -> bool:
        result = fixture.reported
        if not result or entrant in fixture.seating.absent:
            return entrant in fixture.seating.absent
        return entrant in result.absent or fixture.side_of(entrant) in result.left

    left_at = tournament.entrants[entrant].left_at
    since = (f for f in tournament.matches() if not f.reported or f.reported_at[1] > left_at)
    return [fixture for fixture in since if entrant in fixture.everyone and is_lost(fixture)]


def can_be_seated_afresh(tournament: Tournament, fixture: Fixture) -> bool:
    """Whether a table has no result from play, and nothing has followed from its forfeit."""
    rules = tournament.rules_of(fixture.stage)
    is_current = fixture.stage == len(tournament.stages) and not (tournament.finished or fixture.struck)
    # A round-robin's matches can be played in any order, and a bracket's as soon as their sides are known.
    in_time = rules.format == "round-robin" or rules.is_bracket or fixture.round == max(tournament.rounds)
    untouched = fixture.advanced is None and not (fixture.rulings or fixture.corrections)
    all_here = all(tournament.entrants[entrant].active for entrant in fixture.entrants)
    return (
        is_current and in_time and untouched and all_here and not (fixture.reported and fixture.playing_sides)
    )
