"""Typing a score sheet at a prompt, a hand at a time."""

from ...domain.errors import BadInput, Refused
from ...projections.history.audit import TableAudit
from ...projections.shapes import Recorded
from ..output import safe, signed
from ..session import Session


def show_recorded(session: Session, receipt: Recorded) -> None:
    audit = session.club.audit(receipt.hands[0].rpartition("/")[0] if receipt.hands else receipt.address)
    if isinstance(audit, TableAudit):
        lines = [line for line in audit.hands if line.address in receipt.hands]
        rows = [[line.address, *map(signed, line.payouts or ()), line.headline] for line in lines]
        rows.append(["Final scores" if receipt.finished else "So far", *map(signed, audit.payouts), ""])
        session.out.table(["Hand", *(f">{name}" for name in audit.table.seats), ""], rows)


def record_at_a_prompt(session: Session, table: str, as_written: bool) -> None:
    """Each line is stored as soon as it is right, so stopping loses nothing."""
    if session.json:
        raise BadInput("With --json, give a file: the prompt is for people.")
    columns, receipt = list(session.club.score_sheet(table).columns()), None
    session.out.say("Type each hand's line. Leave blank what the score sheet leaves blank. To stop, type q.")
    while not (receipt and receipt.finished):
        if (cells := _ask(columns)) is None:
            break
        try:
            receipt = session.club.record_line(table, cells, as_written=as_written)
        except (BadInput, Refused) as error:
            for line in str(error).split("\n"):
                session.out.say((line, "red"))
            session.out.say("That hand was not stored. Type it again.")
        else:
            show_recorded(session, receipt)
            session.out.notes(receipt.notes)
    session.suggest(*session.club.next_command(table))


def _ask(columns: list[str]) -> dict[str, str] | None:
    cells = {}
    for column in columns:
        try:
            cells[column] = input(f"  {safe(column)}: ")
        except EOFError:
            print()
            return None
        if cells[column].strip().lower() in ("q", "quit"):
            return None
    return cells if any(cell.strip() for cell in cells.values()) else None
