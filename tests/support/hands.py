"""Dealing and playing hands in tests, in the players' notation."""

from random import Random
from typing import NamedTuple

import msgspec
import pytest
from msgspec import inspect

from croupier.domain.engine.cards import HIDDEN
from croupier.domain.engine.chance import pick
from croupier.domain.engine.events import AUDITOR
from croupier.domain.engine.fields import shapes
from croupier.domain.engine.record import read_move, read_record
from croupier.domain.engine.referee import judge
from croupier.domain.errors import BadInput, IllegalMove
from croupier.domain.table.events import Player, TableSeated
from croupier.domain.table.table import Table
from croupier.infra.plugins import find_game


def verdict(record):
    return judge(read_record(record, find_game))


class Played:
    """A hand record, played as far as its moves go."""

    def __init__(self, record):
        self.record = read_record(record, find_game)
        self.game = self.record.game
        self.hand = self.game.hand(self.record.setup, self.record.deal)
        self.events = self.hand.proceed([])
        for seat, move in self.record.moves:
            self.events += self.hand.play(seat, move)

    def then(self, *moves):
        for text in moves:
            self.events += self.hand.play(*read_move(text, self.game, self.hand.seats))
        return self

    def refuses(self, move, rule):
        with pytest.raises(IllegalMove) as refusal:
            self.then(move)
        assert refusal.value.rule == rule, refusal.value
        return refusal.value.reason

    @property
    def payouts(self):
        assert self.hand.to_move is None
        return [made.amount for made in self.hand.payouts()]

    def cards_seen_by(self, viewer):
        """Every card in the events that the viewer has been shown."""
        return set(cards_in(seen_by(self.events, viewer), self.game))


def seen_by(events, viewer):
    if viewer == AUDITOR:
        return list(events)
    return [seen for event in events if (seen := event.seen_by(viewer)) is not None]


def cards_in(value, game):
    """Each card anywhere in the value, as JSON would carry it."""

    def strings(part):
        if isinstance(part, str):
            yield part
        elif isinstance(part, dict | list | tuple):
            for item in part.values() if isinstance(part, dict) else part:
                yield from strings(item)

    pack = set(game.grammar.pack.cards) - {HIDDEN}
    return [text for text in strings(msgspec.to_builtins(value)) if text in pack]


def new_table(game_id, seats, options=None, key=0):
    game = find_game(game_id)
    resolved = game.table_options(options or {}, seats)
    seated = TableSeated(
        tournament="test",
        game=game.id,
        revision=game.revision,
        options=msgspec.json.decode(msgspec.json.encode(resolved)),
        players=tuple(Player(seat, f"person-{seat}") for seat in range(1, seats + 1)),
        sides=game.sides(seats),
        key=key.to_bytes(32).hex(),
        pack=game.pack(resolved),
    )
    return Table("r1/t1", seated, game)


def random_table(game_id, chance):
    """A table of a random size under random options."""
    game = find_game(game_id)
    seats = chance.choice(game.seat_counts)
    options = {}
    for name, shape in shapes(game.options_type).items():
        if chance.random() < 0.5 and (values := _some_values(shape)):
            wanted = {**options, name: chance.choice(values)}
            try:
                game.table_options(wanted, seats)
            except BadInput:
                continue
            options = wanted
    return new_table(game_id, seats, options, key=chance.getrandbits(64))


def _some_values(shape):
    match shape:
        case inspect.BoolType():
            return [True, False]
        case inspect.LiteralType(values=values):
            return list(values)
        case inspect.IntType(ge=least, le=most, multiple_of=step):
            return [least + (step or 1) * n for n in (0, 1, 2, 3, 7)] + [most or least + 40]
    return []


class Step(NamedTuple):
    move: str | None
    events: list


def random_move(table, chance):
    """Mostly the seat on the clock; now and then any other that may speak."""
    seat = table.to_move
    other = chance.randrange(table.seats) + 1
    if chance.random() < 0.1 and table.hand.legal(other):
        seat = other
    if seat == table.to_move and chance.random() < 0.1:
        return seat, table.hand.default()
    return seat, pick(table.hand.legal(seat), chance)


def play_at_random(table, chance: Random, hands=None):
    """Yields each step of a match, with the table just after it."""
    yield Step(None, table.start())
    while not table.closed and (hands is None or table.started.hand <= hands):
        seat, text = random_move(table, chance)
        move = table.game.grammar.read(text)
        yield Step(f"{seat} {move.text}", table.move(seat, move))
