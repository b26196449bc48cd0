"""Whole processes, beside one that only imports typer and rich."""

import sys
from pathlib import Path

from measuring import CROUPIER, command, in_turn, report

HAND = Path(__file__).parent.parent / "examples/hands/made-in-spades.toml"


def measure(folder: str) -> None:
    took = in_turn(
        {
            "imports": lambda: command(sys.executable, "-c", "import typer, rich.console"),
            "--help": lambda: command(CROUPIER, "--help"),
            "referee": lambda: command(CROUPIER, "referee", HAND),
        },
        times=21,
    )
    for name in ("--help", "referee"):
        report(name, took[name], took["imports"], "s", most=2)
