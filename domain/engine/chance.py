"""Picking a legal move at random: the `random` bot, and the driver of the conformance tests."""

from math import floor
from random import Random

from .moves import Amounts, Legal, Selection

STEPS_WITHOUT_CEILING = 3
"""Where there is no ceiling, as in an auction, a random amount is one of the lowest few."""


def pick(legal: Legal, chance: Random) -> str:
    # Only Random.random() is promised to give the same numbers in every version of Python.
    choice = legal[floor(chance.random() * len(legal))]
    if isinstance(choice, str):
        return choice
    if not isinstance(choice, Amounts):
        return _cards(choice, chance)
    least, most, step = choice.least, choice.most, choice.step
    steps = STEPS_WITHOUT_CEILING if most is None else (most - least) // step + 1
    return f"{choice.verb} {least + step * floor(chance.random() * steps)}"


def _cards(selection: Selection, chance: Random) -> str:
    left = list(selection.cards)
    chosen = [left.pop(floor(chance.random() * len(left))) for _ in range(selection.count)]
    return " ".join((selection.verb, *chosen))
