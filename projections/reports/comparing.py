"""Which of two entrants is better, from the duplicate deals at which they met."""

from msgspec.structs import asdict

from ...domain.errors import BadInput
from ...domain.tournament.meetings import pair
from ...domain.tournament.tournament import Tournament
from ...infra.store.log import Log
from ...tournaments.ranking.paired import Sums, sums_by_pair
from .comparisons import Comparison, Paired
from .duel_verdicts import as_the_duel_found
from .finished_deals import met_among


def paired(a: str, b: str, sums: Sums) -> Paired:
    found = sums.difference()
    better = (a, b)[found.better - 1] if found.better else None
    return Paired(a, b, found.deals, found.mean, found.low, found.high, better)


def compare(log: Log, tournament: Tournament, a: str, b: str) -> Comparison:
    first, second = tournament.entrant_named(a), tournament.entrant_named(b)
    if first is second:
        raise BadInput(f"Both names mean {first.name}. Name two entrants.")
    met = met_among(log, tournament, (first.id, second.id))
    sums = sums_by_pair(met.meetings).get(pair(first.id, second.id), Sums())
    found = paired(first.name, second.name, sums if first.id < second.id else sums.reversed())
    (found,), caution = as_the_duel_found(tournament, [found])
    return Comparison(**asdict(found), notes=(caution, *met.notes) if caution else met.notes, caution=caution)
