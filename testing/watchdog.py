"""Failing a test that would otherwise never return, because the game goes on for ever between two moves."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from ..domain.engine.deal import Deal
from ..domain.engine.events import Event, Seat
from ..domain.engine.game import AnyGame, AnyHand
from ..domain.engine.hand import Setup
from ..domain.engine.moves import Move
from .playing import require

MOST_STEPS = 50_000


def watched(game: AnyGame) -> AnyGame:
    """Return a copy of the game that fails once `follow` has been called too often with no move between."""
    steps = 0

    def new_hand(setup: Setup[Any, Any], deal: Deal) -> AnyHand:
        hand = game.hand(setup, deal)
        follow, decide = hand.follow, hand.decide

        def counted_follow() -> Sequence[Event]:
            nonlocal steps
            steps += 1
            require(steps < MOST_STEPS, "the play goes on for ever without a move: see follow and Match.over")
            return follow()

        def counted_decide(seat: Seat, move: Move) -> Sequence[Event]:
            nonlocal steps
            steps = 0
            return decide(seat, move)

        vars(hand).update(follow=counted_follow, decide=counted_decide)
        return hand

    twin = copy(game)
    vars(twin).update(hand=new_hand)
    return twin
