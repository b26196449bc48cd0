"""Whole processes, beside one that only imports typer and rich."""

import os
import shutil
import sys
from pathlib import Path

from desk import next_result, swiss
from measuring import CROUPIER, command, in_turn, report

HAND = Path(__file__).parent.parent / "examples/hands/made-in-spades.toml"


def measure(folder: str) -> None:
    night = swiss(folder, entrants=24, rounds=3)
    result, copy = next_result(night), f"{night}.copy"
    took = in_turn(
        {
            "imports": lambda: command(sys.executable, "-c", "import typer, rich.console"),
            "--help": lambda: command(CROUPIER, "--help"),
            "referee": lambda: command(CROUPIER, "referee", HAND),
            "result": lambda: command(CROUPIER, *result, "--db", on_the_disk(night, copy)),
            "standings": lambda: command(CROUPIER, "standings", "cup", "--db", copy),
        },
        times=21,
    )
    for name in ("--help", "referee", "result", "standings"):
        report(name, took[name], took["imports"], "s", most=2)


def on_the_disk(store: str, copy: str) -> str:
    """Copy a store and sync it, or the command's own sync would pay for the copying."""
    with Path(shutil.copy(store, copy)).open("ab") as file:
        os.fsync(file.fileno())
    return copy
