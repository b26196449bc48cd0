"""Audits of a hand, a move and a table, straight from the log."""

import datetime
from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ...domain.address import Address
from ...domain.engine.cards import Cards, PackName
from ...domain.engine.events import AUDITOR, PayoutMade, Seat
from ...domain.engine.hand import View
from ...domain.engine.moves import Legal
from ...domain.engine.scene import Account, Remark, Scene, named_sums, with_names
from ...domain.errors import UnknownName
from ...domain.table.events import FaultRecorded, HandStarted
from ...domain.table.table import Table
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.plugins import find_game
from ...infra.store.codec import Damaged
from ...infra.store.log import Log
from ...tournaments.play.live import is_aside
from ...tournaments.proof.links import Failure
from ...tournaments.proof.spot_check import fault_at
from ...tournaments.streams import TableStream, open_table
from ..rows import table_row
from ..shapes import DisputeRow, TableRow, moment
from .hands import StoredHand, stored_hand, stored_hands
from .replay import named_scene, table_steps
from .trail import PLAY_OFF, despite, dispute_row, failed


class MoveRow(Struct, frozen=True):
    number: int
    n: int
    seat: Seat
    move: str
    how: str | None
    at: datetime.datetime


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
    """As they stand, after any rulings."""
    flags: tuple[str, ...]
    rulings: tuple[DisputeRow, ...]
    deal: dict[str, Cards]
    moves: tuple[MoveRow, ...]
    story: tuple[Remark, ...]
    """The hand's events in words."""
    checks: tuple[str, ...]
    hash: str


class HandLine(Struct, frozen=True):
    address: str
    names: tuple[str, ...]
    headline: str
    payouts: tuple[int, ...] | None
    flags: tuple[str, ...]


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
    """What rulings add that no hand in that sum carries."""
    as_it_stands: tuple[int, ...]
    """`payouts` and `ruled` together."""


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


def _checks(
    tournament: Tournament, fault: Failure | None, stream: TableStream, moves: int, shuffled: bool
) -> tuple[str, ...]:
    if fault:
        return failed(fault)
    checks = ["shuffle matches its commitment"] * shuffled + [
        f"{moves} move{'s' * (moves != 1)} legal"
    ] * bool(moves)
    seeded = ["the deals were predictable to anyone who knew the seed"] * (stream.seated.seeded and shuffled)
    entrants = (
        tournament.entrants[entrant] for entrant in dict.fromkeys(p.entrant for p in stream.seated.players)
    )
    unconfined = [
        f"{e.name} was let run unconfined, and could read every card" for e in entrants if e.unconfined
    ]
    return *checks, "hashes intact", *seeded, *unconfined


def _account(stored: StoredHand) -> Account:
    paper = stored.started.paper
    if stored.settled is None:
        return Account("Unfinished")
    if paper and paper.dispute:
        return Account(f"Put in by the ruling on dispute {paper.dispute}")
    if paper and paper.summary == {}:
        return Account("Paid as written on the score sheet")
    return stored.hand.account()


def _flags(stored: StoredHand, rulings: Sequence[DisputeRow]) -> tuple[str, ...]:
    paper, flags = stored.started.paper, []
    if paper and not paper.dispute:
        flags.append("dealt by hand" if paper.deal else "score line")
    if paper and paper.as_written:
        due = ", ".join(
            f"{name} {made.amount:+}" for name, made in zip(stored.names, stored.hand.payouts(), strict=False)
        )
        flags.append(f"paid as written, though the rules pay {due}")
    flags += [
        f"fault by {stored.names[entry.event.seat - 1]}: {entry.event.cause}"
        for entry in stored.entries
        if isinstance(entry.event, FaultRecorded)
    ]
    flags += [PLAY_OFF] * stored.table.is_play_off(stored.started.hand)
    flags += ["void"] * bool(stored.settled and stored.settled.void)
    return *flags, *(f"dispute {row.dispute}: {row.status}" for row in rulings)


def as_it_stands(tournament: Tournament, fixture: Fixture, stored: StoredHand) -> tuple[int, ...] | None:
    if stored.settled is None:
        return None
    amounts, order = list(stored.settled.payouts), stored.table.order
    for ruling in fixture.rulings:
        if ruling.changes and tournament.disputes[ruling.dispute].opened.hand == stored.started.hand:
            amounts = [
                amount + ruling.changes[(player - 1) % len(fixture.sides)]
                for amount, player in zip(amounts, order, strict=False)
            ]
    return tuple(amounts)


def _rulings(
    log: Log, tournament: Tournament, fixture: Fixture, stored: StoredHand | None
) -> tuple[DisputeRow, ...]:
    paper = stored and stored.started.paper
    return tuple(
        dispute_row(tournament, dispute, log)
        for number, dispute in tournament.disputes.items()
        if dispute.opened.table == fixture.address
        and (
            stored is None
            or dispute.opened.hand == stored.started.hand
            or (paper and paper.dispute == number)
        )
    )


def audit_hand(log: Log, tournament: Tournament, address: Address) -> HandAudit:
    fixture = tournament.fixture_at(address)
    fault = fault_at(log, tournament.name, {fixture.address})
    try:
        with despite(fault):
            return _hand(log, tournament, fixture, address, fault)
    except Damaged:
        if fault is None:
            raise
    game = find_game(tournament.settings.game)
    return HandAudit(
        address=f"{tournament.address_of(fixture)}/h{address.hand}",
        ok=False,
        game=game.id,
        pack=game.grammar.pack.name,
        names=tuple(tournament.seat_names(fixture)),
        dealer=0,
        finished=False,
        headline="Too damaged to show",
        workings=(),
        sums=(),
        first_paid=None,
        payouts=None,
        flags=(),
        rulings=(),
        deal={},
        moves=(),
        story=(),
        checks=failed(fault),
        hash="",
    )


def _hand(
    log: Log, tournament: Tournament, fixture: Fixture, address: Address, fault: Failure | None
) -> HandAudit:
    stream = open_table(log, tournament.name, fixture.address, remember=False)
    stored = stored_hand(tournament, fixture, stream, address)
    account, names, rulings, paper = (
        _account(stored),
        stored.names,
        _rulings(log, tournament, fixture, stored),
        stored.started.paper,
    )
    moves = [
        MoveRow(number, entry.originator_version, int(seat), text, entry.body.how, moment(entry.body.at))
        for number, entry in enumerate(stored.moves, start=1)
        for seat, _, text in [(entry.body.move or "").partition(" ")]
        if seat.isdecimal()
    ]
    sums = [entry.event for entry in stored.entries if isinstance(entry.event, PayoutMade)]
    if not {*(made.seat for made in sums), *(move.seat for move in moves)} <= set(range(1, len(names) + 1)):
        raise LookupError("a seat that the table does not have")
    has_cards = stored.settled and not stored.settled.void and not (paper and not paper.deal)
    return HandAudit(
        address=stored.address,
        ok=fault is None,
        game=stream.seated.game,
        pack=stored.table.game.grammar.pack.name,
        names=names,
        dealer=stored.started.dealer,
        finished=stored.settled is not None,
        headline=with_names(account.headline, names),
        workings=tuple(replace(remark, text=with_names(remark.text, names)) for remark in account.workings),
        sums=named_sums(sums, names),
        first_paid=stored.settled.payouts if stored.settled else None,
        payouts=as_it_stands(tournament, fixture, stored),
        flags=_flags(stored, ()),
        rulings=rulings,
        deal=dict(stored.hand.dealt()) if has_cards else {},
        moves=tuple(moves),
        story=tuple(
            Remark(step.text, step.rules)
            for step in table_steps(tournament, fixture, stream, AUDITOR, address.hand)
        ),
        checks=_checks(tournament, fault, stream, len(moves), shuffled=not paper),
        hash=stored.entries[-1].hash,
    )


def audit_table(log: Log, tournament: Tournament, address: Address) -> TableAudit:
    fixture = tournament.fixture_at(address)
    fault = fault_at(log, tournament.name, {fixture.address})
    try:
        with despite(fault):
            return _table(log, tournament, fixture, fault)
    except Damaged:
        if fault is None:
            raise
    row = table_row(tournament, fixture)
    return TableAudit(row.address, False, row, (), (), fixture.corrections, (), failed(fault), (), ())


def _ruled(tournament: Tournament, fixture: Fixture, counted: Collection[int]) -> tuple[int, ...]:
    changes = [
        ruling.changes
        for ruling in fixture.rulings
        if ruling.changes and tournament.disputes[ruling.dispute].opened.hand not in counted
    ]
    return tuple(sum(each[seat % len(each)] for each in changes) for seat in range(len(fixture.by_seat)))


def _table(log: Log, tournament: Tournament, fixture: Fixture, fault: Failure | None) -> TableAudit:
    stream = open_table(log, tournament.name, fixture.address, remember=False)
    lines, totals, moves, counted = [], [0] * len(stream.seated.players), 0, set[int]()
    for stored in stored_hands(tournament, fixture, stream):
        payouts, moves = as_it_stands(tournament, fixture, stored), moves + len(stored.moves)
        if payouts is not None and not stored.table.is_play_off(stored.started.hand):
            counted.add(stored.started.hand)
            for player, amount in zip(stored.table.order, payouts, strict=False):
                totals[player - 1] += amount
        flags = _flags(stored, _rulings(log, tournament, fixture, stored))
        lines.append(
            HandLine(
                stored.address,
                stored.names,
                with_names(_account(stored).headline, stored.names),
                payouts,
                flags,
            )
        )
    row = replace(table_row(tournament, fixture), hands=sum(line.payouts is not None for line in lines))
    checks = _checks(tournament, fault, stream, moves, shuffled=bool(lines) and not stream.seated.real_cards)
    rulings, ruled = _rulings(log, tournament, fixture, None), _ruled(tournament, fixture, counted)
    facts = row.address, fault is None, row, tuple(totals), tuple(lines), fixture.corrections, rulings, checks
    return TableAudit(*facts, ruled, tuple(map(sum, zip(totals, ruled, strict=True))))


def audit_move(log: Log, tournament: Tournament, address: Address, number: int) -> MoveAudit:
    fixture = tournament.fixture_at(address)
    fault = fault_at(log, tournament.name, {fixture.address})
    with despite(fault):
        return _move(log, tournament, fixture, address, number, fault)


def _move(
    log: Log, tournament: Tournament, fixture: Fixture, address: Address, number: int, fault: Failure | None
) -> MoveAudit:
    stream = open_table(log, tournament.name, fixture.address, remember=False)
    stored = stored_hand(tournament, fixture, stream, address)
    if not 1 <= number <= len(stored.moves):
        raise UnknownName(f"{stored.address} has {len(stored.moves)} moves, so there is no move {number}.")
    entry, game = stored.moves[number - 1], stored.table.game
    before = stream.entries[: entry.originator_version - 1]
    table = Table(fixture.address, stream.seated, game)
    for earlier in before:
        table.evolve(earlier.event)
    hand, (seat_text, _, move) = stored._replace(table=table).hand, (entry.body.move or "").partition(" ")
    seat, since = (
        int(seat_text),
        next(e for e in reversed(before) if not is_aside(stream, e) or isinstance(e.event, HandStarted)),
    )
    seconds = None if stream.seated.real_cards else (entry.body.at - since.body.at) / 1_000_000
    view = hand.view(seat)
    facts = stored.address, number, seat, stored.names[seat - 1], stored.names, move, entry.body.how, seconds
    scene = named_scene(game.scene(view), stored.names)
    return MoveAudit(*facts, view, scene, tuple(hand.legal(seat)), fault is None, failed(fault))
