"""One person's tables, totals and head-to-head."""

from ...projections.people_shapes import PlayerRecord
from ..output import Output, figure


def tables(out: Output, record: PlayerRecord) -> None:
    cells = (
        [
            str(row.date),
            row.address,
            ", ".join(row.partners),
            ", ".join(row.opponents),
            figure(row.place),
            figure(row.score),
            "; ".join(row.corrections),
        ]
        for row in record.tables
    )
    out.table(["Date", "Table", "With", "Against", ">Place", ">Score", "Corrections and rulings"], cells)
    if record.totals:
        out.say()


def totals(out: Output, record: PlayerRecord) -> None:
    results = [">Matches", ">Won", ">Drawn", ">Lost"]
    out.table(
        ["Totals", *results, ">Score", ">Hands", ">Bids", ">Made", ">Set"],
        (
            [
                row.game,
                *map(str, (row.matches, row.won, row.drawn, row.lost, row.score)),
                str(row.hands or ""),
                *(str(count) if row.bids else "" for count in (row.bids, row.bids_made, row.bids_set)),
            ]
            for row in record.totals
        ),
    )
    if record.head_to_head:
        out.say()
    out.table(
        ["Head to head", "Game", *results],
        (
            [
                row.opponent,
                row.game if len(record.totals) > 1 else "",
                *map(str, (row.matches, row.won, row.drawn, row.lost)),
            ]
            for row in record.head_to_head
        ),
    )
