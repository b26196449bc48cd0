"""The printouts and the records that the page opens during play."""

from ....api.backstage import Backstage
from ....domain.errors import Refused, UnknownName
from ..audit_page import audit_page
from ..printouts import seating_page, standings_page
from ..viewer import replay_page
from .asked import Asked


def seating(club: Backstage, asked: Asked) -> str:
    address = f"{asked.cup}/r{number}" if (number := asked.number("round")) else asked.cup
    rows, only = club.tables(address, plan=bool(asked.text("plan"))), asked.text("only")
    if only == "slips" and not club.slips(asked.cup, rows):
        raise Refused("Every table has its result, so there is no slip to print.")
    return seating_page(club, address, rows, only or None)


def bracket(club: Backstage, asked: Asked) -> str:
    return standings_page(club, asked.cup, club.standings(asked.cup))


def audit(club: Backstage, asked: Asked) -> str:
    return audit_page(club, club.audit(_on_record(club, asked)))


def deals(club: Backstage, asked: Asked) -> str:
    return audit_page(club, club.audit(asked.cup, deals=True))


def replay(club: Backstage, asked: Asked) -> str:
    return replay_page(club, _on_record(club, asked), None, None)


def _on_record(club: Backstage, asked: Asked) -> str:
    """Return the address asked for; or its table's, for a disputed hand that was never recorded."""
    address = f"{asked.cup}/{asked.text('address')}".rstrip("/")
    table, is_a_hand, _ = address.rpartition("/h")
    try:
        if is_a_hand:
            club.audit(address)
    except UnknownName:
        return table
    return address
