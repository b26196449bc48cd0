"""What a legal move means at this point. `quiero`, for one, answers whichever call is open."""

from ...engine.events import Event, Seat
from ...engine.moves import Move
from . import events as ev
from .bout import Bout, Step
from .calls import ENVIDO_BIDS, FLOR_ANSWERS, TRUCO_CALLS


def events_of(bout: Bout, seat: Seat, move: Move) -> tuple[Event, ...]:
    verb, words = move.verb, move.words
    match verb:
        case "play":
            return (ev.CardPlayed(seat, words[0], down="down" in words),)
        case "signal":
            return (ev.Signalled(seat, words[0]),)
        case "fold":
            return (ev.Folded(seat),)
        case "buena":
            return (ev.BuenaSaid(seat),)
        case "flor" if bout.step is not Step.FLOR:
            return (ev.FlorAnnounced(seat, bout.flors_with(seat)),)
        case _ if verb in FLOR_ANSWERS:
            return (ev.FlorAnswered(seat, verb, bout.flors_with(seat)),)
        case _ if verb in ENVIDO_BIDS:
            return (ev.DoubleBetMade(seat, verb) if words else ev.EnvidoBid(seat, verb),)
        case _ if verb in TRUCO_CALLS and bout.step is Step.PLAY:
            return (ev.TrucoCalled(seat, verb),)
        case _ if verb in TRUCO_CALLS:
            return _answer(bout, seat, True, (verb,))
        case _:
            return _answer(bout, seat, verb == "quiero", words)


def _answer(bout: Bout, seat: Seat, accepted: bool, words: tuple[str, ...]) -> tuple[Event, ...]:
    match bout.step:
        case Step.CONTRAFLOR:
            return (ev.ContraflorAnswered(seat, accepted),)
        case Step.ENVIDO:
            return (ev.EnvidoAnswered(seat, accepted),)
        case Step.DOUBLE_BET:
            envido, truco = accepted and "truco" not in words, accepted and "envido" not in words
            return (ev.DoubleBetAnswered(seat, envido, truco),)
        case _:
            answered = ev.TrucoAnswered(seat, TRUCO_CALLS[bout.truco.stake - 1], accepted)
            return (answered, ev.TrucoCalled(seat, words[0])) if words else (answered,)
