"""A match as one of its players may read it: its result as it stands, its hands, and its disputes."""

from collections.abc import Sequence

from msgspec import Struct

from ...domain.address import stream_id
from ...domain.engine.events import Seat
from ...domain.table.events import TableStruck
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...tournaments.duplicate_deals import still_secret
from ...tournaments.play.live import require_seat
from ..rows import table_row
from ..shapes import DisputeRow, TableRow, Transfer
from .account import HandAccount, TableAccount
from .notes import Note, Notes
from .payments import payments_at
from .proof_downloads import why_no_download


class SideResult(Struct, frozen=True):
    name: str
    own: bool
    won: bool
    place: int | None
    score: int | None
    games: tuple[int, ...]
    """Its score in each game, where a best-of match was typed in."""
    games_won: int | None
    forfeited: tuple[str, ...]
    """Those of its entrants who did not appear, left, or were placed last by a ruling."""


class OwnMatch(Struct, frozen=True):
    """What a tournament's own events say of a match."""

    address: str
    exact_address: str
    """Neither a reseating nor a play-off at the same table takes this one over."""
    round: int
    table: int
    play_off: bool
    closed: bool
    voided: bool
    withheld: bool
    """Others have the same deals still to play, so the result is not shown (TN-47)."""
    sides: tuple[SideResult, ...]
    """Best first, if there is a result to show."""
    payments: tuple[Transfer, ...]
    marks: tuple[str, ...]
    open_disputes: int
    rulings: int
    corrections: int
    seat: Seat
    """The one that the player was first given."""
    real_cards: bool
    why_no_proof: str | None
    """Why the player cannot download the proof, if the match is over."""

    @property
    def winners(self) -> list[SideResult]:
        return [side for side in self.sides if side.won]


class Complaint(Struct, frozen=True):
    """A dispute that waits for its ruling, or that is the reader's own."""

    dispute: int
    by: str
    own: bool
    """Whether it is for the reader's entry, whoever opened it."""
    open: bool
    reason: str | None
    """Only if the reader wrote it. Even a partner's may name cards that the reader never saw."""


class Decided(Struct, frozen=True):
    """The disputes about one hand or the whole table, and what came of them."""

    complaints: tuple[Complaint, ...]
    notes: tuple[Note, ...]

    @property
    def awaits_own_ruling(self) -> bool:
        return any(each.open and each.own for each in self.complaints)


class OwnHand(Struct, frozen=True):
    address: str
    number: int
    void: bool
    stands: tuple[tuple[str, int], ...]
    """The name and the payout of each side that played the hand, after any rulings."""
    decided: Decided


class OwnRecord(Struct, frozen=True):
    match: OwnMatch
    hands: tuple[OwnHand, ...]
    decided: Decided
    voided_because: str | None


def own_match(tournament: Tournament, fixture: Fixture, person: str, withheld: bool) -> OwnMatch:
    shown = bool(fixture.result) and not (fixture.struck or withheld)
    row, seat = table_row(tournament, fixture), require_seat(tournament, fixture, person)
    disputes = [each for each in tournament.disputes.values() if each.opened.table == fixture.address]
    return OwnMatch(
        address=row.address,
        exact_address=stream_id(tournament.name, fixture.exact_address),
        round=fixture.round,
        table=fixture.seating.table,
        play_off=row.kind == "play-off",
        closed=fixture.last_event is not None,
        voided=fixture.struck,
        withheld=withheld,
        sides=tuple(_sides(row, seat)) if shown else (),
        payments=payments_at(tournament, fixture) if shown else (),
        marks=row.marks if shown else (),
        open_disputes=sum(each.ruling is None for each in disputes),
        rulings=sum(each.ruling is not None for each in disputes),
        corrections=len(fixture.corrections),
        seat=seat,
        real_cards=fixture.settings.real_cards,
        why_no_proof=why_no_download(tournament, fixture) if fixture.last_event else None,
    )


def _sides(row: TableRow, player: Seat) -> list[SideResult]:
    sides = [
        SideResult(
            name=" & ".join(side.entrants),
            own=player in side.seats,
            won=side in row.winners,
            place=side.place,
            score=row.score_of(side),
            games=side.games,
            games_won=side.games_won,
            forfeited=side.forfeit,
        )
        for side in row.sides
    ]
    return sorted(sides, key=lambda side: (side.place or len(sides) + 1, not side.won))


def own_record(account: TableAccount, person: str) -> OwnRecord:
    tournament, fixture = account.tournament, account.fixture
    player = require_seat(tournament, fixture, person)
    notes, secret = Notes(account, player), still_secret(tournament, fixture)
    # At duplicate, a player is not shown the hands in which others had the seats.
    played = [hand for hand in account.hands if hand.settled and player in (hand.started.order or (player,))]
    hands = tuple(
        OwnHand(
            address=hand.address,
            number=hand.number,
            void=bool(hand.settled and hand.settled.void),
            stands=_stands(account, hand),
            decided=Decided(_complaints(hand.disputes, tournament, person), notes.on_hand(hand.number)),
        )
        for hand in played
    )
    told = {row.dispute for hand in played for row in hand.disputes}
    others = [row for row in account.disputes if row.dispute not in told]
    last = account.entries[-1].event
    return OwnRecord(
        match=own_match(tournament, fixture, person, secret and fixture.was_dealt),
        hands=hands,
        decided=Decided(_complaints(others, tournament, person), notes.on_table()),
        voided_because=last.reason if isinstance(last, TableStruck) else None,
    )


def _stands(account: TableAccount, hand: HandAccount) -> tuple[tuple[str, int], ...]:
    order = hand.started.order or range(1, len(account.names) + 1)
    paid = dict(zip(order, hand.stands or (), strict=False))
    sides = zip(account.sides, account.fixture.seats, strict=True)
    return tuple((name, paid[seats[0]]) for name, seats in sides if seats[0] in paid)


def _complaints(rows: Sequence[DisputeRow], tournament: Tournament, person: str) -> tuple[Complaint, ...]:
    entry, name = tournament.entrant_of(person).name, tournament.labels()[person]
    return tuple(
        Complaint(
            dispute=row.dispute,
            by=row.for_,
            own=row.for_ == entry,
            open=row.status == "open",
            reason=row.reason if (row.for_, row.opened_by) == (entry, name) else None,
        )
        for row in rows
        if row.status == "open" or row.for_ == entry
    )
