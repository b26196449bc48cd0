"""What a correction or a ruling changes."""

from collections.abc import Sequence

from ...domain.errors import listed
from ...domain.tournament.money import written
from ...projections.shapes import Changes, Place, PlaceChange, TableRow
from ..output import Output, figure
from .event import who_and_scores


def changes(out: Output, found: Changes, shown: Sequence[TableRow]) -> None:
    """Print the changes. How the tables in `shown` now stand has been printed already."""
    for table in found.tables:
        # A table in play has no result yet, so it may read the same before and after.
        if table.before and not (table.after in shown and _read_alike(table.before, table.after)):
            now = "It is void." if table.after is None else f"Now: {who_and_scores(table.after)}."
            was = f"Round {table.round}, table {table.table} was: {who_and_scores(table.before)}."
            out.say(was if table.after in shown else f"{was} {now}")
    for each in found.going_on:
        out.say(f"Going on from {each.where}: {_who(each.after)}, in place of {_who(each.before)}.")
    if found.standings:
        out.table(["Standings", ">Place", ">Points", ">Score"], map(_place_cells, found.standings))
    else:
        out.say("The standings stay as they are.")
    if found.prizes:
        heading = "Prizes" if found.prizes_paid else "Prizes, if it ended now"
        cells = ([each.name, written(each.before), written(each.after)] for each in found.prizes)
        out.table([heading, ">Before", ">After"], cells)


def _read_alike(before: TableRow, after: TableRow | None) -> bool:
    return after is not None and (who_and_scores(before), before.status) == (
        who_and_scores(after),
        after.status,
    )


def _who(names: Sequence[str]) -> str:
    return listed(names) or "nobody yet"


def _place_cells(change: PlaceChange) -> list[str]:
    def figures(place: Place | None) -> list[str]:
        return (
            [figure(each) or "-" for each in (place.rank, place.points, place.score)] if place else ["-"] * 3
        )

    pairs = zip(figures(change.before), figures(change.after), strict=True)
    return [change.name, *(new if old == new else f"{old} to {new}" for old, new in pairs)]
