"""What the director's page needs beyond the commands: its tokens, the door's list, and uploaded rosters."""

import builtins

from ...infra.store import access
from ...projections import shapes
from ...projections.reports.door import DoorList, door_list
from ...tournaments.commands import entries
from ...tournaments.imports.source import Source
from ..club import Club
from ..entering import entries_made, from_a_roster
from ..opened import cup_alone
from ..playing import directors_name


class DeskWork(Club):
    def desk_token(self) -> str:
        """Return a director's token in the author's name, which lasts for a few starts of `desk`."""
        return access.issue_desk_token(self._log, directors_name(self.by))

    def directors(self) -> builtins.list[str]:
        return access.directors(self._log)

    def door_list(self, cup: str) -> DoorList:
        return door_list(self._at(cup)[0])

    def has_own_stages(self, cup: str) -> bool:
        """Whether the settings were given stage by stage, so that a change must name its stage."""
        return bool(self._at(cup)[0].given.get("stages"))

    def enter_roster(
        self, cup: str, source: Source, *, excuse: bool = False, dry_run: bool = False
    ) -> shapes.Entries:
        """Do what `enter` does with a file, from a source that may hold its own bytes."""
        tournament, notes = self._at(cup_alone(cup))[0], builtins.list[str]()
        people = self._identified(
            tournament, from_a_roster(tournament, source, None, notes), False, (), notes
        )
        desk, receipt, entered = self._do(
            cup, lambda desk: entries.enter(desk, people, excuse, None), dry_run
        )
        return entries_made(desk.tournament, receipt, entered, notes)
