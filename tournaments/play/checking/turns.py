"""Finding every kind of turn that a game has, by playing seeded matches.

A bot's own play would not do: one that always passes is never asked to name trumps.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from random import Random
from typing import Any, NamedTuple

import msgspec

from ....domain.engine.chance import pick
from ....domain.engine.events import Event, Seat
from ....domain.engine.game import AnyGame, AnyHand
from ....domain.engine.moves import Amounts, Move, Selection
from ....domain.engine.shuffle import digest, seeded_key
from ....domain.table.events import Player, TableSeated
from ....domain.table.table import Table
from ..bots import BUILT_IN

EXAMPLES = 3
"""How many turns of each kind are kept, each from a match of its own."""
MOVES_AT_A_TABLE = 400
"""Careless bidders may never finish a match."""
PATIENCE = 12_000
"""The search ends after this many moves with no new kind of turn."""
MOST_MOVES = 40_000


class Kind(NamedTuple):
    """A kind of turn: what is on offer, whatever the cards and the sums."""

    offers: tuple[str, ...]
    """Each verb with its form, such as `pass`, `bid N+` or `bury CARDS`."""
    banker: bool

    @property
    def verbs(self) -> set[str]:
        return set(map(_verb, self.offers))

    def __str__(self) -> str:
        offers = ", ".join(self.offers)
        return f"as banker: {offers}" if self.banker else offers


def kind_of(game: AnyGame, hand: AnyHand, seat: Seat) -> Kind:
    offers = sorted(set(map(_offer, hand.legal(seat))))
    return Kind(tuple(offers), game.dealer_banks and seat == hand.dealer)


def _offer(choice: str | Amounts | Selection) -> str:
    if isinstance(choice, Amounts):
        return f"{choice.verb} N+" if choice.most is None else f"{choice.verb} N"
    return f"{choice.verb} CARDS" if isinstance(choice, Selection) else _verb(choice)


def _verb(text: str) -> str:
    return text.partition(" ")[0]


class Lead(NamedTuple):
    """The way to one turn: a table's number, and the moves made there so far."""

    table: int
    moves: Sequence[Move] = ()


@dataclass(frozen=True)
class Tables:
    """As many tables as are wanted. One number always gives the same cards."""

    game: AnyGame
    options: Any
    seats: int
    seed: str
    move_seconds: float | None = None

    def reach(self, lead: Lead) -> tuple[Table, list[Event]]:
        """Return a table that has been played as far as the lead goes, and its events."""
        address = f"r1/t{lead.table}"
        seated = TableSeated(
            tournament="check",
            game=self.game.id,
            revision=self.game.revision,
            options=msgspec.to_builtins(self.options),
            players=tuple(Player(seat, f"person-{seat}", "cmd") for seat in range(1, self.seats + 1)),
            sides=self.game.sides(self.seats),
            key=seeded_key(self.seed, address).hex(),
            pack=self.game.pack(self.options),
            seeded=True,
            move_seconds=self.move_seconds,
        )
        table = Table(address, seated, self.game)
        events = [seated, *table.start()]
        for move in lead.moves:
            assert table.to_move
            events += table.move(table.to_move, move)
        return table, events


def chance_at(table: Table) -> Random:
    return Random(int.from_bytes(digest("croupier/bot/1", table.key)))


def find_turns(tables: Tables) -> dict[Kind, list[Lead]]:
    """Return the ways to a few turns of each kind, with the kinds in the order in which they were met."""
    found: dict[Kind, list[Lead]] = {}
    tried = Counter[tuple[Kind, str]]()
    moves = last_new = 0
    for number in count(1):
        for kind, made in islice(_turns_at(tables, number, tried), MOVES_AT_A_TABLE):
            moves += 1
            if kind not in found:
                found[kind], last_new = [], moves
            leads = found[kind]
            if len(leads) < EXAMPLES and all(lead.table != number for lead in leads):
                leads.append(Lead(number, tuple(made)))
        # A table counts as a move, so that the search ends even if no match has a turn.
        moves += 1
        if moves > min(last_new + PATIENCE, MOST_MOVES):
            break
    return found


def _turns_at(
    tables: Tables, number: int, tried: Counter[tuple[Kind, str]]
) -> Iterator[tuple[Kind, list[Move]]]:
    """Play a match, and yield each turn's kind with the moves before it.

    Sensible moves lead deep into a hand, and odd ones to its corners. Each table has its own share of each.
    """
    game, (table, _) = tables.game, tables.reach(Lead(number))
    chance, made = chance_at(table), list[Move]()
    oddness = (0.1, 0.5, 1.0)[number % 3]
    while (hand := table.hand) and (seat := table.to_move):
        kind = kind_of(game, hand, seat)
        yield kind, made
        if chance.random() >= oddness:
            text = BUILT_IN["basic"](game, hand, seat, chance)
        else:
            # A verb is chosen first, or one call would be lost among twenty cards.
            offer = min(kind.offers, key=lambda offer: (1 + tried[kind, offer]) * chance.random())
            tried[kind, offer] += 1
            text = pick([choice for choice in hand.legal(seat) if _offer(choice) == offer], chance)
        made.append(game.grammar.read(text))
        table.move(seat, made[-1])
