"""Timing two things in turn, so that a noisy machine slows both alike."""

import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import median

import croupier

CROUPIER = str(Path(sys.executable).with_name("croupier"))


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def command(*words: object) -> float:
    """The seconds that a whole process takes."""
    return seconds(lambda: subprocess.run(list(map(str, words)), check=True, stdout=subprocess.DEVNULL))


def in_turn(measures: Mapping[str, Callable[[], float]], times: int = 5) -> dict[str, float]:
    """The median of each."""
    rounds = [{name: measure() for name, measure in measures.items()} for _ in range(times)]
    return {name: median(each[name] for each in rounds) for name in measures}


def report(what: str, ours: float, beside: float, unit: str, least: float = 0, most: float = 0) -> None:
    ratio = ours / beside
    target = f"at least {least}" if least else f"at most {most}" if most else ""
    verdict = f"  ({target}: {'met' if least <= ratio <= (most or ratio) else 'MISSED'})" if target else ""
    figures = " beside ".join(f"{value:,.0f}" if value >= 100 else f"{value:.3g}" for value in (ours, beside))
    print(f"  {what}: {figures} {unit} = {ratio:.2f}{verdict}", flush=True)


def event_count(club: croupier.Club) -> int:
    return club._log.position()
