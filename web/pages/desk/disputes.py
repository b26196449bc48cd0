"""The Disputes screen."""

from ....api.backstage import Backstage
from ....domain.address import read_address
from .asked import Asked, Values


def disputes(club: Backstage, asked: Asked) -> Values:
    rows = club.disputes(asked.cup)
    wanted = (row for row in rows if row.dispute == asked.number("dispute"))
    waiting = (row for row in rows if row.status == "open")
    if not (chosen := next(wanted, None) or next(waiting, None) or next(reversed(rows), None)):
        return {"disputes": rows}
    where = read_address(chosen.address)
    table = str(where._replace(hand=None))
    seated = club.floor(asked.cup, where.round).tables
    due = chosen.penalty if chosen.customary else None
    return {
        "disputes": [(row, read_address(row.address)) for row in rows],
        "chosen": chosen,
        "where": where,
        "penalty": due and dict(zip(club.seat_names(table), due.payouts or (), strict=False)),
        "table": next((each for each in seated if each.row.address == table), None),
    }


def new_dispute(club: Backstage, asked: Asked) -> Values:
    floor = club.floor(asked.cup)
    tables = [row for row in club.tables(asked.cup) if row.table]
    return {
        "floor": floor,
        "tables": sorted(tables, key=lambda row: -row.round),
        "table": asked.text("table"),
    }
