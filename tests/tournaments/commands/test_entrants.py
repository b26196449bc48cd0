"""Entries, changes on the day, money, and people from week to week."""

import datetime

import pytest
from freezegun import freeze_time

import croupier
from support.stores import lineups, play_out, ranks, real_cards


def evening(club, cup, scores, **settings):
    real_cards(club, list(scores), cup, rounds=1, **settings)
    club.pair(cup)
    play_out(club, scores.get, cup)
    club.finish(cup)


def test_a_tournament_is_dated_the_day_that_it_is_made(club):
    club.list()
    with freeze_time("2027-03-05 12:00"):
        club.new("cup", "truco")
    assert club.list()[0].date == datetime.date(2027, 3, 5)


def test_equal_names_are_refused_whole_and_need_ids(club):
    real_cards(club, ["José"])
    with pytest.raises(croupier.Refused, match="TN-3"):
        club.enter("cup", "Ann", " JOSE\u0301 ")
    assert club.enter("cup", "José", id="2").entered == ("José #2",)
    assert len({row.people for row in club.entrants("cup")}) == len(club.entrants("cup")) == 2


def test_a_person_belongs_to_one_team_only(club):
    real_cards(club, ["Ann & Bo"], game="truco", entrants="team")
    with pytest.raises(croupier.Refused, match="TN-2"):
        club.enter("cup", "Aces", members="Cy,ann")


def test_a_person_keeps_one_id_and_a_near_name_draws_a_warning(club):
    evening(club, "one", {"Margaret": 1, "Bo": 0})
    real_cards(club, ["bo"], "two")
    assert "close to" in club.enter("two", "Margret").notes[0]
    assert club.entrants("two")[0].people == club.entrants("one")[1].people
    club.rename("two", "Margret", "Margaret")
    club.pair("two")
    play_out(club, len, "two")
    assert [(row.name, row.rating, row.played) for row in club.leaderboard()] == [
        ("Margaret", 1531, 2),
        ("bo", 1469, 2),
    ]


def test_people_who_never_met_can_be_merged_and_seasons_follow(club):
    evening(club, "one", {"Bob": 30, "Cy": 0}, season="Winter", fee=5, date="2027-01-01")
    evening(club, "two", {"Robert": 10, "Cy": 35}, season="winter", date="2027-01-08")
    with pytest.raises(croupier.Refused, match="two people"):
        club.player("Bob", merge_into="Cy")
    club.player("Bob", merge_into="Robert")
    assert [(r.rank, r.name, r.score, r.played, r.prize) for r in club.season("winter")] == [
        (1, "Robert", 40, 2, 10),
        (2, "Cy", 35, 2, 0),
    ]
    assert [(row.name, row.score) for row in club.season("winter", best=1)] == [("Cy", 35), ("Robert", 30)]
    assert [row.address for row in club.player("Bob", from_=datetime.date(2027, 1, 2))] == ["two/r1/t1"]


def test_start_numbers_go_by_rating(club):
    evening(club, "one", {"A": 0, "B": 1})
    real_cards(club, "ACB", order="rating")
    club.pair("cup")
    assert [row.number for row in club.entrants("cup")] == [3, 2, 1]


def test_an_abandoned_tournament_refunds_and_counts_for_no_rating(club):
    real_cards(club, "AB", fee=5)
    club.pair("cup")
    play_out(club, ord)
    assert "10 in all" in club.abandon("cup", "flood").notes[0]
    assert club.leaderboard() == []
    with pytest.raises(croupier.Refused, match="abandoned"):
        club.pair("cup")


def test_a_stand_in_spares_a_bye_and_is_not_counted_in_the_pool(club):
    real_cards(club, "ABC", rounds=1, fee=10)
    club.enter("cup", "Z", stand_in=True)
    assert len(lineups(club.pair("cup").tables)) == 2
    play_out(club, ord)
    club.finish("cup")
    assert [(row.name, row.rank, row.prize) for row in club.standings("cup")] == [
        ("C", 1, 30),
        ("B", 2, 0),
        ("A", 3, 0),
        ("Z", None, 0),
    ]


def test_a_fee_is_refunded_only_before_the_first_round_and_the_disqualified_are_unpaid(club):
    real_cards(club, "ABCDE", rounds=1, fee=10, prizes=[3, 1])
    club.withdraw("cup", "E")
    club.pair("cup")
    play_out(club, ord)
    club.withdraw("cup", "C")
    club.withdraw("cup", "D", disqualify=True)
    club.finish("cup")
    assert [(row.name, row.rank, row.prize) for row in club.standings("cup")] == [
        ("C", 1, 30),
        ("B", 2, 10),
        ("A", 3, 0),
        ("D", None, 0),
    ]


def test_side_prizes_come_first_and_split_ignores_tie_breaks(club):
    money = {"fee": 25, "prizes": [3, 1], "prize_ties": "split", "side_prizes": "best-round:19"}
    evening(club, "cup", {"A": 9, "B": 8, "C": 1, "D": 0}, format="swiss", **money)
    assert sorted((row.name, row.prize, row.amount) for row in club.prizes("cup")) == [
        ("A", "best-round", 19),
        ("A", "place", 41),
        ("B", "place", 40),
    ]


def test_a_latecomer_forms_a_table_with_the_one_on_a_bye(club):
    real_cards(club, "ABC", format="swiss")
    club.pair("cup")
    club.enter("cup", "D")
    club.reseat("cup/r1", ["C,D"])
    assert [(row.kind, row.seats) for row in club.tables("cup")] == [
        ("match", ("A", "B")),
        ("match", ("C", "D")),
    ]


@pytest.mark.parametrize("format_", ["round-robin", "knockout"])
def test_a_latecomer_can_only_replace_a_blank(club, format_):
    real_cards(club, "ABC", format=format_)
    club.pair("cup")
    club.enter("cup", "D")
    with pytest.raises(croupier.Refused, match="TN-26"):
        club.enter("cup", "E")


def test_a_blank_cannot_be_replaced_once_its_opponent_plays_on(club):
    real_cards(club, "ABC", format="knockout")
    club.pair("cup")
    play_out(club, ord)
    club.pair("cup")
    with pytest.raises(croupier.Refused, match="moved on"):
        club.enter("cup", "D")


def test_reseating_leaves_nobody_out_and_seats_nobody_twice(club):
    real_cards(club, "ABCDE")
    club.pair("cup")
    for tables, cause in (["A,C"], "leaves B and D"), (["A,B", "A,E"], "placed twice"):
        with pytest.raises(croupier.Refused, match=cause):
            club.reseat("cup/r1", tables)
    club.swap("cup/r1", "A", "E")
    assert [row.seats for row in club.tables("cup")] == [("E", "B"), ("C", "D"), ("A",)]


def test_a_withdrawal_forfeits_the_match_unless_it_is_reseated(club):
    real_cards(club, "AB")
    club.pair("cup")
    club.withdraw("cup", "B")
    assert club.tables("cup")[0].sides[1].forfeit == ("B",)
    club.enter("cup", "Z", stand_in=True)
    club.swap("cup/r1", "B", "Z")
    assert [(row.seats, row.status) for row in club.tables("cup")] == [(("A", "Z"), "playing")]


def test_a_round_with_no_result_can_be_unseated(club):
    real_cards(club, "ABCD")
    club.pair("cup")
    club.unseat("cup/r1")
    assert club.tables("cup") == []
    club.pair("cup")
    club.result("cup/r1/t1", {"A": 1, "D": 0})
    with pytest.raises(croupier.Refused, match="has a result"):
        club.unseat("cup/r1")
    assert club.verify().ok


def test_a_reserve_shares_the_prize_only_by_playing(club):
    real_cards(club, ["C & D"], game="truco", entrants="team", rounds=2, fee=50)
    club.enter("cup", "Aces", members="A,B,R,Idle")
    for number in range(2):
        club.pair("cup")
        if number:
            assert "R" in club.reserve("cup", "R", "B").tables[0].seats
        play_out(club, lambda name: 30 * (name == "Aces"))
    club.finish("cup")
    assert club.prizes("cup")[0].shares == {"A": 34, "B": 33, "R": 33}
    assert [{"B", "R"} & set(table.seats) for table in club.tables("cup")] == [{"B"}, {"R"}]


def test_only_settings_that_nothing_depends_on_can_change(club):
    real_cards(club, "AB", rounds=1)
    club.pair("cup")
    play_out(club, ord)
    club.set("cup", rounds=2, prizes="2,1", tiebreaks="wins")
    for change in {"format": "swiss"}, {"win": 3}, {"game": "truco", "options.hands": None}, {"fee": 3}:
        with pytest.raises(croupier.Refused, match="TN-53"):
            club.set("cup", change)
    with pytest.raises(croupier.Refused, match="early=True"):
        club.finish("cup")
    club.finish("cup", early=True)
    with pytest.raises(croupier.Refused, match="paid"):
        club.set("cup", prizes="1")
    assert ranks(club) == {"B": 1, "A": 2}


def test_a_match_may_be_so_many_hands_a_seat_and_longer_in_the_final(club):
    club.new(
        "cup",
        "pinochle-auction",
        table_size="3-4",
        rounds=2,
        hands_per_seat=1,
        round_options={"final": {"hands": 5}},
    )
    club.enter("cup", bots=7, bot="random")
    club.run("cup")
    assert [row.hands for row in club.tables("cup")] == [4, 3, 5, 5]


def test_a_long_roster_and_its_seating_span_several_events(club):
    real_cards(club, [f"P{n}" for n in range(900)], format="round-robin")
    club.pair("cup")
    assert sum(event.type == "tables-seated" for event in club.events()) == 3
    assert club.verify().ok
