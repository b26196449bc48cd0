"""`verify` for a store: checks the log, and then the read models against the log. Nothing is written."""

from collections.abc import Callable

from sqlalchemy import select

from ...domain.errors import GameNotInstalled, StoreError, UnknownName, hint, listed, quote
from ...infra.processes.crew import Crew
from ...infra.store.log import Log
from ...tournaments.proof.links import Failure
from ...tournaments.proof.settled import SettledHands
from ...tournaments.proof.tables_ahead import stored_parts
from ...tournaments.proof.verdict import Verification, combined
from ...tournaments.proof.verification import Verifier
from ...tournaments.streams import TournamentStream
from ..history.since import with_changes_since
from ..sql import schema
from ..sql.agreement import Comparison, lost_tail
from ..sql.hand_agreement import holds_just_its_hands
from ..sql.read_models import ReadModels


def verify_store(
    log: Log,
    models: ReadModels,
    only: str | None,
    kept: str | None,
    report: Callable[[int], None],
    crew: Crew,
) -> Verification:
    seen = _events_seen(models)
    cups = sorted({*log.tournaments(), *seen})
    if only and only not in cups:
        raise UnknownName(f"No tournament is named {quote(only)}.{hint(only, cups)}")
    found: list[Verification] = []
    found_kept, unreadable = False, None
    for cup in [only] if only else cups:
        verifier = Verifier(cup, kept)
        try:
            verdict = _verify_log(
                log, verifier, crew, lambda events: report(sum(v.events for v in found) + events)
            )
        except GameNotInstalled as missing:
            unreadable = missing
            continue
        found_kept = found_kept or verifier.found_kept
        events, hands = verifier.links.n, verifier.check and verifier.check.citations.hands
        folded = _as_folded(log, verifier) if verdict.ok and seen.get(cup) == events else None
        # If the read models stand elsewhere, free the verifier's tournament before another is loaded.
        del verifier
        if verdict.ok and hands:
            failure = lost_tail(cup, seen.get(cup, 0), events) or _compare(
                log, models, cup, events, hands, folded
            )
            verdict = verdict.failing(failure, failure.intact) if failure else verdict
        del folded
        found.append(verdict)
    # A missing game must not hide what is wrong with another tournament, nor pass for a sound one.
    if unreadable and all(verdict.ok for verdict in found):
        others = (
            f" Every other that can be read here verifies: {listed(cup for v in found for cup in v.heads)}."
        )
        raise GameNotInstalled(f"{unreadable}{others if found else ''}")
    return combined(found, kept, found_kept)


def _verify_log(log: Log, verifier: Verifier, crew: Crew, report: Callable[[int], None]) -> Verification:
    parts = stored_parts(log, verifier, crew, holds_just_its_hands)
    return with_changes_since(verifier.kept, lambda watch: verifier.verify(watch(parts), report))


def _as_folded(log: Log, verifier: Verifier) -> TournamentStream:
    """Return a verified tournament's stream, without folding its events and ranking its rounds again."""
    assert verifier.check is not None
    stream = TournamentStream(log.entry(verifier.cup, 1))
    stream.tournament = verifier.check.tournament
    stream.chain.follow(log.entry(verifier.cup, verifier.links.n))
    return stream


def _events_seen(models: ReadModels) -> dict[str, int]:
    """Return how many events of each tournament's own stream the read models remember."""
    stored, seen = models.stored(), dict[str, int]()
    with models.as_they_are() as db:
        for table in (table for table in (schema.tournaments, schema.soundness) if table.name in stored):
            for cup, events in db.execute(select(table.c.tournament, table.c.events)):
                seen[str(cup)] = max(seen.get(cup, 0), events if isinstance(events, int) else 0)
    return seen


def _compare(
    log: Log, models: ReadModels, cup: str, events: int, hands: SettledHands, folded: TournamentStream | None
) -> Failure | None:
    log.forget(cup)
    stored = models.stored()
    try:
        with models.as_they_are() as db:
            return Comparison(log, db, stored, cup).disagreement(hands, folded)
    except StoreError as error:
        if not isinstance(error.__cause__, ValueError | TypeError):
            raise
        return Failure(cup, events, str(error), intact=True)
