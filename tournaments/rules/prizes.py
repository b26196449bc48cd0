"""Who gets the pool (TN-44, TN-45, TN-51, TN-60)."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from ...domain.table.results import EntrantId
from ...domain.tournament.rounds import CONSOLATION
from ...domain.tournament.settings import Measure, Settings
from ...domain.tournament.settings_rules import CONSOLATION_PRIZE, PLACE
from ...domain.tournament.tournament import Tournament
from ..ranking.league import League, Tiers, places, split
from ..ranking.ledger import Ledger
from ..ranking.records import Value
from ..section import sections
from .fees import purse
from .qualifiers import per_match
from .standings import Placing, standings


def shares(amount: int, count: int) -> list[int]:
    """Return `amount` in `count` equal parts, with the units left over going one each to the first parts."""
    return [amount // count + (place < amount % count) for place in range(count)]


def prize_list(tournament: Tournament, contenders: Mapping[str, int]) -> dict[str, list[int]]:
    """Return each prize's sums, best place first, given how many entrants could win each prize.

    The fixed sums are taken from the pool in turn, as far as it goes. The places share what is left.
    """
    settings, pool = tournament.settings, purse(tournament).pool
    sums: dict[str, list[int]] = {}
    for prize, promised in fixed_sums(settings).items():
        sums[prize] = []
        for amount in promised[: contenders.get(prize, 0)]:
            sums[prize].append(min(amount, pool))
            pool -= sums[prize][-1]
    unit, weights = settings.prize_unit or 1, (settings.prizes or (1,))[: contenders[PLACE]]
    by_weight = _by_place(pool // unit, weights)
    sums[PLACE] = [fixed + unit * share for fixed, share in zip_longest(sums[PLACE], by_weight, fillvalue=0)]
    return sums


def fixed_sums(settings: Settings) -> dict[str, tuple[int, ...]]:
    """Return the sums that the settings promise for each prize, in the order in which the pool pays them."""
    side: dict[str, tuple[int, ...]] = {name: (amount,) for name, amount in settings.side_prizes.items()}
    last = {CONSOLATION_PRIZE: settings.consolation_prizes, PLACE: settings.fixed_prizes}
    return side | settings.category_prizes | last


def likely_contenders(tournament: Tournament) -> Counter[str]:
    """Return how many could win each prize, before the results say."""
    field = [entrant for entrant in tournament.entrants.values() if entrant.ranked]
    contenders = Counter(category for entrant in field for category in entrant.categories)
    for prize in (PLACE, CONSOLATION_PRIZE, *tournament.settings.side_prizes):
        contenders[prize] = max(1, len(field))
    return contenders


def shortfall(tournament: Tournament) -> int:
    """Return by how much the fixed sums that can be won are more than the pool."""
    promised = fixed_sums(tournament.settings)
    if tournament.abandoned or not (tournament.entrants and any(promised.values())):
        return 0
    contenders = likely_contenders(tournament)
    if tournament.finished:
        ranked = [placing for placing in standings(tournament, final=True) if placing.rank is not None]
        contenders = Counter({prize: sum(map(len, t)) for prize, t in _contests(tournament, ranked).items()})
    due = sum(sum(sums[: contenders[prize]]) for prize, sums in promised.items())
    return max(0, due - purse(tournament).pool)


def prizes_due(tournament: Tournament, placings: Sequence[Placing]) -> Counter[tuple[EntrantId, str]]:
    """Return what each entrant is owed, for its place and for each other prize."""
    ranked = [placing for placing in placings if placing.rank is not None]
    if not ranked:
        return Counter()
    numbers = {entrant: number for number, entrant in enumerate(tournament.stages[0].groups)}
    contests, unit = _contests(tournament, ranked), tournament.settings.prize_unit or 1
    contenders = {prize: sum(map(len, tiers)) for prize, tiers in contests.items()}
    due = Counter[tuple[EntrantId, str]]()
    for prize, sums in prize_list(tournament, contenders).items():
        covered = 0
        for level in contests[prize]:
            parts = shares(sum(sums[covered : covered + len(level)]) // unit, len(level))
            for entrant, part in zip(sorted(level, key=numbers.__getitem__), parts, strict=True):
                due[entrant, prize] += part * unit
            covered += len(level)
    return +due


def _contests(tournament: Tournament, ranked: Sequence[Placing]) -> dict[str, Tiers]:
    """Return, for each prize, those who could win it, best first."""
    by_place = _money_tiers(tournament, ranked)

    def among(entrants: set[EntrantId]) -> Tiers:
        return [level for tier in by_place if (level := [entrant for entrant in tier if entrant in entrants])]

    contests = {PLACE: by_place}
    contests[CONSOLATION_PRIZE] = among({p.entrant for p in ranked if p.league.section.group == CONSOLATION})
    for category in tournament.settings.category_prizes:
        contests[category] = among({e.id for e in tournament.entrants.values() if category in e.categories})
    for measure in tournament.settings.side_prizes:
        values = _lowest(tournament) if measure == "lowest-score" else _over_all_stages(tournament, measure)
        contests[measure] = split((p.entrant for p in ranked if p.entrant in values), values.__getitem__)
    return contests


def _lowest(tournament: Tournament) -> dict[EntrantId, Value]:
    """Return a merit for the lowest score of stage 1, which all play. Nobody wins it by leaving."""
    return {
        entrant: -record.score
        for section in sections(tournament, tournament.stages[0])
        for entrant, record in Ledger(section).records.items()
        if record.played and not record.missed
    }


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
            p.reach,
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
