"""`verify` for a store: the log, and then the read models against it."""

from collections.abc import Callable

from sqlalchemy import select

from ..domain.errors import StoreError, UnknownName, hint, quote
from ..infra.codec import Damaged
from ..infra.log import Log
from ..tournaments.books import open_book
from ..tournaments.proof.links import Failure
from ..tournaments.proof.settled import SettledHands
from ..tournaments.proof.snapshot import Snapshot
from ..tournaments.proof.verification import Verification, Verifier, combined
from . import schema
from .agreement import disagreement, lost_tail
from .read_models import ReadModels, projected_events


def verify_store(
    log: Log, models: ReadModels, only: str | None, kept: str | None, report: Callable[[int], None]
) -> Verification:
    with models.as_they_are() as db:
        remembered = list(db.scalars(select(schema.tournaments.c.tournament)))
        seen = {cup: projected_events(db, cup) for cup in remembered}
    cups = sorted({*log.tournaments(), *remembered})
    if only and only not in cups:
        raise UnknownName(f"No tournament is named {quote(only)}.{hint(only, cups)}")
    found: list[Verification] = []
    found_kept = False
    for cup in [only] if only else cups:
        verifier = Verifier(cup, kept)
        verdict = verifier.verify(
            Snapshot(log, cup).rows(), lambda events: report(sum(v.events for v in found) + events)
        )
        found_kept = found_kept or verifier.found_kept
        events, hands = verifier.links.n, verifier.check and verifier.check.citations.hands
        # Its copy of the tournament can go before another is loaded.
        del verifier
        if verdict.ok and hands:
            failure = lost_tail(cup, seen.get(cup, 0), events) or _compare(log, models, cup, events, hands)
            verdict = verdict.failing(failure, failure.intact) if failure else verdict
        found.append(verdict)
    return combined(found, kept, found_kept)


def _compare(log: Log, models: ReadModels, cup: str, events: int, hands: SettledHands) -> Failure | None:
    log.forget(cup)
    try:
        with models.reading() as db:
            book = open_book(log, cup)
            # Someone who writes meanwhile can leave the two at different events, with nothing wrong.
            in_step = projected_events(db, cup) == book.version or book.version == events
            return disagreement(log, db, book, hands) if in_step else None
    except Damaged:
        # Another tournament's damage stops the read models, and is named when that one is verified.
        return None
    except StoreError as error:
        if not isinstance(error.__cause__, ValueError | TypeError):
            raise
        return Failure(cup, events, str(error), intact=True)
    finally:
        log.forget(cup)
