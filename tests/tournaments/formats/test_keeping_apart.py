"""Families and clubs are kept from one table, as far as each format allows (TN-63)."""

from collections import Counter
from random import Random

import pytest

import croupier
from croupier.tournaments.formats.sizes import snake, table_sizes
from croupier.tournaments.formats.spreading import separated
from support.seating import FOURS, PARTNERS, TWO, begin, hand_in, pairs_at, rounds_played, seated, together
from support.stores import lineups, real_cards


def keep(club, families, cup="cup"):
    for family in families:
        club.keep_apart(cup, *family)
    return families


def families_of(names, size, chance):
    mixed = chance.sample(names, len(names))
    return [mixed[start : start + size] for start in range(0, len(mixed) - size + 1, size)]


def seats(rows):
    return [row.seats for row in rows]


@pytest.mark.parametrize("count", [*range(4, 40, 3), 240])
def test_a_snake_spreads_every_family_as_evenly_as_can_be(count):
    chance = Random(count)
    for most in (2, 3, 4, 7):
        sizes = table_sizes(count, 2, most)
        dealt, kinds = snake(range(sum(sizes)), sizes), chance.randint(2, count)
        kind = [chance.randrange(kinds) for _ in range(sum(sizes))]
        families = [frozenset(e for e, its in enumerate(kind) if its == each) for each in range(kinds)]
        tables = separated(dealt, families)
        assert [len(table) for table in tables] == sizes
        assert sorted(e for table in tables for e in table) == list(range(sum(sizes)))
        for family in families:
            shares = [len(family.intersection(table)) for table in tables]
            assert max(shares) - min(shares) <= 1
        assert separated(tables, families) == tables


def test_the_later_of_two_gives_way_to_a_neighbour():
    assert separated([[1, 6, 7], [2, 5, 8], [3, 4, 9]], [frozenset({1, 7})]) == [
        [1, 6, 8],
        [2, 5, 7],
        [3, 4, 9],
    ]


@pytest.mark.parametrize("format_", ["swiss", "rotation"])
@pytest.mark.parametrize("game", [TWO, FOURS, PARTNERS, FOURS | {"repeats": "allow"}])
@pytest.mark.parametrize(("count", "size"), [(8, 2), (13, 3), (22, 5)])
def test_kin_never_meet_in_a_swiss_or_a_rotation(club, format_, game, count, size):
    if format_ == "rotation":
        game = {key: value for key, value in game.items() if key != "repeats"} | {"order": "lot"}
    chance = Random(count)
    families = keep(club, families_of(begin(club, count, format=format_, rounds=4, **game), size, chance))
    assert [together(seats(rows), families) for rows in rounds_played(club, chance)] == [0] * 4
    assert club.verify("cup").ok


@pytest.mark.parametrize("format_", ["swiss", "rotation"])
def test_keeping_couples_apart_costs_no_repeat_where_there_is_room(club, format_):
    chance = Random(1)
    keep(club, families_of(begin(club, 14, format=format_, rounds=5), 2, chance))
    met = Counter(two for rows in rounds_played(club, chance) for two in pairs_at(rows))
    assert set(met.values()) == {1}


def test_a_swiss_repeats_a_match_sooner_than_join_a_family(club):
    begin(club, 4, format="swiss", rounds=3)
    families = keep(club, [["001", "003"]])
    assert [together(seats(rows), families) for rows in rounds_played(club, Random(1))] == [0, 0, 0]


def test_a_rotation_is_planned_afresh_for_a_family_named_late_and_only_once(club):
    begin(club, 12, rounds=5, **FOURS)
    seated(club)
    family = club.tables("cup/r3", plan=True)[0].seats
    club.keep_apart("cup", *family)
    plan = [row for row in club.tables("cup", plan=True) if row.round > 1]
    answers = [club.pair("cup") for _ in range(4)]
    assert [row.seats for answer in answers for row in answer.tables] == seats(plan)
    assert [together(seats(answer.tables), [family]) for answer in answers] == [1] * 4
    assert sum("The schedule runs" in note for answer in answers for note in answer.notes) == 1


@pytest.mark.parametrize(
    "settings",
    [
        {"format": "knockout"},
        {"format": "double-knockout"},
        {"format": "knockout", **FOURS},
        {"format": "progressive", **PARTNERS},
        {"format": "swiss"},
    ],
)
@pytest.mark.parametrize("count", [8, 11, 14, 21])
def test_a_first_round_parts_those_whom_it_would_have_joined(club, settings, count):
    begin(club, count, order="entry", **settings)
    before = club.pair("cup").tables
    for number in sorted({row.round for row in before}, reverse=True):
        club.unseat(f"cup/r{number}")
    families = keep(club, [row.seats[:2] for row in before if row.table])
    after = club.pair("cup").tables
    assert together(seats(row for row in after if row.table), families) == 0
    assert sorted(seats(r for r in after if not r.table)) == sorted(seats(r for r in before if not r.table))
    assert club.verify("cup").ok


def test_a_knockout_after_a_swiss_parts_a_family_too(club):
    begin(club, 8, stages=[{"format": "swiss", "rounds": 1, "qualify": 4}, {"format": "knockout"}])
    hand_in(club, seated(club), Random(1))
    families = keep(club, [seated(club)[0].seats])
    club.unseat("cup/r2")
    assert together(seats(seated(club)), families) == 0
    assert club.verify("cup").ok


def test_later_heats_part_those_who_go_on(club):
    chance = Random(3)
    families = keep(club, families_of(begin(club, 32, format="knockout", **FOURS), 2, chance))
    *heats, _final = [together(seats(rows), families) for rows in rounds_played(club, chance)]
    assert heats == [0, 0, 0]


@pytest.mark.parametrize(("count", "groups"), [(8, 2), (13, 3), (16, 4), (23, 5)])
def test_kin_are_drawn_into_different_groups(club, count, groups):
    stages = [{"format": "round-robin", "groups": groups, "qualify": 1}, {"format": "knockout"}]
    families = keep(club, families_of(begin(club, count, stages=stages), groups, Random(count)))
    seated(club)
    group = {row.name: row.group for row in club.standings("cup")}
    assert all(len({group[name] for name in family}) == groups for family in families)
    assert set(Counter(group.values()).values()) <= {count // groups, -(-count // groups)}
    assert club.verify("cup").ok


@pytest.mark.parametrize(("count", "rounds"), [(4, 2), (6, 2), (8, 4), (9, 5), (12, 6), (14, 3), (20, 10)])
def test_a_carousel_never_brings_couples_together(club, count, rounds):
    names = begin(club, count, format="carousel", rounds=rounds)
    families = keep(club, list(zip(names[::2], names[1::2], strict=False)))
    rows = [row for _ in range(rounds) for row in seated(club)]
    assert together(seats(rows), families) == 0
    assert set(Counter(pairs_at(rows)).values()) == {1}
    assert club.verify("cup").ok


def test_two_hundred_in_large_clubs_are_kept_apart(club):
    chance = Random(1)
    families = keep(club, families_of(begin(club, 200, rounds=2), 50, chance))
    assert [together(seats(seated(club)), families) for _ in range(2)] == [0, 0]


def test_pair_names_those_who_must_share_a_table(club):
    real_cards(club, "ABCD", format="swiss")
    club.keep_apart("cup", *"ABC")
    answer = club.pair("cup")
    assert lineups(answer.tables) == [["A", "C"], ["B", "D"]]
    assert answer.notes == ("A and C are to be kept apart, but share cup/r1/t1 (TN-63).",)


def test_the_director_may_join_a_family_by_hand_and_is_told(club):
    real_cards(club, "ABCD", format="swiss")
    club.keep_apart("cup", "A", "B")
    club.pair("cup")
    assert (
        "A and B are to be kept apart, but share cup/r1/t1.2 (TN-63)." in club.swap("cup/r1", "B", "C").notes
    )


@pytest.mark.parametrize(
    ("format_", "told"),
    [("round-robin", "everyone meets"), ("progressive", "results decide"), ("knockout", "unseat cup/r1")],
)
def test_the_director_is_told_what_comes_too_late_or_cannot_be_had(club, format_, told):
    real_cards(club, "ABCD", format=format_)
    already, limit = club.keep_apart("cup", *seated(club)[0].seats).notes
    assert "already seated at cup/r1/t1" in already
    assert told in limit


def test_families_are_listed_and_undone_one_at_a_time(club):
    real_cards(club)
    keep(club, ["ABCD", "BA", "EF"])
    position = club.position()
    assert club.keep_apart("cup").families == (tuple("ABCD"), tuple("AB"), tuple("EF"))
    assert club.position() == position
    assert club.keep_apart("cup", "A", "B", undo=True).families == (tuple("ABCD"), tuple("EF"))
    assert club.keep_apart("cup", "A", "E", undo=True).families == (tuple("BCD"),)


@pytest.mark.parametrize(
    ("names", "undo", "cause"),
    [
        ("A", False, "two entrants or more"),
        ("Aa", False, 'all mean "A"'),
        ("BA", False, "already kept apart"),
        ("AZ", False, '"Z"'),
        ("CD", True, "None of them"),
        ("", True, "needs the names"),
    ],
)
def test_a_senseless_request_is_refused_and_writes_nothing(club, names, undo, cause):
    real_cards(club)
    head = club.keep_apart("cup", "A", "B").head
    with pytest.raises(croupier.CroupierError, match=cause):
        club.keep_apart("cup", *names, undo=undo)
    assert club.keep_apart("cup").head == head
