"""`Club`, which joins every kind of work, and all else that `import croupier` offers."""

from ..domain.engine.moves import Amounts, Selection
from ..domain.errors import (
    BadInput,
    Bug,
    CroupierError,
    IllegalMove,
    InvalidRecord,
    Refused,
    StoreError,
    UnknownName,
)
from ..infra.rule_sheets import rules
from ..tournaments.play.bots import Turn
from .analysing import Analysing, analyse
from .apart import Apart
from .checking import check_bot
from .comparing import Comparing
from .directing import Directing
from .disputing import Disputing
from .door import Door
from .duelling import Duelling
from .entering import Entering
from .entrants import Entrants
from .finding import Finding
from .flags import errors_in_keywords
from .online import Online
from .opened import File
from .people import People
from .proving import Proving
from .reading import Reading
from .receipts import Receipts
from .results import Results
from .score_reports import ScoreReports
from .second_chances import SecondChances
from .storeless import games, referee, simulate
from .upkeep import Upkeep
from .verifying import Verifying

__all__ = [
    "Amounts", "BadInput", "Bug", "Club", "CroupierError", "IllegalMove", "InvalidRecord", "Refused",
    "Selection", "StoreError", "Turn", "UnknownName", "analyse", "check_bot", "games", "open", "referee",
    "rules", "simulate",
]  # fmt: skip


class Club(
    Directing,
    Entering,
    Entrants,
    Door,
    SecondChances,
    Apart,
    Results,
    ScoreReports,
    Online,
    Disputing,
    Duelling,
    Reading,
    Finding,
    Comparing,
    People,
    Analysing,
    Proving,
    Receipts,
    Verifying,
    Upkeep,
):
    """A store, and everything that can be done with it. Errors are subclasses of `CroupierError`.

    A `Club` is for one thread at a time. Any number of them, in any number of processes, may share a store.
    """

    games = staticmethod(games)
    rules = staticmethod(rules)
    referee = staticmethod(referee)
    simulate = staticmethod(simulate)
    check_bot = staticmethod(check_bot)


def open(db: File = "croupier.db", *, create: bool = True, by: str | None = None) -> Club:
    """Open a store: a SQLite file, or a `postgresql://` URL.

    `by` is recorded as the author of each command.
    """
    club = Club(db, create=create, by=by)
    with errors_in_keywords():
        club._log.position()
    return club
