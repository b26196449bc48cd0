"""The worked examples of the tournament sheet."""

from itertools import count

import pytest

from croupier.tournaments.formats.bracket import seeding
from croupier.tournaments.formats.sizes import table_sizes
from croupier.tournaments.ranking.ratings import changes
from support.stores import lineups, play_out, ranks, real_cards


def test_points_and_margins(club):
    real_cards(club, "ABCD", game="blackjack", rounds=1, table_size=4)
    club.pair("cup")
    club.result("cup/r1/t1", {"A": 410, "B": 250, "C": 250, "D": -90})
    rows = club.standings("cup")
    assert [(row.rank, row.points) for row in rows] == [(1, 1), (2, 0.5), (2, 0.5), (4, 0)]
    assert [row.tiebreaks["margin"] for row in rows] == pytest.approx([273 + 1 / 3, 60, 60, -393 - 1 / 3])


def test_ratings():
    assert changes({"a": 1400, "b": 1600}, [["a"], ["b"], ["c"]], [1, 2, 3], k=32) == [22, -6, -16]


def test_a_rating_change_of_a_half_goes_away_from_zero():
    assert changes({}, [["a"], ["b"]], [1, 2], k=1) == [1, -1]


def test_swiss(club):
    real_cards(club, "ABCDE", format="swiss", tiebreaks="buchholz-cut,buchholz,margin,score,sonneborn-berger")
    assert lineups(club.pair("cup").tables) == [["A", "C"], ["B", "D"]]
    play_out(club, {"A": 30, "C": 20, "D": 30, "B": 25}.get)
    club.pair("cup", tables=["A,D", "B,E"], byes=["C"])
    play_out(club, {"A": 30, "D": 28, "B": 30, "E": 12}.get)
    club.withdraw("cup", "E")
    club.pair("cup", tables=["B,A", "C,D"])
    club.result("cup/r3/t1", {"B": 30, "A": 29})
    club.result("cup/r3/t2", forfeit=["C"])
    assert [(row.rank, row.name, row.points, *row.tiebreaks.values()) for row in club.standings("cup")] == [
        (1, "B", 2, 4, 5.5, 14, 85, 3.5),
        (2, "A", 2, 4, 5, 11, 89, 3),
        (3, "D", 2, 4, 5, 3, 87, 3),
        (4, "C", 1, 3, 4, -10, 45, 1),
        (5, "E", 1, 3, 4, -18, 38, 1),
    ]
    assert [part.parts["buchholz"] for part in club.standings("cup", explain="B").rounds] == [2, 1.5, 2]
    assert club.standings("cup", explain="A").reasons[0] == "Behind B on buchholz: 5 to 5.5 (TN-35)"


def test_a_knockout_of_six(club):
    assert seeding(8) == [1, 8, 4, 5, 2, 7, 3, 6]
    real_cards(club, "123456", format="knockout")
    assert lineups(club.pair("cup").tables) == [["4", "5"], ["3", "6"]]
    play_out(club, int)
    assert lineups(club.pair("cup").tables) == [["1", "5"], ["2", "6"]]
    play_out(club, int)
    club.pair("cup")
    play_out(club, int)
    assert ranks(club) == {"6": 1, "5": 2, "1": 3, "2": 3, "3": 5, "4": 5}


def test_blackjack_heats_of_twenty_three(club):
    real_cards(club, [str(n) for n in range(1, 24)], game="blackjack", format="knockout")
    rounds = []
    for _ in range(3):
        rounds.append(lineups(club.pair("cup").tables))
        play_out(club, lambda name: 99 - int(name))
    assert [[len(table) for table in tables] for tables in rounds] == [[6, 6, 6, 5], [4, 4], [4]]
    assert sorted(map(int, rounds[0][0])) == [1, 8, 9, 16, 17, 23]
    club.finish("cup")
    assert [row.rank for row in club.standings("cup")][:12] == [1, 2, 3, 4, 5, 5, 7, 7, 9, 9, 9, 9]


def test_prizes(club):
    pairs = [f"A{n} & B{n}" for n in range(13)]
    settings = {
        "entrants": "team",
        "fee": 25,
        "house_percent": 10,
        "prizes": [50, 30, 20],
        "rounds": 1,
        "tiebreaks": [],
    }
    real_cards(club, pairs, game="pinochle-partnership", **settings)
    club.pair("cup")
    lower = count(10)
    play_out(
        club,
        lambda name: {pairs[0]: 900, pairs[1]: 800, pairs[2]: 800, pairs[3]: 800}.get(name) or next(lower),
    )
    club.finish("cup")
    assert (club.status("cup").house, club.status("cup").pool) == (32, 293)
    assert [row.prize for row in club.standings("cup")][:5] == [147, 49, 49, 48, 0]
    assert club.prizes("cup")[0].shares == {"A0": 74, "B0": 73}


@pytest.mark.parametrize(
    ("field", "sizes"), [(5, [4]), (9, [3, 3, 3]), (10, [4, 3, 3]), (22, [4, 4, 4, 4, 3, 3]), (2, [])]
)
def test_table_sizes(field, sizes):
    assert table_sizes(field, 3, 4) == sizes
