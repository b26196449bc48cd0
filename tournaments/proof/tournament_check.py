"""Judging a tournament's stored events, and checking each table against what the tournament seated."""

import msgspec
from msgspec.structs import replace

from ...domain.engine.events import Event
from ...domain.errors import Refused
from ...domain.names import is_tidy
from ...domain.table.events import Leaving, TableSeated
from ...domain.table.results import EntrantId
from ...domain.table.table import seated_options
from ...domain.tournament import events as ev
from ...domain.tournament.fitting import fits
from ...domain.tournament.tournament import Tournament
from ...infra.plugins import find_game
from ...infra.store.codec import Body
from ..rules.checks.command import BadCompany, Command, require
from ..rules.first_event import first_event
from ..rules.judge import admit, judge_whole
from ..rules.score_sheets import paper_of, result_of_sheet
from .citations import Citations
from .links import Failure
from .pauses import Pauses
from .table_summary import TableSummary

_RANDOM = bytes(32)


class TournamentCheck:
    """Checks a tournament's own stream. Its methods raise `Refused` with the cause of anything wrong."""

    def __init__(self, name: str, created: ev.TournamentCreated) -> None:
        self.tournament = Tournament(name, created)
        self.citations = Citations(self.tournament)
        self._pauses = Pauses(self.tournament)
        self._command, self._command_starts = Command(), 2
        self._duplicate_keys: dict[tuple[int, int], str] = {}

    def judge(self, body: Body[Event], n: int) -> None:
        """Judge the event numbered `n`, before it is applied."""
        event = body.data
        check_envelope(body, begins_a_command=not self._command.events)
        if not (isinstance(event, ev.TournamentEvent) and fits(self.tournament, event)):
            raise Refused("it does not fit the events before it")
        admit(self.tournament, event, self._command)
        self._note(event, n, body.at)

    def _note(self, event: ev.TournamentEvent, n: int, at: int) -> None:
        """Keep what the tables' own events are to be compared with."""
        self.citations.add(n, event)
        if isinstance(event, ev.Paused):
            self._pauses.add(at)

    def end_command(self) -> None:
        """Judge as a whole the command that has just ended. A `Failure` names the event to blame."""
        command, starts = self._command, self._command_starts
        self._command, self._command_starts = Command(), starts + len(command.events)
        try:
            judge_whole(self.tournament, command)
        except BadCompany as wrong:
            raise Failure(self.tournament.name, starts + wrong.place, str(wrong), intact=True) from None

    def check_first_event(self, address: str, seated: TableSeated) -> None:
        fixture, game = self.tournament.fixtures[address], find_game(seated.game)
        due = first_event(self.tournament, fixture, _RANDOM)
        seats = len(due.players) if len(due.players) in game.seat_counts else game.seat_counts[-1]
        options = msgspec.to_builtins(seated_options(seated, game, seats))
        found = replace(seated, options=options, revision=due.revision)
        found = replace(found, key=due.key) if due.key == _RANDOM.hex() and len(seated.key) == 64 else found
        if seated.time_outs is None and fixture.settings.time_outs is None:
            # Format 1 had no limit on time-outs, in its settings or at its tables.
            due = replace(due, time_outs=None)
        if due.duplicate:
            shared = self._duplicate_keys.setdefault((fixture.round, fixture.seating.deals), seated.key)
            require(
                seated.key == shared, None, "its deals are not those of the tables that it is compared with"
            )
        for name in TableSeated.__struct_fields__:
            require(
                getattr(found, name) == getattr(due, name),
                None,
                f"its {name} is not what the tournament seated",
            )
        known = 1 <= seated.revision <= game.revision
        require(known, None, f"its rules, revision {seated.revision}, are unknown here")

    def check_table(self, table: TableSummary, end: ev.ResultRecorded | ev.TableUnseated | None) -> None:
        """Check a replayed table against its disputes, and against the event that records its `end`."""
        self.citations.add_table(table)
        if table.has_play:
            self._command.had_play.add(table.links.address)
        self._check_leavers(table)
        self._check_score_sheets(table)
        self._pauses.check(table)
        if isinstance(end, ev.TableUnseated):
            require(table.struck_for == end.reason, None, "the table was not struck out for that reason")
        elif end:
            require(table.result == end.result, None, "the result is not the one that the table ended on")

    def _check_score_sheets(self, table: TableSummary) -> None:
        """A report's hands give its result, and those that were confirmed are the table's only hands."""
        fixture, seated = self.tournament.fixtures[table.links.address], table.seated
        if fixture.confirmation:
            due = [(hand.dealer, paper_of(hand)) for hand in fixture.confirmation.report.event.hands]
            require(table.papers == due, "TN-79", "the table's hands are not those that were confirmed")
        # Rules that have been corrected since may add a sheet up otherwise.
        if seated and seated.revision == find_game(seated.game).revision:
            for report in (each.event for each in fixture.score_reports if each.event.hands):
                result = result_of_sheet(fixture.address, seated, report.hands, report.result.on_time)
                require(
                    result == report.result, "TN-78", f"report {report.report} is not the sum of its hands"
                )

    def _check_leavers(self, table: TableSummary) -> None:
        """Whoever times out or leaves is withdrawn for that. Whoever resigns may be withdrawn afterwards."""
        withdrew = dict(self.tournament.fixtures[table.links.address].leavers)
        due: dict[EntrantId, Leaving | None] = {
            entrant: withdrew[entrant] if why == "resigned" and withdrew[entrant] != "time-outs" else why
            for entrant, why in table.leavers.items()
            if why != "resigned" or entrant in withdrew
        }
        require(withdrew == due, "TN-71", "those who left it are not those who were withdrawn from it")


def check_envelope(body: Body[Event], begins_a_command: bool) -> None:
    require(body.move is None and body.how is None, None, "it is marked as a move, and is none")
    if begins_a_command:
        require(body.by is not None and is_tidy(body.by), None, "it begins a command, and names no author")
