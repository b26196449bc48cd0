"""How far a tournament has got, and how its next stage begins."""

from collections import Counter

from ...domain.engine.shuffle import lots
from ...domain.errors import Refused
from ...domain.table.results import EntrantId
from ...domain.tournament.events import Numbered, StageStarted, TournamentEvent
from ...domain.tournament.rounds import StageInPlay
from ...domain.tournament.settings import Stage
from ...domain.tournament.tournament import Tournament
from ..formats import format_of
from ..formats.sizes import snake
from ..parts import in_parts
from ..ranking.ratings import START
from ..ranking.ties import Tie
from ..section import sections
from .qualifiers import kept_apart, qualifiers


def stage_is_seated(tournament: Tournament) -> bool:
    """Whether the current stage has nothing more to seat."""
    stage = tournament.stages[-1]
    return all(format_of(section).exhausted() for section in sections(tournament, stage))


def all_played(tournament: Tournament) -> bool:
    last_stage = len(tournament.stages) == len(tournament.settings.stages)
    return last_stage and not tournament.open and stage_is_seated(tournament)


def open_ties(tournament: Tournament) -> list[Tie]:
    """Return the ties that hold up who goes on (TN-21)."""
    if not tournament.stages:
        return []
    stage = tournament.stages[-1]
    ties = [tie for section in sections(tournament, stage) for tie in format_of(section).ties()]
    more_stages = stage.number < len(tournament.settings.stages)
    results_out = any(not fixture.seating.playoff_for for fixture in tournament.open.values())
    if more_stages and not results_out and stage_is_seated(tournament):
        through = qualifiers(tournament, stage, {e.id for e in tournament.entrants.values() if e.active})
        return through if isinstance(through, list) else []
    return ties


def next_stage(tournament: Tournament) -> list[TournamentEvent]:
    """Return the events that begin the next stage, and give out its start numbers and groups."""
    number = len(tournament.stages) + 1
    rules = tournament.rules_of(number)
    order = _qualified(tournament) if tournament.stages else _entered(tournament)
    spare = (
        0 if rules.eliminates or rules.groups > 1 else sum(e.stand_in for e in tournament.entrants.values())
    )
    needed = rules.min_table * rules.groups
    if not order or (len(order) + spare < needed and (number == 1 or rules.groups > 1)):
        need = f"{rules.groups} groups need" if rules.groups > 1 else "A table needs"
        way_out = "finish --early" if tournament.stages else "enter more"
        raise Refused(f"{need} {needed} entrants, and {tournament.name} has {len(order)}; {way_out}", "TN-4")
    groups = snake(order, [len(order)] * rules.groups)
    group_of = {
        e: group if rules.groups > 1 else 0 for group, members in enumerate(groups, 1) for e in members
    }
    parts = (Numbered(part, tuple(group_of[entrant] for entrant in part)) for part in in_parts(order, 10_000))
    return [StageStarted(number, len(order)), *parts]


def too_few_to_begin(tournament: Tournament) -> bool:
    rules, field = tournament.rules_of(1), len(_entered(tournament))
    return not field or field + _stand_ins_at_hand(tournament, rules) < rules.least_in_a_group * rules.groups


def _stand_ins_at_hand(tournament: Tournament, rules: Stage) -> int:
    if rules.eliminates or rules.groups > 1:
        return 0
    return sum(entrant.stand_in and entrant.active for entrant in tournament.entrants.values())


def _entered(tournament: Tournament) -> list[EntrantId]:
    """Return the first stage's entrants in the order of start numbers: by entry, rating or lot (TN-2)."""
    field = [entrant for entrant in tournament.entrants.values() if entrant.active and not entrant.stand_in]
    if tournament.settings.order == "rating":
        field.sort(key=lambda entrant: -(START if entrant.rating is None else entrant.rating))
    order = [entrant.id for entrant in field]
    return lots(tournament.key, "order").shuffled(order) if tournament.settings.order == "lot" else order


def _qualified(tournament: Tournament) -> list[EntrantId]:
    stage = tournament.stages[-1]
    through = qualifiers(tournament, stage, {e.id for e in tournament.entrants.values() if e.active})
    if isinstance(through, list):
        raise Refused("A tie across the cut has not been broken", "TN-21")
    rules, grouped = tournament.rules_of(stage.number + 1), len(set(stage.groups.values())) > 1
    bracket = rules.is_bracket and rules.groups == 1
    return kept_apart(through, stage.groups) if grouped and bracket else list(through)


def smallest_group(stage: StageInPlay) -> int:
    """Return the group that a late entrant joins."""
    sizes = Counter(stage.groups.values())
    return min(sizes, key=lambda group: (sizes[group], group))


def where_a_penalty_counts(tournament: Tournament, entrant: EntrantId) -> tuple[int, int] | None:
    """Return the entrant's latest stage and that stage's latest round, or None if it is in no stage."""
    if not tournament.stages:
        return 1, 0
    stage = next((stage for stage in reversed(tournament.stages) if entrant in stage.groups), None)
    return (stage.number, max(stage.rounds, default=0)) if stage else None
