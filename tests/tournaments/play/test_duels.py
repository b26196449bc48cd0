"""Duels: their verdicts, their seating, and going on with them (TN-80)."""

import json
import shutil
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

import croupier
from croupier.infra.plugins import game_ids
from croupier.infra.processes.program_files import files_of
from croupier.tournaments.play import batches
from croupier.tournaments.ranking.duel import next_tables
from support import ROOT

PROGRAM = f"cmd:{sys.executable} -S bot.py"


def figures(found):
    return found.deals, found.mean, found.low, found.high


def timid(turn):
    return turn.default


def edit(file):
    with Path(file).open("a", encoding="utf-8") as source:
        source.write("# Another version.\n")


@pytest.fixture
def program():
    shutil.copy(ROOT / "examples/bot.py", "bot.py")
    return PROGRAM


def test_basic_beats_random_soon_and_the_duel_is_a_tournament_like_any(club):
    duel = club.duel("truco", "basic", "random", seed=1, require_better=True)
    assert (duel.better, duel.stopped) == (1, "decided")
    assert duel.deals <= 300
    assert figures(duel) == figures(club.compare(duel.tournament, "basic", "random"))
    assert not club.compare(duel.tournament, "basic", "random").notes
    assert club.verify(duel.tournament).ok
    assert club.standings(duel.tournament)[0].name == "basic"


def test_compare_says_why_it_names_no_winner_of_an_undecided_duel(club):
    assert club.duel("truco", "basic", "random", seed=1, max_deals=25).better is None
    compared = club.compare("duel-1", "basic", "random")
    assert compared.low > 0
    assert compared.better is None
    assert "waits for 91 deals that differ" in compared.caution


@pytest.mark.parametrize("game", game_ids())
def test_in_every_game_a_bot_is_level_with_itself(club, game):
    duel = club.duel(game, "basic", "basic", max_deals=2)
    assert (duel.a, duel.b, duel.stopped) == ("basic-1", "basic-2", "max-deals")
    assert figures(duel) == (2, 0, 0, 0)
    club.export(duel.tournament, "duel.jsonl")
    assert club.verify(Path("duel.jsonl")).ok


@pytest.mark.parametrize(
    ("game", "settings", "playings"),
    [("truco", {"team_size": 2}, 2), ("pinochle-auction", {}, 6), ("blackjack", {}, 2)],
)
def test_a_worst_deal_is_the_sum_of_its_hands(club, game, settings, playings):
    duel = club.duel(game, "random", "basic", seed=2, settings=settings, max_deals=6)
    worst = club.worst_deals(duel.tournament)
    assert [deal.difference for deal in worst] == sorted(deal.difference for deal in worst)
    hands = [hand for hand in club.hands(duel.tournament) if hand.address in worst[0].hands]
    paid = [dict(zip(hand.names, hand.payouts, strict=False)) for hand in hands]
    assert len(hands) == playings
    assert sum(each.get("random", 0) - each.get("basic", 0) for each in paid) == worst[0].difference < 0


def test_no_workers_cluster_or_interruption_changes_the_result(club, monkeypatch):
    from distributed import LocalCluster

    def duel(**more):
        found = club.duel("blackjack", "basic", "random", seed=3, max_deals=230, **more)
        return replace(found, tournament="", notes=())

    terms = {"error_rate": 1e-9}
    unbroken = duel(**terms)
    assert unbroken.deals == 230
    assert duel(workers=2, **terms) == unbroken
    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None, silence_logs=50) as cluster:
        assert duel(cluster=cluster.scheduler_address, **terms) == unbroken

    play, tables = batches.play_table, iter(range(100))

    def interrupted(*arguments):
        if next(tables) in (0, 3, 6):
            raise KeyboardInterrupt
        return play(*arguments)

    monkeypatch.setattr(batches, "play_table", interrupted)
    monkeypatch.setattr(batches, "BATCH_SECONDS", -1)
    for _ in range(3):
        with pytest.raises(KeyboardInterrupt):
            duel(**terms)
    assert duel(**terms) == unbroken
    assert len(club.list()) == 4


def test_a_larger_limit_extends_a_duel_and_the_same_one_starts_another(club):
    def duel(most):
        found = club.duel("blackjack", "basic", "random", max_deals=most)
        return found.tournament, found.deals, found.notes

    assert duel(7) == ("duel-1", 7, ())
    assert duel(58) == ("duel-1", 58, ("Going on with duel-1, which has played 7 deals.",))
    assert duel(58) == ("duel-2", 58, ())
    assert club.verify("duel-1").ok


@pytest.mark.parametrize("most", [1, 99, 101, 2001, 400_000])
def test_the_tables_come_to_the_limit_exactly_and_fit_a_tournament(most):
    tables = []
    while sum(tables) < most:
        tables += next_tables(sum(tables), most)
    assert sum(tables) == most
    assert min(tables) >= 1
    assert max(tables) <= 50
    assert len(tables) <= 10_000


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"error_rate": 0.2}, "error rate 0.05"),
        ({"smallest_difference": 1}, "no smallest difference"),
        ({"seed": 1}, "no seed"),
        ({"options": {"flor": False}}, "no options"),
        ({"max_deals": 1}, "already has 2 deals"),
        ({"second": "basic"}, "its bots are basic and random"),
    ],
)
def test_a_named_duel_does_not_go_on_with_other_terms(club, change, cause):
    terms = {"game": "truco", "first": "basic", "second": "random", "name": "ours"}
    club.duel(**terms, max_deals=2)
    with pytest.raises(croupier.Refused, match=cause):
        club.duel(**terms | change)


def test_other_commands_cannot_change_a_duel_or_play_it(club):
    club.duel("truco", "basic", "random", name="ours", max_deals=2)
    for command in (
        lambda: club.run("ours"),
        lambda: club.pair("ours"),
        lambda: club.enter("ours", "Ann"),
        lambda: club.set("ours", {"options.flor": False}),
        lambda: club.set("ours", {"duel.error_rate": 0.5}),
    ):
        with pytest.raises(croupier.Refused):
            command()
    club.new("copy", like="ours")
    club.enter("copy", bots=2)
    assert club.run("copy").finished


def test_two_versions_of_a_program_never_share_a_duel(club, program):
    club.duel("truco", program, "basic", max_deals=1)
    Path("result.json").write_text("{}", encoding="utf-8")
    assert club.duel("truco", program, "basic", max_deals=2).tournament == "duel-1"
    edit("bot.py")
    with pytest.raises(croupier.Refused, match=r"the program of bot has changed since, in bot\.py"):
        club.duel("truco", program, "basic", name="duel-1")
    assert club.duel("truco", program, "basic", max_deals=3).tournament == "duel-2"


def test_a_program_that_changes_during_play_gets_no_verdict(club, program):
    with pytest.raises(croupier.Refused, match=r"bot\.py changed during play"):
        club.duel("truco", program, "basic", max_deals=1, tell=lambda _: edit("bot.py"))
    assert club.list()[0].status == "abandoned"
    assert club.compare("duel-1").caution.startswith("No verdict: the duel was abandoned")


def test_a_program_can_play_itself_with_a_transcript(club, program):
    club.duel("truco", program, program, max_deals=1, transcript="lines.jsonl")
    lines = map(json.loads, Path("lines.jsonl").read_text(encoding="utf-8").splitlines())
    assert {(line["bot"], line["table"]) for line in lines} == {
        ("bot-1", "duel-1/r1/t1"),
        ("bot-2", "duel-1/r1/t1"),
    }


def test_a_program_is_what_its_command_names_and_what_that_names():
    Path("brain").mkdir()
    sources = {"bot.py": "from brain import search", "brain/__init__.py": "", "weights.bin": ""}
    sources["brain/search.py"] = "open('weights.bin'), open('moves.log', 'a')"
    for name, text in (sources | {"other.py": "", "moves.log": "", "result.json": ""}).items():
        Path(name).write_text(text, encoding="utf-8")
    for command in ("bot.py", "-m bot"):
        found = files_of(f"{sys.executable} {command}", may_write=True, store=None)
        assert set(found) == {Path(sys.executable), *(Path(name).absolute() for name in sources)}


def test_callables_go_on_only_by_name(club):
    club.duel("truco", timid, timid, max_deals=1)
    assert club.duel("truco", timid, timid, max_deals=2).tournament == "duel-2"
    assert club.duel("truco", timid, timid, max_deals=3, name="duel-1").deals == 3


def test_beating_a_bot_that_faulted_out_is_no_verdict(club):
    duel = club.duel("truco", "basic", lambda turn: "nonsense", seed=1)
    assert (duel.better, duel.stopped, duel.faulted_out) == (None, "faults", ("lambda",))
    assert "nonsense" in duel.notes[0]
    with pytest.raises(croupier.Refused, match="basic was not found better"):
        club.duel("truco", "basic", "random", max_deals=1, require_better=True)


@pytest.mark.parametrize(
    "wrong",
    [
        {"second": f"cmd:{sys.executable} missing.py"},
        {"settings": {"rounds": 3}},
        {"settings": {"table_size": 4}},
        {"second": f"cmd:{sys.executable} {ROOT}/examples/bot.py", "transcript": "no/such/folder.jsonl"},
        {"max_deals": 0},
        {"power": 95},
        {"workers": 0},
        {"unconfined": True},
    ],
)
def test_bad_input_stores_nothing(club, wrong):
    with pytest.raises(croupier.BadInput):
        club.duel(**{"game": "truco", "first": "basic", "second": "random"} | wrong)
    assert not club.list()


def test_the_exit_status_gates_on_the_first_bot(terminal):
    done = terminal.run(["duel", "truco", "random", "basic", "--seed", "1", "--require-better", "--json"], 5)
    assert json.loads(done.stdout)["better"] == 2
    assert "100 deals" in done.stderr
