"""What follows by rule within a bout: tricks judged, counts told, points scored and cards shown."""

from collections.abc import Iterator, Sequence

from ...engine.events import Event, Seat
from . import awards
from . import events as ev
from .bets import Stage
from .bout import Bout, Step
from .options import Score
from .pack import envido_cards, envido_count, flor_count
from .sides import on_side, side_of
from .tricks import winning_play


def sequel(bout: Bout, score: Score) -> Sequence[Event]:
    match bout.step:
        case Step.JUDGE_TRICK:
            number, best = len(bout.tricks), winning_play(bout.tricks[-1])
            return (ev.TrickWon(number, best.seat, best.card) if best else ev.TrickTied(number),)
        case Step.SCORE_ENVIDO:
            return _settle_envido(bout, score)
        case Step.SCORE_FLOR if awards.flors_are_compared(bout.flor) and not bout.flor.best:
            # `flors` runs from mano, and `max` keeps the first of equals (TR-24).
            seat = max(bout.flors, key=lambda seat: flor_count(bout.hands[seat]))
            return (ev.BestFlorTold(seat, flor_count(bout.hands[seat])),)
        case Step.SCORE_FLOR:
            return (_scored(bout, "flor", awards.flor_scored(bout, score), score),)
        case Step.SCORE_STAKE if bout.flors and bout.flor.stage is Stage.UNCALLED:
            return (ev.FlorsRevealed(tuple(sorted(bout.flors))),)
        case Step.SCORE_STAKE:
            return (_scored(bout, "truco", awards.stake_scored(bout), score),)
        case _:
            return ()


def showing(bout: Bout) -> Iterator[ev.CardsShown]:
    """The proof of what was claimed, once the bout is over (TR-37)."""
    if bout.envido.told:
        best = bout.envido.told[-1]
        yield ev.CardsShown(best.seat, "envido", envido_cards(bout.hands[best.seat]), best.count)
    for seat in bout.flors:
        yield ev.CardsShown(seat, "flor", bout.hands[seat], flor_count(bout.hands[seat]))


def _settle_envido(bout: Bout, score: Score) -> Sequence[Event]:
    if bout.flors:
        return (ev.EnvidoVoided(),)
    if not bout.envido.accepted:
        return (_scored(bout, "envido", awards.envido_refused(bout), score),)
    said, best = _telling(bout)
    award = awards.envido_won(bout, side_of(best.seat), best.count, score)
    return (*said, _scored(bout, "envido", award, score))


def _telling(bout: Bout) -> tuple[list[Event], ev.CountTold]:
    """What is said after the quiero (TR-37), and the count that is left in the lead.

    The whole losing side speaks, so the lead ends with the side that has the best count (TR-21), although a
    partner who never had to speak may hold a better one.
    """

    def merit(seat: Seat) -> tuple[int, int]:
        return envido_count(bout.hands[seat]), -bout.seats.index(seat)

    speaker, *silent = bout.live
    best = ev.CountTold(speaker, envido_count(bout.hands[speaker]))
    said: list[Event] = [best]
    while waiting := on_side(1 - side_of(best.seat), (s for s in bout.counting_from(speaker) if s in silent)):
        speaker = waiting[0]
        silent.remove(speaker)
        if merit(speaker) > merit(best.seat):
            best = ev.CountTold(speaker, envido_count(bout.hands[speaker]))
            said.append(best)
        else:
            said.append(ev.SonBuenasSaid(speaker))
    return said, best


def _scored(bout: Bout, contest: ev.Contest, award: awards.Award, score: Score) -> ev.PointsScored:
    lost = max(0, score[award.side] + award.points - bout.options.target)
    seats = on_side(award.side, sorted(bout.seats))
    return ev.PointsScored(seats, contest, award.points, lost, award.reason, award.rules)
