"""The move of a seat that runs out of time (BK-19)."""

import pytest

from support.hands import Played

SHOOT = ["2 kitty 10", "1 bet 1", "1 pass"]


@pytest.mark.parametrize(
    ("game", "punter", "banker", "moves", "options", "default"),
    [
        ("pontoon", "TH 5C", "KS 6D", [], {"min_bet": 3}, "bet 3"),
        ("pontoon", "TH 5C", "KS 6D", [], {"min_bet": 600, "max_bet": 700}, "bet 500"),
        ("pontoon", "TH AC", "KS 6D", ["1 bet 1"], {}, "declare"),
        ("pontoon", "7H 7C", "KS 6D", ["1 bet 1"], {}, "twist"),
        ("pontoon", "TH 5C", "KS 6D", ["1 bet 1"], {}, "stick"),
        ("pontoon", "TH 5C", "KS 6D", ["1 bet 1"], {"stick_min": 16}, "twist"),
        ("pontoon", "TH 5C", "KS 6D", ["1 bet 1", "1 stick"], {}, "twist"),
        ("pontoon", "TH 5C", "AS 6D", ["1 bet 1", "1 stick"], {}, "stick"),
        ("pontoon", "TH 5C", "AS KD", ["1 bet 1"], {"sell_bank": "any"}, "keep"),
        ("pontoon", "TH 5C", "AS KD", ["1 bet 1", "2 sell 1"], {"sell_bank": "any"}, "pass"),
        ("pontoon-shoot", "TH 5C", "KS 6D", [], {}, "kitty 10"),
        ("pontoon-shoot", "TH 5C", "KS 6D", SHOOT[:2], {}, "pass"),
        ("pontoon-shoot", "TH 8C", "KS 6D", [*SHOOT, "1 twist"], {}, "stick"),
        ("pontoon-shoot", "TH 8C", "KS 6D", [*SHOOT, "1 twist", "1 shoot 1"], {}, "twist"),
        ("vingt-un", "TH 4C", "KS 6D", ["1 bet 1"], {}, "pass"),
        ("vingt-un", "TH 4C", "KS 6D", ["1 bet 1", "2 pass"], {}, "twist"),
        ("vingt-un", "TH 5C", "KS 6D", ["1 bet 1", "2 pass"], {}, "stick"),
    ],
)
def test_a_time_out_makes_the_first_legal_move_on_the_list(game, punter, banker, moves, options, default):
    deal = {"1": punter, "2": banker, "stock": "2S"}
    assert Played({"game": game, "deal": deal, "moves": moves, "options": options}).hand.default() == default
