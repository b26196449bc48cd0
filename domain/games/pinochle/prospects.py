"""What follows, during the play, from the card points that the bidder's side will end with."""

from ...engine.contract import Contract
from .state import State


def contract(state: State) -> Contract | None:
    if not state.bidder:
        return None
    rules, side = state.rules, state.side_of(state.bidder)
    in_hand = state.by_side(state.meld)[side] + rules.counting.points(state.buried)
    least = max(state.bid - in_hand, rules.saving.points)
    # Any points bring a trick with them, but a trick may bring no points (PP-6, CP-7).
    lacks_a_trick = state.by_side(state.tricks)[side] < rules.saving.tricks
    return Contract(state.bidder, state.bid, max(least, 1) if lacks_a_trick else least, least)


def points_fix_payouts(state: State, points: int) -> bool:
    rules, side = state.rules, state.side_of(state.bidder or 1)
    if rules.only_bidder_melds:
        return True
    taken, tricks = state.by_side(state.points), state.by_side(state.tricks)
    taken[side] = points
    left = rules.counting.total - rules.counting.points(state.buried) - sum(taken)
    others = [other for other in range(state.sides) if other != side]
    if left and len(others) > 1:
        return False
    taken[others[0]] += left
    return all(some or won >= rules.saving.tricks for some, won in zip(taken, tricks, strict=True))
