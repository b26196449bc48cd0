"""The moves at which an analysis stops: the choices at each, and where the others would have led."""

from contextlib import suppress
from typing import NamedTuple

from ...domain.engine.record import HandRecord
from ...domain.engine.referee import Verdict
from ...tournaments.analysis.answers import Comparison, HandMarks, Mark, Outcome
from ...tournaments.analysis.budget import Budget
from ...tournaments.analysis.comparing import compare
from ...tournaments.analysis.records import analyse_written
from ...tournaments.analysis.sampling import OutOfTime, Sampling


class OtherLine(NamedTuple):
    moves: tuple[str, ...]
    """As a record has them. Unless they are `solved`, there is only the first."""
    solved: bool


class TurningPoint(NamedTuple):
    move: int
    seat: int
    played: str | None
    better: str | None
    """The choice to try first in place of the one `played`."""
    mark: Mark | None
    comparison: Comparison | None
    """None for a mark at which there was no time to weigh every choice."""
    lines: dict[str, OtherLine]
    """By the choice with which each begins."""


def analyse_with_any_slip(
    written: object, move: int | None, seconds: float, sampling: Sampling
) -> Comparison | HandMarks | Verdict:
    """Analyse a record. If it has an illegal move and no `move` is named, compare the legal ones there."""
    found = analyse_written(written, move, seconds, sampling)
    if isinstance(found, Verdict) and found.move and move is None:
        return analyse_written(written, found.move, seconds, sampling)
    return found


def turning_points(
    record: HandRecord, found: Comparison | HandMarks, seconds: float, sampling: Sampling
) -> list[TurningPoint]:
    """Return the move that was compared, or each that is marked. Comparing at the marks takes `seconds`."""
    if isinstance(found, Comparison):
        lines = _lines_of(found)
        better = next((move for move in lines if move != found.played), None)
        number = found.move or len(record.moves) + 1
        return [TurningPoint(number, found.seat, found.played, better, None, found, lines)]
    budget = Budget(seconds)
    # The latest are the quickest, so as many as possible are done in the time.
    return [_at_mark(record, mark, budget, sampling) for mark in reversed(found.marks)][::-1]


def _at_mark(record: HandRecord, mark: Mark, budget: Budget, sampling: Sampling) -> TurningPoint:
    comparison = None
    with suppress(OutOfTime):
        comparison = compare(record, mark.move, budget.left, sampling=sampling) if budget.left else None
    lines = _lines_of(comparison) if comparison else {}
    if mark.better and (mark.outcome or mark.method == "playouts"):
        lines[mark.better] = _line(mark.seat, mark.better, mark.outcome)
    better = mark.better if mark.better in lines else None
    return TurningPoint(mark.move, mark.seat, mark.played, better, mark, comparison, lines)


def _lines_of(found: Comparison) -> dict[str, OtherLine]:
    if found.method == "playouts":
        others = (choice.move for choice in found.figures if choice.move != found.played)
        return {move: _line(found.seat, move, None) for move in others}
    outcomes = (*(choice.outcome for choice in found.figures), found.outcome)
    return {each.line[0].partition(" ")[2]: OtherLine(each.line, solved=True) for each in outcomes if each}


def _line(seat: int, move: str, outcome: Outcome | None) -> OtherLine:
    return OtherLine(outcome.line if outcome else (f"{seat} {move}",), solved=outcome is not None)
