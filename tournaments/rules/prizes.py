"""Fees, the pool and who gets it (TN-43 to TN-45, TN-51)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...domain.table.results import EntrantId
from ...domain.tournament.settings import Measure
from ...domain.tournament.tournament import Tournament
from ..ranking.league import League, Tiers, places, split
from ..ranking.measures import Value
from ..section import sections
from .qualifiers import per_match
from .standings import Placing

PLACE = "place"


class Purse(NamedTuple):
    fees: int
    house: int
    pool: int


def purse(tournament: Tournament) -> Purse:
    settings = tournament.settings
    fees = settings.fee * sum(not (e.stand_in or e.refunded) for e in tournament.entrants.values())
    house = fees * settings.house_percent // 100
    return Purse(fees, house, fees - house + settings.added)


def never_seated(tournament: Tournament, entrant: EntrantId) -> bool:
    """Whether no round has given the entrant a table, a bye or a free round."""
    return all(
        entrant not in round_.placed() or round_.sit_outs.get(entrant) == "excused"
        for round_ in tournament.rounds.values()
    )


def in_a_bracket(tournament: Tournament, entrant: EntrantId) -> bool:
    """Whether the entrant has a line in a bracket, along which it can go on without being seated."""
    stages = ((stage, tournament.rules_of(stage.number)) for stage in tournament.stages)
    return any(rules.is_bracket and entrant in stage.groups for stage, rules in stages)


def shares(amount: int, count: int) -> list[int]:
    """Return `amount` in `count` equal parts, with the units left over going one each to the first parts."""
    return [amount // count + (place < amount % count) for place in range(count)]


def prizes_due(tournament: Tournament, standings: Sequence[Placing]) -> Counter[tuple[EntrantId, str]]:
    """Return what each entrant is owed, for its place and for each side prize."""
    ranked = [placing for placing in standings if placing.rank is not None]
    if not ranked:
        return Counter()
    numbers = {entrant: number for number, entrant in enumerate(tournament.stages[0].groups)}
    due = Counter[tuple[EntrantId, str]]()
    pool = purse(tournament).pool

    def pay(level: Sequence[EntrantId], prize: str, amount: int) -> None:
        for entrant, share in zip(
            sorted(level, key=numbers.__getitem__), shares(amount, len(level)), strict=True
        ):
            due[entrant, prize] += share

    for measure, amount in tournament.settings.side_prizes.items():
        values = _over_all_stages(tournament, measure)
        if leaders := split((p.entrant for p in ranked if p.entrant in values), values.__getitem__):
            pay(leaders[0], measure, min(amount, pool))
            pool -= min(amount, pool)
    by_place = _by_place(pool, (tournament.settings.prizes or (1,))[: len(ranked)])
    covered = 0
    for level in _money_tiers(tournament, ranked):
        pay(level, PLACE, sum(by_place[covered : covered + len(level)]))
        covered += len(level)
    return +due


def _by_place(pool: int, weights: Sequence[int]) -> list[int]:
    whole = sum(weights)
    amounts = [pool * weight // whole for weight in weights]
    left_over = pool - sum(amounts)
    return [amount + (place < left_over) for place, amount in enumerate(amounts)]


def _money_tiers(tournament: Tournament, ranked: Sequence[Placing]) -> Tiers:
    if tournament.settings.prize_ties != "split":
        ranks = {placing.entrant: -(placing.rank or 0) for placing in ranked}
        return split(ranks, ranks.__getitem__)
    by_league = {league: _before_tiebreaks(league) for league in {placing.league for placing in ranked}}
    merits = {
        p.entrant: (
            p.league.section.stage.number,
            (-(p.group_rank or p.rank or 0),)
            if p.league.section.rules.eliminates
            else by_league[p.league][p.entrant],
        )
        for p in ranked
    }
    return split(merits, merits.__getitem__)


def _before_tiebreaks(league: League) -> dict[EntrantId, tuple[Value, ...]]:
    """Return a sort key for each entrant that ignores the tie-breaks.

    The key is the place in the group by the total alone, then the figures that compare across groups (TN-23).
    """

    def across(entrant: EntrantId) -> tuple[Value, ...]:
        first, *_, score = per_match(league, entrant)
        return (first, score) if league.section.rules.rank_by == "score" else (first,)

    tiers = split(league.ranked(), league.total)
    place, merits = places(tiers), dict[EntrantId, tuple[Value, ...]]()
    for level in tiers:
        merits |= dict.fromkeys(level, (-place[level[0]], *max(map(across, level))))
    return merits


def _over_all_stages(tournament: Tournament, measure: Measure) -> dict[EntrantId, Value]:
    values: dict[EntrantId, Value] = {}
    for entrant, value in _by_stage(tournament, measure):
        earlier = values.get(entrant)
        values[entrant] = (
            value if earlier is None else max(earlier, value) if measure == "best-round" else earlier + value
        )
    return values


def _by_stage(tournament: Tournament, measure: Measure) -> Iterator[tuple[EntrantId, Value]]:
    for stage in tournament.stages:
        for league in map(League, sections(tournament, stage)):
            for entrant in league.points:
                if (value := league.value(measure, entrant)) is not None:
                    points, score = league.carried.get(entrant, (0, 0))
                    yield entrant, value - {"points": points, "score": score}.get(measure, 0)
