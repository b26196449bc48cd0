"""Reads that weigh a renege with the solver. Each begins as a costly read, and moves on if it finds one."""

from collections.abc import Mapping
from typing import Any

from ...api.backstage import Backstage
from ...domain.engine.referee import Verdict
from ...projections.history.audit import HandAudit, TableAudit
from ...projections.history.auditing import AnyAudit
from ...tournaments.proof.refereeing import referee_record
from .analyst import NeedsTheAnalyst


def audit(club: Backstage, address: str, **given: Any) -> AnyAudit:
    found: AnyAudit = club.audit(address, **given)
    rulings = found.rulings if isinstance(found, HandAudit | TableAudit) else ()
    if not club.may_solve and any(row.penalty for row in rulings):
        raise NeedsTheAnalyst
    return found


def referee(club: Backstage, record: Mapping[str, object]) -> Verdict:
    if club.may_solve:
        return club.referee(record)
    verdict = referee_record(record, lambda plain, _: plain)
    if verdict.move and verdict.penalty:
        raise NeedsTheAnalyst
    return verdict
