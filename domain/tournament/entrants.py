"""Who is in a tournament."""

from typing import Literal

from msgspec import Struct

from ..table.events import Leaving
from ..table.results import EntrantId
from .events import Entered, Payment

BUILT_IN_BOTS = ("random", "basic")
COMMAND = "cmd:"
"""How the kind of an outside bot begins. Its command line follows."""
FUNCTION = "python"
"""How the log names a bot that is a Python callable."""


class Entrant(Struct):
    id: EntrantId
    name: str
    entered_as: tuple[str, ...]
    """The entrant's name and then each member's, before any was changed."""
    members: list[str]
    """The entrant's people, by id, in roster order."""
    playing: list[str]
    """The members who take the entrant's seats at the next table."""
    bot: str | None
    stand_in: bool
    rating: int | None
    table: int | None
    payment: Payment | None
    part_paid: int
    """What has come in of a fee that is owing."""
    categories: tuple[str, ...]
    status: Literal["active", "withdrawn", "disqualified"] = "active"
    refunded: bool = False
    left_at: int = 0
    """The number of the event by which the entrant last stopped playing."""
    withdrew_first: bool = False
    """The entrant had already withdrawn when they were disqualified."""
    left_because: Leaving | None = None
    """Why they last withdrew, if that was not the director's doing."""
    checked_in: bool = False
    absent: bool = False
    """Check-in is in use, and the entrant has not come (TN-58)."""
    unconfined: bool = False
    """The director has at some time let this bot run with no confinement."""

    @classmethod
    def of(cls, entered: Entered, seats: int) -> "Entrant":
        members = [person.id for person in entered.members]
        return cls(
            id=entered.entrant,
            name=entered.name,
            entered_as=(entered.name, *(person.name for person in entered.members)),
            members=members,
            playing=members[:seats],
            bot=entered.bot,
            stand_in=entered.stand_in,
            rating=entered.rating,
            table=entered.table,
            payment=entered.payment,
            part_paid=entered.part_paid,
            categories=entered.categories,
        )

    @property
    def active(self) -> bool:
        return self.status == "active" and not self.absent

    @property
    def ranked(self) -> bool:
        return self.takes_part and self.status != "disqualified"

    @property
    def takes_part(self) -> bool:
        """Whether this is an entry that counts: not a stand-in, not absent, and not given its fee back."""
        return not (self.stand_in or self.refunded or self.absent)

    @property
    def is_charged(self) -> bool:
        return self.takes_part and self.payment != "free"

    @property
    def needs_to_check_in(self) -> bool:
        return not (self.bot or self.stand_in or self.checked_in)
