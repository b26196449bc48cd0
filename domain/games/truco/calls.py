"""The table of verbs: all that a player can say."""

import re
from collections.abc import Sequence

from ...engine.cards import SPANISH, Pack
from ...engine.moves import NOTHING, Grammar, Syntax
from ...language import stored_label, tr_later, tr_later_as

TRUCO_CALLS = (stored_label("truco"), stored_label("retruco"), stored_label("vale-cuatro"))
ENVIDO_BIDS = (stored_label("envido"), stored_label("real-envido"), stored_label("falta-envido"))
FLOR_ANSWERS = (
    stored_label("flor"),
    stored_label("achico"),
    stored_label("contraflor"),
    stored_label("contraflor-al-resto"),
)
FLOR_CALLS = (*FLOR_ANSWERS, stored_label("buena"))
CUSTOMARY_SIGNALS = (
    tr_later_as("signal", "eyebrows"),
    tr_later_as("signal", "wink"),
    tr_later_as("signal", "lips-right"),
    tr_later_as("signal", "lips-left"),
    tr_later_as("signal", "bite-lip"),
    tr_later_as("signal", "kiss"),
    tr_later_as("signal", "mouth-open"),
    tr_later_as("signal", "eyes-shut"),
    tr_later_as("signal", "head-tilt"),
)

_SECOND_WORDS: dict[str, tuple[str, ...]] = {
    stored_label("quiero"): ("retruco", "vale-cuatro", "envido", "truco"),
    stored_label("no-quiero"): (),
    **dict.fromkeys(ENVIDO_BIDS, ("truco",)),
    **dict.fromkeys((*TRUCO_CALLS, *FLOR_CALLS, "fold"), ()),
}
_TAKES = {
    _SECOND_WORDS["quiero"]: tr_later("retruco, vale-cuatro, envido, truco or nothing"),
    _SECOND_WORDS["envido"]: tr_later("truco or nothing"),
}
_SIGNAL = re.compile(r"[A-Za-z0-9_-]{1,20}")


def _alone_or_with(seconds: tuple[str, ...]) -> Syntax:
    def read(words: Sequence[str], _: Pack) -> tuple[str, ...] | None:
        said = tuple(word.lower() for word in words)
        return said if not said or (len(said) == 1 and said[0] in seconds) else None

    return Syntax(_TAKES[seconds], read, f"( ({'|'.join(seconds)}))?") if seconds else NOTHING


def _read_play(words: Sequence[str], pack: Pack) -> tuple[str, ...] | None:
    manner = tuple(word.lower() for word in words[1:])
    return (pack.read(words[0]), *manner) if words and manner in ((), ("down",)) else None


def _read_signal(words: Sequence[str], _: Pack) -> tuple[str, ...] | None:
    # In lower case, a word such as 1E cannot be taken for a card that the partners were shown.
    return (words[0].lower(),) if len(words) == 1 and _SIGNAL.fullmatch(words[0]) else None


GRAMMAR = Grammar(
    SPANISH,
    {
        "play": Syntax(tr_later('one card, and "down" to play it face down'), _read_play, " <card>( down)?"),
        **{verb: _alone_or_with(seconds) for verb, seconds in _SECOND_WORDS.items()},
        "signal": Syntax(
            tr_later("one word of 1 to 20 letters, digits, - or _"), _read_signal, f" {_SIGNAL.pattern}"
        ),
    },
)

SAYINGS = tuple(
    (GRAMMAR.read(verb), tuple(GRAMMAR.read(f"{verb} {second}") for second in seconds))
    for verb, seconds in _SECOND_WORDS.items()
)
"""Every call, answer and fold: alone, and with each second word. Where it is illegal alone, so are those."""

PLAYS = {card: (GRAMMAR.read(f"play {card}"), GRAMMAR.read(f"play {card} down")) for card in SPANISH.cards}
SIGNALS = tuple(GRAMMAR.read(f"signal {word}") for word in CUSTOMARY_SIGNALS)
