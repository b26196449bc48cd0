"""Do playouts agree with the Blackjack chart (CA-39)? Every two-card hand is tried against every up card.

Usage: python benchmarks/playouts.py [PLAYOUTS]
"""

import sys
from random import Random

from croupier.testing import Played
from croupier.tournaments.analysis.playouts.comparison import compare_choices

RANKS = "23456789TA"
HARD = ("23", "24", "25", "35", "45", "46", "56", "T2", "T3", "T4", "T5", "T6", "T7", "T8", "T9")
HANDS = (*HARD, *(f"A{rank}" for rank in "23456789"), *(rank * 2 for rank in RANKS))


def main(playouts: int) -> None:
    clear = agreed = 0
    for first, second in HANDS:
        for up in RANKS:
            deal = {"1": f"{first}S {second}H", "house": f"{up}D 7C"}
            moves = ["1 bet 10", "1 decline"] if up == "A" else ["1 bet 10"]
            played = Played({"game": "blackjack", "deal": deal, "moves": moves})
            hand = played.hand
            chart = played.game.basic(hand.view(1), hand.legal(1), hand.options, Random(0))
            seed = f"{first}{second}{up}"
            best, *others = compare_choices(
                played.record, len(moves) + 1, playouts=playouts, seed=seed
            ).choices
            if all(each.against_best.interval and each.against_best.interval[1] < 0 for each in others):
                clear += 1
                if best.move.split()[0] == chart:
                    agreed += 1
                else:
                    print(f"{first}{second} against {up}: the chart says {chart}, and playouts {best.move}")
    print(f"{len(HANDS) * len(RANKS)} decisions, of which {clear} are clear; {agreed} of those agree")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
