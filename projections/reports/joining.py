"""What a player is told on signing up, and between tables."""

import datetime

from msgspec import Struct

from ...domain.errors import Refused
from ...domain.language import Code, tr_pattern
from ...domain.tournament.money import Amount
from ...domain.tournament.tournament import Tournament
from ...infra.plugins import find_game
from ...tournaments.commands import signing_up
from ...tournaments.rules.progress import has_play_to_come, is_provisional
from ..rows import status_of
from .next_steps import next_round_at


class Invitation(Struct, frozen=True):
    tournament: str
    title: str
    language: Code
    game: str
    """The game's title."""
    starts: datetime.datetime | None
    fee: Amount
    team_size: int
    """How many people an entry names."""
    entrants: int
    most_entrants: int | None
    closed: str | None
    """Why nobody can sign up now."""


class Joined(Struct, frozen=True):
    tournament: str
    name: str
    tokens: dict[str, str]
    """The token of each person in the entry, by name. That of whoever signed up comes first."""


class Whereabouts(Struct, frozen=True):
    """How a person stands in a tournament, apart from any table."""

    entry: str
    """`active`, `withdrawn`, `disqualified`, `absent` or `stand-in`."""
    left_because: str | None
    """`time-outs` or `left`, if the person is withdrawn and may come back by themselves."""
    paused: bool
    provisional: bool
    next_round_at: datetime.datetime | None


def invitation(tournament: Tournament) -> Invitation:
    settings = tournament.settings
    try:
        signing_up.require_open(tournament)
        signing_up.require_room(tournament)
        closed = None
    except Refused as refusal:
        closed = refusal.reason
    return Invitation(
        tournament=tournament.name,
        title=settings.title or tournament.name,
        language=settings.language,
        game=tr_pattern(find_game(settings.game).title),
        starts=settings.starts,
        fee=settings.amount(settings.fee),
        team_size=settings.team_size if settings.entrants == "team" else 1,
        entrants=tournament.places_taken,
        most_entrants=settings.most_entrants,
        closed=closed,
    )


def whereabouts(tournament: Tournament, person: str) -> Whereabouts:
    entrant = tournament.entrant_of(person)
    may_come_back = entrant.status == "withdrawn" and has_play_to_come(tournament)
    return Whereabouts(
        entry=status_of(entrant),
        left_because=entrant.left_because if may_come_back else None,
        paused=tournament.paused,
        provisional=is_provisional(tournament),
        next_round_at=next_round_at(tournament),
    )
