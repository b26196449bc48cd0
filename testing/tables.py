"""Tables with no store behind them, and random play at them."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from ..domain.engine.chance import pick
from ..domain.engine.events import Event, PayoutMade, Seat
from ..domain.engine.fields import shapes
from ..domain.engine.game import AnyGame, AnyHand
from ..domain.errors import BadInput
from ..domain.table.events import HandSettled, HandStarted, Player, TableSeated
from ..domain.table.table import Table
from .playing import require

MOST_MOVES = 200_000
"""A match that is longer than this is taken to be endless."""

LARGEST_TRIED = 1000
"""A numeric option's upper limit is tried only up to this: it may be the length of a match."""


def as_json(value: object) -> Any:
    """Return the value as it comes back from JSON."""
    return msgspec.json.decode(msgspec.json.encode(value))


def new_table(game: AnyGame, seats: int, options: Mapping[str, object] | None = None, key: int = 0) -> Table:
    """Return a table that is waiting for its first deal. The same `key` gives the same cards."""
    resolved = game.table_options(options or {}, seats)
    seated = TableSeated(
        tournament="test",
        game=game.id,
        revision=game.revision,
        options=as_json(resolved),
        players=tuple(Player(seat, f"person-{seat}") for seat in range(1, seats + 1)),
        sides=game.sides(seats),
        key=key.to_bytes(32).hex(),
        pack=game.pack(resolved),
    )
    return Table("r1/t1", seated, game)


def random_table(game: AnyGame, chance: Random) -> Table:
    """Return a table of a random size, under random options that a dealt table can have."""
    seats = chance.choice(game.seat_counts)
    options: dict[str, object] = {}
    for name, shape in shapes(game.options_type).items():
        if chance.random() < 0.5 and (values := some_values(shape)):
            wanted = {**options, name: chance.choice(values)}
            try:
                game.table_options(wanted, seats)
            except BadInput:
                continue
            options = wanted
    dealt = {name: value for name, value in options.items() if name not in game.line_options}
    return new_table(game, seats, dealt, key=chance.getrandbits(64))


def some_values(shape: inspect.Type) -> Sequence[object]:
    """Return a few values to try for an option of this type."""
    match shape:
        case inspect.BoolType():
            return [True, False]
        case inspect.LiteralType(values=values):
            return values
        case inspect.IntType(ge=int(least), le=most, multiple_of=step):
            high = most if most and most <= LARGEST_TRIED else least + 40
            return [*(least + (step or 1) * n for n in (0, 1, 2, 3, 7)), high]
    return []


def hand_at(table: Table) -> AnyHand:
    """Return the hand in play, or else the last one."""
    if table.hand is None:
        raise AssertionError("the match is over before its first hand")
    return table.hand


def require_scores_in_bounds(table: Table) -> None:
    """Fail if the desk would refuse the scores that were played for, typed as they are or as stacks."""
    bounds = table.game.score_bounds(table.options, table.seats)
    stack = table.game.scoring(table.options).stack
    for score in table.match.outcome().scores:
        require(bounds.allows(score), f"a match gave a score of {score}, which breaks {bounds}")
        require(stack is None or score >= -stack, f"a score of {score} loses more than the stack of {stack}")


class Step(NamedTuple):
    move: str | None
    """With its seat, as in a hand record. None for the first deal."""
    events: list[Event]


def _random_move(hand: AnyHand, on_clock: Seat, chance: Random) -> tuple[Seat, str]:
    """Choose mostly the seat on the clock, and now and then any other that may move."""
    seat, other = on_clock, chance.randrange(hand.seats) + 1
    if chance.random() < 0.1 and hand.legal(other):
        seat = other
    legal = hand.legal(seat)
    require(legal, f"seat {seat} is to move, but has no legal move")
    if seat == on_clock and chance.random() < 0.1:
        return seat, hand.default()
    return seat, pick(legal, chance)


def play_at_random(table: Table, chance: Random, hands: int | None = None) -> Iterator[Step]:
    """Play a whole match, or its first `hands`. Each step is yielded just after it is made."""
    yield Step(None, table.start())
    for _ in range(MOST_MOVES):
        if table.to_move is None or (hands is not None and table.started.hand > hands):
            return
        seat, text = _random_move(hand_at(table), table.to_move, chance)
        move = table.game.grammar.read(text)
        yield Step(f"{seat} {move.text}", table.move(seat, move))
    raise AssertionError(f"the match has not ended after {MOST_MOVES} moves")


def finished_hands(game: AnyGame, chance: Random, hands: int) -> Iterator[tuple[dict[str, Any], list[Event]]]:
    """Yield the hand record and the game's events for each of the first hands at a random table."""
    table = random_table(game, chance)
    follower = Table(table.address, table.seated, game)
    moves: list[str] = []
    events: list[Event] = []
    for step in play_at_random(table, chance, hands):
        if step.move:
            moves.append(step.move)
        for event in step.events:
            follower.evolve(event)
            if isinstance(event, HandStarted):
                moves, events = [], []
            elif not isinstance(event, HandSettled | PayoutMade):
                events = [*events, event]
            elif isinstance(event, HandSettled) and not event.void:
                record = {
                    "game": game.id,
                    "options": game.record_options(table.options),
                    "dealer": follower.started.dealer,
                    "before": follower.started.before,
                    "deal": dict(hand_at(follower).dealt()),
                    "moves": moves,
                    "payouts": event.payouts,
                }
                yield as_json(record), events
