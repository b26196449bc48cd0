"""What a side can score in a match for points, at most and in practice (TN-67)."""

from math import isqrt
from typing import NamedTuple

from ...engine.match import ScoreBounds
from ...engine.scene import counted
from .options import TargetOptions
from .rules import Rules

SPARE_HANDS = 4
"""Sets take a side backwards, which lengthens even a short race."""


class Pace(NamedTuple):
    """How a side's score moves. `python benchmarks bounds` shows how seldom play goes beyond it."""

    hand: int
    """What a strong side scores in a hand, on average."""
    swing: int
    """How far luck moves the score, for each root of the number of hands."""
    set_bonus: int | None = 0
    """The most that a side gains by setting the other. None if that is the bid, which has no ceiling."""
    target_rises: bool = True
    """False if the match always ends with the hand in which a side first reaches the target (PN-18)."""
    renege_adds_bid: bool = False
    """True if a bidder is paid the bid on top of the meld when another seat reneges (PN-23)."""


def points_bounds(options: TargetOptions, rules: Rules, pace: Pace) -> ScoreBounds:
    """A bid has no ceiling (PN-6), so no loss is impossible."""
    unit, best_hand = rules.line_unit, rules.melds.ceiling() + rules.counting.total + (pace.set_bonus or 0)
    if pace.renege_adds_bid:
        # That is the best meld, and the highest bid that it could make.
        best_hand += rules.melds.ceiling()
    if options.hands:
        luck = isqrt(options.hands * pace.swing**2)
        most, high = options.hands * best_hand, options.hands * pace.hand + luck
        match = f"in {counted(options.hands, 'hand')}"
    else:
        luck = isqrt((options.target // pace.hand + 1) * pace.swing**2)
        most = options.stop_after * best_hand if pace.target_rises else options.target + best_hand
        high = options.target + pace.hand + pace.swing
        match = f"in a game to {-(-options.target // unit)}"
    return ScoreBounds(
        most=None if pace.set_bonus is None else most // unit,
        low=-luck // unit,
        high=high // unit,
        open_ended=pace.target_rises and not options.hands,
        hands=options.hands or min(options.stop_after, 2 * options.target // pace.hand + SPARE_HANDS),
        match=match,
    )
