"""The JSON Schema of all that a game's bot is sent, and of its answer. docs/bot-messages.md is the guide."""

import re
from collections import defaultdict
from contextlib import suppress
from random import Random

import msgspec
from msgspec import Struct

from ....domain.engine.cards import HIDDEN, Pack
from ....domain.engine.chance import pick
from ....domain.engine.dealt import CARD_EVENTS
from ....domain.engine.events import Event, PrivateEvent, PublicEvent
from ....domain.engine.game import AnyGame
from ....domain.engine.hand import View
from ....domain.engine.moves import Amounts, Grammar, Selection, Syntax
from ....domain.engine.shuffle import Shoe
from ....domain.errors import BadInput
from ....domain.table.events import TABLE_EVENTS, HandSettled, HandStarted, Paper, TableSeated
from ....domain.table.results import Result
from ...streams import bug_in
from ..bots import Answer, End, Seen, Start, Turn
from .definitions import CARD, FACE_UP, Schema, definitions, ref

SAMPLE_HANDS = 40
MOST_EXAMPLES = 3

_MESSAGES: dict[type[Struct], str] = {Start: "start", Turn: "turn", End: "end"}
_NEVER_SENT = {
    TableSeated.type: ("key", "pack"),
    HandSettled.type: ("salt",),
    Paper.__name__: ("deal",),
    Result.__name__: ("by_deal",),
}
"""The fields that `seen_by` takes out for every seat."""
_SHOWN_WHOLE = (PublicEvent.seen_by, PrivateEvent.seen_by, Event.seen_by)


class _Sample:
    """What a game does not declare, taken from a few hands of random play that are always the same."""

    def __init__(self, game: AnyGame) -> None:
        self.options = game.table_options({}, game.usual_seats[0])
        self.view_types: dict[type[View], None] = {}
        self.event_types: set[type[Event]] = set()
        self.moves = defaultdict[str, list[str]](list)
        for number in range(SAMPLE_HANDS):
            self._play(game, number)

    def _play(self, game: AnyGame, number: int) -> None:
        seats, chance = game.seat_counts[number % len(game.seat_counts)], Random(number)
        options = game.table_options({}, seats)
        setup = game.lone_hand(options, seats, dealer=seats)
        hand = game.hand(setup, game.deal(setup, Shoe(f"s{number}", game.pack(options), b"sample")))
        events = hand.proceed([])
        self.view_types[type(hand.view(1))] = None
        while (seat := hand.to_move) is not None:
            self.view_types[type(hand.view(seat))] = None
            move = game.grammar.read(pick(hand.legal(seat), chance))
            self.moves[move.verb].append(move.text)
            events += hand.play(seat, move)
        self.event_types.update(map(type, events))


def bot_schema(game: AnyGame) -> Schema:
    """Return one document, whose root fits each line that a bot of this game is sent."""
    try:
        sample = _Sample(game)
        events = _event_types(game, sample)
        made = _from_types(game, sample, events)
    except Exception as error:
        raise bug_in(game.id, error) from error
    made |= {
        "events": {"type": "array", "items": ref("event")},
        "event": _event(made.pop("event"), events),
        "legal": {
            "description": "All that the seat may do: moves as text, or families too large to spell out.",
            "type": "array",
            "items": {"oneOf": [ref("move"), ref("amounts"), ref("selection")]},
            "minItems": 1,
        },
        "move": _move(game.grammar, sample),
        **_cards(game.grammar.pack),
    }
    _fit_to_game(made, game, sample)
    first = (*_MESSAGES.values(), "answer", "view", "events", "event", "legal", "move", "options")
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"{game.title}: a line sent to a bot",
        "description": "A bot reads `start`, each `turn` and then `end`, and gives each turn an `answer`.",
        "oneOf": [ref(name) for name in _MESSAGES.values()],
        "$defs": {name: made[name] for name in first} | made,
    }


def _event_types(game: AnyGame, sample: _Sample) -> list[type[Event]]:
    # A game that leaves its dealing to croupier need not list those events.
    dealing = () if sample.event_types.isdisjoint(CARD_EVENTS) else CARD_EVENTS
    return list(dict.fromkeys((*game.event_types, *dealing, *TABLE_EVENTS)))


def _from_types(game: AnyGame, sample: _Sample, events: list[type[Event]]) -> dict[str, Schema]:
    views = {kind: f"view-{number}" for number, kind in enumerate(sample.view_types, start=1)}
    names: dict[type[Struct], str] = {
        **_MESSAGES,
        Answer: "answer",
        Seen: "event",
        Amounts: "amounts",
        Selection: "selection",
        type(sample.options): "options",
        game.before_type: "before",
        **{kind: kind.type for kind in events},
    }
    masked = [kind for kind in events if kind.seen_by not in _SHOWN_WHOLE]
    made = definitions(dict([*names.items(), *views.items()]), hiding=[*views, *masked])
    # The messages are declared with these base types, for which the game's own stand in.
    for base in (Struct, Event, View):
        made.pop(base.__name__, None)
    made["view"] = made.pop("view-1") if len(views) == 1 else {"anyOf": [*map(ref, views.values())]}
    return made


def _fit_to_game(made: dict[str, Schema], game: AnyGame, sample: _Sample) -> None:
    """Narrow the fields that are declared for any game, or for the log, to what this game's seats get."""
    seat = {"type": "integer", "minimum": 1, "maximum": max(game.seat_counts)}
    address = {"type": "string", "description": "The table, such as `league/r1/t2`."}
    verb = {"enum": list(game.grammar.verbs)}
    of_game = {"game": {"const": game.id}, "options": ref("options")}
    narrowed: dict[str, dict[str, Schema]] = {
        "start": {"address": address, "seat": seat, "seats": {"enum": list(game.seat_counts)}, **of_game},
        "turn": {
            "address": address,
            "seat": seat | {"description": "Where the bot sits in this hand."},
            "view": ref("view"),
            "events": ref("events"),
            "legal": ref("legal"),
            "default": ref("move"),
        },
        "end": {"address": address, "events": ref("events")},
        "answer": {"move": ref("move")},
        "amounts": {"verb": verb},
        "selection": {"verb": verb},
        TableSeated.type: of_game,
        HandStarted.type: {"before": ref("before")},
    }
    for name, fields in narrowed.items():
        properties = made[name]["properties"]
        for field, schema in fields.items():
            about = properties[field].get("description")
            properties[field] = {"description": about, **schema} if about else schema
    for name, secrets in _NEVER_SENT.items():
        for field in secrets:
            del made[name]["properties"][field]
    # Games that share a type of options have defaults of their own.
    for field, default in msgspec.json.decode(msgspec.json.encode(sample.options)).items():
        made["options"]["properties"][field]["default"] = default
    made["options"]["description"] = "The table's house rules."
    made["before"]["description"] = "What earlier hands carry into this one."
    del made["answer"]["additionalProperties"]


def _event(seen: Schema, events: list[type[Event]]) -> Schema:
    return seen | {
        "description": "One event as the seat saw it. Its `data` is defined under the name of its `type`.",
        "properties": {
            "n": {"type": "integer", "minimum": 1, "description": "Its place among those the seat has seen."},
            "type": {"enum": [kind.type for kind in events]},
            "data": {"type": "object"},
        },
        "oneOf": [{"properties": {"type": {"const": kind.type}, "data": ref(kind.type)}} for kind in events],
    }


def _move(grammar: Grammar, sample: _Sample) -> Schema:
    return {
        "description": "A move in its standard spelling. `legal` says which of these are allowed now.",
        "type": "string",
        "anyOf": [
            {
                "title": verb,
                "description": f"Takes {syntax.takes}.",
                "pattern": f"^{_literal(verb)}{_words_pattern(syntax, grammar.pack)}$",
                "examples": _examples(verb, grammar, sample),
            }
            for verb, syntax in grammar.verbs.items()
        ],
    }


def _words_pattern(syntax: Syntax, pack: Pack) -> str:
    return syntax.pattern.replace("<card>", _card_pattern(pack)).replace("<suit>", _any_of(list(pack.suits)))


def _examples(verb: str, grammar: Grammar, sample: _Sample) -> list[str]:
    """Return moves that were played, or else well-formed ones, for a verb that needs luck or a house rule."""
    if played := sample.moves[verb]:
        # One of each length comes first, so that `play 1E` is shown as well as `play 1E down`.
        by_length = {len(move.split()): move for move in played}
        return list(dict.fromkeys([*sorted(by_length.values(), key=len), *played]))[:MOST_EXAMPLES]
    for words in ("", "10", grammar.pack.cards[0], *grammar.pack.suits):
        with suppress(BadInput):
            return [grammar.read(f"{verb} {words}").text]
    return []


def _cards(pack: Pack) -> dict[str, Schema]:
    card, examples = _card_pattern(pack), [pack.cards[0], pack.cards[-1]]
    spelling = f"its rank, then its suit: {', '.join(f'{s} {name}' for s, name in pack.suits.items())}"
    return {
        FACE_UP: {
            "description": f"A card, as {spelling if any(pack.suits) else 'its number'}.",
            "type": "string",
            "pattern": f"^{card}$",
            "examples": examples,
        },
        CARD: {
            "description": f"A card, or `{HIDDEN}` for one that is face down.",
            "type": "string",
            "pattern": f"^({card}|{_literal(HIDDEN)})$",
            "examples": [*examples, HIDDEN],
        },
    }


def _card_pattern(pack: Pack) -> str:
    suits = list(pack.suits)
    ranks = [card.removesuffix(suits[0]) for card in pack.cards[: len(pack.cards) // len(suits)]]
    return _any_of(ranks) + _any_of(suits)


def _any_of(words: list[str]) -> str:
    if all(len(word) == 1 and word.isalnum() for word in words):
        return f"[{''.join(words)}]"
    return f"({'|'.join(map(_literal, words))})" if any(words) else ""


def _literal(text: str) -> str:
    # `re.escape` also escapes a hyphen, which JavaScript's patterns refuse.
    return re.sub(r"[\\^$.*+?()[\]{}|]", r"\\\g<0>", text)
