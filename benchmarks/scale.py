"""One tournament of 5 million events, beside smaller ones. It takes some minutes, and 3 GB of disk."""

import os
import subprocess

from measuring import CROUPIER, command, in_turn, report
from throughput import league

import croupier

ROUNDS = {"500,000": 27, "5 million": 270}
"""A round of the league is about 19,000 events."""


def peak_megabytes(*words: str) -> float:
    with subprocess.Popen([CROUPIER, *words], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(words)
    return usage.ru_maxrss / 1024


def measure(folder: str) -> None:
    peaks = {}
    for size, rounds in ROUNDS.items():
        with croupier.open(store := f"{folder}/{rounds}.db") as club:
            league(club, "cup", rounds)
        commands = [["run", "cup"], ["verify"], ["export", "cup", "-o", f"{folder}/bundle"], ["rebuild"]]
        peaks[size] = {words[0]: peak_megabytes(*words, "--db", store) for words in commands}
        with croupier.open(store) as club:
            print(f"  {club.position():,} events", flush=True)
    for name, large in peaks["5 million"].items():
        report(f"peak memory of {name}, beside 500,000", large, peaks["500,000"][name], "MB", most=1.5)

    with croupier.open(small := f"{folder}/small.db") as club:
        club.new("cup", "pinochle-auction", rounds=1, seed="cup")
        club.enter("cup", bots=81, bot="random")
        print(f"  beside {club.run('cup').events:,} events:")
    for words in (["standings", "cup"], ["audit", "cup/r1/t1/h2"], ["replay", "cup/r1/t1/h2"]):
        took = in_turn(
            {db: lambda db=db, w=words: command(CROUPIER, *w, "--db", db) for db in (small, store)}, 11
        )
        report(words[0], took[store], took[small], "s", most=1.2)
