"""Audits of a hand, a move and a table, drawn from the table's account."""

import datetime
from collections.abc import Sequence

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from ...domain.engine.cards import Cards, PackName
from ...domain.engine.events import AUDITOR, PayoutMade, Seat
from ...domain.engine.hand import View
from ...domain.engine.moves import Legal
from ...domain.engine.scene import Remark, Scene, named_sums, with_names
from ...domain.errors import UnknownName
from ...domain.language import tr
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.plugins import find_game
from ...infra.store.codec import Entry
from ...tournaments.proof.links import Failure
from ...tournaments.proof.verdict import Signed
from ..rows import table_row
from ..shapes import DisputeRow, GameRow, ReportRow, TableRow, Transfer, moment
from .account import HandAccount, TableAccount, mover_and_move
from .amendments import Amendment, Repayment, amendments, as_it_first_ended, repayments
from .findings import checks_passed, dispute_flag, ending_of, flags_of, outcome_of
from .house_rules import HouseRule, house_rules, house_rules_in
from .scenes import named_scene
from .score_reports import report_rows
from .steps import table_steps
from .wording import failure_in_words, result_in_words, standing_in_words


class MoveRow(Struct, frozen=True):
    number: int
    n: int
    seat: Seat
    move: str
    how: str | None
    at: datetime.datetime


class StoryLine(Remark, frozen=True, kw_only=True):
    """One event of a hand, in words."""

    n: int
    """Its number in the table's log, which `replay` shows."""
    move: int | None
    """The number of the move that it records, for `--move`."""
    how: str | None


class HandAudit(Struct, frozen=True):
    address: str
    ok: bool
    """Every check on the table held."""
    game: str
    pack: PackName
    names: tuple[str, ...]
    dealer: Seat
    finished: bool
    headline: str
    workings: tuple[Remark, ...]
    sums: tuple[PayoutMade, ...]
    first_paid: tuple[int, ...] | None
    payouts: tuple[int, ...] | None
    """The payouts as they stand, after any rulings."""
    flags: tuple[str, ...]
    rulings: tuple[DisputeRow, ...]
    deal: dict[str, Cards]
    moves: tuple[MoveRow, ...]
    story: tuple[StoryLine, ...]
    checks: tuple[str, ...]
    hash: str
    timed_out: dict[str, int] = {}
    """How many moves were made for each player because their time had run out."""
    repayments: tuple[Repayment, ...] = ()
    """The steps from `first_paid` to `payouts`."""
    unseated: bool = False
    """The hand's table counts for nothing, whatever the hand paid."""
    house_rules: tuple[HouseRule, ...] = ()
    signed: Signed | UnsetType = UNSET
    """Whose key was trusted, if this was read from a proof."""


class HandLine(Struct, frozen=True):
    address: str
    names: tuple[str, ...]
    headline: str
    payouts: tuple[int, ...] | None
    flags: tuple[str, ...]
    first_paid: tuple[int, ...] | None
    ending: str | None
    """How the hand ended, as `hands` gives it. An unfinished hand has no ending."""
    ended: str
    """The same in words, with who folded."""


class TableAudit(Struct, frozen=True):
    address: str
    ok: bool
    table: TableRow
    payouts: tuple[int, ...]
    """The sum of the hands as they stand, by the seat first given. A play-off's are left out."""
    hands: tuple[HandLine, ...]
    corrections: tuple[str, ...]
    rulings: tuple[DisputeRow, ...]
    checks: tuple[str, ...]
    ruled: tuple[int, ...]
    """What each seat gets from rulings that are on none of the hands in `payouts`."""
    as_it_stands: tuple[int, ...]
    """`payouts` and `ruled` together."""
    games: tuple[GameRow, ...] = ()
    """The finished games of a best-of match."""
    first_result: str | None = None
    """The result with which the table ended, in words, if it no longer stands."""
    result: str | None = None
    """The result as it stands, with the places, in words. A table that is still in play has none."""
    forfeited: tuple[str, ...] = ()
    """The entrants who did not appear, left the match, or were placed last by a ruling."""
    timed_out: dict[str, int] = {}
    """How many moves were made for each player because their time had run out."""
    payments: tuple[Transfer, ...] = ()
    """Who pays whom, once a table that plays for stakes has finished."""
    first: TableRow | None = None
    """The table as it first ended, before any correction or ruling."""
    amendments: tuple[Amendment, ...] = ()
    """The steps from `first` to `table`."""
    unseated: bool = False
    """The table counts for nothing, whatever result it had."""
    earlier_sittings: tuple[str, ...] = ()
    """The addresses of the matches at this table that were begun, reported or disputed, and then unseated."""
    house_rules: tuple[HouseRule, ...] = ()
    reports: tuple[ReportRow, ...] = ()
    """All that its players handed in, confirmed or not."""
    signed: Signed | UnsetType = UNSET
    """Whose key was trusted, if this was read from a proof."""


class MoveAudit(Struct, frozen=True):
    address: str
    number: int
    seat: Seat
    name: str
    names: tuple[str, ...]
    move: str
    how: str | None
    seconds: float | None
    """How long the seat took. With real cards it is not known."""
    view: View
    scene: Scene
    legal: Legal
    ok: bool
    """Every check on the table held."""
    checks: tuple[str, ...]
    signed: Signed | UnsetType = UNSET
    """Whose key was trusted, if this was read from a proof."""


def audit_hand(account: TableAccount, number: int, failure: Failure | None) -> HandAudit:
    hand = account.hand(number)
    outcome, names, paper = outcome_of(hand), hand.names, hand.started.paper
    moves = []
    for count, entry in enumerate(hand.moves, start=1):
        seat, move = mover_and_move(entry)
        moves.append(
            MoveRow(count, entry.originator_version, seat, move, entry.body.how, moment(entry.body.at))
        )
    sums = [entry.event for entry in hand.entries if isinstance(entry.event, PayoutMade)]
    if not {*(made.seat for made in sums), *(row.seat for row in moves)} <= set(range(1, len(names) + 1)):
        raise LookupError("the hand names a seat that the table does not have")
    move_at = {row.n: row.number for row in moves}
    has_cards = hand.settled and not hand.settled.void and not (paper and not paper.deal)
    return HandAudit(
        address=hand.address,
        ok=failure is None,
        game=account.game.id,
        pack=account.game.grammar.pack.name,
        names=names,
        dealer=hand.started.dealer,
        finished=hand.settled is not None,
        headline=with_names(outcome.headline, names),
        workings=tuple(replace(remark, text=with_names(remark.text, names)) for remark in outcome.workings),
        sums=named_sums(sums, names),
        first_paid=hand.first_paid,
        payouts=hand.stands,
        flags=flags_of(hand),
        rulings=hand.disputes,
        deal=dict(hand.state.dealt()) if has_cards else {},
        moves=tuple(moves),
        story=tuple(
            StoryLine(step.text, step.rules, n=step.n, move=move_at.get(step.n), how=step.how)
            for step in table_steps(account, AUDITOR, number)
        ),
        checks=failure_in_words(failure) or checks_passed(account, [hand]),
        hash=hand.entries[-1].hash,
        timed_out=dict(hand.timed_out),
        repayments=tuple(repayments(account, hand)),
        unseated=account.fixture.struck,
        house_rules=() if failure else tuple(house_rules_in(account, hand)),
    )


def _hand_line(account: TableAccount, hand: HandAccount) -> HandLine:
    ending, ended = ending_of(account, hand)
    return HandLine(
        address=hand.address,
        names=hand.names,
        headline=with_names(outcome_of(hand).headline, hand.names),
        payouts=hand.stands,
        flags=(*flags_of(hand), *map(dispute_flag, hand.disputes)),
        first_paid=hand.first_paid,
        ending=ending,
        ended=ended,
    )


def audit_table(account: TableAccount, desk_events: Sequence[Entry], failure: Failure | None) -> TableAudit:
    """Return a table's audit. `desk_events` is the tournament's own stream."""
    hands, first, fixture = account.hands, account.first_result, account.fixture
    settled = sum(hand.settled is not None and not hand.taken_back for hand in hands)
    return TableAudit(
        address=account.address,
        ok=failure is None,
        table=replace(table_row(account.tournament, fixture), hands=settled),
        payouts=account.paid,
        hands=tuple(_hand_line(account, hand) for hand in hands),
        corrections=fixture.corrections,
        rulings=account.disputes,
        checks=failure_in_words(failure) or checks_passed(account, hands),
        ruled=account.ruled,
        as_it_stands=account.total,
        games=account.games,
        first_result=result_in_words(first, account.sides) if first and first != account.result else None,
        result=standing_in_words(account.result, account.sides, fixture.sides)
        if fixture.last_event
        else None,
        forfeited=account.forfeited,
        timed_out=dict(account.timed_out),
        payments=account.payments,
        first=table_row(account.tournament, as_it_first_ended(account, desk_events)) if first else None,
        amendments=tuple(amendments(account, desk_events)),
        unseated=fixture.struck,
        earlier_sittings=_earlier_sittings(account.tournament, fixture),
        house_rules=() if failure else tuple(house_rules(account)),
        reports=report_rows(account.tournament, fixture, bool(hands)),
    )


def audit_move(account: TableAccount, hand_number: int, number: int, failure: Failure | None) -> MoveAudit:
    hand = account.hand(hand_number)
    if not 1 <= number <= len(hand.moves):
        raise UnknownName(f"{hand.address} has {len(hand.moves)} moves, so there is no move {number}.")
    entry = hand.moves[number - 1]
    seat, move = mover_and_move(entry)
    moments = account.walk(follow_play=True)
    before = next(now for now in moments if now.entry.originator_version == entry.originator_version - 1)
    assert before.stream is not None
    assert before.stream.table.hand is not None
    state, waited = before.stream.table.hand, entry.body.at - before.stream.clock.began
    view = state.view(seat)
    return MoveAudit(
        address=hand.address,
        number=number,
        seat=seat,
        name=hand.names[seat - 1],
        names=hand.names,
        move=move,
        how=entry.body.how,
        seconds=None if account.seated.real_cards else waited / 1_000_000,
        view=view,
        scene=named_scene(account.game.scene(view), hand.names),
        legal=tuple(state.legal(seat)),
        ok=failure is None,
        checks=failure_in_words(failure),
    )


def damaged_hand(tournament: Tournament, fixture: Fixture, number: int, failure: Failure) -> HandAudit:
    """Return the audit of a hand whose events cannot be followed. It shows only where the check failed."""
    game = find_game(tournament.settings.game)
    return HandAudit(
        address=f"{tournament.address_of(fixture)}/h{number}",
        ok=False,
        game=game.id,
        pack=game.grammar.pack.name,
        names=tuple(tournament.seat_names(fixture)),
        dealer=0,
        finished=False,
        headline=tr("Too damaged to show"),
        workings=(),
        sums=(),
        first_paid=None,
        payouts=None,
        flags=(),
        rulings=(),
        deal={},
        moves=(),
        story=(),
        checks=failure_in_words(failure),
        hash="",
    )


def damaged_table(tournament: Tournament, fixture: Fixture, failure: Failure) -> TableAudit:
    """Return the audit of a table whose events cannot be followed, from the tournament's stream alone."""
    row = table_row(tournament, fixture)
    return TableAudit(
        address=row.address,
        ok=False,
        table=row,
        payouts=(),
        hands=(),
        corrections=fixture.corrections,
        rulings=(),
        checks=failure_in_words(failure),
        ruled=(),
        as_it_stands=(),
    )


def _earlier_sittings(tournament: Tournament, fixture: Fixture) -> tuple[str, ...]:
    return tuple(
        tournament.address_of(other)
        for other in tournament.fixtures.values()
        if (other.round, other.seating.table) == (fixture.round, fixture.seating.table)
        and other.seating.sitting < fixture.seating.sitting
        and other.struck
        and (other.was_dealt or other.reported or other.rulings or other.score_reports)
    )
