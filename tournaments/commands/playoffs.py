"""Play-offs and lots (TN-21)."""

from collections.abc import Sequence

from ...domain.errors import Refused, listed
from ...domain.language import stored_label
from ...domain.tournament.events import Seating, TieBroken
from ...domain.tournament.tournament import Tournament
from ..formats.sizes import each_alone
from ..ranking.measures import PLAYOFF
from ..ranking.ties import Tie
from ..rules.checks.advancing import lot_for
from ..rules.progress import open_ties
from .desk import Desk

MOST_PLAYOFFS = 20
"""How many play-offs a tie gets before a lot decides. Bots that always play alike could tie for ever."""


def break_ties(desk: Desk, ties: Sequence[Tie]) -> bool:
    """Seat the play-offs that croupier can deal, and draw the lots. Return whether any lot was drawn."""
    if not ties:
        # A plan leaves every table open, so looking through them each round would cost their square.
        return False
    tournament, drawn = desk.tournament, False
    settings, rules = tournament.settings, tournament.rules_of(len(tournament.stages))
    waiting = {fixture.seating.playoff_for for fixture in tournament.open.values()}
    for tie in (tie for tie in ties if tie.key not in waiting):
        if settings.real_cards and rules.ties == "playoff":
            desk.notes.append(f"{_in_words(tournament, tie)}; record a playoff (TN-21).")
            continue
        playable = settings.per_side == 1 and settings.seats_for(len(tie.entrants)) in desk.game.seat_counts
        playable = playable and all(tournament.entrants[entrant].active for entrant in tie.entrants)
        if rules.ties == "playoff" and playable and len(tournament.tie_breaks[tie.key]) < MOST_PLAYOFFS:
            _seat_playoff(desk, tie)
        else:
            _draw_lot(desk, tie)
            drawn = True
    return drawn


def _seat_playoff(desk: Desk, tie: Tie) -> None:
    tournament = desk.tournament
    number = tie.fixture.round if tie.fixture else max(tournament.rounds)
    last_table = max(fixture.seating.table for fixture in tournament.ever_seated[number])
    table = tie.fixture.seating.table if tie.fixture else last_table + 1
    sitting = tournament.sittings(number, table) + 1
    seating = Seating(
        table, each_alone(tie.entrants), sitting, playoff_for=tie.key, options=dict(desk.game.playoff)
    )
    desk.seat(tournament.rounds[number].stage, number, [seating])
    desk.notes.append(f"{_in_words(tournament, tie)}, so they play off (TN-21).")


def _draw_lot(desk: Desk, tie: Tie) -> None:
    order = lot_for(desk.tournament, tie.key, tie.entrants)
    desk.record(TieBroken(tie.key, order, "lot"))
    desk.notes.append(f"The lot puts them in this order: {', '.join(desk.tournament.names(order))} (TN-21).")


def record_playoff(desk: Desk, table: str | None, names: Sequence[str], lot: bool) -> None:
    """Break the open ties by `lot`, or by the order of `names`, best first. One not named comes last."""
    tournament = desk.tournament
    named = tuple(dict.fromkeys(tournament.entrant_named(name).id for name in names))
    ties = [
        tie for tie in open_ties(tournament) if table in (None, tie.key) and set(named) <= set(tie.entrants)
    ]
    if not ties:
        if lot or table or not named:
            raise Refused(f"No tie{' among these' if named else ''} is waiting to be broken", "TN-21")
        desk.record(TieBroken(PLAYOFF, named, "playoff"))
    for tie in ties:
        for fixture in [f for f in tournament.open.values() if f.seating.playoff_for == tie.key]:
            desk.strike(fixture, stored_label("the tie was broken at the desk"))
        if lot:
            _draw_lot(desk, tie)
        elif len(named) < len(tie.entrants) - 1:
            raise Refused(f"Give the order of {listed(tournament.names(tie.entrants))}, best first", "TN-21")
        else:
            desk.record(TieBroken(tie.key, tuple(dict.fromkeys((*named, *tie.entrants))), "playoff"))


def unbroken(tournament: Tournament) -> Refused | None:
    ties = open_ties(tournament)
    return Refused(f"{_in_words(tournament, ties[0])}; a playoff must settle it", "TN-21") if ties else None


def _in_words(tournament: Tournament, tie: Tie) -> str:
    where = f"at {tournament.name}/{tie.key}" if tie.fixture else "for a place in the next stage"
    return f"{listed(tournament.names(tie.entrants))} are level {where}"
