"""Who may buy a further heat, and who can be given the one that they bought (TN-61)."""

from collections import Counter

from ...domain.table.results import EntrantId
from ...domain.tournament.tournament import Tournament
from ..formats import format_of
from ..formats.heats import Heats
from ..section import sections


def beaten_in_their_heats(tournament: Tournament) -> set[EntrantId]:
    return {entrant for heats in _first_heats(tournament) for entrant in heats.beaten_in_the_first_round()}


def may_rebuy(tournament: Tournament) -> list[EntrantId]:
    if not tournament.settings.rebuys or tournament.is_over:
        return []
    bought, beaten = Counter(tournament.rebuys), beaten_in_their_heats(tournament)
    return sorted(
        e for e in beaten - set(tournament.rebuys_to_seat()) if bought[e] < tournament.settings.rebuys
    )


def with_a_heat_to_come(tournament: Tournament) -> list[EntrantId]:
    """Return those who have re-bought, and whom `pair` would seat now."""
    groups = _first_heats(tournament) if tournament.rebuys else []
    return [entrant for heats in groups for heat in heats.rebuy_heats for entrant in heat]


def _first_heats(tournament: Tournament) -> list[Heats]:
    formats = map(format_of, sections(tournament, tournament.stages[0]) if tournament.stages else ())
    return [heats for heats in formats if isinstance(heats, Heats)]
