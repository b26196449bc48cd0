"""The auction (PN-5, PN-6)."""

from ...errors import IllegalMove
from ...events import Seat
from ...moves import Amounts, Legal

BID_STEP = 10


class Bidding:
    """A free auction. A variant narrows it by overriding `bids`, `must_bid` and `refusal`."""

    def __init__(self, speakers: tuple[Seat, ...], min_bid: int) -> None:
        self.min_bid = min_bid
        self.speakers = speakers
        self.waiting = list(speakers)
        """The seats that have not passed, starting with the one on the clock."""
        self.calls: dict[Seat, int | None] = {}
        """Each seat's latest bid, or None once it has passed."""
        self.high = 0
        self.high_seat: Seat | None = None

    @property
    def won(self) -> bool:
        return self.waiting == [self.high_seat]

    @property
    def last_to_open(self) -> bool:
        """Everyone else has passed, and nobody has bid."""
        return len(self.waiting) == 1 and not self.high

    def bids(self) -> list[Amounts]:
        return [Amounts("bid", self.high + BID_STEP if self.high else self.min_bid, None, BID_STEP)]

    def must_bid(self) -> IllegalMove | None:
        """Why the seat on the clock may not pass, if it may not."""
        return None

    def refusal(self, points: int) -> IllegalMove:
        """Why this amount is not among `bids`."""
        least = Bidding.bids(self)[0].least
        return IllegalMove("PN-6", f"seat {self.waiting[0]} bid {points}; bid {least} or more, in tens")

    def legal(self) -> Legal:
        return self.bids() if self.must_bid() else ["pass", *self.bids()]

    def check_bid(self, points: int) -> None:
        if not any(points in amounts for amounts in self.bids()):
            raise self.refusal(points)

    def check_pass(self) -> None:
        if refusal := self.must_bid():
            raise refusal

    def add_bid(self, seat: Seat, points: int) -> None:
        self.calls[seat], self.high, self.high_seat = points, points, seat
        self.waiting = [*(other for other in self.waiting if other != seat), seat]

    def add_pass(self, seat: Seat) -> None:
        self.calls[seat] = None
        self.waiting = [other for other in self.waiting if other != seat]
