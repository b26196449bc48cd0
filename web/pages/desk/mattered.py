"""“Did it matter?” beside a dispute: the answer, and with it the page of the replay viewer."""

from msgspec import Struct

from ....api.backstage import Backstage
from ....domain.address import read_address
from ....domain.engine.record import read_record
from ....domain.engine.referee import Verdict
from ....domain.errors import Refused, UnknownName
from ....infra.plugins import find_game
from ....projections.history.turning_points import analyse_with_any_slip
from ....projections.shapes import DisputeRow
from ....tournaments.analysis.answers import Comparison, HandMarks, TableMarks
from ....tournaments.analysis.sampling import USUAL
from ....tournaments.analysis.solver import SECONDS
from ..analysis import record_page, stored_page, words_for
from ..rendering import render_part
from .asked import Asked

SECONDS_AT_A_TABLE = 10
"""For each hand. Any one of them can then be asked for, and gets the usual time."""


class Mattered(Struct, frozen=True):
    answer: str
    viewer: str | None


def did_it_matter(club: Backstage, asked: Asked) -> Mattered:
    """Analyse the dispute's evidence, or else its hand or table; or one `hand` of that table."""
    row = next((row for row in club.disputes(asked.cup) if row.dispute == asked.number("dispute")), None)
    if row is None:
        raise UnknownName("There is no such dispute.")
    where = read_address(row.address)
    if hand := asked.number("hand"):
        where = where._replace(hand=hand)
    elif row.evidence:
        return _of_evidence(club, row)
    found = club.analyse(str(where), seconds=SECONDS if where.hand else SECONDS_AT_A_TABLE)
    if isinstance(found, TableMarks):
        hands = [(each, words_for(each.pack, each.names)) for each in found.hands]
        return Mattered(
            render_part(
                "analysis/of_a_table.html", found=found, hands=hands, link=asked.link, dispute=row.dispute
            ),
            None,
        )
    assert isinstance(found, HandMarks)
    table = asked.link("dispute", dispute=row.dispute) if hand else None
    return Mattered(_answer(found, hand, table), stored_page(club, found, SECONDS, USUAL))


def _of_evidence(club: Backstage, row: DisputeRow) -> Mattered:
    where = read_address(row.address)
    written = dict(row.evidence or {})
    written["names"] = written.get("names") or club.seat_names(str(where._replace(hand=None)))
    found = analyse_with_any_slip(written, None, SECONDS, USUAL)
    if isinstance(found, Verdict):
        raise Refused("The evidence is a score line, with no cards to analyse.")
    page = record_page(
        read_record(written, find_game), found, SECONDS, USUAL, f"The evidence in dispute {row.dispute}"
    )
    return Mattered(_answer(found), page)


def _answer(found: Comparison | HandMarks, hand: int | None = None, table: str | None = None) -> str:
    return render_part(
        "analysis/of_a_hand.html",
        found=found,
        compared=isinstance(found, Comparison),
        hand=hand,
        table=table,
        **words_for(found.pack, found.names),
    )
