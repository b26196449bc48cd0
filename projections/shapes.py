"""What the queries give back. These are the JSON of the command line and of the HTTP API too."""

import datetime
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Literal

from msgspec import Struct

from ..domain.engine.hand import Penalty
from ..domain.tournament.money import Amount
from ..tournaments.analysis.answers import Comparison

Number = int | float
TableKind = Literal["match", "play-off", "bye", "excused", "free", "absent", "planned"]


class Receipt(Struct, frozen=True):
    """What every command that writes gives back."""

    address: str
    head: str
    notes: tuple[str, ...]
    """Warnings, and whatever else followed from the command."""


class Families(Receipt, frozen=True):
    families: tuple[tuple[str, ...], ...]
    """Every family or club that is kept apart now."""


class Entry(Struct, frozen=True):
    name: str
    members: tuple[str, ...]
    ids: tuple[str | None, ...]
    """Each member's explicit id, such as a membership number."""
    bot: str | None
    stand_in: bool
    rating: int | None
    table: int | None
    payment: str | None
    categories: tuple[str, ...]
    part_paid: Amount


class Entries(Receipt, frozen=True):
    entered: tuple[str, ...]
    entries: tuple[Entry, ...]
    """What is stored of each, or on a dry run would be."""


class Named(Receipt, frozen=True):
    names: tuple[str, ...]
    """The entrants whom the command was about, under their full names."""


class Played(Receipt, frozen=True):
    tables: int
    events: int
    finished: bool


class Transfer(Struct, frozen=True):
    """One payment that settles a table's stakes (TN-70). None stands for the house."""

    payer: str | None
    payee: str | None
    amount: int


class Recorded(Receipt, frozen=True):
    hands: tuple[str, ...]
    """The addresses of the hands that were stored, or of the one that was taken back."""
    finished: bool
    payments: tuple[Transfer, ...] = ()


class Disputed(Receipt, frozen=True):
    dispute: int


class Moved(Receipt, frozen=True):
    """A bundle or a proof that was written, or a bundle that was read."""

    events: int


class TournamentRow(Struct, frozen=True):
    name: str
    id: str
    game: str
    format: str
    date: datetime.date
    season: str | None
    status: str
    entrants: int
    rounds: int
    head: str


class EntrantRow(Struct, frozen=True):
    name: str
    status: str
    number: int | None
    """The start number, once the first round is seated."""
    members: tuple[str, ...]
    people: tuple[str, ...]
    """The store's own id for each member, which is the same in every tournament."""
    bot: str | None
    stand_in: bool
    table: int | None
    ids: tuple[str | None, ...]
    """The id that the director gave each member, such as a membership number."""
    payment: str | None
    categories: tuple[str, ...]


class SideRow(Struct, frozen=True):
    entrants: tuple[str, ...]
    seats: tuple[int, ...]
    place: int | None = None
    forfeit: tuple[str, ...] = ()
    games: tuple[int, ...] = ()
    """The score in each game of a best-of match, where those were typed in."""
    games_won: int | None = None
    """In a best-of match, how many games the side won. That decides the match, and the score does not."""


class TableRow(Struct, frozen=True):
    address: str
    round: int
    table: int | None
    kind: TableKind
    status: Literal["waiting", "playing", "finished", "bye"]
    seats: tuple[str, ...]
    sides: tuple[SideRow, ...]
    scores: tuple[int | None, ...] | None = None
    hands: int = 0
    group: str | None = None
    marks: tuple[str, ...] = ()
    """`re-buy`, `stated` if the places were given outright, `on time`, `time-outs`, `corrected`, `ruled on`,
    and at duplicate `result withheld` while other tables have the same deals to play."""

    def score_of(self, side: SideRow) -> int | None:
        return self.scores[side.seats[0] - 1] if self.scores else None

    @property
    def winners(self) -> list[SideRow]:
        """The sides that were placed first, or that won by forfeit. If all are level, nobody has won."""
        if "result withheld" in self.marks:
            return []
        best = [side for side in self.sides if side.place == 1]
        best = best or [side for side in self.sides if not side.forfeit]
        return best if len(best) < len(self.sides) else []


class Seated(Receipt, frozen=True):
    tables: tuple[TableRow, ...]
    payments: tuple[Transfer, ...] = ()
    """Who pays whom, after the result of one table that played for stakes."""


ReportState = Literal["waiting", "contested", "confirmed", "replaced", "lapsed"]


class ReportRow(Struct, frozen=True):
    """What a player said of their table's result (TN-78). Its figures are by side, in the table's order."""

    report: int
    address: str
    state: ReportState
    """It is `contested` while another side's figures differ, `replaced` by its own side's next report, and
    `lapsed` once the table has been settled, unseated or taken over by the director without it."""
    name: str
    side: int
    """The side of whoever reported, counted from 0."""
    at: datetime.datetime
    by: str
    sides: tuple[str, ...]
    scores: tuple[int, ...]
    stacks: tuple[int, ...]
    """The final stacks, in a game that is played from one."""
    games: tuple[tuple[int, ...], ...]
    """Each side's score in each game, where a best-of match was reported so."""
    places: tuple[int, ...]
    on_time: bool
    hands: int
    """How many hands came with it."""
    unlikely: bool
    """The match could hardly give these scores (TN-67)."""
    text: str
    """The figures in words."""
    confirmed_by: str | None = None
    confirmed_at: datetime.datetime | None = None


class Reported(Receipt, frozen=True):
    report: ReportRow | None
    """The report that was made, repeated or confirmed. None if the director had typed that result."""
    table: TableRow


class TableChange(Struct, frozen=True):
    round: int
    table: int
    before: TableRow | None
    after: TableRow | None
    """None if the match is void, and nobody is seated in its place yet."""


class GoingOnChange(Struct, frozen=True):
    where: str
    """What they go on from, as in `round 1, table 2` or `stage 1`."""
    before: tuple[str, ...]
    after: tuple[str, ...]
    """Empty while that is undecided."""


class Place(Struct, frozen=True):
    rank: int | None
    points: Number
    score: int


class PlaceChange(Struct, frozen=True):
    name: str
    before: Place | None
    after: Place | None


class PrizeChange(Struct, frozen=True):
    name: str
    before: Amount
    after: Amount


class Changes(Struct, frozen=True):
    """What a command changes. Whatever stays the same is left out."""

    tables: tuple[TableChange, ...]
    going_on: tuple[GoingOnChange, ...]
    standings: tuple[PlaceChange, ...]
    prizes: tuple[PrizeChange, ...]
    prizes_paid: bool
    """If they are not, `prizes` compares what a finish now would pay."""
    key: str
    """The same changes have the same key."""


class Decided(Seated, frozen=True):
    """What a result or a ruling gives back."""

    changes: Changes | None = None
    """For a correction, a ruling, or a dry run."""


class Standing(Struct, frozen=True, omit_defaults=True):
    rank: int | None
    name: str
    points: Number
    score: int
    played: int
    tiebreaks: dict[str, Number | None]
    prize: Amount
    status: str
    stage: int | None = None
    group: str | None = None
    group_rank: int | None = None
    mean: float | None = None
    low: float | None = None
    high: float | None = None
    time_outs: int = 0
    provisional: bool = False
    ids: tuple[str | None, ...] = ()
    """The id that the director gave each member, if any has one. The public is not shown it."""


def tiebreaks_shown(rows: Sequence[Standing]) -> list[str]:
    """Return the tie-breaks to show: those that anyone has a value for, other than points and score."""
    valued = (name for row in rows for name, value in row.tiebreaks.items() if value is not None)
    order = dict.fromkeys(name for row in rows for name in row.tiebreaks)
    return sorted(set(valued) - {"points", "score"}, key=list(order).index)


def separate_lists(rows: Sequence[Standing]) -> dict[str | None, list[Standing]]:
    """Return the standings by group while each group is ranked by itself, or else all of them under None."""
    last_stage = max((row.stage or 0 for row in rows), default=0)
    leading = (row for row in rows if row.stage == last_stage or not row.stage)
    groups = sorted({row.group for row in rows}, key=lambda group: (len(group or ""), group or ""))
    if len(groups) < 2 or not all(row.group and row.rank == row.group_rank for row in leading):
        return {None: list(rows)}
    return {group: [row for row in rows if row.group == group] for group in groups}


def shared_ranks(rows: Sequence[Standing]) -> set[int]:
    return {row.rank for row, following in pairwise(rows) if row.rank and row.rank == following.rank}


class Prize(Struct, frozen=True):
    prize: str
    """What it is for: `place`, `consolation`, the measure of a side prize, or a category."""
    place: int | None
    """The place among those who could win it. A side prize has none."""
    name: str | None
    """Who won it. None until the finish."""
    amount: Amount
    shares: dict[str, Amount]
    """A team's prize by member."""

    @property
    def title(self) -> str:
        if self.prize == "place":
            return f"place {self.place}"
        return f"{self.prize}, place {self.place}" if self.place else self.prize


class Sum(Struct, frozen=True):
    name: str
    amount: Amount


class Cash(Struct, frozen=True):
    """The cash box. It balances if `came_in` and `owing` equal `house`, `prizes` and `refunds`."""

    address: str
    head: str
    status: str
    entries: int
    """How many entrants are charged the `fee`."""
    fee: Amount
    rebuys: int
    rebuy_fee: Amount
    added: Amount
    came_in: Amount
    owing: tuple[Sum, ...]
    """What each still owes."""
    part_paid: tuple[Sum, ...]
    """What has come in from those who owe the rest."""
    free: tuple[str, ...]
    house: Amount
    left_over: Amount
    """What of the house's part is only too little to make another `prize_unit`."""
    prizes: tuple[Prize, ...]
    """As they were paid, or until the finish as they would be."""
    short: Amount
    """By how much the fixed prizes pass the pool, and so are not paid in full."""
    refunds: tuple[Sum, ...]
    """What is to be handed back: to those who paid and did not come, or to all if it was abandoned."""
    goes_out: Amount
    balances: bool


class Status(Struct, frozen=True):
    address: str
    head: str
    game: str
    format: str
    status: str
    entrants: int
    round: int
    rounds: int | None
    stage: int
    stages: int
    out: tuple[TableRow, ...]
    ties: tuple[tuple[str, ...], ...]
    disputes: tuple[int, ...]
    pool: Amount
    house: Amount
    real_cards: bool
    next: tuple[str, ...]
    """The arguments of the command to type next."""
    also: tuple[tuple[str, ...], ...]
    """Those of the commands that may come first, or after the finish."""
    absent: tuple[str, ...]
    """Those who have not checked in."""
    owing: tuple[str, ...]
    owed: tuple[Sum, ...]
    """What is left to pay, for those of them who have paid a part."""
    short: Amount
    """By how much the fixed prizes pass the pool."""
    unseated: tuple[str, ...]
    """Latecomers to heats, who have no seat yet."""
    may_rebuy: tuple[str, ...]
    rebought: tuple[str, ...]
    """Those who wait for the further heat that they have paid for."""
    wild_cards: tuple[str, ...]
    starts: datetime.datetime | None
    next_round_at: datetime.datetime | None
    """When a running server seats the next round, if that waits for nothing but the time."""
    paused: bool
    provisional: bool
    """Play is over, but a dispute or a match that is played again may change the places."""
    phone_scores: bool = False
    reports: tuple[ReportRow, ...] = ()
    """Each side's latest report at the tables that are `out`. The public is shown none."""


class RoundPart(Struct, frozen=True):
    round: int
    kind: str
    address: str | None
    against: tuple[str, ...]
    place: int | None
    parts: dict[str, Number | None]
    """What the round gave to each measure. None where it gave nothing, or its part was dropped."""


class Explanation(Struct, frozen=True):
    standing: Standing
    rounds: tuple[RoundPart, ...]
    reasons: tuple[str, ...]


class DisputeRow(Struct, frozen=True, rename={"for_": "for"}):
    dispute: int
    address: str
    status: Literal["open", "dismiss", "void", "adjust", "forfeit"]
    for_: str
    reason: str
    opened_at: datetime.datetime
    opened_by: str
    evidence: dict[str, Any] | None
    finding: str | None
    """What the referee makes of the evidence."""
    ruling: str | None
    changes: dict[str, int]
    ruled_at: datetime.datetime | None
    ruled_by: str | None
    forfeits: str | None = None
    """The side that the ruling places last."""
    places: dict[str, int] = {}
    """Each side's place, if the ruling states them."""
    penalty: Penalty | None = None
    """What a `customary` ruling would make the hand pay, by seat, if the evidence calls for that."""
    customary: bool = False
    """Whether the dispute is open, and a `customary` ruling has something to put right."""
    instead: Comparison | None = None
    """In an audit, the hand with each legal card in place of a renege."""
    why_not: str | None = None
    """Why a renege has no such answer."""


class GameRow(Struct, frozen=True):
    """One game of a best-of match."""

    number: int
    scores: tuple[int, ...]
    """Each seat's score in this game."""
    last_hand: int | None = None
    """The hand after which the game ended. A typed result has no hands."""


class LoggedEvent(Struct, frozen=True, omit_defaults=True):
    address: str
    n: int
    type: str
    at: datetime.datetime
    data: dict[str, Any]
    position: int | None = None
    hash: str | None = None
    move: str | None = None
    how: str | None = None
    by: str | None = None


_EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC)


def moment(microseconds: int) -> datetime.datetime:
    # A forged time may be beyond any calendar, and must still be shown.
    return _EPOCH + datetime.timedelta(microseconds=min(max(microseconds, 0), 250 * 10**15))
