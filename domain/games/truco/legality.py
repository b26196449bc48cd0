"""What a seat may do. The list of moves, the refusal and the time-out all ask the same judge of each verb.

A judge reads only what the mover can see: its own cards, and what has been said and played.
"""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import TypeAlias

from ...engine.cards import SPANISH
from ...engine.events import Seat
from ...engine.moves import Move
from ...engine.scene import seat_name
from ...errors import IllegalMove
from ...language import read_label, tr, tr_later
from .bets import Stage
from .bout import Bout, Step
from .calls import ENVIDO_BIDS, FLOR_ANSWERS, FLOR_CALLS, GRAMMAR, PLAYS, SAYINGS, SIGNALS, TRUCO_CALLS
from .pack import HAND_SIZE, RANK
from .sides import side_of
from .words import signal_name

Objection: TypeAlias = tuple[str, str] | None
"""A clause, and the words that follow "seat 2 said truco, but". `{clock}` stands for the seat on the clock.

Listing the legal moves meets some twenty objections, so the sentence is put together only for a refusal.
"""

Judge: TypeAlias = Callable[[Bout, Seat, Move], Objection]

_TIME_OUT_CALLS = tuple(map(GRAMMAR.read, ("flor", "buena", "no-quiero")))
_RAISE = dict(pairwise(TRUCO_CALLS))
_MOST_IN_CHAIN = {"envido": 2, "real-envido": 1}


def check(bout: Bout, seat: Seat, move: Move) -> None:
    if found := objection(bout, seat, move):
        rule, why = found
        raise IllegalMove(rule, _refusal(seat, move, tr(why, clock=seat_name(bout.to_move or seat))))


def _refusal(seat: Seat, move: Move, why: str) -> str:
    match move.verb:
        case "play":
            return tr(
                "seat {seat} played {card}, but {why}", seat=seat, card=SPANISH.show(move.words[0]), why=why
            )
        case "fold":
            return tr("seat {seat} said fold, but {why}", seat=seat, why=why)
        case "signal":
            return tr(
                "seat {seat} said signal {signal}, but {why}",
                seat=seat,
                signal=signal_name(move.words[0]),
                why=why,
            )
        case _:
            call = " ".join(map(read_label, (move.verb, *move.words)))
            return tr("seat {seat} said {call}, but {why}", seat=seat, call=call, why=why)


def legal(bout: Bout, seat: Seat) -> list[str]:
    """Of the signals, only the customary ones."""
    if _out_of_play(bout, seat):
        return []
    # Asking once serves for both ways to play a card, and for every signal.
    judges, moves = _judges(bout, seat), list[str]()
    for face_up, face_down in map(PLAYS.__getitem__, bout.held.get(seat, ())):
        if not judges["play"](bout, seat, face_up):
            moves += face_up.text, face_down.text
    for alone, with_a_second_word in SAYINGS:
        if not (judge := judges[alone.verb])(bout, seat, alone):
            moves.append(alone.text)
            moves += [move.text for move in with_a_second_word if not judge(bout, seat, move)]
    if not judges["signal"](bout, seat, SIGNALS[0]):
        moves += [move.text for move in SIGNALS]
    return moves


def time_out(bout: Bout, seat: Seat) -> str:
    """TR-38."""
    plays = [PLAYS[card][0] for card in sorted(bout.held[seat], key=RANK.__getitem__)]
    return next(move.text for move in (*_TIME_OUT_CALLS, *plays) if not objection(bout, seat, move))


def objection(bout: Bout, seat: Seat, move: Move) -> Objection:
    return _out_of_play(bout, seat) or _judges(bout, seat)[move.verb](bout, seat, move)


def _out_of_play(bout: Bout, seat: Seat) -> Objection:
    if bout.to_move is None:
        return "TR-6", tr_later("the hand has ended")
    if seat not in bout.live:
        return "TR-6", tr_later("has folded") if seat in bout.seats else tr_later("is not in this duel")
    return None


def _judges(bout: Bout, seat: Seat) -> Mapping[str, Judge]:
    """Return what judges each verb of this seat's. A flor comes before everything but a signal."""
    if not bout.options.flor:
        return _WITHOUT_FLOR
    if bout.flor.stage is Stage.OPEN:
        return _AFTER_FLOR if bout.flor.to_ask else _AFTER_CONTRAFLOR
    if seat in bout.flors and bout.flor.stage is Stage.UNCALLED:
        return _HOLDING_FLOR
    return _BY_VERB


def _signal(bout: Bout, seat: Seat, move: Move) -> Objection:
    return None if len(bout.seats) > 2 else ("TR-34", tr_later("has no partner in play to signal to"))


def _must_answer(bout: Bout, seat: Seat) -> bool:
    """While a call is open, the clock is with the side that must answer it (TR-5)."""
    return bout.to_move is not None and side_of(seat) == side_of(bout.to_move)


def _play(bout: Bout, seat: Seat, move: Move) -> Objection:
    if bout.step is not Step.PLAY:
        return "TR-7", tr_later("a call is open, and {clock} is to answer it")
    if seat != bout.to_move:
        return "TR-7", tr_later("it is {clock}'s turn")
    return None if move.words[0] in bout.held[seat] else ("TR-7", tr_later("does not hold that card"))


def _fold(bout: Bout, seat: Seat, move: Move) -> Objection:
    if bout.step is Step.PLAY or _must_answer(bout, seat):
        return None
    return "TR-31", tr_later("a side may not fold while its own call awaits an answer")


def _truco_call(bout: Bout, seat: Seat, move: Move) -> Objection:
    truco = bout.truco
    if bout.step is Step.TRUCO and _must_answer(bout, seat) and _raises(bout, move.verb):
        return None if bout.options.implied_quiero else ("TR-14", tr_later("must say quiero before raising"))
    if bout.step is not Step.PLAY:
        return "TR-12", tr_later("a call is open, and {clock} is to answer it")
    if move.verb != truco.call:
        return "TR-11", tr_later("the calls are truco, retruco and vale-cuatro, in that order and once each")
    if truco.accepted_by not in (None, side_of(seat)):
        return "TR-11", tr_later("only the side that accepted the last call may raise it")
    if bout.options.truco_calls == "on_turn" and seat != bout.to_move:
        return "TR-12", tr_later("this table calls only on turn, and it is {clock}'s turn")
    return None


def _raises(bout: Bout, call: str) -> bool:
    return _RAISE.get(bout.truco.call or "") == call


def _answer(bout: Bout, seat: Seat, move: Move) -> Objection:
    if bout.step is Step.PLAY:
        return "TR-5", tr_later("there is no call to answer")
    if not _must_answer(bout, seat):
        return "TR-5", tr_later("the answer is for {clock}'s side to give")
    if not move.words:
        return None
    if move.words[0] in ("envido", "truco"):
        return (
            None
            if bout.step is Step.DOUBLE_BET
            else ("TR-23", tr_later("only a double bet is answered by halves"))
        )
    if bout.step is Step.TRUCO and _raises(bout, move.words[0]):
        return None
    return "TR-14", tr_later("quiero retruco answers only a lone truco, and quiero vale-cuatro only retruco")


def _envido_bid(bout: Bout, seat: Seat, move: Move) -> Objection:
    found = _raising(bout, seat, move.verb) if bout.envido.stage is Stage.OPEN else _opening(bout, seat)
    if not found and move.words and bout.truco.called:
        return "TR-22", tr_later("truco has already been called")
    return found


def _opening(bout: Bout, seat: Seat) -> Objection:
    if bout.flor.stage is not Stage.UNCALLED:
        return "TR-16", tr_later("a flor has been announced")
    if bout.envido.bids:
        return "TR-16", tr_later("the envido has been settled")
    if bout.truco.stake > 1:
        return "TR-16", tr_later("truco has been accepted")
    if len(bout.held[seat]) < HAND_SIZE:
        return "TR-16", tr_later("has already played a card")
    if bout.step is Step.TRUCO:
        return (
            None
            if _must_answer(bout, seat)
            else ("TR-17", tr_later("the side that called truco may not open"))
        )
    return None if seat == bout.to_move else ("TR-16", tr_later("it is {clock}'s turn"))


def _raising(bout: Bout, seat: Seat, bid: str) -> Objection:
    bids = bout.envido.bids
    if not _must_answer(bout, seat):
        return "TR-18", tr_later("a side may not raise its own bid")
    if bids[-1] == "falta-envido":
        return "TR-18", tr_later("nothing follows falta-envido")
    if ENVIDO_BIDS.index(bid) < ENVIDO_BIDS.index(bids[-1]):
        return "TR-18", tr_later("envido may not follow real-envido")
    if bout.options.envido_chain == "limited" and bids.count(bid) == _MOST_IN_CHAIN.get(bid):
        return "TR-18", tr_later("a chain has at most two envido and one real-envido")
    return None


def _without_flor(bout: Bout, seat: Seat, move: Move) -> Objection:
    return "TR-24", tr_later("this table plays without flor")


def _holding_flor(bout: Bout, seat: Seat, move: Move) -> Objection:
    return None if move.verb == "flor" else ("TR-25", tr_later("has a flor, and must announce it first"))


def _stray_flor_call(bout: Bout, seat: Seat, move: Move) -> Objection:
    if bout.flor.stage is Stage.SETTLED:
        return "TR-25", tr_later("the flor has been scored")
    return "TR-25", tr_later("has no flor") if move.verb == "flor" else tr_later("no flor has been announced")


def _answering_flor(bout: Bout, seat: Seat, move: Move) -> Objection:
    if seat != bout.to_move:
        return "TR-27", tr_later("{clock} must first answer the flor")
    if seat not in bout.flors:
        return None if move.verb == "buena" else ("TR-27", tr_later("has no flor, and must say buena"))
    if move.verb in FLOR_ANSWERS:
        return None
    return "TR-27", tr_later("has a flor, and must say flor, achico, contraflor or contraflor-al-resto")


def _answering_contraflor(bout: Bout, seat: Seat, move: Move) -> Objection:
    if seat not in bout.flors or not _must_answer(bout, seat):
        return "TR-28", tr_later("{clock}, or a partner with a flor, must first answer the contraflor")
    if move.text in ("quiero", "no-quiero"):
        return None
    if bout.flor.answers[-1] != "contraflor":
        return "TR-28", tr_later("must say quiero or no-quiero")
    if move.verb == "contraflor-al-resto":
        return None
    return "TR-28", tr_later("must say quiero, no-quiero or contraflor-al-resto")


_BY_VERB: dict[str, Judge] = {
    "signal": _signal,
    "play": _play,
    "fold": _fold,
    "quiero": _answer,
    "no-quiero": _answer,
    **dict.fromkeys(TRUCO_CALLS, _truco_call),
    **dict.fromkeys(ENVIDO_BIDS, _envido_bid),
    **dict.fromkeys(FLOR_CALLS, _stray_flor_call),
}
_WITHOUT_FLOR = _BY_VERB | dict.fromkeys(FLOR_CALLS, _without_flor)
_HOLDING_FLOR, _AFTER_FLOR, _AFTER_CONTRAFLOR = (
    {verb: _signal if verb == "signal" else judge for verb in _BY_VERB}
    for judge in (_holding_flor, _answering_flor, _answering_contraflor)
)
