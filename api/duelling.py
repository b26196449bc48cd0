"""Duels: two bots on duplicate deals, until a test says which is better."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from ..domain.errors import BadInput, Refused
from ..domain.tournament.tournament import Tournament
from ..infra.store.log import Conflict
from ..projections.reports.duels import Duel, LostDeal, duel_so_far, with_faults, worst_deals
from ..tournaments.play.bots import BotFunction
from ..tournaments.proof.damage import reporting_damage
from ..tournaments.ranking.duel import Tally
from ..tournaments.ranking.sequential import Test
from .flags import command
from .opened import File, Opened, cup_alone

if TYPE_CHECKING:
    from ..tournaments.play.duels.request import DuelRequest
    from ..tournaments.play.duels.resuming import Place

USUAL_DEALS = 20_000
MOST_DEALS = 400_000
"""As many as the rounds of one tournament can hold."""


class Duelling(Opened):
    @command(set="settings", option="options")
    def duel(
        self,
        game: str,
        first: str | BotFunction,
        second: str | BotFunction,
        *,
        name: str | None = None,
        seed: str | int | None = None,
        settings: Mapping[str, Any] | None = None,
        options: Mapping[str, Any] | None = None,
        max_deals: int = USUAL_DEALS,
        error_rate: float = 0.05,
        smallest_difference: float | None = None,
        power: float = 0.95,
        require_better: bool = False,
        unconfined: bool = False,
        workers: int = 1,
        cluster: str | None = None,
        transcript: File | None = None,
        report: Callable[[Duel], None] | None = None,
        tell: Callable[[str], None] | None = None,
    ) -> Duel:
        """Play two bots on duplicate deals until a sequential test decides, or for `max_deals`.

        A bot is a kind, or a callable that is given each `Turn`. An unfinished duel of the same bots on the
        same terms goes on; one with a callable does so only by its `name`. With `require_better`, any end
        but a win for the first bot raises `Refused`.

        `report` is given the duel as it stands at each look, and `tell` a sentence on which duel is played.
        Every line to and from a `cmd:` bot is added to the file `transcript`.
        """
        from ..infra.processes.cluster import workers_for
        from ..tournaments.play.duels.playing import play_duel
        from ..tournaments.play.duels.request import DuelRequest
        from ..tournaments.play.runner import Runner

        if not 1 <= max_deals <= MOST_DEALS:
            raise BadInput(f"--max-deals is from 1 to {MOST_DEALS:,}.")
        given = {**(settings or {}), **({"options": options} if options else {})}
        given |= {} if seed is None else {"seed": str(seed)}
        test = Test(float(error_rate), smallest_difference and float(smallest_difference), float(power))
        path = None if transcript is None else Path(transcript)
        request = DuelRequest(self._log, game, (first, second), given, test, unconfined, path)

        def as_it_stands(tally: Tally) -> Duel:
            return duel_so_far(self._at(place.cup)[0], tally, max_deals)

        def at_each_look(tally: Tally) -> None:
            if report:
                report(as_it_stands(tally))

        with (
            request.guests() as guests,
            workers_for(workers, cluster) or nullcontext() as pool,
        ):
            place = self._place_for(request, name, max_deals)
            if tell:
                tell(place.said)
            runner = Runner(self._log, place.cup, self.by, guests, pool)
            with reporting_damage(self._log, place.cup):
                tally = play_duel(runner, request.terms, request.bots, max_deals, at_each_look)
                found = with_faults(as_it_stands(tally), self._log, self._at(place.cup)[0])
        untold = [] if place.is_new or tell else [place.said]
        found = replace(found, notes=(*untold, *runner.notes, *found.notes))
        if require_better and found.better != 1:
            raise Refused(f"{found.a} was not found better than {found.b} in {place.cup}")
        return found

    def _place_for(self, request: "DuelRequest", name: str | None, max_deals: int) -> "Place":
        """Return where the duel is played, having stored it if it is new."""
        from ..projections.reports.newcomers import newcomers
        from ..tournaments.commands.duels import create_duel
        from ..tournaments.imports import applicants
        from ..tournaments.play.duels.resuming import place_for

        while (place := place_for(self._log, request, name, max_deals)).is_new:
            unstored = Tournament(place.cup, request.created)
            named = applicants.named(unstored, request.names, None, None)
            found = [each._replace(bot=kind) for each, kind in zip(named, request.kinds, strict=True)]
            with self._models.reading() as db:
                bots, _ = newcomers(db, unstored, found, known=False)
            # Another command may have just taken the name.
            with suppress(Conflict):
                create_duel(self._log, place.cup, request.created, bots, request.unconfined, self.by)
                break
        return place

    @command()
    def worst_deals(self, cup: str, name: str | None = None, *, limit: int = 10) -> list[LostDeal]:
        """Return the deals of a duel that a bot lost by most, the worst first. By default it is the first."""
        return worst_deals(self._intact(cup_alone(cup)), name, limit)
