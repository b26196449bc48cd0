"""Results typed at the desk, and their corrections (TN-7, TN-8, TN-33)."""

from ...domain.errors import BadInput, Refused
from ...domain.names import tidy_reason
from ...domain.table.results import EntrantId, Result
from ...domain.tournament.events import ResultCorrected
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ..rules.checks.results import check_takes_a_score
from ..rules.typed_results import scoring_at, side_name
from .dependent_matches import Choice, following_through
from .desk import Desk
from .forfeits import forfeit, seat_with_the_absent
from .on_time import call_time
from .remarks import remark_on
from .reseating import seat_afresh
from .slips import Slip, entrant_at, has_another_result, typed_result
from .taking_back import afresh_if_all_taken_back


def enter_result(
    desk: Desk, fixture: Fixture, slip: Slip, correction: str | None = None, choice: Choice = None
) -> None:
    """Record a table's typed result. To correct an earlier one, give the reason as `correction`."""
    tournament, where = desk.tournament, desk.address(fixture)
    desk.require_alive()
    if fixture.struck:
        raise Refused(f"{where} was unseated")
    has_figures = slip.scores or slip.in_order or slip.places
    if slip.on_time and not (tournament.settings.real_cards or has_figures or slip.forfeits):
        call_time(desk, fixture)
        return
    fixture = afresh_if_all_taken_back(desk, fixture)
    named = {entrant_at(tournament, fixture, name) for name in slip.forfeits}
    absent = named - set(fixture.seating.absent)
    only_forfeits = not (has_figures or slip.on_time)
    if only_forfeits and not named:
        name = side_name(tournament, fixture, 0)
        or_stack = f", or its final stack, as in {name}=1120 --stacks" if scoring_at(fixture).stack else ""
        raise BadInput(f"Give each side's score, as in {name}=120{or_stack}.")
    if not only_forfeits:
        check_takes_a_score(tournament, fixture)
    names = *dict(slip.scores), *dict(slip.places)
    placed = {entrant_at(tournament, fixture, name, or_partner=True) for name in names}
    if correction and (back := placed.intersection(fixture.seating.absent)):
        _undo_forfeit(desk, fixture, slip, back, named, tidy_reason(correction), choice)
        return
    if fixture.reported is None:
        if correction:
            raise Refused(f"{where} has no result to correct yet", "TN-33")
        if not only_forfeits:
            desk.close(fixture, typed_result(desk, fixture, slip, absent))
        elif absent:
            forfeit(desk, fixture, absent)
        remark_on(desk, fixture)
        return
    if correction and fixture.has_a_confirmed_sheet:
        _type_over_sheet(desk, fixture, slip, absent, tidy_reason(correction), choice)
        return
    if only_forfeits and _same_forfeits(tournament, fixture, fixture.reported, absent, bool(correction)):
        result = fixture.reported
    else:
        result = typed_result(desk, fixture, slip, absent)
    if result == fixture.reported:
        desk.notes.append(f"{where} already has that result.")
        return
    if correction is None and tournament.settings.real_cards:
        raise has_another_result(where)
    with following_through(desk, fixture, choice):
        n, hash_ = fixture.last_event or (0, "")
        reason = tidy_reason(correction) if correction else ""
        desk.record(ResultCorrected(table=fixture.address, n=n, hash=hash_, result=result, reason=reason))
    remark_on(desk, fixture)


def _same_forfeits(
    tournament: Tournament, fixture: Fixture, was: Result, named: set[EntrantId], correcting: bool
) -> bool:
    """Whether `named` are the entrants who already forfeited in the result `was`.

    Those who forfeited by withdrawing need be named only in a correction.
    """
    left = {entrant for side in was.left for entrant in fixture.sides[side]}
    unnamed = set(was.absent) - named
    unnamed.update(e for e in left if named.isdisjoint(fixture.sides[fixture.side_of(e)]))
    if not correcting:
        unnamed = {entrant for entrant in unnamed if named and tournament.entrants[entrant].active}
    return named <= {*was.absent, *left} and not unnamed


def _undo_forfeit(
    desk: Desk,
    fixture: Fixture,
    slip: Slip,
    back: set[EntrantId],
    forfeiting: set[EntrantId],
    reason: str,
    choice: Choice,
) -> None:
    """Seat a table afresh with the entrants who are `back` from a forfeit, and record its new result."""
    with following_through(desk, fixture, choice):
        afresh = seat_with_the_absent(desk, fixture, back, reason)
        desk.close(afresh, typed_result(desk, afresh, slip, forfeiting - set(afresh.seating.absent)))
    remark_on(desk, afresh)


def _type_over_sheet(
    desk: Desk, fixture: Fixture, slip: Slip, forfeiting: set[EntrantId], reason: str, choice: Choice
) -> None:
    """Correct a score sheet that the players confirmed. Its stream is closed, so it takes a new sitting."""
    where, was = desk.address(fixture), fixture.result
    with following_through(desk, fixture, choice):
        seat_afresh(desk, fixture, fixture.seating, reason)
        afresh = desk.seated[-1]
        result = typed_result(desk, afresh, slip, forfeiting)
        if was and all(getattr(was, part) == getattr(result, part) for part in ("scores", "places", "left")):
            raise Refused(f"{where} already has that result", "TN-33")
        desk.close(afresh, result)
    desk.notes.append(
        f"{where} is seated afresh as {desk.address(afresh)}. The hands that its players reported, and any "
        "ruling on them, no longer count (TN-79)."
    )
    remark_on(desk, afresh)
