"""What one player, or the public, is shown of a table's events."""

from ..engine.events import AUDITOR, PUBLIC, Event, Viewer
from .events import HandStarted, Order, TableFinished, TableSeated, TableStruck
from .results import WITHHELD


class Sight:
    """Filters a table's events, given to `see` in order, down to what one viewer may see.

    `player` is the seat that the player was first given, or `PUBLIC`, or `AUDITOR`.
    """

    def __init__(self, player: Viewer, duplicate: bool = False) -> None:
        self.player, self.duplicate = player, duplicate
        self.viewer: Viewer | None = None if duplicate and player != AUDITOR else player
        """Where the player now sits. None during a duplicate deal in which they have no part (TN-47)."""
        self.fed = 0
        self.n = 0
        """How many events the player has been shown. Gaps in the log's own numbers would betray a signal."""

    def see(self, event: Event) -> Event | None:
        if self.player == AUDITOR:
            seen: Event | None = event
        elif self.duplicate and self.player == PUBLIC and isinstance(event, TableFinished):
            seen = TableFinished(WITHHELD)
        elif isinstance(event, TableSeated | TableFinished | TableStruck):
            seen = event.seen_by(PUBLIC)
        else:
            if self.duplicate and isinstance(event, HandStarted):
                self.viewer = seat_of(self.player, event.order)
            seen = None if self.viewer is None else event.seen_by(self.viewer)
        self.fed += 1
        self.n += seen is not None
        return seen


def seat_of(player: Viewer, order: Order) -> Viewer | None:
    return order.index(player) + 1 if player in order else None
