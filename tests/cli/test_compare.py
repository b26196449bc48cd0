"""`compare`: one pair's difference, and the crosstable."""

import csv
import io
from collections import defaultdict
from itertools import permutations
from pathlib import Path
from statistics import fmean, stdev

import pytest

import croupier
from croupier.tournaments.student import t_95
from support.bots import against_basic, program
from support.serving import server_in_this_process
from support.stores import bots

HOUSE_GAMES = ("blackjack",)


def league(club, game="truco", count=2, run=True, **settings):
    club.new("cup", game, **{"duplicate": True, "deals": 6, "seed": 3} | settings)
    for number, name in enumerate("ABCDEF"[:count]):
        club.enter("cup", name, bot="random" if number % 2 else "basic")
    if run:
        club.run("cup")


def by_hand(hands, a, b, sides=None):
    """The differences, as the manual says to find them in the exported hands."""
    paid = defaultdict(lambda: defaultdict(list))
    for hand in hands:
        names, label = hand["names"], hand["duplicate"]
        opposed = a in names and b in names and (names.index(a) - names.index(b)) % (sides or len(names))
        if opposed or hand["game"] in HOUSE_GAMES:
            for name, payout in zip(names, hand["payouts"], strict=True):
                paid[label["deal"], label["playings"]][name].append(payout)
    return [sum(own[a]) - sum(own[b]) for (_, due), own in paid.items() if len(own[a]) == len(own[b]) == due]


def assert_as_by_hand(club, names, sides=None):
    hands, spreads = list(club.export("cup", hands=True)), []
    pairs = {(two.a, two.b): two for two in club.compare("cup").pairs}
    for a, b in permutations(names, 2):
        found, differences = club.compare("cup", a, b), by_hand(hands, a, b, sides)
        assert found.deals == len(differences)
        if len(differences) > 1:
            mean, count = fmean(differences), len(differences)
            spreads.append(reach := t_95(count - 1) * stdev(differences) / count**0.5)
            assert (found.mean, found.low, found.high) == pytest.approx((mean, mean - reach, mean + reach))
            assert not reach or found.better == (a if mean > reach else b if mean < -reach else None)
            assert pairs[a, b].low == found.low if (a, b) in pairs else pairs[b, a].high == -found.low
    assert any(spreads)


def play(club, names, moves=10_000):
    """Make default moves for these people, until they have none to make."""
    for _ in range(moves):
        tables = ((name, club.table_of("cup", name)) for name in names)
        turn = next(
            ((name, move) for name, at in tables if at and (move := club.view(at, name).default)), None
        )
        if turn is None:
            return
        club.move("cup", *turn)


@pytest.mark.parametrize(
    ("game", "count", "sides", "settings"),
    [
        ("truco", 3, None, {"format": "round-robin", "deals": 12}),
        ("pinochle-auction", 3, None, {"rounds": 2, "deals": 2}),
        ("pinochle-cutthroat", 3, None, {"rounds": 1, "deals": 2, "duplicate": "full"}),
        ("pinochle-partnership", 4, 2, {"format": "rotation", "rounds": 2, "deals": 2}),
        ("pontoon", 3, None, {"rounds": 2}),
        ("blackjack", 4, None, {"rounds": 2, "table_size": 2}),
    ],
)
def test_it_equals_the_sums_done_by_hand_from_the_exported_hands(club, game, count, sides, settings):
    league(club, game, count, **settings)
    assert_as_by_hand(club, "ABCDEF"[:count], sides)
    assert club.referee(next(club.export("cup", hands=True))).agrees


def test_against_the_house_bots_meet_on_the_same_deals_at_any_table(club):
    league(club, "blackjack", 4, rounds=2, table_size=1)
    assert [two.deals for two in club.compare("cup").pairs] == [12] * 6


def test_a_ruling_is_noted_and_not_counted(club):
    league(club, rounds=1)
    before = club.compare("cup", "A", "B")
    club.dispute("cup/r1/t1/h1", for_="B", reason="A peeked")
    club.ruling("cup", 1, "Upheld", adjust={"A": -50, "B": 50})
    after = club.compare("cup", "A", "B")
    assert (after.mean, before.notes) == (before.mean, ())
    assert after.notes == ("Hands count as first paid, without the rulings at r1/t1.",)
    assert_as_by_hand(club, "AB")


def test_a_bot_that_faulted_out_keeps_its_deals_with_a_note(club):
    against_basic(club, program(at_turn="print('?', flush=True); continue"), duplicate=True, deals=4)
    club.run("cup")
    found = club.compare("cup", "Guest", "basic-1")
    assert (found.deals, "too many faults, at r1/t1" in found.notes[0]) == (4, True)
    assert_as_by_hand(club, ["Guest", "basic-1"])


def test_a_match_cut_short_counts_only_its_finished_deals(club):
    club.new("cup", "truco", duplicate=True, deals=30, rounds=1, seed=1)
    club.enter("cup", "Ann", "Bo")
    club.pair("cup")
    play(club, ["Ann", "Bo"], moves=25)
    club.withdraw("cup", "Bo")
    found = club.compare("cup", "Ann", "Bo")
    assert 1 < found.deals < 30
    assert "luck of the cards does not cancel" in found.notes[0]
    assert_as_by_hand(club, ["Ann", "Bo"])


def test_a_deal_that_only_one_of_them_came_to_does_not_count(club):
    club.new("cup", "blackjack", duplicate=True, deals=6, rounds=1, seed=1, table_size=2)
    club.enter("cup", "Ann", "Bo")
    club.pair("cup")
    while len(list(club.export("cup", hands=True, reveal=True))) < 6 + 4:
        play(club, ["Ann", "Bo"], moves=1)
    club.withdraw("cup", "Bo")
    assert (
        club.compare("cup", "Ann", "Bo").deals
        == len(by_hand(club.export("cup", hands=True), "Ann", "Bo"))
        == 4
    )


def test_results_stay_secret_until_every_table_has_played_their_deals(club):
    club.new("cup", "blackjack", rounds=1, duplicate=True, deals=2, seed=1, table_size=1)
    club.enter("cup", "Ann", "Bo", "Cy")
    club.pair("cup")
    play(club, ["Ann", "Bo"])
    found, table = club.compare("cup", "Ann", "Bo"), club.compare("cup")
    assert (found.deals, found.mean, "TN-47" in found.notes[0]) == (0, None, True)
    assert (table.pairs, {row.rating for row in table.ratings}) == ([], {None})
    with server_in_this_process("croupier.db") as server:
        path, director = "tournaments/cup/compare?a=Ann&b=Bo", club.token()
        assert server.get(path, director)["mean"] is None
        play(club, ["Cy"])
        assert server.get(path, director)["deals"] == 2
        assert len(server.get("tournaments/cup/compare", director)["pairs"]) == 3


def test_those_who_never_met_have_no_difference_and_are_rated_in_pools(club, terminal):
    league(club, count=5, rounds=1)
    table = club.compare("cup")
    assert [row.pool for row in table.ratings] == [1, 1, 2, 2, None]
    a, b = table.ratings[0].name, table.ratings[2].name
    nothing = {"deals": 0, "mean": None, "low": None, "high": None, "better": None, "notes": []}
    nothing["caution"] = None
    assert terminal.json(f"compare cup {a} {b}") == {"a": a, "b": b} | nothing
    assert "have not finished a deal against each other" in terminal(f"compare cup {a} {b}")
    assert "different pools" in terminal("compare cup")


def test_the_verdict_is_said_in_words_and_the_standings_point_to_it(club, terminal):
    league(club, rounds=1, deals=60)
    assert terminal("compare cup b a").startswith("A is better than B.\nB's total less A's, over 60 deals:")
    assert "croupier compare cup" in terminal("standings cup")


def test_what_cannot_be_compared_is_refused_with_its_cause(club, terminal):
    league(club, run=False)
    club.enter("cup", "Robin", bot="basic")
    bots(club, "plain", run=False)
    assert "Both names mean A" in terminal.error("compare cup A a", 2)
    assert "Robin" in terminal.error("compare cup A Robbin", 2)
    assert "two entrants" in terminal.error("compare cup A", 2)
    assert "whole crosstable" in terminal.error("compare cup A B --html x.html", 2)
    assert "--duplicate" in terminal.error("compare plain", 1)
    with pytest.raises(croupier.BadInput, match="two entrants"):
        club.compare("cup", "A")
    assert terminal("compare cup").startswith("No two entrants have finished a deal")


def test_twenty_bots_fit_80_columns_and_their_names_stay_text(club, terminal):
    club.new("cup", "blackjack", duplicate=True, deals=5, rounds=1, seed=1)
    club.enter("cup", bots=17, bot="basic")
    club.enter("cup", "=1+1", "<b>Bold</b>", "searcher " * 9 + "v12", bot="random")
    club.run("cup")
    shown = terminal("compare cup")
    assert (max(map(len, shown.splitlines()[:-1])) <= 80, "v12" in shown) == (True, True)
    heading, *rows = csv.reader(io.StringIO(terminal("compare cup --csv")))
    assert (len(heading), len(rows)) == (27, 20)
    assert not any(cell.startswith("=") for row in (heading, *rows) for cell in row)
    assert float(rows[0][-1]) == -float(rows[-1][7]) == round(club.compare("cup").pairs[18].mean, 6)
    terminal("compare cup --html cross.html")
    page = Path("cross.html").read_text(encoding="utf-8")
    assert ("<b>" in page, "&lt;b&gt;Bold" in page) == (False, True)
