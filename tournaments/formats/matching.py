"""The best pairs for a round of two sides (TN-14), as a weighted matching."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations, pairwise
from math import lcm

from ...domain.table.results import EntrantId
from ...domain.tournament.rounds import History, Pair, pair

EXACT = 100
"""The size of the blocks in which a large field is matched. Blocks grow only if they leave a repeat."""

_WIDEST_GAP = 10**9
"""Totals are scaled to this at most, so that the weights fit the library's 128 bits."""


def best_pairs(
    order: Sequence[EntrantId],
    totals: Mapping[EntrantId, Fraction | int],
    history: History,
    bye_order: Sequence[EntrantId],
) -> tuple[list[Pair], list[EntrantId]]:
    """Return a round's best pairs, and a list of the entrant who has the bye, if any.

    Best means the fewest repeats, then the earliest bye in `bye_order`, then the least squared differences in
    `totals`. `order` is the standings, and the pairs come back in that order.
    """
    scale = lcm(*(total.denominator for total in totals.values()))
    whole = {entrant: int(totals[entrant] * scale) for entrant in order}
    coarser = (max(whole.values(), default=0) - min(whole.values(), default=0)) // _WIDEST_GAP + 1
    whole = {entrant: total // coarser for entrant, total in whole.items()}
    bye_order = bye_order if len(order) % 2 else ()

    blocks = len(order) // EXACT
    while blocks > 1:
        playing = [entrant for entrant in order if entrant not in bye_order[:1]]
        cuts = [2 * (len(playing) // 2 * block // blocks) for block in range(blocks + 1)]
        parts = [playing[start:stop] for start, stop in pairwise(cuts)]
        pairs = [two for part in parts for two in _exactly(part, whole, history, ())[0]]
        if not any(history.met[pair(*two)] for two in pairs):
            return pairs, list(bye_order[:1])
        blocks //= 2
    return _exactly(order, whole, history, bye_order)


def _exactly(
    order: Sequence[EntrantId],
    totals: Mapping[EntrantId, int],
    history: History,
    bye_order: Sequence[EntrantId],
) -> tuple[list[Pair], list[EntrantId]]:
    if len(order) < 2:
        return [], list(order)
    import rustworkx

    # Each goal outweighs all that the later ones could add up to. The last only makes the choice a
    # natural one among equals: neighbours in the standings meet.
    count = len(order)
    gap_weight = count**2
    bye_weight = gap_weight * count * (max(totals.values()) - min(totals.values()) + 1) ** 2
    repeat_weight = bye_weight * (count + 1)
    costs = {
        (i, j): history.met.get(pair(a, b), 0) * repeat_weight
        + (totals[a] - totals[b]) ** 2 * gap_weight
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
