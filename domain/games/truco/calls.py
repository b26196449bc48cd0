"""The table of verbs: all that a player can say."""

import re
from collections.abc import Sequence

from ...engine.cards import SPANISH, Pack
from ...engine.moves import NOTHING, Grammar, Syntax
from ...errors import listed

TRUCO_CALLS = ("truco", "retruco", "vale-cuatro")
ENVIDO_BIDS = ("envido", "real-envido", "falta-envido")
FLOR_ANSWERS = ("flor", "achico", "contraflor", "contraflor-al-resto")
FLOR_CALLS = (*FLOR_ANSWERS, "buena")
CUSTOMARY_SIGNALS = (
    "eyebrows",
    "wink",
    "lips-right",
    "lips-left",
    "bite-lip",
    "kiss",
    "mouth-open",
    "eyes-shut",
    "head-tilt",
)

_SECOND_WORDS = {
    "quiero": ("retruco", "vale-cuatro", "envido", "truco"),
    "no-quiero": (),
    **dict.fromkeys(ENVIDO_BIDS, ("truco",)),
    **dict.fromkeys((*TRUCO_CALLS, *FLOR_CALLS, "fold"), ()),
}
_SIGNAL = re.compile(r"[A-Za-z0-9_-]{1,20}")


def _alone_or_with(seconds: Sequence[str]) -> Syntax:
    def read(words: Sequence[str], _: Pack) -> tuple[str, ...] | None:
        said = tuple(word.lower() for word in words)
        return said if not said or (len(said) == 1 and said[0] in seconds) else None

    return Syntax(listed((*seconds, "nothing"), "or"), read) if seconds else NOTHING


def _read_play(words: Sequence[str], pack: Pack) -> tuple[str, ...] | None:
    manner = tuple(word.lower() for word in words[1:])
    return (pack.read(words[0]), *manner) if words and manner in ((), ("down",)) else None


def _read_signal(words: Sequence[str], _: Pack) -> tuple[str, ...] | None:
    # In lower case, a word such as 1E cannot be taken for a card that the partners were shown.
    return (words[0].lower(),) if len(words) == 1 and _SIGNAL.fullmatch(words[0]) else None


GRAMMAR = Grammar(
    SPANISH,
    {
        "play": Syntax('one card, and "down" to play it face down', _read_play),
        **{verb: _alone_or_with(seconds) for verb, seconds in _SECOND_WORDS.items()},
        "signal": Syntax("one word of 1 to 20 letters, digits, - or _", _read_signal),
    },
)

SAYINGS = tuple(
    GRAMMAR.read(f"{verb} {second}") for verb, seconds in _SECOND_WORDS.items() for second in ("", *seconds)
)
"""Every well-formed call, answer and fold."""

PLAYS = {card: (GRAMMAR.read(f"play {card}"), GRAMMAR.read(f"play {card} down")) for card in SPANISH.cards}
SIGNALS = tuple(GRAMMAR.read(f"signal {word}") for word in CUSTOMARY_SIGNALS)
