"""One pair's difference and the crosstable, for a terminal of 80 columns and as CSV."""

import textwrap
from collections.abc import Iterable

from msgspec.structs import astuple
from rich.cells import set_cell_size

from ...projections.reports.comparisons import Cell, Comparison, Crosstable, Figures, Paired, Rated
from ..as_data import Cells
from ..output import Output, Part, counted, safe, width

COLUMNS = 80
NAME_IN_RATINGS, NAME_IN_GRID = 30, 12
MOST_IN_GRID = 30
CSV_DECIMALS = 6


def comparison(out: Output, found: Comparison) -> None:
    if found.deals:
        figures = Figures([found])
        _paragraph(out, found.caution or _verdict(found), "bold")
        _paragraph(out, f"{found.a}'s total less {found.b}'s, over {counted(found.deals, 'deal')}:")
        rows = [["Mean a deal", figures.signed(found.mean)], ["95% interval", figures.interval(found)]]
        out.table(["", ""], (row for row in rows if row[1]), indent="  ")
    else:
        _paragraph(out, f"{found.a} and {found.b} have not finished a deal against each other.", "bold")
    _notes(out, (note for note in found.notes if not found.deals or note != found.caution))


def _verdict(found: Paired) -> str:
    if found.better:
        return f"{found.better} is better than {found.b if found.better == found.a else found.a}."
    if found.low == found.high == 0:
        return f"{found.a} and {found.b} were level on every deal."
    if found.low == found.high:
        return "There are too few deals to say who is better."
    return "These deals do not show who is better: the interval includes 0."


def crosstable(out: Output, table: Crosstable) -> None:
    if table.caution:
        _paragraph(out, table.caution, "bold")
    if table.pairs:
        _ratings(out, table)
        out.say()
        if len(table.ratings) <= MOST_IN_GRID:
            _grid(out, table)
        else:
            out.say("The crosstable is too wide for a terminal. Add --html FILE or --csv.")
    else:
        out.say("No two entrants have finished a deal against each other.")
    _notes(out, (note for note in table.notes if note != table.caution))


def _ratings(out: Output, table: Crosstable) -> None:
    figures = Figures(table.ratings)
    out.heading("Ratings", ": the gain for a deal against an average entrant")
    rows = (
        [
            str(number),
            _cut(row.name, NAME_IN_RATINGS),
            str(row.pool or "") if table.has_pools else "",
            f"{row.deals:,}",
            figures.signed(row.rating),
            figures.interval(row),
        ]
        for number, row in enumerate(table.ratings, start=1)
    )
    out.table([">#", "Name", ">Pool", ">Deals", ">Rating", ">95% interval"], rows)


def _grid(out: Output, table: Crosstable) -> None:
    figures, count = Figures(table.pairs), sum(row.pool is not None for row in table.ratings)
    cells = [[_cell(cell, figures) for cell in row[:count]] for row in table.grid()[:count]]
    names = [_cut(row.name, NAME_IN_GRID) for row in table.ratings]
    room = COLUMNS - len(f"{count}  ") - max(map(width, names))
    widest = max(len(text) for row in cells for text, _ in row)
    out.heading("Crosstable", ": the row's total less the column's, for a deal")
    for columns in table.blocks(room // (widest + 2)):
        rows: list[list[Part]] = [
            [str(n + 1), names[n], *(row[column] for column in columns)] for n, row in enumerate(cells)
        ]
        out.table([">#", "Name", *(f">{column + 1} " for column in columns)], rows)
        out.say()
    if not table.caution:
        out.say("* The 95% interval leaves out 0. Between equals, that happens 1 time in 20.")


def _cell(cell: Cell | None, figures: Figures) -> tuple[str, str]:
    if cell is None:
        return ". ", "dim"
    if not cell.is_shown:
        return f"{figures.signed(cell.mean)} ", ""
    return f"{figures.signed(cell.mean)}*", "green" if cell.mean > 0 else "red"


def _cut(name: str, most: int) -> str:
    """Return a name that fits. Its middle goes, since versions of a bot tend to differ at the end."""
    name = safe(name)
    if width(name) <= most:
        return name
    end = set_cell_size(name[::-1], most // 2)[::-1].strip()
    return f"{set_cell_size(name, most - most // 2 - 1).strip()}…{end}"


def _paragraph(out: Output, text: str, style: str = "") -> None:
    for line in textwrap.wrap(safe(text), COLUMNS, break_on_hyphens=False):
        out.say((line, style))


def _notes(out: Output, notes: Iterable[str]) -> None:
    for note in notes:
        _paragraph(out, f"Note: {note}")


def pair_cells(found: Paired) -> Cells:
    headings = Paired.__struct_fields__
    return headings, [[_rounded(getattr(found, heading)) for heading in headings]]


def crosstable_cells(table: Crosstable) -> Cells:
    headings = [*Rated.__struct_fields__, *(f"v {row.name}" for row in table.ratings)]
    rows = zip(table.ratings, table.grid(), strict=True)
    return headings, (
        [*map(_rounded, astuple(row)), *(cell and _rounded(cell.mean) for cell in cells)]
        for row, cells in rows
    )


def _rounded(value: object) -> object:
    return round(value, CSV_DECIMALS) if isinstance(value, float) else value
