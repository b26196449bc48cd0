"""When a command brings the read models up to date.

A tournament's standings and its latest round's rows are replaced whole, which takes longer the larger it is.
So the update is put off only for a result or a hand in the middle of a large round, where those come by the
hundred.
"""

from enum import Enum, auto

from ...domain.table.events import HandSettled, HandTakenBack
from ...domain.tournament.events import ReportConfirmed, ResultRecorded, ScoreReported
from ...tournaments.commands.desk import Desk

MOST_TABLES_AT_ONCE = 100
MOST_TABLES_AT_CLOSE = 1000
_OF_A_RESULT = {ResultRecorded.type, ScoreReported.type, ReportConfirmed.type}
_OF_A_HAND = {HandSettled.type, HandTakenBack.type}


class When(Enum):
    AT_ONCE = auto()
    AT_CLOSE = auto()
    LATER = auto()
    """At the round's end, or as soon as anything reads the read models. Also used when no row has changed."""


def when_to_catch_up(desk: Desk) -> When:
    tournament = desk.tournament
    topics = {
        row.topic for row in desk.rows if row.originator_id == tournament.name or row.topic in _OF_A_HAND
    }
    if not topics:
        return When.LATER
    mid_round = tournament.open and topics <= _OF_A_RESULT | _OF_A_HAND
    if not mid_round or len(tournament.fixtures) <= MOST_TABLES_AT_ONCE:
        return When.AT_ONCE
    return When.AT_CLOSE if len(tournament.fixtures) <= MOST_TABLES_AT_CLOSE else When.LATER
