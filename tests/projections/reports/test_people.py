"""Namesakes, ids, and who is who from week to week."""

from pathlib import Path

import pytest

import croupier
from support.serving import Server
from support.stores import play_out


def night(club, cup, *people, **how):
    """The first named wins. A person is a name, or a name and an id."""
    club.new(cup, "pinochle-two-handed", real_cards=True, rounds=1, season="winter", options={"hands": 4})
    notes = []
    for person in people:
        name, tag = (person, None) if isinstance(person, str) else person
        notes += club.enter(cup, name, id=tag, **how).notes
    club.pair(cup)
    winner = club.entrants(cup)[0].name
    play_out(club, lambda name: 10 * (name == winner), cup)
    club.finish(cup)
    return " ".join(notes)


def season(club):
    return {row.name: row.played for row in club.season("winter")}


def test_a_new_id_is_a_new_person_unless_the_director_says_that_they_are_known(club):
    night(club, "one", "John Smith", "Bo")
    assert "New, though" in night(club, "two", ("John Smith", "77"), "Cy")
    night(club, "three", ("Bo", "5"), "Cy", known=True)
    assert season(club) == {"John Smith": 1, "John Smith #77": 1, "Bo": 2, "Cy": 2}
    club.player("John Smith #77", merge_into="John Smith")
    night(club, "four", ("John Smith", "77"), "Cy")
    assert season(club)["John Smith"] == 3


def test_a_name_that_is_taken_for_someone_known_is_said_and_can_be_split(club):
    assert night(club, "one", "John Smith", "Bo") == ""
    assert "earlier tournaments: John Smith" in night(club, "two", "John Smith", "Cy")
    assert 'id="two"' in club.player("john smith", split="two").notes[0]
    assert season(club) == {"John Smith": 1, "John Smith #two": 1, "Bo": 1, "Cy": 1}
    assert {row.played for row in club.leaderboard()} == {1}
    night(club, "three", ("John Smith", "two"), "John Smith Senior")
    assert {row.address for row in club.player("John Smith #two")} == {"two/r1/t1", "three/r1/t1"}
    with pytest.raises(croupier.Refused, match="nobody to split from"):
        club.player("Bo", split="one")
    before = season(club)
    club.rebuild()
    assert (season(club), club.verify().ok) == (before, True)


def test_a_split_keeps_the_id_that_only_that_tournament_had_and_refuses_one_in_use(club):
    night(club, "one", "Jo", ("Bo", "5"))
    night(club, "two", ("Jo", "77"), "Cy", known=True)
    with pytest.raises(croupier.Refused, match="The id 5 is Bo's"):
        club.player("Jo", split="two", id="5")
    club.player("Jo", split="two")
    assert season(club).keys() == {"Jo", "Jo #77", "Bo", "Cy"}


def test_one_id_under_a_new_name_is_one_person(club):
    night(club, "one", ("Ann Ames", "7"), ("Bo", "8"))
    assert '7 was "Ann Ames" and is now "Ann Berg"' in night(club, "two", ("Ann Berg", "7"), ("Bo", "8"))
    assert season(club) == {"Ann Berg": 2, "Bo": 2}


def test_an_id_and_a_name_that_point_to_two_people_and_ids_that_number_rows_are_refused(club):
    night(club, "one", ("Ann", "1"), ("Bo", "2"), ("Cy", "3"), ("Di", "4"))
    club.new("two", "truco")
    with pytest.raises(croupier.Refused, match='The id 1 is that of "Ann"'):
        club.enter("two", "Bo", id="1")
    Path("roster.csv").write_text("id,name\n1,Ed\n2,Flo\n3,Gus\n", encoding="utf-8")
    with pytest.raises(croupier.Refused, match="number the rows"):
        club.enter("two", file="roster.csv")
    assert club.entrants("two") == []


def test_a_token_is_never_given_for_a_namesake(club):
    club.new("cup", "truco", rounds=1)
    for name, tag in ("sam", "u101"), ("Sam", "u202"), ("Al", "u303"), ("Al", "u404"):
        club.enter("cup", name, id=tag)
    club.pair("cup", tables=["sam,Sam #u202", "Al,Al #u404"])
    seats = {"sam": (1, 1), "Sam": (1, 2), "sam #u101": (1, 1), "Al #u303": (2, 1), "al #u404": (2, 2)}
    with Server("croupier.db") as server:
        for name, (table, seat) in seats.items():
            me = server.get("me", club.token("cup", name))
            assert (me["table"], me["seat"]) == (f"cup/r1/t{table}", seat)
    for name in ("SAM", "Al"):
        with pytest.raises(croupier.UnknownName, match=r"could be .*#u.* or .*#u"):
            club.token("cup", name)


def test_the_desk_never_takes_one_namesake_for_another(club):
    club.new("cup", "truco")
    for name, tag in ("sam", "u101"), ("Sam", "u202"):
        club.enter("cup", name, id=tag)
    with pytest.raises(croupier.UnknownName, match="could be"):
        club.withdraw("cup", "SAM")
    club.withdraw("cup", "Sam")
    club.rename("cup", "Sam", "Samuel")
    assert [(row.name, row.status) for row in club.entrants("cup")] == [
        ("sam", "active"),
        ("Samuel", "withdrawn"),
    ]
