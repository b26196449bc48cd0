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
from ...domain.table.events import HandSettled, HandStarted, Order, TableSeated
from ...domain.tournament.events import DisputeOpened
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.plugins import find_game
from ...infra.store.codec import Entry
from ..rules.first_event import options_at
from ..rules.worth import rulings_on, worth_after_rulings
from ..streams import TableStream, hands_taken_back, settled_hand
from .recording import read_at

BY_HAND = "Rule with --adjust, --void or --dismiss"


class Customary(NamedTuple):
    rule: str
    payouts: tuple[int, ...]
    """What replaces the hand's payouts, by seat, in the figures that the table keeps."""
    dealer: Seat
    table_paid: tuple[int, ...] | None
    """What the table wrote down for the hand, if the record says."""


class Amendment(NamedTuple):
    penalty: Customary
    due: tuple[int, ...]
    """What the hand is to be worth, by side."""
    changes: tuple[int, ...]
    is_assumed: bool
    """Nothing says what the table paid for the hand, so it is taken to have paid nothing."""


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


def _customary_penalty(tournament: Tournament, opened: DisputeOpened, stream: TableStream) -> Customary:
    """Return the penalty for a dispute's evidence, or else for the disputed score line itself."""
    fixture = tournament.fixtures[opened.table]
    names, started = tournament.seat_names(fixture), _started(stream.entries, opened.hand)
    if opened.evidence is not None:
        record = read_record(opened.evidence, find_game)
    elif started and started.paper and started.paper.summary:
        record, _ = read_at(stream, {"dealer": started.dealer, "summary": started.paper.summary}, lone=True)
    elif not tournament.settings.real_cards:
        raise Refused(
            f"croupier dealt that table and refuses an illegal move, so there is no penalty to pay. {BY_HAND}"
        )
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


def is_about_the_next_hand(opened: DisputeOpened, fixture: Fixture, entries: Sequence[Entry]) -> bool:
    """Whether a dispute is about the next hand, not yet recorded, of an open table with real cards."""
    hands = sum(isinstance(entry.event, HandSettled) for entry in entries)
    seated = entries[0].event
    next_hand = opened.hand == hands + 1 or (opened.hand is None and opened.evidence is not None)
    return isinstance(seated, TableSeated) and seated.real_cards and fixture.last_event is None and next_hand


def amendment(tournament: Tournament, opened: DisputeOpened, stream: TableStream) -> Amendment:
    """Return what takes the disputed hand from what it is worth to its penalty, or refuse."""
    penalty = _customary_penalty(tournament, opened, stream)
    fixture, hand = tournament.fixtures[opened.table], opened.hand
    is_next = is_about_the_next_hand(opened, fixture, stream.entries)
    earlier = rulings_on(tournament, fixture, hand) if hand else []
    if hand is None:
        _check_not_yet_paid(tournament, opened)
    order: Order = ()
    is_assumed = False
    if found := settled_hand(stream.entries, hand or 0):
        _, settled = found
        if stream.table.is_play_off(settled.hand):
            raise Refused(f"That hand was in a play-off, and changed places, not scores. {BY_HAND}", "TN-8")
        order, taken_back = settled.order, hand in hands_taken_back(stream.entries)
        worth = worth_after_rulings(fixture, settled.payouts, order, earlier, taken_back)
    else:
        counted = None if is_next else penalty.table_paid
        worth = worth_after_rulings(fixture, counted or (), (), earlier, play_off=False)
        is_assumed = not is_next and counted is None
    due = worth_after_rulings(fixture, penalty.payouts, order, (), play_off=False)
    if due == worth and not is_next:
        raise Refused(f"That hand already stands at the penalty of {penalty.rule}, so dismiss the dispute")
    changes = tuple(after - before for after, before in zip(due, worth, strict=True))
    return Amendment(penalty, due, changes, is_assumed)


def _check_not_yet_paid(tournament: Tournament, opened: DisputeOpened) -> None:
    """Two players may complain of one hand. With no hand named, only the evidence shows that it is one."""

    def hand_in(dispute: DisputeOpened) -> list[object]:
        return [dispute.table, *((dispute.evidence or {}).get(key) for key in ("deal", "moves", "summary"))]

    for other in tournament.disputes.values():
        same = hand_in(other.opened) == hand_in(opened)
        if same and other.ruling and other.ruling.kind == "adjust":
            raise Refused(
                f"The ruling on dispute {other.opened.dispute} has already paid the hand in this evidence. "
                f"{BY_HAND}"
            )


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
