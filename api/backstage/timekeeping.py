"""What a server does by the clock: it follows a schedule, and gives back the time when none ran."""

import datetime
from functools import partial

from ...domain.errors import BadInput, Bug, Refused
from ...domain.table.clock import SECOND
from ...infra import diagnostics
from ...infra.store.codec import Damaged, now
from ...projections.shapes import moment
from ...tournaments.play import schedule
from ...tournaments.rules.due import next_step
from .hosting import Hosting

LAST_RAN = "a server last ran"
BEAT = SECOND
LONGEST_SILENCE = 3 * SECOND


class Timekeeping(Hosting):
    _last_look: int | None = None
    _last_beat = 0

    def keep_time(self, clocks_are_running: bool) -> None:
        """Note that a server is running. Call this often, and always before a clock is judged.

        At the first call, and after a silence such as a lost database or a closed laptop, each table is
        given back the time for which no server ran (TN-74).
        """
        if self._log.database.read_only:
            return
        if self._last_look is None or now() - self._last_look > LONGEST_SILENCE:
            self._give_time_back(0 if self._last_look is None else LONGEST_SILENCE)
        if clocks_are_running and now() - self._last_beat >= BEAT:
            self._marks.raise_to(LAST_RAN, beat := now())
            self._last_beat = beat
        self._last_look = now()

    def _give_time_back(self, least: int) -> None:
        for cup in self._log.tournaments():
            try:
                if schedule.has_clocks_in_play(self._at(cup)[0]):
                    since = self._marks.read(LAST_RAN) or 0
                    with self.acting_as(schedule.SERVER):
                        self._do(cup, partial(schedule.give_time_back, since=since, least=least))
            except (BadInput, Bug, Damaged, Refused) as error:
                diagnostics.info("time-not-given-back", tournament=cup, cause=str(error))

    def keep_schedule(self, cup: str) -> datetime.datetime | None:
        """Take the step of a tournament's schedule that is due, or return when one will be.

        A step that is due and cannot be taken is `Refused`.
        """
        stream = self._stream(cup)
        due, version = next_step(stream.tournament), stream.version
        if (starts := stream.tournament.settings.starts) and schedule.waits_for_the_door(stream.tournament):
            if starts > moment(now()):
                return starts
            raise Refused("Too few are checked in for round 1, and only the director can do that", "TN-75")
        if due is None or self._log.database.read_only:
            return None
        if due.at > now():
            return moment(due.at)
        with self.acting_as(schedule.SCHEDULE):
            try:
                self._do(cup, schedule.take_step)
            except Refused as refusal:
                if not schedule.is_want_of_players(self._at(cup)[0], refusal):
                    raise
                self._do(cup, partial(schedule.end_for_want_of_players, version=version))
        return None
