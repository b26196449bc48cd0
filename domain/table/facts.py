"""The facts of a settled hand, as audits and the read models both have them."""

from collections.abc import Iterator, Sequence
from itertools import compress, count
from typing import Any, TypeAlias

import msgspec

from ..engine.events import Event, Seat
from ..engine.facts import AS_WRITTEN, BY_RULING, ENDING, PLAYED, VOID
from ..engine.game import AnyGame
from .events import HandSettled, HandStarted, Paper

HandFacts: TypeAlias = dict[str, Any]
"""As the read models keep them. Seats are those of the hand, and `payout` is as first paid."""

_OF_ANY_HAND = {ENDING, "dealer", "source", "payout", "time_outs", "order", "put_in_by"}


def facts_of_hand(
    game: AnyGame, started: HandStarted, events: Sequence[Event], timed_out: Sequence[Seat], end: HandSettled
) -> HandFacts:
    """`events` must hold the hand's `fact_events`. `timed_out` has a seat for each of its time-outs."""
    seats, paper = len(end.payouts), started.paper
    wanted = [event for event in events if isinstance(event, game.fact_events)]
    given = game.hand_facts(wanted, started.dealer, seats)
    return {fact.name: given.get(fact.name) for fact in game.facts} | {
        ENDING: given.get(ENDING) or _plain_ending(paper, end),
        "dealer": [] if game.against_house else [started.dealer],
        "source": _source(paper),
        "payout": end.payouts,
        "time_outs": [timed_out.count(seat) for seat in range(1, seats + 1)],
        "order": end.order,
        "put_in_by": paper and paper.dispute,
    }


def facts_of_play(game: AnyGame, events: Sequence[Event]) -> Iterator[tuple[int, HandFacts]]:
    """Yield the facts of each hand that lies whole within `events`, after the index of its settlement.

    Events do not say who chose their move, so this is only for play in which nobody timed out.
    """
    kinds = {HandStarted, HandSettled, *game.fact_events}
    started, since = None, list[Event]()
    for index in compress(count(), map(kinds.__contains__, map(type, events))):
        event = events[index]
        if type(event) is HandStarted:
            started, since = event, []
        elif type(event) is not HandSettled:
            since.append(event)
        elif started:
            yield index, facts_of_hand(game, started, since, (), event)


def as_text(facts: HandFacts) -> str:
    return msgspec.json.encode(facts).decode()


def are_current(facts: HandFacts, game: AnyGame) -> bool:
    """Whether stored facts are those that the game names today. An outside game may have been upgraded."""
    return facts.keys() == _OF_ANY_HAND.union(fact.name for fact in game.facts)


def _plain_ending(paper: Paper | None, end: HandSettled) -> str:
    if end.void:
        return VOID
    if paper and paper.dispute:
        return BY_RULING
    return AS_WRITTEN if paper and not (paper.deal or paper.summary) else PLAYED


def _source(paper: Paper | None) -> str:
    if paper is None:
        return "dealt"
    return "ruling" if paper.dispute else "recorded" if paper.deal else "score line"
