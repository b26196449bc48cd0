"""`analyse`, on files of records and on stored hands."""

import json
import tomllib
from pathlib import Path

import pytest

import croupier
from croupier.projections.history import analysing
from croupier.tournaments.analysis import sampling
from croupier.tournaments.analysis.playouts import comparison
from support import ROOT
from support.endings import CASES, ending
from support.stores import bots, real_cards

HANDS = ROOT / "examples/hands"
MADE, RENEGE, LINE = (
    tomllib.loads((HANDS / f"{name}.toml").read_text(encoding="utf-8"))
    for name in ("made-in-spades", "renege", "score-line")
)
HAND = "cup/r1/t1/h1"


def written(*records):
    Path("hands.jsonl").write_text("".join(f"{json.dumps(each)}\n" for each in records), encoding="utf-8")
    return "analyse hands.jsonl"


def blackjack(cards, *moves):
    deal = {"1": cards, "house": "6S TD", "stock": "TC 9C 8C"}
    return {"game": "blackjack", "deal": deal, "moves": ["1 bet 10", *moves]}


@pytest.fixture
def recorded(club):
    real_cards(club, ["Ann", "Bo", "Cy"], game="pinochle-auction", rounds=1)
    club.pair("cup")
    club.record("cup/r1/t1", HANDS / "made-in-spades.toml")
    return club


def test_each_record_gets_its_line_and_no_store_is_made(terminal):
    cases = [case for case in CASES if case["tricks_left"] <= 4]
    answers = terminal.lines(written(*(case["record"] for case in cases)))
    assert [(each["points"], each["choices"], each["exact"]) for each in answers] == [
        (case["points"], case["choices"], True) for case in cases
    ]
    assert {(each["method"], "no proof of intent" in each["caution"]) for each in answers} == {
        ("solver", True)
    }
    assert [path.name for path in Path().iterdir()] == ["hands.jsonl"]


def test_a_bad_record_does_not_stop_the_rest(terminal):
    command = written({"game": "snap"}, RENEGE, LINE, CASES[0]["record"])
    invalid, illegal, line, good = terminal.lines(command, 2)
    assert (invalid["line"], illegal["rule"]) == (1, croupier.referee(RENEGE).rule)
    assert "score line" in line["skipped"]
    assert good["points"] == 90
    assert "line 4: Move 51: seat 3 to move" in terminal.run(command, 2).stdout
    assert terminal.run(written(RENEGE), 1).stdout.startswith("line 1: ")


def test_standard_input_takes_a_position(terminal):
    typed = (HANDS / "last-five-tricks.toml").read_text(encoding="utf-8").replace("meld =", "# meld =")
    said = terminal("analyse -", typed=typed)
    assert "Whether the bid of 350 is made cannot be said without the meld." in said
    assert "What it pays cannot be said without the meld." in said


def test_past_its_time_it_gives_bounds_and_no_guess(terminal):
    (found,) = terminal.lines(f"{written(ending('pinochle-double-deck', 20, 1))} --seconds 0.01")
    assert (found["points"], found["choices"], found["exact"], found["outcome"]) == (None, {}, False, None)
    assert found["bounds"][0] < found["bounds"][1]
    assert "--seconds" in found["notes"][0]


@pytest.mark.parametrize(
    "flag", ["--seconds 0", "--seconds -1", "--seconds nan", "--seconds inf", "--playouts 1"]
)
def test_a_silly_budget_is_refused(terminal, flag):
    assert flag.split()[0] in terminal.error(f"{written(MADE)} {flag}", 2)


def test_the_marks_account_for_every_point_and_each_better_card_keeps_them(recorded):
    head = recorded.verify("cup").head
    found = recorded.analyse(HAND, playouts=0)
    assert (found.points, found.taken, found.exact, found.methods) == (158, 173, True, ("solver",))
    assert (
        found.points + sum(-each.loss if each.seat == 1 else each.loss for each in found.marks) == found.taken
    )
    for mark in found.marks[-4:]:
        choices = recorded.analyse(HAND, move=mark.move)
        assert choices.played == mark.played == recorded.audit(HAND, move=mark.move).move
        assert (choices.choices[mark.better], choices.choices[mark.played]) == (mark.before, mark.after)
    assert recorded.verify("cup").head == head


def test_a_card_that_decides_the_bid_is_marked_so():
    higher = MADE | {"moves": [move.replace("bid 370", "bid 400") for move in MADE["moves"]]}
    found = croupier.analyse({key: higher[key] for key in higher.keys() - {"payouts"}}, playouts=0)
    assert (found.contract.needs, found.bid_made) == (168, False)
    assert [(mark.move, mark.bid) for mark in found.marks if mark.bid][:2] == [(13, "given"), (18, "lost")]


def test_a_table_lists_a_score_line_as_skipped(recorded, terminal):
    recorded.record(
        "cup/r1/t1", [{"game": "pinochle-auction", "summary": {"ending": "thrown-in"}, "dealer": 1}]
    )
    assert "is a score line" in terminal.error("analyse cup/r1/t1/h2", 1)
    said = terminal("analyse cup/r1/t1 --seconds 0.001")
    assert "There was no time to judge" in said
    assert "cup/r1/t1/h2 is a score line" in said
    assert "no move 99" in terminal.error(f"analyse {HAND} --move 99", 2)
    assert "--move goes with a hand" in terminal.error("analyse cup/r1/t1 --move 1", 2)


def test_a_table_with_no_hand_to_analyse_exits_1(club, terminal):
    real_cards(club, ["Ann", "Bo", "Cy"], game="pinochle-auction")
    club.pair("cup")
    assert "no hands to analyse" in terminal.run("analyse cup/r1/t1", 1).stdout
    club.record("cup/r1/t1", [{"game": "pinochle-auction", "summary": {"ending": "thrown-in"}, "dealer": 3}])
    assert "is a score line" in terminal.run("analyse cup/r1/t1", 1).stdout
    [found] = terminal.lines("analyse cup/r1/t1 --json", 1)
    assert "is a score line" in found["hands"][0]["skipped"]


def test_a_renege_that_was_ruled_on_points_to_its_audit(club, terminal):
    real_cards(club, ["Ann", "Bo", "Cy"], game="pinochle-auction")
    club.pair("cup")
    club.dispute("cup/r1/t1", for_="Ann", reason="a renege", record=HANDS / "renege.toml")
    club.ruling("cup", 1, "PN-23", customary=True)
    assert "Its audit weighs the dispute's evidence" in terminal.error(f"analyse {HAND}", 1)


def test_ctrl_c_at_a_table_keeps_the_hands_that_were_done(club, terminal, monkeypatch):
    bots(club, game="truco", count=2, rounds=1)
    whole, mark_hand = terminal.json("analyse cup/r1/t1 --playouts 8")["hands"], analysing.mark_hand

    def until_the_third(record, *budget):
        if record.address.endswith("/h3"):
            raise KeyboardInterrupt
        return mark_hand(record, *budget)

    monkeypatch.setattr(analysing, "mark_hand", until_the_third)
    said = terminal.run("analyse cup/r1/t1 --playouts 8", 130).stdout
    assert "cup/r1/t1/h2: " in said
    assert f"Only 2 of {len(whole)} hands were done." in said
    [found] = terminal.lines("analyse cup/r1/t1 --playouts 8 --json", 130)
    assert (found["hands"], found["caution"][:8]) == (whole[:2], "Playouts")


def test_a_proof_gives_what_the_store_gives(club, terminal):
    club.new("cup", "truco", rounds=1, seed=1)
    club.enter("cup", "Ann", "Bo", bot="basic")
    club.run("cup")
    club.export("cup/r1/t1", "t1.jsonl")
    flags = "--move 1 --playouts 5"
    assert terminal.json(f"analyse t1.jsonl/h1 {flags}") == terminal.json(f"analyse {HAND} {flags}")
    assert "croupier audit t1.jsonl/h1 --move 1" in terminal(f"analyse t1.jsonl/h1 {flags}")


@pytest.mark.parametrize(("settings", "why"), [({}, "is still in play"), ({"duplicate": True}, "duplicate")])
def test_cards_still_to_be_played_are_not_shown(club, terminal, settings, why):
    club.new("cup", "truco", rounds=1, seed=1, **settings)
    club.enter("cup", "Ann", "Bo", "Cy", "Di")
    club.pair("cup")
    club.view("cup/r1/t1", club.tables("cup")[0].sides[0].entrants[0])
    assert why in terminal.error(f"analyse {HAND}", 1)


def test_playouts_mark_a_blunder_and_not_a_sound_move():
    (mark,) = (
        each for each in croupier.analyse(blackjack("TS TH", "1 hit"), playouts=60).marks if each.move == 2
    )
    assert (mark.better, mark.method) == ("stand", "playouts")
    assert 0 < mark.interval[0] < mark.loss < mark.interval[1]
    assert 2 not in [each.move for each in croupier.analyse(blackjack("TS TH", "1 stand"), playouts=60).marks]


def test_a_record_that_stops_at_a_bid_gets_playouts(terminal):
    (found,) = terminal.lines(f"{written(MADE | {'moves': []})} --playouts 3")
    assert (found["method"], found["exact"], found["points"], found["playouts"]) == (
        "playouts",
        False,
        None,
        3,
    )
    assert all(each["low"] <= each["mean"] <= each["high"] for each in found["figures"])
    assert "pass" in [each["move"] for each in found["figures"]]


def test_ctrl_c_in_the_playouts_stops_the_whole_file(terminal, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(comparison._Budget, "is_enough", interrupt)
    assert "Stopped" in terminal.error(written(blackjack("TS TH"), blackjack("9S 9H")), 130)


def test_a_command_that_writes_nothing_does_not_speak_of_commits(terminal, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(comparison._Budget, "is_enough", interrupt)
    assert terminal.error(written(blackjack("TS TH")), 130).strip() == "Stopped."


def rubbish(*moves):
    return {"game": "truco", "deal": {"1": "1E 7E 3B", "2": "4C 4O 5B"}, "moves": list(moves)}


@pytest.mark.parametrize("moves", [["1 falta-envido"], ["1 play 1E", "2 play 4C", "1 truco"]])
def test_refusing_with_rubbish_is_best_and_costs_the_point_given_away(terminal, moves):
    found = croupier.analyse(rubbish(*moves), playouts=100)
    means = {each.move: each.mean for each in found.figures}
    assert found.measure == "lead"
    assert means["quiero"] < means["no-quiero"] <= -1
    assert "quiero" not in found.best
    assert "Mean lead for seat 2" in terminal(f"{written(rubbish(*moves))} --playouts 5")


def test_an_honest_refusal_gets_no_mark():
    found = croupier.analyse(rubbish("1 play 1E", "2 play 4C", "1 truco", "2 no-quiero"), playouts=60)
    assert 4 not in [mark.move for mark in found.marks]


def test_the_moves_of_a_hand_share_one_amount_of_work(monkeypatch):
    spent = []
    spend = comparison._Budget.spend
    monkeypatch.setattr(comparison._Budget, "spend", lambda self, n: (spent.append(n + 10), spend(self, n)))
    assert croupier.analyse(rubbish("1 play 1E", "2 play 4C", "1 truco", "2 fold")).methods == ("playouts",)
    assert 0 < sum(spent) < 1.2 * sampling.WORK_FOR_A_HAND


def test_marks_without_lines_name_cards_that_are_as_good(recorded):
    marks = recorded.analyse(HAND, playouts=0, lines=False).marks
    assert all(mark.better and mark.outcome is None for mark in marks)
    for mark in marks[-3:]:
        assert recorded.analyse(HAND, move=mark.move).choices[mark.better] == mark.before


def test_a_renege_points_to_its_move_which_is_called_illegal(terminal):
    assert "add --move 7" in terminal.run(f"analyse {HANDS / 'renege.toml'}", 1).stdout
    assert "which is illegal" in terminal(f"{written(RENEGE)} --move 7 --seconds 0.01")


def test_what_there_was_no_time_for_is_said_once(terminal):
    said = terminal(f"{written(ending('pinochle-double-deck', 20, 1))} --seconds 0.001")
    assert "legal cards apart" in said
    assert "Best line pays" not in said
    assert "no time to judge moves 1 to " in terminal(f"{written(MADE)} --seconds 0.0001")


def test_a_position_takes_names_for_seats():
    typed = tomllib.loads((HANDS / "last-five-tricks.toml").read_text(encoding="utf-8"))
    held = dict(zip(("Ann", "BO", "3"), typed["held"].values(), strict=True))
    assert croupier.analyse(typed | {"bidder": "Ann", "lead": "ann", "held": held}).points == 136
    for slip, why in (
        ({"bidder": "Di"}, '"Di" is not a seat'),
        ({"held": held | {"1": ""}}, "given twice"),
        ({"meld": 5}, "multiple of 10"),
    ):
        with pytest.raises(croupier.CroupierError, match=why):
            croupier.analyse(typed | slip)
