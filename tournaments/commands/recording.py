"""Hands played with real cards: whole records, event by event, and score lines."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import msgspec

from ...domain.engine.fields import field_name
from ...domain.engine.record import HandRecord, read_record
from ...domain.engine.referee import Verdict, judge
from ...domain.engine.scene import with_names
from ...domain.errors import BadInput, InvalidRecord, Refused, listed
from ...domain.table.events import Paper
from ...domain.table.real_cards import RealTable
from ...domain.tournament.events import ResultRecorded
from ...domain.tournament.rounds import Fixture
from ...infra.plugins import find_game
from ..settings import as_stored
from ..streams import TableStream
from .desk import Desk

Written = tuple[str, Callable[[RealTable], object]]
"""A hand's place in its file, for messages, and a function that makes its record when its turn comes."""


def real_table(desk: Desk, fixture: Fixture) -> RealTable:
    stream, where = desk.table(fixture), desk.address(fixture)
    if not stream.seated.real_cards:
        raise Refused(f"croupier deals at {where}; hands are recorded only with real cards", "TN-25")
    if len(stream.seated.players) not in desk.game.seat_counts:
        raise Refused(f"{where} is a short table, and takes a typed result only", "TN-52")
    if fixture.last_event or not isinstance(stream.table, RealTable):
        raise Refused(f"{where} is over; a hand can still be attached to a dispute, as evidence")
    return stream.table


def read_at(stream: TableStream, written: object, lone: bool = False) -> tuple[HandRecord, dict[str, Any]]:
    """Return a hand record, parsed and as keys and values, with what it omits filled in from the table.

    A `lone` hand need not be the table's next, so it gets only the game and the options.
    """
    if not isinstance(written, Mapping):
        raise InvalidRecord("the record: expected keys and values.")
    game, table = find_game(stream.seated.game), stream.table
    keys = {field_name(str(key)): value for key, value in written.items()}
    left_out = game.match_settings + (game.line_options if lone and "summary" not in keys else ())
    options = {name: value for name, value in stream.seated.options.items() if name not in left_out}
    known: dict[str, Any] = {"game": game.id, "options": options}
    if not lone:
        setup = table.match.next_hand()
        known |= {"dealer": setup.dealer, "before": msgspec.to_builtins(setup.before)}
    for key in ("options", "before"):
        if isinstance(own := keys.get(key), Mapping):
            keys[key] = known.get(key, {}) | {field_name(str(name)): value for name, value in own.items()}
    if str(keys.get("game", game.id)).strip().lower() != game.id:
        raise Refused(f"This table plays {game.id}, and the record is of another game")
    record = read_record(known | keys, find_game)
    if not lone:
        _check_follows_on(record, known, table.seats)
    return record, known | keys


def _check_follows_on(record: HandRecord, known: Mapping[str, Any], seats: int) -> None:
    if record.setup.seats != seats:
        raise Refused(f"The table seats {seats}, and the record {record.setup.seats}")
    for part, value in (("options", record.setup.options), ("before", record.setup.before)):
        ours, theirs = as_stored(known[part]), as_stored(msgspec.to_builtins(value))
        for name in (name for name in ours if ours[name] != theirs[name]):
            raise Refused(
                f"The record does not follow on: {part}.{name} is {ours[name]} here, not {theirs[name]}"
            )


def record_hands(
    desk: Desk, fixture: Fixture, hands: Sequence[Written], as_written: bool = False
) -> list[int]:
    """Referee and store all the hands or none, and return their numbers at the table."""
    table, stream = real_table(desk, fixture), desk.table(fixture)
    names, first, differences = desk.tournament.seat_names(fixture), table.started.hand + 1, []
    for place, written in hands:
        try:
            if table.closed:
                raise Refused(
                    f"The match ended with hand {table.started.hand}, so this one is too many", "TN-5"
                )
            record, _ = read_at(stream, written(table))
            verdict = require_legal(judge(record))
            if verdict.agrees is False:
                differences.append(_at(place, difference_in_words(verdict, names)))
                if as_written and record.summary is None:
                    raise Refused("A hand with every card is paid by the rules; leave out its payouts")
            _store(desk, stream, table, record, as_written and verdict.agrees is False)
        except (Refused, BadInput) as error:
            error.args = (with_names("\n".join((*differences, _at(place, str(error)))), names),)
            raise
    if differences and not as_written:
        advice = "Nothing was stored. Mend the score sheet, or add --as-written to keep its own figures."
        raise Refused("\n".join((*differences, advice)))
    desk.notes += [f"{difference} Stored as written, and flagged for a ruling." for difference in differences]
    record_closing(desk, fixture)
    return list(range(first, table.started.hand + 1))


def _at(place: str, text: str) -> str:
    return f"{place}: {text}" if place else text


def require_legal(verdict: Verdict) -> Verdict:
    if not verdict.legal:
        move = f"move {verdict.move} is illegal: " if verdict.move else ""
        penalty = f" {verdict.penalty}" if verdict.penalty else ""
        advice = " Open a dispute with this record as evidence, and rule on it." if verdict.move else ""
        if verdict.penalty and verdict.penalty.payouts:
            advice = " Open a dispute with this record as evidence, and rule on it with --customary."
        raise Refused(f"{move}{verdict.reason} ({verdict.rule}).{penalty}{advice}")
    if not verdict.finished:
        raise Refused(f"The hand is unfinished: seat {verdict.to_move} is still to move")
    return verdict


def difference_in_words(verdict: Verdict, names: Sequence[str]) -> str:
    def figures(amounts: Sequence[int] | None) -> str:
        return ", ".join(f"{name} {amount:+}" for name, amount in zip(names, amounts or (), strict=False))

    workings = verdict.account.workings if verdict.account else ()
    why = "; ".join(f"{with_names(remark.text, names)} ({listed(remark.rules)})" for remark in workings)
    return f"the table wrote {figures(verdict.written)}, but the rules pay {figures(verdict.payouts)}: {why}."


def _store(desk: Desk, stream: TableStream, table: RealTable, record: HandRecord, as_written: bool) -> None:
    if record.summary is not None:
        paper = Paper(summary=as_stored(record.summary), written=record.payouts, as_written=as_written)
    else:
        paper = Paper(deal=dict(record.piles))
    desk.rows += stream.write(table.record(record.setup.dealer, paper), by=desk.by)
    for seat, move in record.moves:
        desk.rows += stream.write(table.move(seat, move), f"{seat} {move.text}", "recorded")


def record_closing(desk: Desk, fixture: Fixture) -> None:
    """Record a table's result in the tournament's stream, in the same commit, if play has just ended."""
    stream = desk.table(fixture)
    if stream.table.result and fixture.last_event is None:
        desk.record(ResultRecorded(fixture.address, stream.chain.n, stream.chain.hash, stream.table.result))
