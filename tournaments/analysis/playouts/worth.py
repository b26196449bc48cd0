"""What a hand's payouts are worth to one seat. Playouts and the review both judge a move by this."""

from collections.abc import Sequence
from statistics import fmean

from ....domain.engine.events import Seat
from ....domain.engine.game import AnyGame, AnyHand


def opponents_of(game: AnyGame, hand: AnyHand, seat: Seat) -> tuple[Seat, ...]:
    if game.against_house:
        return ()
    if game.dealer_banks and seat != hand.dealer:
        return (hand.dealer,)
    return tuple(other for side in game.sides(hand.seats) if seat not in side for other in side)


def is_for_the_lead(game: AnyGame, hand: AnyHand) -> bool:
    """Return whether each side scores for itself, so that its own payout hides what it gave away."""
    scoring = game.scoring(hand.options)
    return not (scoring.chips or scoring.zero_sum or game.against_house)


def worth(game: AnyGame, hand: AnyHand, seat: Seat, payouts: Sequence[float]) -> float:
    """Return the seat's chips, or else its side's score less the mean of its opponents'."""
    opponents = opponents_of(game, hand, seat) if is_for_the_lead(game, hand) else ()
    return payouts[seat - 1] - (fmean(payouts[each - 1] for each in opponents) if opponents else 0)
