"""The best pairs for a round of two sides (TN-14), as a weighted matching."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import chain, combinations, pairwise
from math import lcm

from ...domain.table.results import EntrantId
from ...domain.tournament.meetings import History, Pair, pair
from .apart import Kin
from .sizes import in_turn
from .spreading import separated

EXACT = 100
"""The size of the blocks in which a large field is matched. They grow if they leave a repeat or join kin."""

_WIDE = 400
"""Blocks of this size grow no more for kin. Only large families that overlap can still be joined in them."""

_WIDEST_GAP = 10**9
"""Totals are scaled to this at most, so that the weights fit the library's 128 bits."""


def best_pairs(
    order: Sequence[EntrantId],
    totals: Mapping[EntrantId, Fraction | int],
    history: History,
    kin: Kin,
    bye_order: Sequence[EntrantId],
) -> tuple[list[Pair], list[EntrantId]]:
    """Return a round's best pairs, and a list of the entrant who has the bye, if any.

    Best means the fewest kin together, then the fewest repeats, then the earliest bye in `bye_order`, then
    the least squared differences in `totals`. `order` is the standings, and the pairs come back in that
    order.
    """
    scale = lcm(*(total.denominator for total in totals.values()))
    whole = {entrant: int(totals[entrant] * scale) for entrant in order}
    coarser = (max(whole.values(), default=0) - min(whole.values(), default=0)) // _WIDEST_GAP + 1
    whole = {entrant: total // coarser for entrant, total in whole.items()}
    bye_order = bye_order if len(order) % 2 else ()

    blocks = len(order) // EXACT
    bye = _best_bye(order, kin, bye_order)
    playing = [entrant for entrant in order if entrant not in bye]
    place = {entrant: index for index, entrant in enumerate(order)}

    def matched(parts: Iterable[Iterable[EntrantId]]) -> list[Pair]:
        each = (_exactly(sorted(part, key=place.__getitem__), whole, history, kin, ())[0] for part in parts)
        return sorted(chain.from_iterable(each), key=lambda two: place[two[0]])

    while blocks > 1:
        parts = _blocks(playing, blocks, kin)
        pairs = matched(parts)
        if kin:
            # Parting kin leaves uneven tables at the blocks' edges, so blocks that span those follow.
            size = len(parts[0]) // 2
            cuts = [0, *range(size // 2, len(pairs), size), len(pairs)]
            pairs = matched(chain(*pairs[start:stop]) for start, stop in pairwise(cuts))
        parted = sum(map(kin.at, pairs)) == _kin_bound_to_meet(playing, kin) or len(parts[0]) >= _WIDE
        if parted and not any(history.met[pair(*two)] for two in pairs):
            return pairs, bye
        blocks //= 2
    return _exactly(order, whole, history, kin, bye_order)


def _best_bye(order: Sequence[EntrantId], kin: Kin, bye_order: Sequence[EntrantId]) -> list[EntrantId]:
    """Return the first in line for a bye, if there is one. A family that outnumbers the tables goes first."""
    too_large = {family for family, count in kin.members_among(order).items() if count > len(order) // 2}
    return sorted(bye_order, key=lambda entrant: -len(kin.of(entrant) & too_large))[:1]


def _kin_bound_to_meet(entrants: Sequence[EntrantId], kin: Kin) -> int:
    """Return how many pairs of kin there must be, where a family outnumbers the tables."""
    return sum(max(0, count - len(entrants) // 2) for count in kin.members_among(entrants).values())


def _blocks(order: Sequence[EntrantId], count: int, kin: Kin) -> list[list[EntrantId]]:
    """Cut the standings into blocks of even sizes. A family that would crowd one is first spread out."""
    cuts = list(pairwise(len(order) // 2 * block // count for block in range(count + 1)))
    blocks = [list(order[2 * start : 2 * stop]) for start, stop in cuts]
    if sum(_kin_bound_to_meet(block, kin) for block in blocks) == _kin_bound_to_meet(order, kin):
        return blocks
    pairs = separated(in_turn(order, [2] * (len(order) // 2)), kin.families, order=order)
    return [list(chain(*pairs[start:stop])) for start, stop in cuts]


def _exactly(
    order: Sequence[EntrantId],
    totals: Mapping[EntrantId, int],
    history: History,
    kin: Kin,
    bye_order: Sequence[EntrantId],
) -> tuple[list[Pair], list[EntrantId]]:
    if len(order) < 2:
        return [], list(order)
    import rustworkx

    # Each goal outweighs all that the later ones could add up to. The last two only choose among equals:
    # someone who is due seat 1 meets someone who is not, and neighbours in the standings meet.
    count = len(order)
    fewest = min(history.first_seats[entrant] for entrant in order)
    first_seats = [history.first_seats[entrant] - fewest for entrant in order]
    met = {(i, j): history.met.get(pair(a, b), 0) for (i, a), (j, b) in combinations(enumerate(order), 2)}
    gap_weight = count**2 * (max(first_seats) + 1)
    bye_weight = gap_weight * count * (max(totals.values()) - min(totals.values()) + 1) ** 2
    repeat_weight = bye_weight * (count + 1)
    kin_weight = repeat_weight * count * (max(met.values()) + 1)
    costs = {
        (i, j): kin.between(a, (b,)) * kin_weight
        + met[i, j] * repeat_weight
        + (totals[a] - totals[b]) ** 2 * gap_weight
        + min(first_seats[i], first_seats[j]) * 2 * count
        + j
        - i
        for (i, a), (j, b) in combinations(enumerate(order), 2)
    }
    place = {entrant: index for index, entrant in enumerate(order)}
    costs |= {(place[entrant], count): rank * bye_weight for rank, entrant in enumerate(bye_order)}
    ceiling = max(costs.values()) + 1

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * (count + 1))
    graph.add_edges_from([(i, j, ceiling - cost) for (i, j), cost in costs.items()])
    matched = sorted(map(sorted, rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)))
    return [(order[i], order[j]) for i, j in matched if j < count], [
        order[i] for i, j in matched if j == count
    ]
