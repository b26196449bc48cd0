"""Playing a record's moves, or a line of the solver's, through the game's own rules."""

from functools import partial

from msgspec.structs import replace

from ...domain.engine.cards import Card, Cards
from ...domain.engine.game import AnyGame, AnyHand
from ...domain.engine.position import Position
from ...domain.engine.record import HandRecord
from .answers import Outcome


def hand_after(record: HandRecord, moves: int) -> AnyHand:
    """Return the record's hand after this many of its moves, which must be legal."""
    hand = record.game.hand(record.setup, record.deal)
    hand.proceed([])
    for seat, move in record.moves[:moves]:
        hand.play(seat, move)
    return hand


def position_after(record: HandRecord, moves: int) -> Position:
    new_hand = partial(hand_after, record, moves)
    return Position(at_worst=new_hand, at_best=new_hand)


def as_move(card: Card) -> str:
    return f"play {card}"


def outcome_of(game: AnyGame, position: Position, cards: Cards, points: int) -> Outcome:
    """Play to the end with these cards, which come to these points. Say only what is sure to hold."""
    worst = _played_out(game, position.at_worst(), cards, points)
    best = _played_out(game, position.at_best(), cards, points) if position.left_out else worst
    return replace(
        worst,
        headline=worst.headline if worst.headline == best.headline else None,
        payouts=worst.payouts if worst.payouts == best.payouts else None,
        only_payout=worst.only_payout and best.only_payout and worst.payouts == best.payouts,
    )


def _played_out(game: AnyGame, hand: AnyHand, cards: Cards, points: int) -> Outcome:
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
