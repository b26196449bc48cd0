"""Each event in a Truco player's words."""

from ...engine.cards import HIDDEN, SPANISH
from ...engine.events import Event, Seat
from ...engine.scene import Remark
from . import events as ev
from .calls import TRUCO_CALLS
from .sides import Seats, named, they

ORDINALS = {1: "first", 2: "second", 3: "third"}


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def narrate(event: Event) -> Remark:
    remark = _of_cards(event) or _of_truco(event) or _of_envido(event) or _of_flor(event) or _of_score(event)
    if remark is None:
        raise TypeError(f"{event.type} is not an event of Truco")
    return remark


def _say(text: str, *rules: str) -> Remark:
    return Remark(sentence(text), rules)


def _answers(seat: Seat, accepted: bool, call: str) -> str:
    return f"seat {seat} says {'quiero' if accepted else 'no quiero'} to {call}"


def _of_cards(event: Event) -> Remark | None:
    match event:
        case ev.HandDealt(hands=hands):
            seen = [
                f"seat {n}: {SPANISH.show(*held)}" for n, held in enumerate(hands, 1) if HIDDEN not in held
            ]
            return _say("\n".join(("the cards are dealt", *seen)), "TR-2")
        case ev.DuelStarted(number=number, mano=mano, opponent=opponent):
            return _say(
                f"pica-pica, {ORDINALS[number]} duel: seat {mano} is mano against seat {opponent}", "TR-41"
            )
        case ev.CardPlayed(seat=seat, card=card, down=True):
            return _say(
                f"seat {seat} plays {'a card' if card == HIDDEN else SPANISH.show(card)} face down", "TR-8"
            )
        case ev.CardPlayed(seat=seat, card=card):
            return _say(f"seat {seat} plays {SPANISH.show(card)}")
        case ev.TrickWon(number=number, seat=seat, card=card):
            return _say(
                f"seat {seat} takes the {ORDINALS[number]} trick with {SPANISH.show(card)}", "TR-4", "TR-9"
            )
        case ev.TrickTied(number=number):
            return _say(f"the {ORDINALS[number]} trick is tied: parda", "TR-4", "TR-9")
        case ev.Folded(seat=seat):
            return _say(f"seat {seat} folds", "TR-31")
        case ev.Signalled(seat=seat, word=word):
            return _say(f'seat {seat} signals "{word}"', "TR-34")
    return None


def _of_truco(event: Event) -> Remark | None:
    match event:
        case ev.TrucoCalled(seat=seat, call=call):
            return _say(f"seat {seat} calls {call}", "TR-11")
        case ev.TrucoAnswered(seat=seat, call=call, accepted=accepted):
            stake = f": the tricks are worth {TRUCO_CALLS.index(call) + 2}" if accepted else ""
            return _say(_answers(seat, accepted, call) + stake, "TR-13")
        case ev.DoubleBetMade(seat=seat, bid=bid):
            return _say(f"seat {seat} bids {bid} and calls truco", "TR-22")
        case ev.DoubleBetAnswered(seat=seat, envido=envido, truco=truco) if envido == truco:
            return _say(_answers(seat, envido, "both the envido and the truco"), "TR-23")
        case ev.DoubleBetAnswered(seat=seat, envido=envido):
            taken, left = ("envido", "truco") if envido else ("truco", "envido")
            return _say(f"seat {seat} accepts the {taken} and refuses the {left}", "TR-23")
    return None


def _of_envido(event: Event) -> Remark | None:
    match event:
        case ev.EnvidoBid(seat=seat, bid=bid):
            return _say(f"seat {seat} bids {bid}", "TR-16", "TR-18")
        case ev.EnvidoAnswered(seat=seat, accepted=accepted):
            return _say(_answers(seat, accepted, "the envido"), "TR-19")
        case ev.CountTold(seat=seat, count=count):
            return _say(f"seat {seat} tells a count of {count}", "TR-15", "TR-37")
        case ev.SonBuenasSaid(seat=seat):
            return _say(f'seat {seat} says "son buenas"', "TR-21", "TR-37")
        case ev.EnvidoVoided():
            return _say("the envido scores nothing, for somebody has a flor", "TR-26")
    return None


def _of_flor(event: Event) -> Remark | None:
    match event:
        case ev.FlorAnnounced(seat=seat, holders=holders):
            return _say(f"seat {seat} has a flor{_partners_too(seat, holders)} and announces it", "TR-25")
        case ev.BuenaSaid(seat=seat):
            return _say(f"seat {seat} has no flor, and says buena", "TR-27")
        case ev.FlorAnswered(seat=seat, call=call, holders=holders):
            return _say(
                f"seat {seat} has a flor{_partners_too(seat, holders)} and answers {call}", "TR-27", "TR-28"
            )
        case ev.ContraflorAnswered(seat=seat, accepted=accepted):
            return _say(_answers(seat, accepted, "the contraflor"), "TR-28")
        case ev.FlorsRevealed(holders=holders):
            return _say(f"{they(holders, 'hold')} a flor that was not yet announced", "TR-30")
        case ev.BestFlorTold(seat=seat, count=count):
            return _say(f"seat {seat} has the best flor, with {count}", "TR-24")
    return None


def _partners_too(seat: Seat, holders: Seats) -> str:
    partners = [other for other in holders if other != seat]
    return f" (so {'does' if len(partners) == 1 else 'do'} {named(partners)})" if partners else ""


def _of_score(event: Event) -> Remark | None:
    match event:
        case ev.PointsScored(seats=seats, points=points, lost=0, reason=reason, rules=rules):
            return _say(f"{they(seats, 'score')} {points} for {reason}", *rules)
        case ev.PointsScored(seats=seats, points=points, lost=lost, reason=reason, rules=rules):
            text = f"{they(seats, 'score')} {points} for {reason}, less {lost} beyond the target"
            return _say(text, *rules, "TR-35")
        case ev.CardsShown(seat=seat, contest=contest, cards=cards, count=count):
            return _say(f"seat {seat} shows {count} for {contest}: {SPANISH.show(*cards)}", "TR-37")
        case ev.HandEnded(score=score, game_winners=winners) if winners:
            return _say(f"{they(winners, 'win')} the game by {max(score)} to {min(score)}", "TR-35")
        case ev.HandEnded(score=score):
            return _say(f"the hand ends with seat 1's side on {score[0]} and seat 2's on {score[1]}", "TR-35")
    return None
