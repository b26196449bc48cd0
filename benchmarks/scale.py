"""One tournament of 5 million events, beside smaller ones. It takes some minutes, and 3 GB of disk."""

import subprocess
import sys
from functools import partial

from measuring import CROUPIER, command, event_count, in_turn, report
from throughput import league

import croupier

ROUNDS = {"500,000": 27, "5 million": 270}
"""A round of the league is about 21,000 events."""
PEAK_OF_A_CHILD = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
"""A child's peak is never less than its parent's, so a small process stands between."""


def peak_megabytes(*words: str) -> float:
    return int(subprocess.check_output([sys.executable, "-c", PEAK_OF_A_CHILD, CROUPIER, *words])) / 1024


def measure(folder: str) -> None:
    peaks = {}
    for size, rounds in ROUNDS.items():
        with croupier.open(store := f"{folder}/{rounds}.db") as club:
            league(club, "cup", rounds)
        commands = [
            ["run", "cup"],
            ["verify"],
            ["export", "cup", "--force", "-o", f"{folder}/bundle"],
            ["rebuild"],
        ]
        peaks[size] = {words[0]: peak_megabytes(*words, "--db", store) for words in commands}
        with croupier.open(store) as club:
            print(f"  {event_count(club):,} events", flush=True)
    for name, large in peaks["5 million"].items():
        report(f"peak memory of {name}, beside 500,000", large, peaks["500,000"][name], "MB", most=1.3)

    time_reading(store, f"{folder}/small.db")


def time_reading(large: str, small: str) -> None:
    """A night of 10,000 events, alone in a store, and in the large one; and the league itself."""
    for db in (large, small):
        with croupier.open(db) as club:
            club.new("night", "pinochle-auction", rounds=1, seed="night")
            club.enter("night", bots=81, bot="random")
            events = club.run("night").events
    print(f"  beside {events:,} events:")
    time_beside_a_night("standings", {"in the large store": "night", "of the league": "cup"}, large, small)
    for verb in ("audit", "replay"):
        for what, part in (("a hand", "t1/h2"), ("a table", "t1")):
            addresses = {
                f"of {what} in the large store": f"night/r1/{part}",
                f"of {what} in the league's first round": f"cup/r1/{part}",
                f"of {what} in the league's last round": f"cup/r{max(ROUNDS.values())}/{part}",
            }
            time_beside_a_night(verb, addresses, large, small)


def time_beside_a_night(verb: str, addresses: dict[str, str], large: str, small: str) -> None:
    """Time a command at each address of the large store, beside the first of them in the small one."""
    ways = {name: partial(command, CROUPIER, verb, each, "--db", large) for name, each in addresses.items()}
    alone = partial(command, CROUPIER, verb, next(iter(addresses.values())), "--db", small)
    took = in_turn(ways | {"alone": alone}, 11)
    for name in addresses:
        report(f"{verb} {name}", took[name], took["alone"], "s", most=1.2)
