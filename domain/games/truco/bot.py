"""The `basic` bot: it bets on good cards, now and then on bad ones, and wins tricks as cheaply as it can."""

from random import Random

from ...engine.cards import Card, Cards
from ...engine.moves import Legal
from .bout import Step
from .calls import TRUCO_CALLS
from .pack import FACE_DOWN, HAND_SIZE, RANK, envido_count, flor_count
from .sides import side_of, sits_with
from .view import TrucoView

BLUFFS = 0.08
"""How often it bets on cards that do not deserve it."""

COUNT_TO_BID = 26
COUNT_TO_RAISE = 31
COUNT_TO_ACCEPT = {"envido": 26, "real-envido": 28, "falta-envido": 31}

FLOR_TO_COMPARE = 27
FLOR_TO_RAISE = 34
FLOR_TO_ACCEPT = {"contraflor": 31, "contraflor-al-resto": 35}

HOPE_TO_ACCEPT = 0.4
HOPE_TO_CALL = 0.65
HOPE_TO_RAISE = 0.85

_BEATS = {
    rank: sum((other < rank) + (other == rank) / 2 for other in RANK.values()) / len(RANK)
    for rank in (FACE_DOWN, *RANK.values())
}
"""The share of the pack that each rank beats."""


def basic(view: TrucoView, legal: Legal, chance: Random) -> str:
    dealt = (*view.hand, *(play.card for play in view.seats[view.seat - 1].played))
    wishes = _wishes(view, dealt, bluffing=chance.random() < BLUFFS)
    # If no wish is allowed, the rules are compelling it to announce a flor or to admit that it has none.
    return next(move for move in (*wishes, "flor", "buena") if move in legal)


def _wishes(view: TrucoView, dealt: Cards, bluffing: bool) -> list[str]:
    """The moves that it would like to make, best first."""
    count = envido_count(dealt)
    match view.step:
        case Step.FLOR:
            flor = flor_count(dealt)
            return [
                "contraflor" if flor >= FLOR_TO_RAISE else "flor" if flor >= FLOR_TO_COMPARE else "achico"
            ]
        case Step.CONTRAFLOR:
            return [_answer(flor_count(dealt) >= FLOR_TO_ACCEPT[view.flor_answers[-1]])]
        case Step.ENVIDO:
            # In an open chain, two good hands would otherwise raise each other for ever.
            bold = (count >= COUNT_TO_RAISE or bluffing) and "real-envido" not in view.envido_bids
            raises = ["real-envido"] if bold else []
            return [*raises, _answer(_accepts_envido(view, count))]
        case Step.DOUBLE_BET:
            envido, truco = _accepts_envido(view, count), _accepts_truco(view)
            return [_answer(envido) if envido == truco else "quiero envido" if envido else "quiero truco"]
        case Step.TRUCO:
            raises = ["quiero retruco", "quiero vale-cuatro"] if _hope(view) >= HOPE_TO_RAISE else []
            return [*_opening_bid(count, bluffing), *raises, _answer(_accepts_truco(view))]
        case _:
            # It keeps quiet about the tricks until it has seen one.
            bold = _hope(view) >= (HOPE_TO_CALL if view.stake == 1 else HOPE_TO_RAISE)
            calls = TRUCO_CALLS if view.tricks and (bold or bluffing) else ()
            return [*_opening_bid(count, bluffing), *calls, f"play {_card(view)}"]


def _answer(accepted: bool) -> str:
    return "quiero" if accepted else "no-quiero"


def _opening_bid(count: int, bluffing: bool) -> list[str]:
    if count >= COUNT_TO_RAISE:
        return ["real-envido"]
    return ["envido"] if count >= COUNT_TO_BID or bluffing else []


def _accepts_envido(view: TrucoView, count: int) -> bool:
    return count >= COUNT_TO_ACCEPT[view.envido_bids[-1]] or _refusal_loses_game(view, 1)


def _accepts_truco(view: TrucoView) -> bool:
    return _hope(view) >= HOPE_TO_ACCEPT or _refusal_loses_game(view, view.stake)


def _refusal_loses_game(view: TrucoView, cost: int) -> bool:
    return view.score[1 - side_of(view.seat)] + cost >= view.target


def _on_table(view: TrucoView) -> tuple[int | None, int | None]:
    """The best rank that its own side has played to this trick, and the best that the other side has."""
    ranks: dict[bool, list[int]] = {True: [], False: []}
    for seat in view.playing:
        for play in view.seats[seat - 1].played[len(view.tricks) :]:
            ranks[sits_with(view.seat, seat)].append(FACE_DOWN if play.down else RANK[play.card])
    return max(ranks[True], default=None), max(ranks[False], default=None)


def _card(view: TrucoView) -> Card:
    cards = sorted(view.hand, key=RANK.__getitem__)
    ours, theirs = _on_table(view)
    if theirs is None:
        # The first trick decides a tie, so it is worth the best card.
        return cards[-1]
    if ours is not None and ours > theirs:
        return cards[0]
    winners = [card for card in cards if RANK[card] > theirs]
    equals = [card for card in cards if RANK[card] == theirs]
    return (winners or equals or cards)[0]


def _hope(view: TrucoView) -> float:
    """A rough chance of taking two tricks of the three."""
    chances = [0.5 if taker is None else float(sits_with(view.seat, taker)) for taker in view.tricks]
    ours, theirs = _on_table(view)
    best, spare = ours or FACE_DOWN, list(view.hand)
    if len(spare) + len(chances) == HAND_SIZE:
        spare.remove(card := _card(view))
        best = max(best, RANK[card])
    chances.append(_BEATS[best] if theirs is None else 0.5 if best == theirs else float(best > theirs))
    first, second, third = *chances, *(_BEATS[RANK[card]] for card in spare)
    return first * second + first * third + second * third - 2 * first * second * third
