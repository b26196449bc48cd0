"""A dispute's evidence, and the customary penalty that the referee works out from it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from ...domain.engine.events import Seat
from ...domain.engine.fields import field_name
from ...domain.engine.record import HandRecord, read_record
from ...domain.engine.referee import Verdict, judge
from ...domain.engine.scene import with_names
from ...domain.errors import BadInput, Refused, listed
from ...domain.table.events import HandStarted
from ...domain.tournament.events import DisputeOpened
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.plugins import find_game
from ...infra.store.codec import Entry
from ..rules.first_event import options_at
from ..streams import TableStream
from .recording import read_at

BY_HAND = "Rule with --adjust, --void or --dismiss"


class Customary(NamedTuple):
    rule: str
    payouts: tuple[int, ...]
    """What replaces the hand's payouts, by seat, in the figures that the table keeps."""
    dealer: Seat
    table_paid: tuple[int, ...] | None
    """What the table wrote down for the hand, if the record says."""


def read_evidence(
    stream: TableStream, written: object, hand: int | None
) -> tuple[HandRecord, dict[str, Any]]:
    """Return a record that is given as evidence, parsed and as keys and values.

    One that names no dealer may have been written for `record`, which fills in the table's, or for `referee`,
    which takes the last seat. It is read in the way under which more of it is legal.
    """
    started = _started(stream.entries, hand)
    readings = []
    if isinstance(written, Mapping) and "dealer" not in (field_name(str(key)) for key in written):
        dealer = started.dealer if started else stream.table.match.next_hand().dealer
        for keys in ({**written, "dealer": dealer}, written):
            with suppress(BadInput):
                record, filled_in = read_at(stream, keys, lone=True)
                verdict = judge(record)
                readings.append(((verdict.legal, verdict.move or 0), record, filled_in))
    if not readings:
        return read_at(stream, written, lone=True)
    _, record, filled_in = max(readings, key=lambda reading: reading[0])
    return record, filled_in


def judge_at(fixture: Fixture, record: HandRecord) -> Verdict:
    """Return the verdict on evidence, with its penalty in the figures that the table keeps."""
    verdict = judge(record)
    if record.summary is not None or not (verdict.penalty and verdict.penalty.payouts):
        return verdict
    payouts = record.game.as_on_paper(verdict.penalty.payouts, options_at(fixture))
    return replace(verdict, penalty=replace(verdict.penalty, payouts=payouts))


def customary_penalty(tournament: Tournament, opened: DisputeOpened, stream: TableStream) -> Customary:
    """Return the penalty for a dispute's evidence, or else for the disputed score line itself."""
    fixture = tournament.fixtures[opened.table]
    names, started = tournament.seat_names(fixture), _started(stream.entries, opened.hand)
    if opened.evidence is not None:
        record = read_record(opened.evidence, find_game)
    elif started and started.paper and started.paper.summary:
        record, _ = read_at(stream, {"dealer": started.dealer, "summary": started.paper.summary}, lone=True)
    else:
        raise Refused(
            f"Dispute {opened.dispute} has no hand record as evidence, so the referee has worked out no "
            f"penalty. {BY_HAND}; or open another dispute, with --record"
        )
    verdict = judge_at(fixture, record)
    if not (verdict.penalty and verdict.penalty.payouts):
        raise Refused(f"{with_names(_why_none(verdict), names)} {BY_HAND}")
    _check_seats(record, names)
    return Customary(verdict.penalty.rule, verdict.penalty.payouts, record.setup.dealer, record.payouts)


def _started(entries: Sequence[Entry], hand: int | None) -> HandStarted | None:
    events = (entry.event for entry in entries)
    return next((event for event in events if isinstance(event, HandStarted) and event.hand == hand), None)


def _why_none(verdict: Verdict) -> str:
    if verdict.legal:
        return "The referee finds nothing illegal in that hand, so there is no customary penalty."
    if verdict.penalty:
        return f"The penalty for that slip pays nothing. {verdict.penalty}"
    return f"In the evidence, {verdict.reason} ({verdict.rule}), and the rules name no penalty for that."


def _check_seats(record: HandRecord, names: Sequence[str]) -> None:
    """Refuse a record whose seats are not the table's: the penalty would fall on the wrong player."""
    if record.setup.seats != len(names):
        raise Refused(f"The table seats {len(names)}, and the evidence {record.setup.seats}. {BY_HAND}")
    ours = [name.casefold() for name in names]
    if any(
        name.casefold() in ours and name.casefold() != due
        for name, due in zip(record.names, ours, strict=False)
    ):
        raise Refused(
            f"The evidence seats {listed(record.names)} in that order, but the table {listed(names)}. "
            f"{BY_HAND}"
        )
