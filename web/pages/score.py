"""The screen of a phone that has opened a player's card."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from ...api.backstage import Backstage
from ...infra.store.card_links import Card
from ...projections.reports.phone_sheet import Answers
from .rendering import render_part


class ScoreScreen(Struct, frozen=True):
    html: str
    title: str
    language: str
    tournament: str
    entrant: int
    n: int
    table: str
    """The table that is shown, or nothing if none waits for a result."""
    records: Sequence[dict[str, Any]]
    """The whole hands of the sheet that is being typed, as a report takes them."""


def score_screen(
    club: Backstage,
    card: Card,
    table: str,
    mode: str,
    hands: Sequence[Answers],
    mending: tuple[int, str] | None,
) -> ScoreScreen:
    """Draw the holder's table, with what their phone has typed for it. That is ignored at any other table."""
    view = club.card_view(card)
    here = next((each for each in view.tables if each.address == table), next(iter(view.tables), None))
    sheet, sheets = None, {}
    with club.speaking_for(card.tournament), club.reporting_damage(card.tournament):
        if here and not here.closed:
            mode = (mode if here.address == table else "") or ("" if here.reports else "totals")
            if mode == "sheet" and here.takes_hands:
                sheet = club.typed_sheet(here.address, hands, mending)
            sheets = {
                row.report: club.reported_sheet(here.address, row.report) for row in here.reports if row.hands
            }
        receipts = club.table_receipts(card.tournament, (each.table.address for each in view.results))
        html = render_part(
            "score/screen.html",
            view=view,
            here=here,
            mode=mode,
            sheet=sheet,
            sheets=sheets,
            receipts=receipts,
        )
    return ScoreScreen(
        html=html,
        title=view.title,
        language=view.language,
        tournament=view.tournament,
        entrant=view.entrant,
        n=view.n,
        table=here.address if here else "",
        records=sheet.records if sheet else (),
    )
