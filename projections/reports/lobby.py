"""A person's own part in a tournament: where they sit or why they do not, and the matches they have had."""

import datetime
from typing import Literal

from msgspec import Struct

from ...domain.address import stream_id
from ...domain.tournament.entrants import Entrant
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...tournaments.duplicate_deals import withheld
from ...tournaments.formats import format_of
from ...tournaments.play import live
from ...tournaments.rules.progress import has_play_to_come, is_provisional, stage_is_seated
from ...tournaments.section import Section
from ..history.own_match import OwnMatch, own_match
from .next_steps import next_round_at

Situation = Literal[
    "seated",
    "abandoned",
    "finished",
    "disqualified",
    "withdrawn",
    "left",
    "time-outs",
    "absent",
    "paused",
    "provisional",
    "knocked-out",
    "not-through",
    "no-more-tables",
    "entered",
    "sitting-out",
    "waiting",
]
AWAITING_A_TABLE = "entered", "sitting-out", "waiting"


class Lobby(Struct, frozen=True):
    tournament: str
    id: str
    title: str
    name: str
    situation: Situation
    table: str | None
    """The open table at which the person sits, by an address that a reseating does not take over."""
    real_cards: bool
    next_round_at: datetime.datetime | None
    """When the schedule seats a round in which the person may play."""
    may_resign: bool
    may_leave: bool
    may_come_back: bool
    matches: tuple[OwnMatch, ...]
    """The latest is first."""


def lobby(tournament: Tournament, person: str) -> Lobby:
    entrant, seated = tournament.entrant_of(person), live.table_of(tournament, person)
    out = None if seated else _why_no_more_tables(tournament, entrant)
    situation = _situation(tournament, entrant, seated, out)
    chooses = not (tournament.settings.real_cards or entrant.bot or tournament.abandoned)
    plays_on = chooses and has_play_to_come(tournament) and not out
    secret = withheld(tournament)
    # While too few have entered, the schedule has no step, but the hour is known.
    starts = next_round_at(tournament) or (None if tournament.stages else tournament.settings.starts)
    own = (fixture for fixture in tournament.fixtures.values() if live.first_seat(fixture, person))
    return Lobby(
        tournament=tournament.name,
        id=tournament.id,
        title=tournament.settings.title or tournament.name,
        name=tournament.labels()[person],
        situation=situation,
        table=stream_id(tournament.name, seated.exact_address) if seated else None,
        real_cards=tournament.settings.real_cards,
        next_round_at=starts if situation in AWAITING_A_TABLE else None,
        may_resign=chooses and seated is not None,
        may_leave=plays_on and entrant.active,
        may_come_back=plays_on and situation in ("left", "time-outs"),
        matches=tuple(own_match(tournament, f, person, f in secret) for f in reversed(list(own))),
    )


def _situation(
    tournament: Tournament, entrant: Entrant, seated: Fixture | None, out: Situation | None
) -> Situation:
    if tournament.abandoned:
        return "abandoned"
    if entrant.status == "withdrawn" and not seated:
        return _why_withdrawn(entrant)
    if entrant.status == "disqualified":
        return "disqualified"
    if seated:
        return "seated"
    if is_provisional(tournament):
        return "provisional"
    if tournament.finished:
        return "finished"
    if entrant.absent:
        return "absent"
    if out or tournament.paused:
        return out or "paused"
    if not tournament.stages:
        return "entered"
    latest = tournament.rounds.get(max(tournament.rounds, default=0))
    return "sitting-out" if latest and entrant.id in latest.sit_outs else "waiting"


def _why_withdrawn(entrant: Entrant) -> Situation:
    if entrant.left_because == "time-outs":
        return "time-outs"
    return "left" if entrant.left_because else "withdrawn"


def _has_a_round_to_come(tournament: Tournament) -> bool:
    return len(tournament.stages) < len(tournament.settings.stages) or not stage_is_seated(tournament)


def _why_no_more_tables(tournament: Tournament, entrant: Entrant) -> Situation | None:
    """Return why the entrant has no table to come, short of a second chance or a ruling, or None."""
    if not tournament.stages or tournament.is_over or entrant.stand_in:
        return None
    stage = tournament.stages[-1]
    if entrant.id not in stage.groups:
        return "not-through" if stage.number > 1 and entrant.id not in stage.waiting else None
    if format_of(Section(tournament, stage, stage.groups[entrant.id])).has_knocked_out(entrant.id):
        return "knocked-out"
    return None if _has_a_round_to_come(tournament) else "no-more-tables"
