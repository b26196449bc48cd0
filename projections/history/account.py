"""The account of a table: what happened there, and how it stands. All that shows a table draws this."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ...domain.address import stream_id
from ...domain.engine.events import Seat
from ...domain.engine.game import AnyGame, AnyHand
from ...domain.errors import UnknownName
from ...domain.language import tr, tr_later
from ...domain.table.events import (
    HandSettled,
    HandStarted,
    HandTakenBack,
    ScoresAmended,
    TableFinished,
    TimeCalled,
)
from ...domain.table.facts import HandFacts, facts_of_hand
from ...domain.table.results import Result
from ...domain.table.table import Table
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.plugins import find_game
from ...infra.store.codec import Damaged, Entry
from ...infra.store.log import Log
from ...tournaments.rules.typed_results import side_name
from ...tournaments.rules.worth import by_seat, rulings_on, worth_after_rulings
from ...tournaments.streams import TableStream, hands_taken_back, open_table
from ..shapes import DisputeRow, GameRow, Transfer
from .disputes import dispute_row
from .payments import payments_at
from .walk import Moment, walk

PLAY_OFF = tr_later("play-off, for places only")


@dataclass
class HandAccount:
    """One hand of a table. What is by seat goes by the seats of this hand, as `names` does."""

    address: str
    names: tuple[str, ...]
    started: HandStarted
    state: AnyHand
    """The game's own hand, after its last event."""
    options: object
    play_off: bool
    disputes: tuple[DisputeRow, ...]
    taken_back: Entry | None
    """The event that took the hand back, if one did. The hand is then worth only what rulings give it."""
    entries: list[Entry] = field(default_factory=list)
    settled: HandSettled | None = None
    stands: tuple[int, ...] | None = None
    """Each seat's payout after the rulings on the hand. None until the hand is settled."""
    first_worth: tuple[int, ...] = ()
    """What the hand added to each side's score when it was settled. In a play-off that is nothing,
    and it is nothing for a hand that was taken back."""
    worth: tuple[int, ...] = ()
    """What the hand adds to each side's score after the rulings on it."""

    @property
    def number(self) -> int:
        return self.started.hand

    @property
    def first_paid(self) -> tuple[int, ...] | None:
        return self.settled.payouts if self.settled else None

    @property
    def moves(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.body.move]

    @property
    def time_call(self) -> Entry | None:
        """The event that called time during this hand, if one did."""
        return next((entry for entry in self.entries if isinstance(entry.event, TimeCalled)), None)

    @property
    def late_seats(self) -> list[Seat]:
        """The seat of each move that was made because time had run out."""
        return [mover_and_move(entry)[0] for entry in self.moves if entry.body.how == "timeout"]

    @property
    def timed_out(self) -> Counter[str]:
        """How many moves were made for each player because their time had run out."""
        return Counter(self.names[seat - 1] for seat in self.late_seats)


def mover_and_move(entry: Entry) -> tuple[Seat, str]:
    seat, _, move = (entry.body.move or "").partition(" ")
    return int(seat), move


class TableAccount:
    """One table, from its own events and the tournament's rulings. Each part is worked out on first use.

    What is by seat goes by the seats that the players were first given.
    """

    def __init__(self, tournament: Tournament, fixture: Fixture, entries: Sequence[Entry]) -> None:
        if not entries:
            raise Damaged(stream_id(tournament.name, fixture.address), 1, "it is missing")
        self.tournament, self.fixture, self.entries = tournament, fixture, entries
        self.address = tournament.address_of(fixture)
        self.seated = TableStream(entries[0]).seated
        self.game: AnyGame = find_game(self.seated.game)
        self.names = tuple(tournament.seat_names(fixture))
        self.sides = tuple(side_name(tournament, fixture, side) for side in range(len(fixture.sides)))
        self._hands: list[HandAccount] = []
        self._games: list[GameRow] = []
        self._unread = self._read_hands()

    def walk(self, follow_play: bool = False) -> Iterator[Moment]:
        return walk(self.entries, self.names, follow_play)

    @cached_property
    def disputes(self) -> tuple[DisputeRow, ...]:
        """Every dispute at the table, whether about one hand or the whole."""
        return tuple(
            dispute_row(self.tournament, dispute, self.entries)
            for dispute in self.tournament.disputes.values()
            if dispute.opened.table == self.fixture.address
        )

    @cached_property
    def taken_back(self) -> dict[int, Entry]:
        """By the hand's number, the event that took back each such hand."""
        return hands_taken_back(self.entries)

    @property
    def hands(self) -> list[HandAccount]:
        """The hands in order. The last may be unfinished."""
        self._hands += self._unread
        return self._hands

    def hand(self, number: int) -> HandAccount:
        """Return one hand, without reading those after it. Raises `UnknownName`."""
        self.require_hand(number)
        while len(self._hands) < number:
            self._hands.append(next(self._unread))
        return self._hands[number - 1]

    def require_hand(self, number: int) -> None:
        dealt = sum(isinstance(entry.event, HandStarted) for entry in self.entries)
        if not 1 <= number <= dealt:
            raise UnknownName(
                tr(
                    "There is no {table}/h{number}: that table has had {count} hands.",
                    table=self.address,
                    number=number,
                    count=dealt,
                )
            )

    def facts_of(self, hand: HandAccount) -> HandFacts | None:
        """Return a hand's facts, as the read models keep them. An unfinished hand has none."""
        if hand.settled is None:
            return None
        events = [entry.event for entry in hand.entries]
        return facts_of_hand(self.game, hand.started, events, hand.late_seats, hand.settled)

    @property
    def games(self) -> tuple[GameRow, ...]:
        """The finished games of a best-of match, as they were played or typed. Any other match has none."""
        result = self.fixture.result
        if result and result.games:
            by_game = enumerate(zip(*result.games, strict=True), start=1)
            return tuple(GameRow(number, by_seat(self.fixture, scores)) for number, scores in by_game)
        return tuple(self._games) if self.hands else ()

    @property
    def paid(self) -> tuple[int, ...]:
        """Each seat's total over the hands, after the rulings on them. A play-off's hands are left out."""
        return self._total(hand.worth for hand in self.hands if hand.settled and not hand.play_off)

    @property
    def ruled(self) -> tuple[int, ...]:
        """What each seat gets from the rulings that are on none of the hands in `paid`."""
        counted = {hand.number for hand in self.hands if hand.settled and not hand.play_off}
        others = [r for r in self.fixture.rulings if self._disputed_hand(r.dispute) not in counted]
        return self._total(ruling.changes for ruling in others if ruling.changes)

    @property
    def total(self) -> tuple[int, ...]:
        """Each seat's total over all hands and rulings."""
        return tuple(paid + ruled for paid, ruled in zip(self.paid, self.ruled, strict=True))

    @property
    def first_result(self) -> Result | None:
        """The result with which the table ended, before any correction or later ruling."""
        last = self.entries[-1].event
        return last.result if isinstance(last, TableFinished) else None

    @property
    def result(self) -> Result | None:
        """The result as it stands. A table that is still in play has none, nor has one that was unseated."""
        return None if self.fixture.struck else self.fixture.result

    @property
    def payments(self) -> tuple[Transfer, ...]:
        """Who pays whom, by the result as it stands."""
        return payments_at(self.tournament, self.fixture)

    @property
    def forfeited(self) -> tuple[str, ...]:
        """The entrants who did not appear, left the match, or were placed last by a ruling."""
        gone = [entrant for side in range(len(self.sides)) for entrant in self.fixture.forfeited(side)]
        return tuple(self.tournament.names(gone))

    @property
    def timed_out(self) -> Counter[str]:
        return sum((hand.timed_out for hand in self.hands), Counter[str]())

    def _total(self, amounts_by_side: Iterable[Sequence[int]]) -> tuple[int, ...]:
        nothing = (0,) * len(self.sides)
        return by_seat(self.fixture, [sum(side) for side in zip(nothing, *amounts_by_side, strict=True)])

    def _disputed_hand(self, dispute: int) -> int | None:
        return self.tournament.disputes[dispute].opened.hand

    def _read_hands(self) -> Iterator[HandAccount]:
        hand = None
        for moment in self.walk(follow_play=True):
            if moment.stream is None:
                return
            event, table = moment.entry.event, moment.stream.table
            if isinstance(event, HandStarted):
                hand = self._begin(event, moment.seats, table)
            if isinstance(event, HandSettled | ScoresAmended):
                self._note_game_over(table)
            if isinstance(event, HandTakenBack):
                del self._games[table.match.games_over :]
            if hand:
                hand.entries.append(moment.entry)
            if hand and isinstance(event, HandSettled):
                yield self._settle(hand, event)
                hand = None
        if hand:
            yield hand

    def _begin(self, started: HandStarted, names: tuple[str, ...], table: Table) -> HandAccount:
        assert table.hand is not None
        put_in_by = started.paper.dispute if started.paper else None
        return HandAccount(
            address=f"{self.address}/h{started.hand}",
            names=names,
            started=started,
            state=table.hand,
            options=table.options,
            play_off=table.is_play_off(started.hand),
            taken_back=self.taken_back.get(started.hand),
            disputes=tuple(
                row
                for row in self.disputes
                if row.dispute == put_in_by or self._disputed_hand(row.dispute) == started.hand
            ),
        )

    def _settle(self, hand: HandAccount, settled: HandSettled) -> HandAccount:
        fixture, order = self.fixture, settled.order
        payouts = (0,) * len(settled.payouts) if hand.taken_back else settled.payouts
        rulings = rulings_on(self.tournament, fixture, hand.number)
        hand.settled = settled
        hand.first_worth = worth_after_rulings(fixture, payouts, order, [], play_off=hand.play_off)
        hand.worth = worth_after_rulings(fixture, payouts, order, rulings, play_off=hand.play_off)
        # A play-off's hand adds nothing to the score, but it is still shown with its payouts.
        shown = worth_after_rulings(fixture, payouts, order, rulings, play_off=False)
        hand.stands = by_seat(fixture, shown, order)
        return hand

    def _note_game_over(self, table: Table) -> None:
        """In a best-of match, keep the game that the last event ended, if it ended one."""
        if table.match.games_over == len(self._games) or self.game.scoring(table.options).games_to_win == 1:
            return
        # The match counts its scores over all games, so this game's are what the earlier ones leave.
        scores = tuple(
            total - sum(game.scores[seat] for game in self._games)
            for seat, total in enumerate(table.match.outcome().scores)
        )
        self._games.append(GameRow(len(self._games) + 1, scores, last_hand=table.started.hand))


def read_account(log: Log, tournament: Tournament, fixture: Fixture) -> TableAccount:
    """Return a table's account from its events as they are stored, without verifying them."""
    stream = open_table(log, tournament.name, fixture.address, remember=False)
    return TableAccount(tournament, fixture, stream.entries)
