"""`referee` on files as people write them, and on broken ones."""

import json
import sys
import tomllib
from pathlib import Path

import pytest

from support import ROOT

CLEAN = (ROOT / "examples/hands/made-in-spades.toml").read_text(encoding="utf-8")
RECORD = tomllib.loads(CLEAN)
SYMBOLS = str.maketrans({"S": "♠\ufe0f", "H": "♥", "D": "♦", "C": "♣"})


def written(content, name="hand.json"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return f"referee {name}"


def with_cards(change):
    moves = [" ".join([*move.split()[:2], *map(change, move.split()[2:])]) for move in RECORD["moves"]]
    return json.dumps(
        RECORD | {"deal": {pile: change(cards) for pile, cards in RECORD["deal"].items()}, "moves": moves},
        ensure_ascii=False,
    )


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (b"\xef\xbb\xbf" + CLEAN.replace("\n", "\r\n").encode(), "hand.toml"),
        (CLEAN.encode("utf-16"), "hand.txt"),
        (f"# José\n{CLEAN}".encode("cp1252"), "hand.toml"),
        (CLEAN.lower(), "hand.toml"),
        (CLEAN.upper(), "HAND.TOML"),
        (json.dumps(RECORD, indent=2), "hand"),
        (with_cards(lambda cards: cards.replace("T", "10").replace(" ", ", ")), "hand.json"),
        (with_cards(lambda cards: cards.translate(SYMBOLS)), "hand.json"),
        (
            json.dumps(RECORD | {"deal": {pile: cards.split() for pile, cards in RECORD["deal"].items()}}),
            "hand.json",
        ),
    ],
    ids=range(9),
)
def test_a_record_reads_like_a_clean_one(terminal, content, name):
    assert terminal.json(written(content, name))["payouts"] == [60, -30, -30]


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (CLEAN.replace("moves = [", "moves = "), "hand.toml", "line 3"),
        ('{"game":\n"truco",}', "hand.json", "line 2"),
        ("", "hand.json", "is empty"),
        (bytes(range(256)), "hand.json", "not text"),
        (CLEAN.encode("utf-16")[:-1], "hand.toml", "cut short"),
        (json.dumps(RECORD), "hand.toml", "not valid TOML"),
        ("{}\n{}\n", "hands.json", "suffix .jsonl"),
        (json.dumps(RECORD | {"address": "\ud800"}), "hand.json", "not text"),
        ("[" * 17 + "]" * 17, "hand.json", "nested"),
        ("a = {b" + '."!"' * 100_000 + " = 1}", "hand.toml", "nested"),
        ("[" * 100_000, "hand.json", "nested"),
        ("a = " + "[" * 100_000, "hand.toml", "nested"),
        ("a" + ".a" * 100_000 + " = 1", "hand.toml", "nested"),
        (json.dumps(RECORD | {"address": "x" * 1_000_000}), "hand.json", "1 MB"),
        ('{"game": "truco", "game": "truco"}', "hand.json", "given twice"),
        ('{"dealer": ' + "9" * 9000 + "}", "hand.json", "too long"),
        (CLEAN.replace('2 = "TS', '2 = "1S'), "hand.toml", 'deal.2: "1S" is not a card'),
        (CLEAN.replace('2 = "TS', '2 = "AS'), "hand.toml", "deal.2: the pack has only 2 of AS"),
        (CLEAN.replace("2 pass", "2 pass now"), "hand.toml", "moves, move 2"),
        (json.dumps(RECORD | {"dealer": True}), "hand.json", "dealer"),
        (json.dumps(RECORD | {"move": []}), "hand.json", 'Did you mean "moves"'),
        (json.dumps(RECORD | {"options": {"min_bid": "250"}}), "hand.json", "options.min_bid"),
    ],
    ids=range(22),
)
def test_a_broken_record_gets_exit_2_and_its_line_or_key(terminal, content, name, cause):
    assert cause in terminal.error(f"{written(content, name)} --json", 2)


@pytest.mark.parametrize(
    ("content", "count"),
    [
        (CLEAN, 1),
        (json.dumps(RECORD), 1),
        (json.dumps(RECORD, indent=2), 1),
        (f"{json.dumps(RECORD)}\n" * 3, 3),
    ],
    ids=["TOML", "JSON", "indented JSON", "JSON lines"],
)
def test_standard_input_takes_every_form(terminal, content, count):
    verdicts = terminal("referee - --json", typed=content).splitlines()
    assert [json.loads(verdict)["payouts"] for verdict in verdicts] == [[60, -30, -30]] * count


def test_a_record_in_utf_8_is_judged_without_loading_chardet(terminal, monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    assert terminal.json(written(f"# José\n{CLEAN}", "hand.toml"))["payouts"] == [60, -30, -30]


def test_each_line_gets_a_verdict_and_the_worst_gives_the_status(terminal):
    records = [RECORD | {"moves": []}, RECORD | {"moves": ["2 pass"]}, RECORD | {"payouts": [0, 0, 0]}]
    good = "".join(json.dumps(record) + "\n" for record in records)
    unfinished, illegal, disputed = terminal.lines(written(good, "hands.jsonl"), status=1)
    assert (unfinished["to_move"], illegal["move"], illegal["rule"], disputed["agrees"]) == (
        1,
        1,
        "PN-3",
        False,
    )
    verdicts = terminal.lines(written(f"{'x' * 2_000_000}\n\n{{}}\n{good}", "hands.jsonl"), status=2)
    assert [verdict.get("line") for verdict in verdicts] == [1, 3, None, None, None]
