"""Which of a seat's legal moves to compare. Amounts and selections are too many to try them all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import comb
from random import Random

from ....domain.engine.chance import pick
from ....domain.engine.moves import Amounts, Legal, Selection, first_move

FEW = 6
"""The most moves that are taken from one family, besides the move made and the bot's."""
RAISES = (0, 1, 2, 4, 7, 10)
"""Where there is no ceiling, the amounts tried are this many steps above the least."""


def some_choices(legal: Legal, wanted: Sequence[str], chance: Random) -> list[str]:
    """Return the `wanted` moves, every move that is spelt out, and a few of each family."""
    spelling = {_same(move): move for move in reversed(wanted)}
    moves: list[str] = []
    for choice in legal:
        if isinstance(choice, Amounts):
            moves += (f"{choice.verb} {amount}" for amount in _amounts(choice))
        elif isinstance(choice, Selection):
            moves += _selections(choice, wanted, chance)
        else:
            moves.append(choice)
    return list({_same(move): spelling.get(_same(move), move) for move in (*moves, *wanted)}.values())


def leaves_some_out(legal: Legal, choices: Sequence[str]) -> bool:
    """Return whether some legal amount or selection is not among the choices."""
    for family in legal:
        if not isinstance(family, str):
            tried = sum(move.startswith(f"{family.verb} ") for move in choices)
            if isinstance(family, Selection):
                is_whole = tried >= comb(len(family.cards), family.count)
            else:
                is_whole = family.most is not None and tried > (family.most - family.least) // family.step
            if not is_whole:
                return True
    return False


def _same(move: str) -> tuple[str, ...]:
    return tuple(sorted(move.split()))


def _amounts(amounts: Amounts) -> list[int]:
    if amounts.most is None:
        return [amounts.least + amounts.step * steps for steps in RAISES]
    last = (amounts.most - amounts.least) // amounts.step
    return [amounts.least + amounts.step * (last * part // (FEW - 1)) for part in range(FEW)]


def _selections(selection: Selection, wanted: Sequence[str], chance: Random) -> Iterator[str]:
    """Yield selections that differ by one card from a wanted one: most others would be absurd."""
    verb = selection.verb
    starts = [move for move in wanted if move.split()[0] == verb] or [first_move([selection])]
    yield from starts
    for number in range(FEW):
        cards = starts[number % len(starts)].split()[1:]
        if others := list((Counter(selection.cards) - Counter(cards)).elements()):
            cards[number % len(cards)] = pick(others, chance)
            yield " ".join((verb, *cards))
