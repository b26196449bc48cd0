"""Playing a record's moves, or a line of the solver's, through the game's own rules."""

from collections.abc import Callable

from ...domain.engine.cards import Card, Cards
from ...domain.engine.game import AnyGame, AnyHand
from ...domain.engine.record import HandRecord
from .answers import Outcome

HandMaker = Callable[[], AnyHand]
"""Gives the same hand afresh at each call, since a hand cannot be copied or taken back."""


def hand_after(record: HandRecord, moves: int) -> AnyHand:
    """Return the record's hand after this many of its moves, which must be legal."""
    hand = record.game.hand(record.setup, record.deal)
    hand.proceed([])
    for seat, move in record.moves[:moves]:
        hand.play(seat, move)
    return hand


def as_move(card: Card) -> str:
    return f"play {card}"


def outcome_of(game: AnyGame, hand: AnyHand, cards: Cards, points: int) -> Outcome:
    """Play the hand to its end with these cards, which come to these points."""
    only_payout, line, winners = hand.points_fix_payouts(points), [], []
    for card in cards:
        seat = hand.to_move
        assert seat is not None
        hand.play(seat, game.grammar.read(as_move(card)))
        line.append(f"{seat} {as_move(card)}")
        if trick := hand.won_trick():
            winners.append(trick.winner)
    return Outcome(
        line=tuple(line),
        winners=tuple(winners),
        headline=hand.account().headline,
        payouts=tuple(made.amount for made in hand.payouts()),
        only_payout=only_payout,
    )
