"""What a table's own stream says, as far as its tournament needs to know."""

from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from ...domain.engine.events import Seat
from ...domain.table.events import (
    ClockStarted,
    ClockStopped,
    HandSettled,
    HandStarted,
    HandTakenBack,
    Leaving,
    Paper,
    ScoresAmended,
    TableFinished,
    TableSeated,
    TableStruck,
)
from ...domain.table.results import EntrantId, Result
from ...domain.table.table import Table
from ...infra.store.codec import Damaged, Row, body_in
from .links import Links

NOTED = {
    kind.type
    for kind in (
        TableSeated,
        HandStarted,
        HandSettled,
        HandTakenBack,
        ScoresAmended,
        ClockStopped,
        ClockStarted,
        TableFinished,
        TableStruck,
    )
}
"""The types of the events that a summary is made from."""


class Settled(Struct, frozen=True, gc=False, array_like=True):
    n: int
    hash: bytes
    """Its first eight bytes: enough to check a citation, and small enough to keep for every hand."""
    payouts: tuple[int, ...]
    order: tuple[int, ...]
    at: int
    void: bool
    play_off: bool = False
    taken_back: tuple[int, bytes] | None = None
    """The number of the event that took the hand back, and the first eight bytes of its hash."""

    @property
    def cited_as(self) -> tuple[int, bytes]:
        """The last event of the hand, which is the one that a dispute cites."""
        return self.taken_back or (self.n, self.hash)


@dataclass(slots=True)
class TableSummary:
    links: Links
    seated: TableSeated | None = None
    hands: list[Settled] = field(default_factory=list)
    hashes: list[str] = field(default_factory=list)
    ruled_hands: list[Paper] = field(default_factory=list)
    papers: list[tuple[Seat, Paper]] = field(default_factory=list)
    """The dealer and the paper of each hand that was played with real cards."""
    amendments: list[ScoresAmended] = field(default_factory=list)
    result: Result | None = None
    closed: bool = False
    struck_for: str | None = None
    first_dealt: int | None = None
    stops: int = 0
    has_play: bool = False
    is_paused: bool = False
    leavers: dict[EntrantId, Leaving] = field(default_factory=dict)
    wanted_again: bool = True
    """False if neither a dispute nor the check of the read models will ask for its hands."""

    def note(self, row: Row) -> None:
        """Take in a row whose link has been checked, and whose hash is among the `hashes`."""
        n = row.originator_version
        try:
            body = body_in(row)
        except Damaged as damage:
            raise self.links.broken(damage.cause, n) from None
        event = body.data
        match event:
            case TableSeated() if not self.seated:
                self.seated = event
            case _ if not self.seated:
                raise self.links.broken("a table's first event must seat it", n)
            case HandSettled():
                settled = Settled(n, self._short_hash(n), event.payouts, event.order, body.at, event.void)
                self.hands.append(settled)
            case HandStarted():
                if event.paper:
                    self.papers.append((event.dealer, event.paper))
                if event.paper and event.paper.dispute:
                    self.ruled_hands.append(event.paper)
                elif self.first_dealt is None:
                    self.first_dealt = body.at
            case ScoresAmended():
                self.amendments.append(event)
            case ClockStopped():
                self.stops += 1
            case HandTakenBack() if 1 <= event.hand <= len(self.hands):
                by_this = n, self._short_hash(n)
                self.hands[event.hand - 1] = replace(self.hands[event.hand - 1], taken_back=by_this)
            case TableFinished():
                self.closed, self.result = True, event.result
            case TableStruck():
                self.closed, self.struck_for = True, event.reason

    def note_end(self, table: Table) -> None:
        """Take in what only the play shows, once the last row has been played."""
        self.is_paused, self.leavers = table.paused, table.attendance.entrants_gone
        for place, hand in enumerate(self.hands):
            if table.is_play_off(place + 1):
                self.hands[place] = replace(hand, play_off=True)

    def _short_hash(self, n: int) -> bytes:
        return bytes.fromhex(self.hashes[n - 1][:16])
