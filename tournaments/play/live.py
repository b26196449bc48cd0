"""Tables where people sit: their moves, their clocks, and the bots beside them."""

from collections.abc import Sequence

from ...domain.address import Address
from ...domain.engine.events import PUBLIC, Event, Seat, Viewer
from ...domain.engine.moves import Move
from ...domain.engine.scene import with_names
from ...domain.errors import BadInput, IllegalMove, Refused
from ...domain.language import ENGLISH, speaking, tr
from ...domain.table.events import HandStarted
from ...domain.table.sight import seat_of
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.store.codec import How, now
from ..commands.desk import Desk
from ..commands.leaving import follow_play
from ..streams import TableStream
from .clocks import deadline, has_passed, next_due, round_ends
from .dealer import Guests, play_bots, play_default

MOST_ASIDES = 50
"""Signals, or gifts of entropy, that one seat may make in one hand."""
ROUND_CLOCK = "the round clock"


class Stale(Refused):
    """The table has moved on since the view from which this move was chosen."""


def player_at(fixture: Fixture, person: str | None) -> Viewer:
    return (person and first_seat(fixture, person)) or PUBLIC


def first_seat(fixture: Fixture, person: str) -> Seat | None:
    return next(
        (seat for seat, (_, sitting) in enumerate(fixture.by_seat, start=1) if sitting == person), None
    )


def table_of(tournament: Tournament, person: str) -> Fixture | None:
    return next((fixture for fixture in tournament.open.values() if first_seat(fixture, person)), None)


def require_seat(tournament: Tournament, fixture: Fixture, person: str) -> Seat:
    """Return the seat that a person was first given at a table. Raises `Refused` if they have none."""
    if (seat := first_seat(fixture, person)) is None:
        name = tournament.people[person].name
        raise Refused(
            tr("{name} does not sit at {table}", name=name, table=f"{tournament.name}/{fixture.address}")
        )
    return seat


def find_table(tournament: Tournament, address: Address, person: str | None) -> Fixture:
    """Return the table at an address. For a person, the tournament's name alone means their open table."""
    if person is None:
        return tournament.fixture_at(address)
    fixture = table_of(tournament, person) if address.round is None else None
    fixture = fixture or tournament.fixture_at(address)
    require_seat(tournament, fixture, person)
    return fixture


def _needs_no_person(stream: TableStream, guests: Guests) -> bool:
    table = stream.table
    if (seat := table.to_move) is None:
        return table.hand is None
    return table.has_left(seat) or guests.can_move(stream.seated.players[table.order[seat - 1] - 1])


def can_advance(tournament: Tournament, fixture: Fixture, stream: TableStream, guests: Guests) -> bool:
    if stream.closed or tournament.paused:
        return False
    return _needs_no_person(stream, guests) or has_passed(next_due(fixture, stream), tournament, None)


def waits_for_a_person(tournament: Tournament, fixture: Fixture, stream: TableStream, guests: Guests) -> bool:
    """Whether croupier deals here, and has nothing to do until a move is made or a running clock is up."""
    if stream.seated.real_cards or stream.closed or tournament.paused or stream.table.paused:
        return False
    due = next_due(fixture, stream)
    return not _needs_no_person(stream, guests) and (due is None or due > now())


@speaking(ENGLISH)
def advance(desk: Desk, fixture: Fixture, guests: Guests, as_of: int | None = None) -> int | None:
    """Deal, move the bots, and act on a clock that has run out. Return when the next one does."""
    stream, tournament = desk.table(fixture), desk.tournament
    if stream.seated.real_cards or stream.closed or tournament.paused or stream.table.paused:
        return None
    table = stream.table

    def write(events: Sequence[Event], move: str | None = None, how: How | None = None) -> None:
        desk.rows += stream.write(events, move, how)

    if has_passed(round_ends(fixture, stream), tournament, as_of):
        desk.rows += stream.write(table.call_time(), by=ROUND_CLOCK)
    if (
        has_passed(deadline(stream), tournament, as_of)
        and (seat := table.to_move)
        and not table.has_left(seat)
    ):
        play_default(table, seat, write, "timeout")
    if _needs_no_person(stream, guests):
        play_bots(stream.chain.stream, table, stream.events, guests, write)
    follow_play(desk, fixture)
    return next_due(fixture, stream)


def _player(desk: Desk, fixture: Fixture, person: str) -> Seat:
    """Return the seat that a person was first given. Raises `Refused` unless they make moves there."""
    seated = desk.table(fixture).seated
    if seated.real_cards:
        raise Refused(
            tr(
                "{table} plays with real cards; record its hands, or type its result",
                table=desk.address(fixture),
            ),
            "TN-25",
        )
    player = require_seat(desk.tournament, fixture, person)
    if seated.players[player - 1].bot:
        raise Refused(
            tr("{name} is a bot, and makes its own moves", name=desk.tournament.people[person].name)
        )
    return player


def _present_seat(desk: Desk, fixture: Fixture, player: Seat) -> Seat:
    """Return where a player sits now. At duplicate that changes, and they may be waiting for their turn."""
    if (seat := seat_of(player, desk.table(fixture).table.order)) is None:
        name = desk.tournament.seat_names(fixture)[player - 1]
        raise Refused(tr("{name} plays these deals after the others have", name=name), "TN-47")
    return seat


def make_move(
    desk: Desk, fixture: Fixture, person: str, text: str, n: int | None, guests: Guests, as_of: int | None
) -> Refused | None:
    """Make a person's move, and then those of the bots. First deal, or move for a seat that is out of time.

    `n` is how many events the mover had seen. With it, a move that is sent twice is made once.

    A deal or a time-out stands even if the move is then refused. In that case the refusal is returned, for
    the caller to raise once the rest is committed.
    """
    stream, player = desk.table(fixture), _player(desk, fixture, person)
    move, late = stream.table.game.grammar.read(text), has_passed(deadline(stream), desk.tournament, as_of)
    if late and n is None:
        # The move was chosen for the turn that is about to be lost, and must not land on a later one.
        n = len(stream.seen_by(player))
    if not stream.has_hands or has_passed(next_due(fixture, stream), desk.tournament, as_of):
        advance(desk, fixture, guests, as_of)
    try:
        moved = _move(desk, fixture, player, move, n)
    except Refused as refusal:
        if not desk.rows:
            raise
        return refusal
    if moved:
        follow_play(desk, fixture)
        advance(desk, fixture, guests, as_of)
    return None


def _move(desk: Desk, fixture: Fixture, player: Seat, move: Move, n: int | None) -> bool:
    """Make a move, unless it was already made. Return whether anything was written."""
    stream, seat = desk.table(fixture), _present_seat(desk, fixture, player)
    written = f"{seat} {move.text}"
    if n is not None and _already_made(stream, player, written, n):
        return False
    if desk.tournament.paused:
        raise Refused(tr("The director has paused play, and no clock is running"), "TN-74")
    if player in stream.table.attendance.gone:
        name = desk.tournament.seat_names(fixture)[player - 1]
        raise Refused(tr("{name} has given up this match", name=name), "TN-71")
    if move.verb in stream.table.game.asides:
        _check_rate(stream, seat)
    try:
        # Deciding changes nothing. It is asked first so that a refusal is in the mover's language.
        stream.table.hand_in_play().decide(seat, move)
    except IllegalMove as refusal:
        names = desk.tournament.seat_names(fixture)
        reason = with_names(refusal.reason, [names[each - 1] for each in stream.table.order])
        raise IllegalMove(refusal.rule, reason) from None
    with speaking(ENGLISH):
        desk.rows += stream.write(stream.table.move(seat, move), written)
    return True


def _already_made(stream: TableStream, player: Seat, written: str, n: int) -> bool:
    """Whether this move is what followed the player's event `n`. Raises `Stale` if another did."""
    seen = stream.seen_by(player)
    if not 0 <= n <= len(seen):
        raise Stale(tr("This seat has seen {count} events, not {n}; look again", count=len(seen), n=n))
    for entry, _ in seen[n:]:
        if entry.body.move == written and entry.body.how is None:
            return True
        if not stream.is_aside(entry):
            raise Stale(tr("The table has moved on since event {n}; look again", n=n))
    return False


def give_entropy(desk: Desk, fixture: Fixture, person: str, entropy: str, commitment: str | None) -> None:
    """With a `commitment`, the entropy goes into that shuffle or none, so that nobody can choose which."""
    stream = desk.table(fixture)
    seat = _present_seat(desk, fixture, _player(desk, fixture, person))
    if any(c == "\0" or "\ud800" <= c <= "\udfff" for c in entropy):
        raise BadInput(tr("Entropy is text."))
    if commitment not in (None, stream.table.started.next_commitment):
        raise Refused(tr("That is not the commitment to the next shuffle"))
    if stream.table.entropy.get(seat, "") != entropy:
        _check_rate(stream, seat)
        desk.rows += stream.write(stream.table.give_entropy(seat, entropy), by=desk.by)


def _check_rate(stream: TableStream, seat: Seat) -> None:
    made = 0
    for entry in reversed(stream.entries):
        if isinstance(entry.event, HandStarted):
            return
        made += stream.is_aside(entry) and getattr(entry.event, "seat", None) == seat
        if made >= MOST_ASIDES:
            raise Refused(
                tr(
                    "A seat may signal or give entropy {most} times in one hand, and no more",
                    most=MOST_ASIDES,
                )
            )
