"""The Python API is what its page says: a method for each command, with its flags as keywords."""

import inspect
import json
import keyword
import re
from decimal import Decimal
from pathlib import Path

import pytest

import croupier
from croupier.api.flags import in_keywords
from croupier.cli.commands import COMMANDS, command_named
from croupier.cli.session import built
from support import ROOT
from support.stores import bots, play_out, real_cards

NEED_A_TERMINAL = {"demo", "desk", "play", "serve"}
GIVEN_TO_OPEN = {"db", "by", "verbose", "log-json", "help"}
CHOOSE_THE_OUTPUT = {"json", "csv", "output", "html", "only", "by-name", "step"}
METHODS = {
    name: name.replace("-", "_").replace("import", "import_") for name in COMMANDS.keys() - NEED_A_TERMINAL
}


@pytest.fixture
def club():
    with croupier.open("croupier.db") as opened:
        yield opened


def test_a_club_has_a_method_for_each_command_and_no_other():
    assert {name for name in dir(croupier.Club) if not name.startswith("_")} == {*METHODS.values(), "close"}


@pytest.mark.parametrize("name", sorted(METHODS))
def test_a_method_has_a_docstring_a_place_on_the_page_and_a_keyword_for_each_flag(name):
    method = getattr(croupier.Club, METHODS[name])
    assert inspect.getdoc(method)
    assert f"`{METHODS[name]}(" in (ROOT / "docs/python.md").read_text(encoding="utf-8")
    flags = {
        flag[2:]
        for option in built(command_named(name)).params
        for flag in option.opts
        if flag.startswith("--")
    }
    flags -= GIVEN_TO_OPEN | CHOOSE_THE_OUTPUT | ({"force"} if flags & {"html", "csv"} else set())
    flags -= {"url", "for"} if name == "tables" else set()  # They choose what is printed.
    keywords = {flag.replace("-", "_") + ("_" if keyword.iskeyword(flag) else "") for flag in flags}
    if name == "new":
        keywords -= {*re.findall(r"`(\w+)`", (ROOT / "docs/settings.md").read_text(encoding="utf-8"))}
    assert keywords <= inspect.signature(method).parameters.keys()


def test_flags_that_are_named_unlike_their_parameters(club):
    Path("cup.toml").write_text('game = "truco"\nentrants = "team"\n', encoding="utf-8")
    club.new("cup", from_="cup.toml", set={"real_cards": True}, option={"target": 15}, table_size=2)
    club.enter("cup", "Aces", members="Ann,Bo,Cy")
    club.enter("cup", "Di & Ed")
    club.reserve("cup", "Cy", for_="Bo")
    (table,) = club.pair("cup", table=["Di & Ed,Aces"]).tables
    assert table.seats == ("Di", "Ann", "Ed", "Cy")
    assert club.result(table.address, {"Di": 15, "Aces": 3}, place={"Di": 1}).tables[0].marks == ("stated",)
    with pytest.raises(TypeError, match="not both"):
        club.reserve("cup", "Bo", replaces="Cy", for_="Cy")


def test_flags_that_choose_what_a_command_does(club):
    bots(club)
    assert club.token(director=True) != club.token(director=True)
    assert club.token("cup", "random-1", url="https://club.example/").startswith("https://club.example/play#")
    assert club.standings("cup", explain="random-1").standing.name == "random-1"
    club.export("cup", output="hands.jsonl", hands=True)
    assert list(map(json.loads, Path("hands.jsonl").read_bytes().splitlines())) == list(club.export("cup"))
    real_cards(club, ["Bob", "Cy"], "one")
    real_cards(club, ["Robert"], "two")
    assert club.player("Bob", merge_into="Robert").address == "one"


def test_a_python_caller_is_told_keywords_and_a_terminal_flags(club, terminal):
    real_cards(club, "AB")
    club.pair("cup")
    play_out(club, ord)
    with pytest.raises(croupier.Refused) as refused:
        club.result("cup/r1/t1", {"A": 1, "B": 0})
    assert all(
        "correct=True" in text and "--" not in text for text in (str(refused.value), refused.value.reason)
    )
    assert "--correct" in terminal.error("result cup/r1/t1 A=1 B=0", 1)
    club.pair("cup")
    assert "correct=True" in club.withdraw("cup", "A").notes[-1]
    bots(club, "dealt")
    with pytest.raises(croupier.BadInput, match="until=1 shows"):
        list(club.replay("dealt/r1/t1/h2", until=1))


def test_what_somebody_typed_is_not_reworded():
    said = 'Nobody is named "--force". cmd:python bot.py --file x cannot start'
    assert in_keywords(said) == said


def test_log_lines_name_their_command_and_tournament(club, terminal):
    real_cards(club)
    lines = list(map(json.loads, terminal.run("-vv --log-json pair cup").stderr.splitlines()))
    assert {line["command"] for line in lines} == {"pair"}
    assert next(line for line in lines if line["event"] == "committed")["tournament"] == "cup"


@pytest.fixture
def seated(club):
    real_cards(club, ["Ann", "Bo"], game="truco")
    club.pair("cup")
    return club


def test_whole_numbers_may_come_as_floats_and_switches_as_numbers(seated):
    seated.result("cup/r1/t1", {"Ann": 30.0, "Bo": Decimal(10)})
    seated.penalty("cup", "Ann", reason="late", score=-5.0)
    seated.enter("cup", "Cy", rating=1500.0, stand_in=1)
    seated.fix_table("cup", "Ann", 2.0)
    seated.ruling("cup", seated.dispute("cup/r1/t1", "Bo", "x").dispute, "x", adjust={"Bo": 5.0})
    assert [(row.name, row.score) for row in seated.standings("cup")][:2] == [("Ann", 25), ("Bo", 15)]
    assert seated.verify().ok


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (
            lambda club: club.result("cup/r1/t1", {"Ann": 29.5, "Bo": 1}),
            "29.5 is not a whole number",
        ),
        (lambda club: club.result("cup/r1/t1", {"Ann": float("nan"), "Bo": 1}), "not nan"),
        (lambda club: club.result("cup/r1/t1", {"Ann": 10**5000, "Bo": 1}), "up to 30 digits"),
        (lambda club: club.result("cup/r1/t1", {"Ann": "30", "Bo": 1}), "not this str"),
        (lambda club: club.enter("cup", "Cy", id=77), "id: give text, not this int"),
        (lambda club: club.enter("cup", ["Cy", "Di"]), "names: give text, not this list"),
        (lambda club: club.withdraw("cup", "Bo", disqualify="no"), "True or False"),
        (lambda club: club.new("other", "truco", set=["fee=3"]), "give a dict"),
        (lambda club: club.new("other", "truco", fee=10**5000), "digits at most"),
    ],
)
def test_an_argument_of_the_wrong_type_is_bad_input_and_writes_nothing(seated, call, cause):
    before = list(seated.events())
    with pytest.raises(croupier.BadInput, match=cause):
        call(seated)
    assert list(seated.events()) == before
