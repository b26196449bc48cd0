"""What a seat can win or lose in a match, at most and in practice (TN-67)."""

from math import isqrt

from ...engine.match import ScoreBounds
from ...engine.scene import counted
from .bonuses import SUPER_BONUSES
from .options import CasinoOptions
from .traits import Traits

MOST_DOUBLES = 19
"""One for each card from a total of 2 to 21."""
SWING = 4
"""Hardly anyone moves by more than this many top bets, times the root of the number of rounds."""
MOST_STACKS = 100
"""In an even game, whatever the limit, one player in this many at most wins this many times the stack."""


def score_bounds(options: CasinoOptions, traits: Traits, seats: int) -> ScoreBounds:
    swing = isqrt(options.hands * (SWING * options.max_bet) ** 2)
    # Against a house that chases, the seat has an edge of about a seventh (CA-38).
    edge = options.hands * options.max_bet // 7 if traits.house_chases else 0
    # A seat that is cut loses its whole stack, however little it bet (CA-35).
    lost = options.chips if options.cut_after else options.hands * _most_lost_in_a_round(options)
    return ScoreBounds(
        least=-min(lost, options.chips),
        most=_most_won(options, traits, seats),
        low=None if options.cut_after else -swing,
        high=min(swing, MOST_STACKS * options.chips) + edge,
        match=f"in {counted(options.hands, 'hand')} with a limit of {options.max_bet}",
    )


def _most_on_a_hand(options: CasinoOptions) -> int:
    doubles = 0 if options.double_on == "none" else options.max_doubles or MOST_DOUBLES
    return options.max_bet << doubles


def _most_lost_in_a_round(options: CasinoOptions) -> int:
    insurance = options.max_bet // 2 if options.insurance else 0
    return options.max_hands * _most_on_a_hand(options) + insurance


def _most_won(options: CasinoOptions, traits: Traits, seats: int) -> int:
    """The gain of a seat that splits and doubles all it can in every round, and always wins."""
    best_odds = 1 if traits.house_chases else 3 if traits.bonuses else 2
    # Only a five-card trick pays more than evens on a doubled stake (CA-26, CA-28).
    doubled = _most_on_a_hand(options) * (2 if traits.five_card_trick else 1)
    insurance = options.max_bet if options.insurance else 0
    limit = options.max_hands * max(best_odds * options.max_bet, doubled) + insurance
    prizes = max(SUPER_BONUSES)[1] + (seats - 1) * options.envy_bonus if options.super_bonus else 0
    stack, rounds = options.chips, options.hands
    while rounds and best_odds * stack < limit:
        stack, rounds = stack + best_odds * stack + prizes, rounds - 1
    return stack + rounds * (limit + prizes) - options.chips
