"""The desk at a large Swiss, in whole processes."""

import shutil
from pathlib import Path
from random import Random

from measuring import CROUPIER, command, in_turn, report

import croupier


def swiss(folder: str, entrants: int, rounds: int) -> str:
    """A store in which so many rounds have been played."""
    chance, store, spreadsheet = Random(1), f"{folder}/{entrants}-{rounds}.db", Path(folder) / "results.csv"
    with croupier.open(store) as club:
        club.new("cup", "truco", format="swiss", rounds=12, real_cards=True)
        club.enter("cup", *(f"Player {number}" for number in range(entrants)))
        for _ in range(rounds):
            lines = [
                f"{row.address},{name},{score}"
                for row in club.pair("cup").tables
                for name, score in zip(row.seats, chance.sample([30, chance.randrange(30)], 2), strict=True)
            ]
            spreadsheet.write_text("\n".join(["table,name,score", *lines]), encoding="utf-8")
            club.result("cup", file=spreadsheet)
    return store


def on_a_copy(store: str, *words: object) -> float:
    return command(CROUPIER, *words, "--db", shutil.copy(store, f"{store}.copy"))


def next_result(store: str) -> list[str]:
    with croupier.open(store) as club:
        row = club.pair("cup").tables[0]
    return ["result", row.address, f"{row.seats[0]}=30", f"{row.seats[1]}=0"]


def measure(folder: str) -> None:
    small, large = swiss(folder, 100, 5), swiss(folder, 1000, 5)
    took = in_turn({store: lambda store=store: on_a_copy(store, "pair", "cup") for store in (small, large)})
    report("seating round 6 for 1,000, beside 100", took[large], took[small], "s", most=10)
    early, late = swiss(folder, 1000, 0), swiss(folder, 1000, 11)
    words = {store: next_result(store) for store in (early, late)}
    took = in_turn({store: lambda store=store: on_a_copy(store, *words[store]) for store in words}, times=11)
    report("a result for 1,000 in round 12, beside round 1", took[late], took[early], "s", most=1.5)
