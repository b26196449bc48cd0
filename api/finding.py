"""Finding hands by their facts."""

from collections.abc import Iterable

from ..projections.reports.finding.found import FoundHand, FoundHands
from .flags import command
from .opened import Opened


class Finding(Opened):
    @command()
    def hands(
        self,
        address: str,
        *,
        player: str | None = None,
        where: str | Iterable[str] = (),
        sort: str | None = None,
        limit: int | None = None,
    ) -> list[FoundHand]:
        """Return the hands of a tournament, a round or a table that meet every condition, such as `bid>300`.

        `player` keeps those in which that person or team had a seat. `sort` names a fact; with `-` before
        it, the highest comes first. Duplicate deals that are still in play are left out.
        """
        return self._find_hands(
            address, player, [where] if isinstance(where, str) else [*where], sort, limit
        ).rows

    def _find_hands(
        self, address: str, player: str | None, where: list[str], sort: str | None, limit: int | None
    ) -> FoundHands:
        from ..projections.reports.finding.search import Search
        from ..projections.sql import queries

        tournament, under = self._at(address)
        search = Search(tournament, player, where, sort)
        with self._models.reading_one(under.cup) as sql:
            queries.require_sound(sql, under.cup)
        with self._models.reading() as db:
            return search.run(db, self._log, under, limit)
