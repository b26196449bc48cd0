"""A review of the play in a tournament or a round, read from the log a table at a time."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from typing import NamedTuple

import msgspec

from ...domain.address import Address
from ...domain.errors import UnknownName
from ...domain.names import same_key
from ...domain.table.events import HandStarted
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.processes.workers import LocalPool
from ...infra.store.log import Log
from ...tournaments.analysis.review.answers import HandLeftOut, MoveLeftOut, Review, review_of
from ...tournaments.analysis.review.costs import Costed, Job, cost_hand
from ...tournaments.analysis.review.tally import Sitter, Tally
from ...tournaments.duplicate_deals import still_secret
from ...tournaments.proof.damage import as_damage, is_under, reporting_damage
from ...tournaments.proof.spot_check import Checked, check_tables
from ...tournaments.streams import open_tournament
from .account import HandAccount, TableAccount, mover_and_move
from .records import as_record


class _Sent(NamedTuple):
    """What is remembered of a hand while it is being costed."""

    address: str
    seats: Sequence[Sitter]
    repeats: set[int]


def review_play(
    log: Log,
    address: Address,
    player: str | None,
    seconds: float,
    workers: int,
    report: Callable[[int], None],
) -> Review:
    """Check the tables under an address, and cost every choice made at them. `report` counts the hands."""
    with reporting_damage(log, address), nullcontext() if workers == 1 else LocalPool(workers) as pool:
        tournament = open_tournament(log, address.cup).tournament
        if address.round is not None:
            tournament.round_at(address)
        asked = _asked_about(tournament, player) if player is not None else None
        checked = check_tables(log, address.cup, lambda fixture: is_under(address, fixture), hold=False)
        if checked.failure:
            raise as_damage(checked.failure)
        reader, tally = _Reader(checked, seconds), Tally()
        for answer in pool.map(cost_hand, reader.jobs()) if pool else map(cost_hand, reader.jobs()):
            costed, hand = msgspec.json.decode(answer, type=Costed), reader.sent.popleft()
            tally.add(hand.address, hand.seats, costed.choices, hand.repeats)
            reader.moves_left_out["unsolved"] += costed.unsolved
            report(tally.hands)
    return review_of(tally, str(address), asked, +reader.hands_left_out, +reader.moves_left_out)


class _Reader:
    """Turns each hand that can be reviewed into a job, and counts what it leaves out."""

    def __init__(self, checked: Checked, seconds: float) -> None:
        self._checked, self._seconds = checked, seconds
        self._labels = checked.tournament.labels()
        self.sent = deque[_Sent]()
        self.hands_left_out = Counter[HandLeftOut]()
        self.moves_left_out = Counter[MoveLeftOut]()

    def jobs(self) -> Iterator[bytes]:
        tournament = self._checked.tournament
        for address, entries in self._checked.tables.items():
            fixture = tournament.fixtures[address]
            dealt = sum(isinstance(entry.event, HandStarted) for entry in entries)
            if fixture.struck:
                self.hands_left_out["not-counted"] += dealt
            elif still_secret(tournament, fixture):
                self.hands_left_out["in-play"] += dealt
            elif dealt:
                yield from self._jobs_at(TableAccount(tournament, fixture, entries))

    def _jobs_at(self, account: TableAccount) -> Iterator[bytes]:
        sitters = _sitters(account.tournament, account.fixture, self._labels)
        faced: set[object] = set()
        for hand in account.hands:
            record = as_record(account.game, hand)
            if record is None or "summary" in record:
                self.hands_left_out["score-line" if record else _why_no_record(account, hand)] += 1
                continue
            unchosen = set()
            for number, entry in enumerate(hand.moves, start=1):
                if (how := entry.body.how) is not None and how != "recorded":
                    unchosen.add(number)
                    self.moves_left_out[how] += 1
            seats = [sitters[first - 1] for first in hand.started.order] or sitters
            repeats = _repeats(hand, seats, faced) if account.seated.duplicate else set()
            self.sent.append(_Sent(hand.address, seats, repeats))
            yield msgspec.json.encode(Job(record, frozenset(unchosen), self._seconds))


def _why_no_record(account: TableAccount, hand: HandAccount) -> HandLeftOut:
    if hand.settled:
        return "not-counted"
    return "unfinished" if account.fixture.last_event else "in-play"


def _repeats(hand: HandAccount, seats: Sequence[Sitter], faced: set[object]) -> set[int]:
    """Return the numbers of the moves at which a player is in a position already `faced`, and add the rest.

    At duplicate a bot may meet the very same position again, and its answer is then no new evidence.
    """
    moves, repeats = [mover_and_move(entry) for entry in hand.moves], set()
    for made, (seat, _) in enumerate(moves):
        position = hand.started.shoe, seat, seats[seat - 1], tuple(moves[:made])
        if position in faced:
            repeats.add(made + 1)
        faced.add(position)
    return repeats


def _sitters(tournament: Tournament, fixture: Fixture, labels: Mapping[str, str]) -> list[Sitter]:
    """Where a reserve came on, a table's hands do not say who held them, so they go under the team's name."""
    changed = {team for team, _ in fixture.reserves}
    sitters = []
    for entrant, person in fixture.by_seat:
        name = tournament.entrants[entrant].name
        sitters.append(Sitter(name if entrant in changed else _name(tournament, labels, person, name), name))
    return sitters


def _name(tournament: Tournament, labels: Mapping[str, str], person: str, entrant: str) -> str:
    is_named = tournament.settings.entrants == "team" and not tournament.people[person].unnamed
    return labels[person] if is_named else entrant


def _asked_about(tournament: Tournament, typed: str) -> tuple[str, set[str]]:
    """Return who is meant, and the names under which they give and receive. A team's name means them all."""
    entrant, labels = tournament.entrant_named(typed), tournament.labels()
    if tournament.settings.entrants == "team" and same_key(typed) not in tournament.by_name:
        with suppress(UnknownName):
            name = _name(tournament, labels, tournament.person_named(typed), entrant.name)
            return name, {name, entrant.name}
    members = (_name(tournament, labels, person, entrant.name) for person in entrant.members)
    return entrant.name, {entrant.name, *members}
