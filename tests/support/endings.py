"""Pinochle hands stopped at a card to be played, under random options."""

import json
from random import Random

from croupier.domain.engine.chance import pick
from croupier.domain.engine.shuffle import Shoe
from support import ROOT
from support.hands import random_table

PINOCHLES = [
    f"pinochle-{name}" for name in ("auction", "partnership", "double-deck", "two-handed", "cutthroat")
]
CASES_FILE = ROOT / "tests/tournaments/analysis/open-cards.jsonl"
CASES = [json.loads(line) for line in CASES_FILE.read_text(encoding="utf-8").splitlines()]
"""Records with their `points`, and most with their `choices`, from a separate solver."""


def ending(game_id, tricks, seed):
    """Return the record of a hand with this many tricks to finish, the first of which may have begun."""
    chance = Random(seed)
    table = random_table(game_id, chance)
    game, options, seats = table.game, table.options, table.seats
    setup = game.lone_hand(options, seats, seats)
    while True:
        hand = game.hand(setup, game.deal(setup, Shoe("s1", game.pack(options), chance.randbytes(32))))
        hand.proceed([])
        moves, begun = [], chance.randrange(2 if seats == 2 else 3)
        while seat := hand.to_move:
            position = hand.open_cards()
            if position and (len(position.held[seat]), len(position.trick)) == (tricks, begun):
                deal = {pile: " ".join(cards) for pile, cards in hand.dealt().items()}
                return {
                    "game": game_id,
                    "options": game.record_options(options),
                    "deal": deal,
                    "moves": moves,
                }
            move = pick([move for move in hand.legal(seat) if move not in ("concede", "fold")], chance)
            hand.play(seat, game.grammar.read(move))
            moves.append(f"{seat} {move}")
