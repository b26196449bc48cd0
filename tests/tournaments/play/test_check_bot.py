"""check-bot: the turns that it finds, the mistakes that it names, and its agreement with `run`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import croupier
from croupier.tournaments.play import guests
from croupier.tournaments.play.checking import check, mistakes, turns
from support.bots import against_basic, faults, program

GAMES = [game.id for game in croupier.games()]
EXAMPLE = Path(__file__).parents[3] / "examples" / "bot.py"
EVERYTHING = {
    "blackjack": ({"surrender": "late"}, None),
    "pinochle-auction": ({"bidding": "first_300"}, None),
    "pontoon": ({"bank": "won", "sell_bank": "any"}, None),
    "pontoon-shoot": ({"bank": "won", "sell_bank": "any"}, None),
    "truco": ({}, 4),
}
"""The options and seats that bring into play the verbs that a game leaves out by default."""
RULED_OUT = {
    "blackjack": "rescue",
    "calicojack": "insure decline double rescue split surrender",
    "pontoon-australian": "insure decline",
    "pontoon-online": "insure decline rescue surrender",
}
"""The house games share a grammar, and these do without a part of it."""


@pytest.fixture
def brief(monkeypatch):
    """A short search, and one conversation for each kind."""
    monkeypatch.setattr(turns, "MOST_MOVES", 300)
    monkeypatch.setattr(check, "EXAMPLES", 1)
    monkeypatch.setattr(check, "TURNS_FROM_THE_DEAL", 20)


def names(found):
    return [mistake.name for mistake in found]


@pytest.mark.parametrize("game", GAMES)
def test_a_bot_that_always_passes_is_offered_every_verb_and_misses_no_event(game, monkeypatch):
    monkeypatch.setattr(turns, "MOST_MOVES", 2500)
    monkeypatch.setattr(check, "TURNS_FROM_THE_DEAL", 20)
    offered, numbers = set(), {}

    def timid(turn):
        offered.update(move.split()[0] if isinstance(move, str) else move.verb for move in turn.legal)
        numbers.setdefault(turn.address, []).extend(event.n for event in turn.events)
        return turn.default

    found = croupier.check_bot(game, timid, *EVERYTHING.get(game, ()))
    missed = set(croupier.games(game)[0].grammar.verbs) - offered
    assert found.ok
    assert all(kind.tries for kind in found.kinds)
    assert missed == set(found.never_offered) == set(RULED_OUT.get(game, "").split())
    assert all(seen == list(range(1, len(seen) + 1)) for seen in numbers.values())


def test_a_mistake_at_a_rare_turn_is_found_with_its_rule(brief):
    found = croupier.check_bot("blackjack", lambda turn: "hit" if "decline" in turn.legal else turn.default)
    (mistake,) = found.mistakes
    assert (found.ok, mistake.name, mistake.rule) == (False, "illegal-move", "CA-9")
    assert "decline" in mistake.legal
    assert all(bool(kind.wrong) == ("decline" in kind.turn) for kind in found.kinds)


@pytest.mark.parametrize(
    ("function", "name"),
    [
        (lambda turn: 1 / 0, "crash"),
        (lambda turn: None, "not-text"),
        (lambda turn: "dance", "unreadable-move"),
        (lambda turn: "signal wink", "endless-hand"),
    ],
)
def test_a_functions_mistake_is_named(function, name, brief, monkeypatch):
    monkeypatch.setattr(guests, "MOST_MOVES", 30)
    assert names(croupier.check_bot("truco", function, seats=4).mistakes) == [name]


def answering(text):
    return {"at_turn": f"print({text}, flush=True); continue"}


ANSWER = "json.dumps({'move': message['default']})"
FAULTY = {
    "not-json": answering("message['default']"),
    "wrong-key": answering("json.dumps({'action': message['default']})"),
    "long-line": answering("'x' * 70_000"),
    "stray-output": {"at_turn": "print('thinking')"},
    "crash": {"at_turn": "message['cards']"},
    "too-slow": {"at_turn": "time.sleep(60)"},
    "no-flush": {"at_turn": f"print({ANSWER}); continue"},
    "no-newline": answering(f"{ANSWER}, end=''"),
}


@pytest.mark.parametrize("name", FAULTY)
def test_a_programs_mistake_is_named(name, brief, monkeypatch):
    clock = {}
    if name in mistakes.TIME_OUTS:
        clock = {"move_seconds": 0.2}
        monkeypatch.setattr(guests, "STARTING_SECONDS", 2.0)
    found = croupier.check_bot("calicojack", program(**FAULTY[name]), clock)
    assert (found.ok, names(found.mistakes)) == (False, [name])


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("two-answers", {"at_turn": f"print({ANSWER})"}),
        ("not-json", answering("json.dumps({'move': message['default']}, indent=1)")),
        ("answers-start", {"before": "print('ready', flush=True)"}),
        ("cannot-start", {"before": "import absent"}),
    ],
)
def test_a_mistake_is_not_taken_for_what_follows_from_it(name, code, brief):
    assert names(croupier.check_bot("calicojack", program(**code)).mistakes) == [name]


def test_a_slow_bot_does_not_pass_on_the_extra_time_of_its_first_moves(brief, monkeypatch):
    monkeypatch.setattr(check, "LEISURE_SECONDS", 0)
    monkeypatch.setattr(check, "MOST_TIME_OUTS", 1)
    found = croupier.check_bot("calicojack", program(at_turn="time.sleep(0.4)"), {"move_seconds": 0.05})
    assert names(found.mistakes) == ["too-slow"]


def test_what_only_earns_a_warning_is_no_fault_in_a_run(club, brief):
    bot = program("import atexit; atexit.register(time.sleep, 60); atexit.register(print, 'bye', flush=True)")
    found = croupier.check_bot("calicojack", bot)
    assert (found.ok, names(found.warnings)) == (True, ["answers-end", "no-exit"])
    against_basic(club, bot)
    club.run("cup")
    assert not faults(club)


def test_the_example_bot_passes(terminal, brief):
    found = terminal.json(f"check-bot pinochle-auction 'cmd:{sys.executable} {EXAMPLE}'")
    assert (found["ok"], found["warnings"]) == (True, [])
    assert any("bury CARDS" in kind["turn"] and kind["tries"] for kind in found["kinds"])


def test_a_saved_example_repeats_a_crash_whose_words_stay_text(terminal, brief):
    bot = program(at_turn=r"if 'hit' in message['legal']: sys.exit('\x1b[2Jno hits')")
    said = terminal.run(
        f"check-bot calicojack '{bot}' --examples found --transcript all.jsonl", status=1
    ).stdout
    assert r"\x1b[2Jno hits" in said
    assert "bot.py < found/crash.jsonl" in said
    lines = Path("found/crash.jsonl").read_bytes()
    kept = [json.loads(record)["line"] for record in Path("all.jsonl").read_bytes().splitlines()]
    assert set(lines.decode().splitlines()) < set(kept)
    again = subprocess.run([sys.executable, "bot.py"], input=lines, capture_output=True, check=False)
    assert b"no hits" in again.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"bot": "python bot.py"}, "cmd:python bot.py"),
        ({"seats": 3}, "2, 4 or 6, not 3"),
        ({"options": {"flour": True}}, "flor"),
        ({"options": {"move_seconds": 0}}, "move_seconds"),
    ],
)
def test_bad_input_is_refused(arguments, cause):
    with pytest.raises(croupier.BadInput, match=cause):
        croupier.check_bot("truco", **{"bot": lambda turn: turn.default} | arguments)
