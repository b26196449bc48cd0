"""Disputes and rulings. A ruling is a new event, and what it rules on stays in the log."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ...domain.address import Address
from ...domain.engine.events import Seat
from ...domain.engine.referee import Verdict
from ...domain.engine.scene import with_names
from ...domain.errors import BadInput, Refused, UnknownName, listed
from ...domain.language import stored_label, tr
from ...domain.names import tidy_reason
from ...domain.table.events import HandSettled, Paper, TableSeated
from ...domain.table.real_cards import RealTable
from ...domain.tournament.events import DisputeOpened, RulingKind, RulingMade
from ...domain.tournament.rounds import Dispute, Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.store.codec import Entry
from ..rules.checks.disputes import DECIDE, check_awaits_a_ruling, check_changes
from ..rules.typed_results import side_name
from ..rules.worth import by_seat, rulings_on, worth_after_rulings
from ..settings import as_stored
from ..streams import hands_taken_back, settled_hand
from .dependent_matches import Choice, following_through
from .desk import Desk
from .forfeits import forfeit
from .penalties import amendment, is_about_the_next_hand, judge_at, read_evidence
from .recording import record_closing
from .reseating import seat_afresh
from .slips import Named, by_side, entrant_at


class Decision(NamedTuple):
    kind: RulingKind
    reason: str
    adjust: Named[int] = ()
    forfeit: str | None = None
    places: Named[int] = ()
    play_again: bool = False
    choice: Choice = None
    customary: bool = False
    """The adjustment is the one that leaves the hand at its customary penalty."""


def open_dispute(desk: Desk, address: Address, name: str, reason: str, written: object = None) -> int:
    tournament = desk.tournament
    fixture = tournament.fixture_at(address)
    stream, entrant = desk.table(fixture), tournament.entrant_named(name)
    cited, hands = stream.entries[-1], sum(isinstance(entry.event, HandSettled) for entry in stream.entries)
    if address.hand is not None:
        if found := settled_hand(stream.entries, address.hand):
            cited = hands_taken_back(stream.entries).get(address.hand, found[0])
        elif not _can_be_disputed_unrecorded(fixture, stream.seated, address.hand, hands, written):
            raise UnknownName(
                tr(
                    "{address} has not been played: that table has finished {count} hands.",
                    address=address,
                    count=hands,
                )
            )
    evidence = None
    if written is not None:
        record, filled_in = read_evidence(stream, written, address.hand)
        evidence = as_stored(filled_in)
        desk.notes += [
            with_names(note, tournament.seat_names(fixture))
            for note in _verdict_note(judge_at(fixture, record))
        ]
    number = len(tournament.disputes) + 1
    opened = DisputeOpened(
        dispute=number,
        table=fixture.address,
        n=cited.originator_version,
        hash=cited.hash,
        entrant=entrant.id,
        reason=tidy_reason(reason),
        hand=address.hand,
        evidence=evidence,
    )
    desk.record(opened)
    return number


def _can_be_disputed_unrecorded(
    fixture: Fixture, seated: TableSeated, hand: int, recorded: int, evidence: object
) -> bool:
    """Whether a hand that is not in the log can be disputed.

    The hand must be played with real cards. It may be the table's next hand, which an illegal move may have
    kept from being recorded; or, at a table that has ended, any hand whose record is given as evidence.
    """
    typed = fixture.last_event is not None and evidence is not None
    return seated.real_cards and hand >= 1 and (hand == recorded + 1 or typed)


def _verdict_note(verdict: Verdict) -> list[str]:
    if verdict.legal:
        return []
    penalty = f" {verdict.penalty}" if verdict.penalty else ""
    return [f"In the evidence, {verdict.reason} ({verdict.rule}).{penalty}"]


def find_dispute(tournament: Tournament, number: int) -> Dispute:
    if number not in tournament.disputes:
        has = f"its disputes are 1 to {len(tournament.disputes)}" if tournament.disputes else "it has none"
        raise UnknownName(f"{tournament.name} has no dispute {number}: {has}.")
    return tournament.disputes[number]


def rule(desk: Desk, number: int, decision: Decision) -> None:
    tournament = desk.tournament
    dispute = find_dispute(tournament, number)
    fixture = tournament.fixtures[dispute.opened.table]
    check_awaits_a_ruling(tournament, number, decision.kind)
    desk.seated.append(fixture)
    stream = desk.table(fixture)
    if decision.kind != "dismiss" and _taken_back_since(dispute.opened, stream.entries):
        raise Refused("That hand has since been taken back, so dismiss the dispute, or open another", "TN-69")
    ruling = _as_decided(tournament, fixture, number, decision)
    hand, unrecorded = dispute.opened.hand, is_about_the_next_hand(dispute.opened, fixture, stream.entries)
    dealer = None
    if decision.customary:
        found = amendment(tournament, dispute.opened, stream)
        ruling, dealer = replace(ruling, changes=found.changes), found.penalty.dealer
        if found.is_assumed:
            desk.notes.append(
                "The hand is not in the log, and its record gives no payouts, so the table's scores are "
                "taken to include nothing for it."
            )
        paid = _by_name(tournament, fixture, found.due)
        desk.notes.append(f"By custom ({found.penalty.rule}) the hand pays {paid}.")
    if unrecorded and decision.kind in ("void", "adjust") and not decision.play_again:
        _pay_as_a_hand(desk, fixture, dispute.opened, ruling, dealer)
        return
    again = decision.play_again or (decision.kind == "void" and hand is None)
    if decision.kind == "void" and hand is not None and not unrecorded:
        ruling = _reversing(desk, fixture, hand, ruling, again)
    if hand is not None and any(ruling.changes) and not again:
        _note_the_hand(desk, fixture, hand, ruling)
    in_play = len(stream.entries) > 1 and not stream.closed and not again
    if any(ruling.changes) and in_play and stream.table.races_on(hand):
        _amend_the_race(desk, fixture, ruling)
        return
    with following_through(desk, fixture, decision.choice):
        desk.record(ruling)
        if again:
            why = stored_label("it is played again, by the ruling on dispute {dispute}", dispute=number)
            seat_afresh(desk, fixture, fixture.seating, why)
            desk.notes.append(f"{desk.address(fixture)} is void, and has been seated afresh.")
    if ruling.forfeits is not None and fixture.last_event is None:
        forfeit(desk, fixture, [entrant_at(tournament, fixture, decision.forfeit or "")])


def _as_decided(tournament: Tournament, fixture: Fixture, number: int, decision: Decision) -> RulingMade:
    """Return the ruling as the director gave it, with its names turned into the table's sides."""
    sides = range(len(fixture.sides))
    changes = by_side(tournament, fixture, decision.adjust)
    places = by_side(tournament, fixture, decision.places)
    in_range = all(1 <= place <= len(sides) for place in places.values())
    if places and (len(places) != len(sides) or not in_range):
        raise BadInput(f"Give a place, from 1 to {len(sides)}, for each side at the table.")
    reason = tidy_reason(decision.reason)
    loser = None if decision.forfeit is None else entrant_at(tournament, fixture, decision.forfeit)
    return RulingMade(
        number,
        decision.kind,
        reason,
        changes=tuple(changes.get(side, 0) for side in sides) if changes else (),
        forfeits=None if loser is None else fixture.side_of(loser),
        places=tuple(places[side] for side in sides) if places else (),
    )


def _taken_back_since(opened: DisputeOpened, entries: Sequence[Entry]) -> bool:
    """Whether a hand was taken back just as it was disputed, so that neither command saw the other."""
    taken_back = hands_taken_back(entries).get(opened.hand or 0)
    return taken_back is not None and opened.n < taken_back.originator_version


def _by_name(tournament: Tournament, fixture: Fixture, by_side: Sequence[int]) -> str:
    return ", ".join(
        f"{side_name(tournament, fixture, side)} {f'{amount:+}' if amount else 0}"
        for side, amount in enumerate(by_side)
    )


def _note_the_hand(desk: Desk, fixture: Fixture, hand: int, ruling: RulingMade) -> None:
    """Say what a ruling, not yet stored, does to a hand: the standings show nothing until the table ends."""
    stream, tournament = desk.table(fixture), desk.tournament
    if not (found := settled_hand(stream.entries, hand)):
        return
    settled, earlier = found[1], rulings_on(tournament, fixture, hand)
    counts_for_nothing = stream.table.is_play_off(hand) or hand in hands_taken_back(stream.entries)
    before, after = (
        _by_name(
            tournament,
            fixture,
            worth_after_rulings(fixture, settled.payouts, settled.order, rulings, counts_for_nothing),
        )
        for rulings in (earlier, [*earlier, ruling])
    )
    desk.notes.append(f"Hand {hand} was worth {before}. With this ruling it is worth {after}.")


def _pay_as_a_hand(
    desk: Desk, fixture: Fixture, opened: DisputeOpened, ruling: RulingMade, dealer: Seat | None
) -> None:
    stream = desk.table(fixture)
    table = stream.table
    if not isinstance(table, RealTable):
        raise Refused("Only a hand played with real cards can be ruled in")
    if ruling.places:
        raise Refused("That hand does not end the match, so there are no places to state yet", "TN-8")
    check_changes(desk.tournament, ruling)
    written = by_seat(fixture, ruling.changes) or None
    # The hand itself carries the amounts, so the ruling must not add them again.
    desk.record(RulingMade(ruling.dispute, ruling.kind, ruling.reason))
    if dealer is None or not table.may_deal(dealer):
        dealer = table.match.next_hand().dealer
    events = table.record(dealer, Paper(written=written, dispute=opened.dispute))
    desk.rows += stream.write(events, by=desk.by)
    record_closing(desk, fixture)
    desk.notes.append(f"The ruling stands as {desk.address(fixture)}/h{table.started.hand}.")


def _amend_the_race(desk: Desk, fixture: Fixture, ruling: RulingMade) -> None:
    stream = desk.table(fixture)
    desk.record(replace(ruling, at_table=True))
    desk.rows += stream.write(
        stream.table.amend(ruling.dispute, by_seat(fixture, ruling.changes)), by=desk.by
    )
    record_closing(desk, fixture)
    goes = "That ends the match" if stream.table.closed else "The match goes on"
    desk.notes.append(f"{goes}, with the scores at {listed(stream.table.standing().scores or ())}.")


def _reversing(desk: Desk, fixture: Fixture, hand: int, ruling: RulingMade, again: bool) -> RulingMade:
    """Return the ruling with the changes that leave the hand worth nothing."""
    stream = desk.table(fixture)
    found = settled_hand(stream.entries, hand)
    if found is None:
        raise Refused(
            "That hand was never recorded, so it has no payouts to reverse; adjust the scores instead"
        )
    play_off, (_, settled) = stream.table.is_play_off(hand), found
    taken_back = hand in hands_taken_back(stream.entries)
    if play_off and not (taken_back or ruling.places or again):
        raise Refused(f"That hand was in a play-off, and changed places, not scores. {DECIDE}", "TN-8")
    earlier = rulings_on(desk.tournament, fixture, hand)
    worth = worth_after_rulings(fixture, settled.payouts, settled.order, earlier, play_off or taken_back)
    return replace(ruling, changes=tuple(-amount for amount in worth))
