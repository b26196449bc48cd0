"""Options, presets and invalid records (CA-2 to CA-7, CA-30). The tables are read from the rule sheet."""

import json
import re

import pytest

from croupier.domain.errors import BadInput, InvalidRecord
from croupier.infra.plugins import find_game
from croupier.infra.rule_sheets import clauses_of
from support.hands import verdict

GAMES = ("blackjack", "spanish-21", "pontoon-australian", "pontoon-online", "calicojack")
ROUND = {"game": "blackjack", "deal": {"1": "9S 7S", "house": "5D KD"}}
CALICO = {"game": "calicojack", "deal": {"1": "9 9", "house": "9 9"}, "moves": ["1 bet 100", "1 stay"]}


def rows(clause):
    lines = [
        line for line in clauses_of(find_game("blackjack"))[clause].splitlines() if line.startswith("| `")
    ]
    return [[cell.strip() for cell in re.sub('[`"]', "", line).split("|")[1:-1]] for line in lines]


def value(text):
    try:
        return json.loads(text)
    except ValueError:
        return text


def written(game, **given):
    return json.loads(json.dumps(game.record_options(game.read_options(given, 1))))


@pytest.mark.parametrize(("column", "game_id"), list(enumerate(GAMES, start=2)))
def test_the_defaults_are_those_of_the_rule_sheet_and_so_are_the_fixed_options(column, game_id):
    game, defaults, fixed = find_game(game_id), {}, set()
    for row in rows("CA-2"):
        for name, cell in zip(row[0].split(", "), row[column].split(", "), strict=True):
            defaults[name] = value(cell.strip("()"))
            if cell.startswith("("):
                fixed.add(name)
    assert written(game) == written(game, **defaults) == defaults
    assert {option.name for option in game.option_help() if option.values.startswith("only")} == fixed


@pytest.mark.parametrize(("game_id", "preset", "sets"), rows("CA-3"))
def test_a_preset_sets_what_the_sheet_says_and_nothing_else(game_id, preset, sets):
    game = find_game(game_id)
    changes = {name: value(text) for name, text in re.findall(r"(\w+) = (\[.*\]|[^,]+)", sets)}
    assert written(game, preset=preset.split()[0]) == written(game) | changes


def test_a_named_option_overrides_the_preset_and_may_come_as_text():
    options = find_game("blackjack").table_options({"cut-after": "2,4", "preset": "Elimination"}, 7)
    assert (options.cut_after, options.hands) == ((2, 4), 30)


def test_a_table_where_nobody_could_bet_is_refused_but_a_record_may_bring_its_own_stacks():
    with pytest.raises(BadInput, match="less than min_bet"):
        find_game("blackjack").table_options({"chips": 9}, 2)
    assert verdict({**ROUND, "options": {"chips": 9}, "before": {"stacks": [10]}}).to_move == 1


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"options": {"deck": 1}}, 'no "deck"'),
        ({"options": {"decks": 9}}, "options.decks"),
        ({"options": {"decks": True}}, "options.decks"),
        ({"options": {"stand_min": False}}, "options.stand_min"),
        ({"options": {"cut_after": [0]}}, "options.cut_after"),
        ({"options": {"rescue": True}}, "fixes it at false"),
        ({"options": {"preset": "genting"}}, "no preset"),
        ({"options": {"preset": ["elimination"]}}, "no preset"),
        ({"options": {"penetration": 50}}, "setting of a match"),
        ({"options": {"surrender": "early"}}, "needs hole"),
        ({"options": {"min_bet": 501}}, "more than max_bet"),
        ({"options": {"bet_unit": 4}}, "multiple of bet_unit"),
        ({"options": {"hole": "none"}}, "deal.house"),
        ({"before": {"scores": [0]}}, 'no "scores"'),
        ({"before": {"stacks": [-1]}}, "before.stacks"),
        ({"before": {"stacks": [9]}}, "no seat is in"),
        ({"before": {"stacks": [10, 10]}}, "one for each"),
        ({"deal": {"1": "9S", "house": "5D KD"}}, "deal.1"),
        ({"deal": {"2": "9S 7S", "house": "5D KD"}}, "deal.1"),
        ({"deal": {"1": "9S 7S", "house": "5D KD", "widow": ""}}, "no pile"),
        ({"before": {"stacks": [0, 10]}, "deal": {"1": "2S 3S", "2": "9S 7S", "house": "5D KD"}}, "deal.1"),
        ({"options": {"decks": 1}, "deal": {"1": "9S 7S", "house": "5D KD", "stock": "9S"}}, "only 1 of 9S"),
        ({"game": "spanish-21", "deal": {"1": "TS 7S", "house": "5D KD"}}, "no TS"),
        ({"moves": ["1 stand", "1 fold"]}, "not a verb"),
        ({"moves": ["2 bet 10"]}, "no seat 2"),
        ({"moves": ["1 bet"]}, "one number"),
        ({"moves": ["1 split 10"]}, "takes nothing"),
        ({"moves": ["1 double -5"]}, "not a number"),
        ({"moves": ["1 bet 10", "1 stand"]}, "deal.stock"),
        ({**CALICO, "options": {"max_bet": 1000}}, "both 100 or both 1000"),
        ({**CALICO, "deal": {"1": "12 1", "house": "9 9"}}, "first card is 1 to 11"),
        ({**CALICO, "deal": {"1": "9 9", "house": "9 10"}}, "second card is 1 to 9"),
        ({**CALICO, "deal": {"1": "9 9", "house": "9 9", "stock": "23"}}, "not a card"),
        ({**CALICO, "deal": {"1": "9 8", "house": "5 5", "stock": "12"}}, "cannot be drawn"),
        ({**CALICO, "deal": {"1": "9 9", "house": "5 5", "stock": "11"}}, "cannot be drawn"),
        ({**CALICO, "deal": {"1": "9 9", "house": "5 5", "stock": "15"}}, "cannot be drawn"),
        (
            {**CALICO, "options": {"draws": "uniform"}, "deal": {"1": "9 9", "house": "5 5", "stock": "12"}},
            "cannot be drawn",
        ),
        (
            {**CALICO, "deal": {"1": "5 5", "house": "5 5", "stock": "11"}, "moves": ["1 bet 100", "1 hit"]},
            "cannot be drawn",
        ),
    ],
)
def test_an_invalid_record_is_refused_with_its_cause(changes, cause):
    with pytest.raises(InvalidRecord, match=cause):
        verdict(ROUND | changes)


def test_an_illegal_move_comes_before_a_card_that_is_missing():
    assert verdict({**ROUND, "moves": ["1 bet 10", "1 double 5"]}).rule == "CA-18"


@pytest.mark.parametrize(("summary", "payouts"), [({"bet": 10}, {"payouts": [10]}), ({}, {})])
def test_a_score_line_has_payouts_and_an_empty_summary(summary, payouts):
    with pytest.raises(InvalidRecord):
        verdict({"game": "blackjack", "summary": summary, **payouts})
