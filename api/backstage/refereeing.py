"""What the director's page needs while rounds are being played."""

from collections.abc import Mapping
from typing import NamedTuple

from ...domain.engine.cards import Cards
from ...domain.errors import BadInput
from ...projections import shapes
from ...projections.history.account import read_account
from ...projections.history.shoes import shown_earlier
from ...projections.reports.floor import Floor, floor
from ...tournaments.commands import reseating
from ...tournaments.commands.manual_seating import read_manual_seating
from ...tournaments.commands.moving import Destination, tables_after
from ..club import Club


class Reseating(NamedTuple):
    """What to give to `reseat`, and what it would answer."""

    tables: list[list[str]]
    byes: list[str]
    excuse: list[str]
    seated: shapes.Seated


class Refereeing(Club):
    def floor(self, cup: str, round_number: int | None = None) -> Floor:
        return floor(self._at(cup)[0], round_number)

    def seat_names(self, table: str) -> list[str]:
        """Return who was first given each seat at a table."""
        tournament, where = self._at(table)
        return list(tournament.seat_names(tournament.fixture_at(where)))

    def cards_gone(self, hand: str) -> Cards:
        """Return the cards of a hand's shoe that were shown in earlier hands."""
        tournament, where = self._at(hand)
        account = read_account(self._log, tournament, tournament.fixture_at(where))
        return shown_earlier(account, account.hand(where.hand or 1))

    def try_moving(self, round: str, moves: Mapping[str, Destination]) -> Reseating:
        """Work out the reseating that moves these entrants, and store nothing."""
        tournament, where = self._at(round)
        by_id = {tournament.entrant_named(name).id: to for name, to in moves.items()}
        tables = [
            tournament.names(each) for each in tables_after(tournament, tournament.round_at(where), by_id)
        ]
        byes, excuse = ([name for name, to in moves.items() if to == kind] for kind in ("bye", "excused"))
        if not (tables or byes or excuse):
            raise BadInput("That moves nobody.")
        manual = read_manual_seating(tournament, tables, byes, excuse)
        seated = self._seating(
            round, lambda desk: reseating.reseat(desk, desk.tournament.round_at(where), manual), dry_run=True
        )
        return Reseating(tables, byes, excuse, seated)
