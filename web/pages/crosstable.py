"""The crosstable of a duplicate tournament, as a page."""

from ...api.backstage import Backstage
from ...projections.reports.comparisons import Figures
from .printouts import paper

DIGITS_ACROSS = 80
"""How many digits fit on paper beside the names, counting the space between columns."""


def crosstable_page(club: Backstage, cup: str) -> str:
    with club.speaking_for(cup):
        table = club.compare(cup)
    differences = Figures(table.pairs)
    widest = max((len(differences.signed(two.mean)) for two in table.pairs), default=0)
    return paper(
        club,
        cup,
        "crosstable.html",
        "paper/crosstable.css",
        table=table,
        grid=table.grid(),
        blocks=table.blocks(DIGITS_ACROSS // (widest + 2)),
        ratings=Figures(table.ratings),
        differences=differences,
    )
