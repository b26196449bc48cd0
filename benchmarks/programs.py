"""A `cmd:` bot that answers at once, beside a bare JSON echo over the same pipes; and what a start costs."""

import json
import resource
import subprocess
import sys
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from itertools import count
from pathlib import Path

from measuring import in_turn, report

import croupier
from croupier.infra.processes.child import Child
from croupier.infra.store.access import Program

BOT = """\
import json, sys
for line in sys.stdin:
    turn = json.loads(line)
    if turn["type"] == "turn":
        opens = turn["default"] == "pass" and turn["seat"] == 1 and turn["legal"][-1] != "pass"
        move = "{verb} {least}".format(**turn["legal"][-1]) if opens else turn["default"]
        print(json.dumps({"move": move}), flush=True)
"""
"""It makes default moves, but one seat bids at Pinochle, or no card would ever be played."""
WORDS = (sys.executable, "bot.py")
COMMAND = " ".join(WORDS)
KIND = f"cmd:{COMMAND}"
HANDS = {"truco": 2000, "pinochle-auction": 300}
_stores = count()


def processor_seconds(work: Callable[[], object]) -> float:
    """The time that this process and its children spend on some work, however busy the machine is."""

    def so_far() -> float:
        usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return sum(usage.ru_utime + usage.ru_stime for usage in usages)

    began = so_far()
    work()
    return so_far() - began


def turns_of(game: str) -> dict[int, list[object]]:
    """The turns that each seat is sent in a simulation."""
    found = croupier.simulate(game, HANDS[game], KIND, seed=1, transcript="lines.jsonl")
    assert not any(found.faults)
    turns: dict[int, list[object]] = {}
    for record in map(json.loads, Path("lines.jsonl").read_bytes().splitlines()):
        if record["direction"] == "to-bot" and (message := json.loads(record["line"]))["type"] == "turn":
            turns.setdefault(record["seat"], []).append(message)
    return turns


def echoed(turns: dict[int, list[object]]) -> float:
    """Turns a second, with no game and no deadline, and less the time that the children take to start."""
    taken = sum(
        processor_seconds(partial(echo, messages)) - processor_seconds(partial(echo, []))
        for messages in turns.values()
    )
    return sum(map(len, turns.values())) / taken


def echo(messages: list[object]) -> None:
    with subprocess.Popen(WORDS, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdin
        assert child.stdout
        for message in messages:
            child.stdin.write(json.dumps(message, separators=(",", ":")).encode() + b"\n")
            child.stdin.flush()
            json.loads(child.stdout.readline())


def simulated(game: str, moves: int) -> float:
    return moves / processor_seconds(lambda: croupier.simulate(game, HANDS[game], KIND, seed=1))


def run(game: str, seats: int) -> float:
    """Moves a second at one duplicate table, starting its programs and storing its events too."""
    players = max(2, seats)
    with croupier.open(f"{next(_stores)}.db") as club:
        club.new("cup", game, rounds=1, seed=1, duplicate=True, deals=HANDS[game] // players)
        club.enter("cup", *"ABCD"[:players], bot=KIND)
        taken = processor_seconds(lambda: club.run("cup"))
        moves = [event.how for event in club.events() if event.move]
    assert not any(moves)
    return len(moves) / taken


def start(unconfined: bool) -> float:
    """Milliseconds to start the bot, see it read a line, and stop it."""
    program = Program(COMMAND, unconfined, None)
    return 1000 * processor_seconds(lambda: Child(program, None, b'{"type":"start"}\n', 10).stop(grace=0.5))


def measure(folder: str) -> None:
    with chdir(folder):
        Path("bot.py").write_text(BOT, encoding="utf-8")
        starts = in_turn({"confined": lambda: start(False), "unconfined": lambda: start(True)}, times=11)
        report("a confined start", starts["confined"], starts["unconfined"], "ms unconfined")
        for game in HANDS:
            turns = turns_of(game)
            moves = sum(map(len, turns.values()))
            sides = {"echo": partial(echoed, turns), "simulate": partial(simulated, game, moves)}
            found = in_turn(sides | {"run": partial(run, game, len(turns))}, times=3)
            for way in "simulate", "run":
                report(f"{way} {game}", found[way], found["echo"], "moves a second", least=0.25)
