"""An audit as a page, in the tournament's language."""

from ...api.backstage import Backstage
from ...domain.engine.cards import HIDDEN
from ...domain.engine.fields import as_typed
from ...domain.engine.moves import in_words
from ...domain.language import spoken
from ...projections.history.audit import HandAudit, MoveAudit, TableAudit
from ...projections.history.auditing import AnyAudit
from ...projections.history.deal_wording import how_often
from ...projections.history.fair_deals import DealsAudit
from ...projections.history.score_reports import report_in_words
from ...projections.history.statement import Statement
from ...projections.history.trail import Trail
from ...projections.history.wording import payments_in_words
from .printouts import paper

_TEMPLATES = {
    HandAudit: "hand",
    MoveAudit: "move",
    TableAudit: "table",
    Trail: "trail",
    Statement: "statement",
    DealsAudit: "deals",
}


def audit_page(club: Backstage, audit: AnyAudit) -> str:
    if club.language(audit.address) != spoken():
        audit = _worded_again(club, audit)
    return paper(
        club,
        audit.address,
        f"audit/{_TEMPLATES[type(audit)]}.html",
        "paper/audit.css",
        audit=audit,
        as_typed=as_typed,
        how_often=how_often,
        hidden_card=HIDDEN,
        moves_in_words=in_words,
        payments_in_words=payments_in_words,
        report_in_words=report_in_words,
    )


def _worded_again(club: Backstage, audit: AnyAudit) -> AnyAudit:
    """An audit holds sentences, and those of the terminal and the JSON stay English."""
    with club.speaking_for(audit.address):
        if isinstance(audit, DealsAudit):
            return club.audit(audit.address, deals=True, player=audit.player)
        return club.audit(
            audit.address,
            move=audit.number if isinstance(audit, MoveAudit) else None,
            player=audit.name if isinstance(audit, Statement) else None,
        )
