"""The list at the door: who is expected, who has come, and what each has to pay."""

from typing import NamedTuple

from ...domain.names import filing_key
from ...domain.tournament.entrants import Entrant
from ...domain.tournament.money import Amount
from ...domain.tournament.tournament import Tournament
from ...tournaments.rules.fees import still_owed
from ..rows import ids_of, status_of


class DoorRow(NamedTuple):
    name: str
    people: tuple[str, ...]
    """Under the names that tell namesakes apart, and with a team's unnamed seats."""
    ids: tuple[str, ...]
    status: str
    bot: str | None
    checked_in: bool
    awaited: bool
    """They can be checked in."""
    payment: str | None
    due: Amount
    """What they hand over as they come, or still owe."""
    categories: tuple[str, ...]


class DoorList(NamedTuple):
    rows: list[DoorRow]
    """In the order of a list on a wall."""
    in_use: bool
    """Only those who are checked in get a seat (TN-58)."""


def door_list(tournament: Tournament) -> DoorList:
    settings, labels = tournament.settings, tournament.labels()
    has_a_door = tournament.uses_check_in or (settings.real_cards and not tournament.stages)
    is_open = has_a_door and not tournament.is_over

    def row(entrant: Entrant) -> DoorRow:
        awaited = is_open and entrant.needs_to_check_in and entrant.status == "active"
        owes = entrant.payment == "owing" and (entrant.is_charged or awaited) and not tournament.abandoned
        has_to_pay = owes or (awaited and entrant.payment is None)
        return DoorRow(
            name=entrant.name,
            people=tuple(labels[person] for person in entrant.members),
            ids=tuple(filter(None, ids_of(tournament, entrant))),
            status=status_of(entrant),
            bot=entrant.bot,
            checked_in=entrant.checked_in,
            awaited=awaited,
            payment=entrant.payment,
            due=settings.amount(still_owed(tournament, entrant) if has_to_pay else 0),
            categories=entrant.categories,
        )

    rows = sorted(map(row, tournament.entrants.values()), key=lambda each: filing_key(each.name))
    return DoorList(rows, tournament.uses_check_in)
