"""Analysing a position, or a hand record, finished or not. It needs no store."""

from msgspec.structs import replace

from ...domain.engine.position_record import PositionRecord, is_position, read_position
from ...domain.engine.record import HandRecord, read_record
from ...domain.engine.referee import Verdict, judge
from ...domain.errors import BadInput, InvalidRecord, Refused, UnknownName
from ...infra.plugins import find_game
from .answers import Comparison, HandMarks
from .comparing import by_solver, compare
from .marking import mark_hand
from .sampling import Sampling

SCORE_LINE = "is a score line, with no cards to analyse. The last tricks can be typed as a position"


def analyse_written(
    written: object, move: int | None, seconds: float, sampling: Sampling
) -> Comparison | HandMarks | Verdict:
    """Return the analysis of a record as it was typed, or the referee's verdict if it is illegal."""
    if isinstance(written, BadInput):
        raise InvalidRecord(str(written))
    if is_position(written):
        return _analyse_position(read_position(written, find_game), move, seconds)
    record = read_record(written, find_game)
    verdict = judge(record)
    if not verdict.legal and (move is None or verdict.move is None or move > verdict.move):
        return verdict
    if record.summary is not None:
        raise Refused(f"This {SCORE_LINE}.")
    if verdict.finished is False and move in (None, len(record.moves) + 1):
        return compare(record, len(record.moves) + 1, seconds, sampling=sampling)
    return analyse_played(record, move, seconds, sampling)


def analyse_played(
    record: HandRecord, move: int | None, seconds: float, sampling: Sampling
) -> Comparison | HandMarks:
    """Compare the choices at one of the moves that were made, or else mark the finished hand."""
    if move is None:
        return mark_hand(record, seconds, sampling)
    if not 1 <= move <= len(record.moves):
        hand = record.address or "The record"
        raise UnknownName(f"{hand} has {len(record.moves)} moves, so there is no move {move}.")
    return compare(record, move, seconds, every_line=True, sampling=sampling)


def _analyse_position(record: PositionRecord, move: int | None, seconds: float) -> Comparison:
    if move is not None:
        raise BadInput("it is a position, which has no moves. Leave out --move.")
    found = by_solver(record.game, record.position, seconds, every_line=True)
    return replace(found, names=record.names, address=record.address)
