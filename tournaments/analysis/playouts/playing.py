"""Playing a hand to its end, with the `basic` bot in every seat."""

from collections.abc import Callable, Sequence
from itertools import islice
from random import Random
from statistics import fmean

from ....domain.engine.game import AnyHand
from ....domain.engine.record import HandRecord
from ....domain.errors import BadInput
from .knowledge import Knowledge
from .redeals import Redeal, Redealer

WAIT = "wait"
"""The choice of saying nothing, which a seat has when it is not its turn."""

LONGEST_HAND = 10_000


def hand_of(known: Knowledge, redeal: Redeal) -> AnyHand:
    """Return a new hand with this deal, at the moment of the choice."""
    hand = known.record.game.hand(known.record.setup, redeal.deal)
    for event in redeal.events:
        hand.evolve(event)
    return hand


def play_out(
    known: Knowledge, redeal: Redeal, choice: str, luck: str, spend: Callable[[int], None]
) -> list[int]:
    """Return each seat's payout after the choice. `luck` seeds the bots; `spend` counts the events."""
    game, chance = known.record.game, Random(luck)
    hand, read = hand_of(known, redeal), game.grammar.read
    events = len(redeal.events)
    if choice != WAIT or hand.to_move == known.seat:
        events += len(hand.play(known.seat, read(choice)))
    for _ in range(LONGEST_HAND):
        if (seat := hand.to_move) is None:
            spend(events)
            return [made.amount for made in hand.payouts()] or [0] * hand.seats
        move = game.basic(hand.view(seat), hand.legal(seat), hand.options, chance)
        events += len(hand.play(seat, read(move)))
    raise BadInput(f"The basic bot of {game.title} has not finished the hand after {LONGEST_HAND:,} moves.")


def mean_payouts(
    record: HandRecord, number: int, moves: Sequence[str], playouts: int, seed: str = "0", afresh: bool = True
) -> dict[str, tuple[float, ...]]:
    """Return every seat's mean payout after each of these legal moves, had it been the move `number`.

    This is the quick way to weigh many moves: it reads no clock, and gives no intervals.
    """
    known = Knowledge(record, number)
    dealer = Redealer(known, seed, (), _uncounted)
    paid: dict[str, list[list[int]]] = {move: [] for move in moves}
    for turn, redeal in enumerate(islice(dealer.afresh() if afresh else dealer.as_they_lay(), playouts)):
        for move, rows in paid.items():
            rows.append(play_out(known, redeal, move, f"{seed}/{turn}", _uncounted))
    return {move: tuple(map(fmean, zip(*rows, strict=True))) for move, rows in paid.items()}


def _uncounted(events: int) -> None:
    """Stand in for a budget, where the number of playouts is the only limit."""
