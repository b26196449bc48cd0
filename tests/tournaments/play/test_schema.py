"""The printed schema fits all that a bot is sent, describes it, and fits nothing else."""

import json
import runpy
from copy import deepcopy
from enum import StrEnum
from functools import cache
from random import Random

import jsonschema_rs
import pytest
from msgspec import UNSET, UnsetType
from msgspec.structs import astuple, replace

import croupier
from croupier import plugin as cp
from croupier.domain.engine.fields import shapes
from croupier.domain.table import events as ev
from croupier.domain.table.results import Result
from croupier.infra.plugins import find_game, game_ids
from croupier.testing import Conformance
from croupier.testing.tables import as_json, new_table, play_at_random, some_values
from croupier.tournaments.play.bots import End, Start
from croupier.tournaments.play.guests import FunctionBot, place_at
from croupier.tournaments.play.schema.messages import bot_schema
from support import ROOT
from support.bots import fitting_event_types, logged_lines, logging_program

each_game = pytest.mark.parametrize("game", game_ids())


@cache
def schema_of(game):
    return croupier.games(game, schema=True)


@cache
def validator(game, name):
    schema = schema_of(game)
    part = {"$defs": schema["$defs"], "$ref": f"#/$defs/{name}"} if name else schema
    return jsonschema_rs.Draft202012Validator(part)


def fits(game, value, name=None):
    return validator(game, name).is_valid(value)


def messages(table, seed=0, hands=1, then=()):
    """Yield what the bots in all the seats are sent during random play."""
    seats = range(1, table.seats + 1)
    bots = [FunctionBot(None, place_at("cup/r1/t1", table, seat), [table.seated]) for seat in seats]
    yield as_json(Start("cup/r1/t1", table.game.id, table.options, table.seats, table.seats))
    for step in play_at_random(table, Random(seed), hands):
        for bot in bots:
            bot.watch(step.events)
        if seat := table.to_move:
            yield as_json(bots[seat - 1].turn(table.hand, seat))
    for bot in bots:
        bot.watch(then)
        yield as_json(End("cup/r1/t1", bot.news()))


def tables(game):
    """Yield a table of each size, and one for each value of each house rule."""
    for seats in game.seat_counts:
        yield new_table(game, seats, key=seats)
    rules = [
        (name, value) for name, shape in shapes(game.options_type).items() for value in some_values(shape)
    ]
    for key, (name, value) in enumerate(rules):
        for seats in Random(key).sample(game.seat_counts, len(game.seat_counts)):
            try:
                yield new_table(game, seats, {name: value}, key)
            except croupier.BadInput:
                continue
            break


def first_turn(game):
    found = find_game(game)
    return next(line for line in messages(new_table(found, found.usual_seats[0])) if line["type"] == "turn")


@each_game
def test_every_message_fits_at_each_size_and_under_each_house_rule(game):
    sent = (line for seed, table in enumerate(tables(find_game(game))) for line in messages(table, seed))
    assert {"table-seated", "hand-started", "payout-made"} < fitting_event_types(schema_of(game), sent)


def play_duplicate(club, game, bot):
    club.new("cup", game, duplicate=True, deals=1, rounds=1, seed=3)
    club.enter("cup", "Guest", bot=bot)
    club.enter("cup", bots=max(find_game(game).usual_seats[0] - 1, 1))
    club.run("cup")


@each_game
def test_every_turn_fits_at_duplicate_and_in_a_simulation(club, game):
    turns = []

    def bot(turn):
        turns.append(as_json(turn))
        return turn.default

    play_duplicate(club, game, bot)
    assert any("order" in event["data"] for turn in turns for event in turn["events"])
    croupier.simulate(game, hands=2, bots=[bot], seed=1)
    assert "hand-settled" in fitting_event_types(schema_of(game), turns)


@pytest.mark.parametrize("game", ["pinochle-two-handed", "truco", "pontoon", "blackjack"])
def test_every_line_that_a_faulty_program_reads_fits(club, game):
    once_illegal = "if any(e['n'] == 1 for e in message['events']): message['default'] = 'nonsense'"
    play_duplicate(club, game, logging_program(once_illegal))
    lines = logged_lines()
    assert {line["type"] for line in lines} == {"start", "turn", "end"}
    assert "fault-recorded" in fitting_event_types(schema_of(game), lines)


def test_the_tables_own_events_fit_as_a_seat_sees_them():
    rare = [
        ev.HandStarted(2, 1, {"score": [3, 4], "previous": "redonda"}, entropy=("mine", "yours")),
        ev.HandStarted(
            3, 2, {"score": [3, 4], "previous": "none"}, paper=ev.Paper({"1": ("1E",)}, dispute=1)
        ),
        ev.EntropyGiven(1, "mine"),
        ev.FaultRecorded(1, "it hung", "Traceback"),
        ev.ScoresAmended(1, (2, -2)),
        ev.TimeCalled(3),
        ev.PlayerLeft(2, "resigned"),
        ev.ClockStopped(),
        ev.ClockStarted(1_700_000_000_000_000),
        ev.HandTakenBack(1, (1, 0)),
        ev.TableFinished(Result((1, 2), (30, 12), by_deal=((1, 2),), time_outs=(0, 3))),
        ev.TableStruck("unseated"),
    ]
    sent = messages(new_table(find_game("truco"), 2), then=rare)
    assert fitting_event_types(schema_of("truco"), sent) > {kind.type for kind in ev.TABLE_EVENTS}


@each_game
def test_the_view_the_events_and_the_verbs_are_all_described(game):
    jsonschema_rs.meta.validate(schema_of(game))
    parts = schema_of(game)["$defs"]
    for name in {"view", "SeatView", "HandView", "Play"} & parts.keys():
        assert [field for field, part in parts[name]["properties"].items() if "description" not in part] == []
    assert [
        name for name in parts["event"]["properties"]["type"]["enum"] if "description" not in parts[name]
    ] == []
    grammar = find_game(game).grammar
    assert [verb["title"] for verb in parts["move"]["anyOf"]] == list(grammar.verbs)
    for verb in parts["move"]["anyOf"]:
        assert {grammar.read(example).verb for example in verb["examples"]} == {verb["title"]}
        assert jsonschema_rs.is_valid({"items": verb}, verb["examples"])


@each_game
def test_no_other_games_first_turn_fits(game):
    turn = first_turn(game)
    assert [other for other in game_ids() if fits(other, turn)] == [game]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda turn: turn.update(extra=1),
        lambda turn: turn.update(seat="1"),
        lambda turn: turn.update(seat=7),
        lambda turn: turn.update(default="bid 250"),
        lambda turn: turn.update(legal=["play AS"]),
        lambda turn: turn.update(legal=["quiero flor"]),
        lambda turn: turn.update(view=first_turn("blackjack")["view"]),
        lambda turn: turn["view"].pop("stake"),
        lambda turn: turn["view"].update(hand=["8E"]),
        lambda turn: turn["view"].update(hand=["?"]),
        lambda turn: turn["view"]["seats"][0].update(extra=1),
        lambda turn: turn["events"][0]["data"].update(key="00"),
        lambda turn: turn["events"][0]["data"]["options"].update(target="30"),
        lambda turn: turn["events"][1]["data"]["before"].update(extra=1),
        lambda turn: turn["events"][2].update(type="truco.folded"),
        lambda turn: turn["events"][2].update(type="pinochle.hand-dealt"),
    ],
)
def test_a_spoilt_turn_does_not_fit(spoil):
    turn = first_turn("truco")
    spoil(spoilt := deepcopy(turn))
    assert fits("truco", turn)
    assert not fits("truco", spoilt)


def test_a_card_may_be_hidden_only_where_the_rules_hide_one():
    assert fits("truco", {"seat": 1, "card": "?", "down": True}, "truco.card-played")
    assert not fits("truco", {"number": 1, "seat": 1, "card": "?"}, "truco.trick-won")


def test_an_answer_is_a_move_and_is_not_a_line_sent_to_a_bot():
    assert fits("truco", {"move": "play 1E down", "note": "ignored"}, "answer")
    assert not fits("truco", {"move": "play"}, "answer")
    assert not fits("truco", {"move": "play 1E"})


def nap_with(change):
    """Return the example game, with a change made to each of its views."""
    nap = runpy.run_path(str(ROOT / "examples/nap/croupier_nap/__init__.py"))

    class Changed(nap["NapHand"]):
        def view(self, viewer):
            return change(super().view(viewer))

    nap["GAME"].hand_type = Changed
    return nap["GAME"]


class Mood(StrEnum):
    CALM = "calm"


class RichView(cp.DealtView, frozen=True):
    mood: Mood = Mood.CALM
    """How the table feels."""
    piles: dict[int, cp.Cards] = {}  # noqa: RUF012
    last: cp.CardPlayed | UnsetType = UNSET


def test_an_outside_games_own_view_is_described_with_no_code_of_its_authors():
    game = nap_with(lambda view: RichView(*astuple(view), piles={1: ("?", "AS")}))
    schema = bot_schema(game)
    assert "nap.passed" in fitting_event_types(schema, messages(new_table(game, 4), hands=3))
    assert schema["$defs"]["view"]["properties"]["mood"]["description"] == "How the table feels."


def test_the_conformance_suite_fails_a_view_that_is_not_as_its_type_says():
    suite = Conformance()
    suite.game = nap_with(lambda view: replace(view, caption=None))
    with pytest.raises(AssertionError, match=r"DealtView does not fit its type.*caption"):
        suite.test_what_a_bot_is_sent_fits_its_declared_types()


def test_the_command_prints_the_schema_and_wants_a_game(terminal):
    assert (
        json.loads(terminal("games truco --schema"))
        == terminal.json("games truco --schema")
        == schema_of("truco")
    )
    assert "name one: blackjack" in terminal.error("games --schema", 2)
    assert 'Did you mean "truco"?' in terminal.error("games truko --schema", 2)
