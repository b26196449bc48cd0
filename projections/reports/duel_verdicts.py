"""A duel's own verdict, which comes before anything that an interval on its deals suggests."""

from msgspec.structs import replace

from ...domain.language import tr, tr_list
from ...domain.tournament.tournament import Tournament
from ...tournaments.ranking.duel import FIRST, SECOND, Tally
from ...tournaments.ranking.sequential import Verdict
from .comparisons import Paired


def as_the_duel_found(tournament: Tournament, pairs: list[Paired]) -> tuple[list[Paired], str | None]:
    """Return the pairs with no winner that a duel denies, and what to say first if it denies any."""
    if not tournament.settings.duel:
        return pairs, None
    tally = Tally(tournament.settings.duel)
    tally.catch_up(tournament)
    if void := _why_void(tournament, tally):
        return [replace(two, better=None) for two in pairs], void
    names = tournament.names([FIRST, SECOND])
    winner = names[tally.better - 1] if tally.better else None
    found = [replace(two, better=winner) if {two.a, two.b} == set(names) else two for two in pairs]
    return found, None if winner or found == pairs else _why_no_winner(tally)


def _why_void(tournament: Tournament, tally: Tally) -> str | None:
    if tournament.abandoned:
        return tr("No verdict: the duel was abandoned ({reason}).", reason=tournament.abandoned.reason)
    if tally.faulted_out:
        names = tr_list(tournament.names(sorted(tally.faulted_out)))
        return tr("No verdict: the duel was stopped by the faults of {names}.", names=names)
    return None


def _why_no_winner(tally: Tally) -> str:
    if tally.verdict is Verdict.NO_DIFFERENCE:
        return tr("The duel found no difference worth finding, though its interval leaves out 0.")
    if tally.differing < (needed := tally.test.differing_needed(tally.differences)):
        return tr(
            "The duel is undecided: its test waits for {needed} deals that differ, and has {count}.",
            needed=needed,
            count=tally.differing,
        )
    return tr("The duel is undecided: its test allows for looking many times, and an interval does not.")
