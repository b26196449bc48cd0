"""Finding hands in a league of a million events, beside its standings."""

from functools import partial

from measuring import CROUPIER, command, event_count, in_turn, report
from throughput import league

import croupier

ROUNDS = 48
QUESTIONS = {
    "standings": ("standings", "cup"),
    "one player's hands": ("hands", "cup", "--player", "random-7", "--where", "bid>300"),
    "the ten highest bids": ("hands", "cup", "--sort", "-bid", "--limit", "10"),
    "player": ("player", "random-7"),
}


def measure(folder: str) -> None:
    with croupier.open(store := f"{folder}/league.db") as club:
        league(club, "cup", ROUNDS)
        club.run("cup")
        print(f"  {event_count(club):,} events", flush=True)
    took = in_turn(
        {name: partial(command, CROUPIER, *words, "--db", store) for name, words in QUESTIONS.items()}
    )
    for name in list(QUESTIONS)[1:]:
        report(f"{name}, beside standings", took[name], took["standings"], "s")
