"""Playing a duel until its test decides. Its next step depends on its log alone, so it can go on from any."""

from collections.abc import Callable, Sequence
from functools import partial

from ....domain.errors import Refused
from ....domain.tournament.settings import DuelTerms
from ...commands.closing import abandon, finish
from ...commands.desk import Desk, transact
from ...commands.duels import seat_rounds
from ...ranking.duel import Tally, next_tables
from ...ranking.sequential import Verdict
from ...streams import open_tournament
from ..runner import Runner
from .duellists import Duellist, file_names


def play_duel(
    runner: Runner, terms: DuelTerms, bots: Sequence[Duellist], most: int, report: Callable[[Tally], None]
) -> Tally:
    """Play until there is a verdict, a bot faults out, or `most` deals are played. Report at each look."""
    tally = Tally(terms)
    command = partial(transact, runner.log, runner.cup, runner.by)
    while command(partial(_seat_or_end, tally, most))[1]:
        runner.play_open_tables()
        tournament = open_tournament(runner.log, runner.cup).tournament
        if changed := sorted({path for bot in bots for path in bot.changed_files()}):
            command(partial(abandon, reason="a bot's program changed during play"))
            raise Refused(
                f"{file_names(changed)} changed during play, so {runner.cup} may hold the deals of "
                "two versions of a bot, and is abandoned. To work on a bot while it plays, duel a copy"
            )
        if stuck := runner.guests.stuck:
            causes = [f"{tournament.entrants[bot].name} cannot start: {why}." for bot, why in stuck.items()]
            raise Refused("\n".join([*causes, f"What {runner.cup} has played is kept"]))
        tally.catch_up(tournament)
        report(tally)
    return tally


def _seat_or_end(tally: Tally, most: int, desk: Desk) -> bool:
    """Look at the deals so far, unless some are still to be played. Return whether there are any now."""
    desk.require_alive()
    tournament = desk.tournament
    if tournament.paused:
        raise Refused(f"{tournament.name} is paused; resume it first", "TN-74")
    if tournament.open:
        # Opening a table finds a result that has gone from the log, for which play would wait for ever.
        return not desk.table(next(iter(tournament.open.values()))).closed
    tally.catch_up(tournament)
    if tournament.finished:
        return False
    if tally.faulted_out or tally.verdict is not Verdict.UNDECIDED:
        if not tournament.open_disputes:
            finish(desk)
        return False
    if tally.sums.deals < most:
        seat_rounds(desk, next_tables(tally.sums.deals, most))
    return bool(tournament.open)
