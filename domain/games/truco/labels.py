"""What each move is called on its control. The calls are Spanish in every language."""

from functools import lru_cache

from ...engine.cards import SPANISH
from ...engine.controls import Label
from ...engine.moves import Move
from ...language import Language, read_label, spoken_language, tr, tr_as


def label(move: Move) -> Label:
    return _label(move, spoken_language())


# Every view labels each of its legal moves, and there are only about a hundred.
@lru_cache(maxsize=512)
def _label(move: Move, language: Language) -> Label:
    match move.verb, *move.words:
        case "play", card:
            return Label(tr("Play {card}", card=SPANISH.show(card)))
        case "play", card, _:
            return Label(SPANISH.show(card), menu=tr("Face down"))
        case "signal", word:
            return Label(_signals()[word], menu=tr_as("move", "Signal"))
        case ("fold",):
            return Label(tr_as("move", "Fold"))
        case first, second:
            return Label(f"{_call(first)}, {_call(second).lower()}", menu=tr("Two calls"))
        case _:
            return Label(_call(move.verb))


def _call(word: str) -> str:
    return read_label(word).replace("-", " ").capitalize()


def _signals() -> dict[str, str]:
    """TR-34."""
    return {
        "eyebrows": tr("Raise the eyebrows: 1 espadas"),
        "wink": tr("Wink: 1 bastos"),
        "lips-right": tr("Lips to the right: 7 espadas"),
        "lips-left": tr("Lips to the left: 7 oros"),
        "bite-lip": tr("Bite the lip: a 3"),
        "kiss": tr("Kiss: a 2"),
        "mouth-open": tr("Open the mouth: 1 oros or 1 copas"),
        "eyes-shut": tr("Shut the eyes: poor cards"),
        "head-tilt": tr("Tilt the head: a good envido"),
    }
