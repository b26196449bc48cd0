"""What a bid asks of the card points."""

from msgspec import Struct

from .events import Seat


class Contract(Struct, frozen=True):
    """A bid, in terms of the card points that the bidder's side ends with, without meld or buried cards."""

    bidder: Seat
    bid: int
    needs: int
    """The card points that are sure to make the bid."""
    least: int
    """With fewer the bid fails. From here to `needs`, it turns on a trick, or on what is not known."""

    def is_made(self, low: int, high: int) -> bool | None:
        """Return whether points within these bounds make the bid, or None if that does not follow."""
        if low >= self.needs:
            return True
        return False if high < self.least else None
