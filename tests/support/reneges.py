"""Hand records that end in a renege."""

from random import Random

from croupier import referee
from croupier.domain.engine.events import seats_after
from croupier.domain.engine.moves import first_move
from croupier.domain.engine.record import read_record
from croupier.infra.plugins import find_game
from support import ROOT

RENEGE = ROOT / "examples/hands/renege.toml"
GAMES = [
    ("pinochle-auction", 3, {}),
    ("pinochle-auction", 4, {"players": 4}),
    ("pinochle-cutthroat", 3, {}),
    ("pinochle-partnership", 4, {}),
    ("pinochle-partnership", 4, {"trump_by": "turn_up"}),
    ("pinochle-double-deck", 4, {}),
    ("pinochle-two-handed", 2, {}),
]


def reneged(game, seats, options, dealer=None):
    """Return a hand in which a seat with at most four cards plays a card that it may not."""
    for number in range(100):
        record = {"game": game, "options": options, "dealer": dealer or seats}
        record["deal"] = _deal(find_game(game), seats, options, record["dealer"], Random(number))
        read = read_record(record, find_game)
        hand, moves = read.game.hand(read.setup, read.deal), []
        hand.proceed([])
        while seat := hand.to_move:
            legal, held = hand.legal(seat), hand.state.held[seat]
            barred = [card for card in held if f"play {card}" not in legal]
            if hand.open_cards() and barred and len(held) <= 4:
                record["moves"] = [*moves, f"{seat} play {barred[0]}"]
                assert referee(record).penalty.rule == "PN-23"
                return record
            onward = [move for move in legal if move not in ("pass", "concede")]
            move = "pass" if "pass" in legal and hand.state.bid else first_move(onward)
            moves.append(f"{seat} {move}")
            hand.play(seat, read.game.grammar.read(move))
    raise AssertionError("no deal gave a chance to renege")


def _deal(game, seats, options, dealer, chance):
    rules = game.rules(game.read_options(options, seats))
    pack = chance.sample(rules.pack, len(rules.pack))
    sizes = dict.fromkeys(map(str, seats_after(dealer, seats)[: rules.players]), rules.hand_size)
    sizes |= {"widow": rules.widow, "stock": rules.stock}
    return {name: [pack.pop() for _ in range(size)] for name, size in sizes.items() if size}
