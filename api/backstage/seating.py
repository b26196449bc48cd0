"""What a player's own page shows beside the table."""

from ...domain.address import stream_id
from ...domain.engine.controls import Control, control_making
from ...domain.errors import Refused
from ...domain.language import tr
from ...infra.plugins import find_game
from ...projections.history.account import read_account
from ...projections.history.own_match import OwnRecord, own_record
from ...projections.history.proof_downloads import why_no_download
from ...projections.reports.lobby import Lobby, lobby
from .learning import Learning
from .lookups import Lookups


class Seating(Lookups, Learning):
    def lobby(self, cup: str, name: str) -> Lobby:
        tournament, _ = self._at(cup)
        return lobby(tournament, tournament.person_named(name))

    def own_record(self, table: str, name: str) -> OwnRecord:
        """Return a match, hand by hand, as somebody who sat in it may read it."""
        tournament, where = self._at(table)
        with self.reporting_damage(table), self._speaking(tournament):
            account = read_account(self._log, tournament, tournament.fixture_at(where))
            return own_record(account, tournament.person_named(name))

    def own_proof(self, table: str, name: str) -> bytes:
        """Return the proof of a table for somebody who sat there. Raises `Refused` while it is held."""
        tournament, fixture, person = self._sitting(table, name)
        with self._speaking(tournament):
            if cause := why_no_download(tournament, fixture):
                raise Refused(cause, "TN-57")
        return self._signed_proof(stream_id(tournament.name, fixture.exact_address), reader=person)[2]

    def hinted_control(self, table: str, name: str) -> tuple[str, Control]:
        """Return a hint, with the control that makes its move."""
        seen, move = self.view(table, name, tend=False), self.hint(table, name)
        if self.events_seen(table, name) != seen.n:
            raise Refused(tr("The table has moved on; ask again"), "TN-77")
        return move, control_making(find_game(seen.game).grammar.read(move), seen.controls)

    def primer_for(self, cup: str, name: str) -> list[str]:
        """Return how the game goes at a person's table, or while they have none at a full one."""
        if table := self.table_of(cup, name):
            return self.primer(table, name)
        tournament, _ = self._at(cup)
        game, stage = find_game(tournament.settings.game), tournament.rules_of(len(tournament.stages) or 1)
        seats = tournament.settings.seats_for(stage.max_table)
        with self._speaking(tournament):
            return game.primer(stage.table_options(game, seats, {}), seats)
