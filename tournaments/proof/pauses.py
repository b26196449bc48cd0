"""A pause is in the tournament's stream and in each table's, and they must agree (TN-74)."""

from collections import defaultdict

from ...domain.table.clock import SECOND
from ...domain.tournament.tournament import Tournament
from ..rules.checks.command import require
from .table_summary import TableSummary

LEEWAY = 60 * SECOND
"""A table's first deal may race with a pause, and be timed by another machine's clock."""


class Pauses:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self._while_open = defaultdict[str, list[int]](list)

    def add(self, at: int) -> None:
        for address in () if self._tournament.settings.real_cards else self._tournament.open:
            self._while_open[address].append(at)

    def check(self, table: TableSummary) -> None:
        pauses = self._while_open.pop(table.links.address, [])
        in_play = [at for at in pauses if table.first_dealt is not None and at > table.first_dealt + LEEWAY]
        agree = len(in_play) <= table.stops <= len(pauses)
        if not table.closed:
            paused = self._tournament.paused
            agree &= paused if table.is_paused else not (paused and in_play)
        require(agree, "TN-74", "its clock did not stop and start as the tournament was paused and resumed")
