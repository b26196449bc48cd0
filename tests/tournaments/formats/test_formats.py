"""Each format against its clause."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

import croupier
from support.stores import lineups, play_out, ranks, real_cards, still_out


def players(count):
    return [f"{n:02}" for n in range(1, count + 1)]


def tally(rounds):
    """How often each two were partners, and opponents."""
    partners, opponents = Counter(), Counter()
    for sides in (sides for tables in rounds for sides in tables):
        partners.update(frozenset(two) for side in sides for two in combinations(side, 2))
        opponents.update(frozenset((a, b)) for us, them in combinations(sides, 2) for a in us for b in them)
    return partners, opponents


def planned(club):
    rows = [row for row in club.tables("cup", plan=True) if row.table]
    return [
        [[list(side.entrants) for side in row.sides] for row in rows if row.round == n]
        for n in sorted({r.round for r in rows})
    ]


@pytest.mark.parametrize(("field", "size", "rounds"), [(9, 3, 4), (16, 4, 5)])
def test_rotation_reaches_the_affine_planes(club, field, size, rounds):
    real_cards(club, players(field), game="blackjack", table_size=size, rounds=rounds)
    _, opponents = tally(planned(club))
    assert (len(opponents), set(opponents.values())) == (field * (field - 1) // 2, {1})


@pytest.mark.parametrize("field", [4, 8, 12, 16])
def test_rotating_pairs_partner_everyone_once_and_oppose_everyone_twice(club, field):
    real_cards(club, players(field), game="pinochle-partnership", rounds=field - 1)
    partners, opponents = tally(planned(club))
    assert len(partners) == len(opponents) == field * (field - 1) // 2
    assert (set(partners.values()), set(opponents.values())) == ({1}, {2})


@pytest.mark.parametrize(
    ("game", "field", "more"),
    [("blackjack", 10, {"table_size": "3-4"}), ("pinochle-partnership", 9, {}), ("pinochle-auction", 12, {})],
)
def test_no_exchange_within_a_round_improves_a_rotation(club, game, field, more):
    real_cards(club, players(field), game=game, rounds=6, **more)
    rounds = planned(club)

    def cost():
        short = Counter(
            name
            for tables in rounds
            for t in tables
            if len(t) < len(tables[0])
            for side in t
            for name in side
        )
        return *(sum(n * (n - 1) for n in counts.values()) for counts in tally(rounds)), sum(
            n * n for n in short.values()
        )

    best = cost()
    for tables in rounds:
        for (us, i), (them, j) in combinations(
            [(side, i) for t in tables for side in t for i in range(len(side))], 2
        ):
            us[i], them[j] = them[j], us[i]
            assert cost() >= best
            us[i], them[j] = them[j], us[i]


def test_the_plan_is_what_is_then_seated_and_seats_nobody(club):
    real_cards(club, players(11), game="pinochle-partnership", rounds=3)
    position, plan = club.position(), lineups(club.tables("cup", plan=True))
    assert club.position() == position
    assert [table for _ in range(3) for table in lineups(club.pair("cup").tables)] == plan


def test_rotation_plans_afresh_after_a_withdrawal_counting_past_meetings(club):
    real_cards(club, players(7), rounds=4)
    club.pair("cup")
    play_out(club, int)
    club.withdraw("cup", "03")
    for _ in range(3):
        assert "03" not in [name for row in club.pair("cup").tables for name in row.seats]
    assert max(Counter(map(tuple, lineups(club.tables("cup")))).values()) == 1


def test_seat_one_goes_to_whoever_has_had_it_least(club):
    real_cards(club, "ABC", game="pinochle-auction", rounds=3)
    assert [club.pair("cup").tables[0].seats[0] for _ in range(3)] == ["A", "B", "C"]


def test_a_fixed_table_changes_where_and_never_who(club):
    real_cards(club, players(6), format="round-robin")
    plan = lineups(club.tables("cup/r1", plan=True))
    club.fix_table("cup", "01", 3)
    seated = lineups(club.pair("cup").tables)
    assert (sorted(seated), seated[2]) == (sorted(plan), ["01", "06"])


def test_round_robin_follows_the_formula_and_a_free_round_gives_nothing(club):
    real_cards(club, players(5), format="round-robin", cycles=2)
    for r, tables in enumerate(planned(club), start=1):
        assert all((int(a[0]) + int(b[0]) - r - 1) % 5 == 0 for a, b in tables)
    assert set(tally(planned(club))[1].values()) == {2}
    club.pair("cup")
    play_out(club, int)
    assert [(row.points, row.score, row.played) for row in club.standings("cup") if row.name == "01"] == [
        (0, 0, 0)
    ]


def test_a_three_way_tie_is_shared_and_not_ranked_by_order_of_entry(club):
    real_cards(club, "ABC", format="round-robin")
    for _ in range(3):
        ((a, b),) = lineups(club.pair("cup").tables)
        club.result(still_out(club)[0].address, {a: 0, b: 10} if (a, b) == ("A", "C") else {a: 10, b: 0})
    assert ranks(club) == {"A": 1, "B": 1, "C": 1}


def test_head_to_head_is_applied_afresh_to_those_still_level(club):
    winners = {"AB": "B", "AC": "A", "AD": "A", "BC": "B", "BD": "D", "CD": "C"}
    real_cards(club, "ABCD", format="round-robin", tiebreaks=["head-to-head"])
    for _ in range(3):
        for row in club.pair("cup").tables:
            club.result(
                row.address, {name: int(name == winners["".join(sorted(row.seats))]) for name in row.seats}
            )
    assert ranks(club) == {"B": 1, "A": 2, "C": 3, "D": 4}


@pytest.mark.parametrize(("rounds_played", "rank", "points_of_a"), [(1, None, 0), (2, 1, 0)])
def test_leaving_a_round_robin_annuls_or_forfeits(club, rounds_played, rank, points_of_a):
    real_cards(club, "ABCD", format="round-robin")
    for number in range(3):
        if number == rounds_played:
            club.withdraw("cup", "D")
        club.pair("cup")
        play_out(club, ord)
    rows = {row.name: row for row in club.standings("cup")}
    assert (rows["D"].rank is None, rows["A"].points) == (rank is None, points_of_a)
    assert sum(row.points for row in rows.values()) == (3 if rank is None else 6)


def brute_force(names, points, met, bye_order):
    """The best that any seating does by TN-14 (b), (c) and (d)."""
    if len(names) % 2:
        options = (
            (brute_force([n for n in names if n != bye], points, met, []), rank)
            for rank, bye in enumerate(bye_order)
        )
        return min((repeats, rank, gaps) for (repeats, _, gaps), rank in options)
    if not names:
        return 0, 0, 0
    a, *rest = names
    options = ((b, brute_force([n for n in rest if n != b], points, met, [])) for b in rest)
    return min(
        (repeats + met[frozenset((a, b))], 0, gaps + (points[a] - points[b]) ** 2)
        for b, (repeats, _, gaps) in options
    )


@pytest.mark.parametrize("field", range(3, 10))
def test_swiss_matches_a_brute_force_optimum_and_never_stops_for_want_of_fresh_opponents(club, field):
    chance, met, byes = Random(field), Counter(), Counter()
    real_cards(club, players(field), format="swiss", rounds=field + 2)
    for number in range(field + 2):
        standings = club.standings("cup")
        points = {row.name: row.points for row in standings}
        fewest = min(byes[name] for name in points)
        bye_order = [row.name for row in reversed(standings) if byes[row.name] == fewest]
        seated = club.pair("cup")
        pairs, bye = lineups(seated.tables), [row.seats[0] for row in seated.tables if row.kind == "bye"]
        repeats = sum(met[frozenset(two)] for two in pairs)
        if number:
            got = (
                repeats,
                bye_order.index(bye[0]) if bye else 0,
                sum((points[a] - points[b]) ** 2 for a, b in pairs),
            )
            assert got == brute_force(list(points), points, met, bye_order)
            assert standings[0].name in (*pairs[0], *bye)
        assert bool(repeats) == any("A repeat" in note for note in seated.notes)
        met.update(map(frozenset, pairs))
        byes.update(bye)
        play_out(club, lambda _: chance.randrange(4))


def test_a_large_swiss_has_no_repeats(club):
    club.new("cup", "pinochle-two-handed", format="swiss", real_cards=True, options={"hands": 1})
    club.enter("cup", *(f"P{n}" for n in range(221)))
    chance = Random(1)
    for _ in range(3):
        club.pair("cup")
        play_out(club, lambda _: chance.randrange(100))
    assert max(Counter(map(tuple, lineups(club.tables("cup")))).values()) == 1


def test_swiss_at_larger_tables_snakes_and_then_exchanges_to_avoid_repeats(club):
    real_cards(club, players(9), game="blackjack", table_size=3, format="swiss")
    assert lineups(club.pair("cup").tables) == [["01", "06", "07"], ["02", "05", "08"], ["03", "04", "09"]]
    play_out(club, lambda name: 0)
    club.pair("cup")
    assert set(
        tally([[[side.entrants for side in row.sides] for row in club.tables("cup")]])[1].values()
    ) == {1}


def test_swiss_waits_for_every_result_and_lists_the_open_tables(club):
    real_cards(club, format="swiss")
    club.pair("cup")
    club.result("cup/r1/t1", {"A": 1, "E": 0})
    with pytest.raises(croupier.Refused, match="cup/r1/t2, cup/r1/t3 and cup/r1/t4"):
        club.pair("cup")


def test_progressive_moves_winners_up_and_the_last_at_table_one_to_the_foot(club):
    real_cards(club, players(10), game="blackjack", table_size=3, format="progressive")
    assert lineups(club.pair("cup").tables) == [["01", "06", "07"], ["02", "05", "08"], ["03", "04", "09"]]
    play_out(club, lambda name: 99 - int(name))
    seated = club.pair("cup").tables
    assert lineups(seated) == [["01", "02", "06"], ["03", "05", "08"], ["04", "07", "10"]]
    assert seated[-1].seats == ("09",)


def test_carousel_moves_the_even_numbers_up(club):
    real_cards(club, players(5), format="carousel")
    assert lineups(club.tables("cup/r2", plan=True)) == [["02", "03"], ["04", "05"]]


@pytest.mark.parametrize("field", range(3, 14))
def test_in_a_double_knockout_everyone_but_the_winner_loses_twice_and_no_bye_holds_anyone_up(club, field):
    chance, losses = Random(field), Counter()
    real_cards(club, players(field), format="double-knockout")
    while club.status("cup").next[0] == "pair":
        for row in (row for row in club.pair("cup").tables if row.table):
            winner, loser = chance.sample(row.seats, 2)
            club.result(row.address, {winner: 1, loser: 0})
            losses[loser] += 1
    first, *others = club.standings("cup")
    assert losses[first.name] < 2
    assert [losses[row.name] for row in others] == [2] * (field - 1)
    assert [row.rank for row in others[:2]] == [2, 3]


@pytest.mark.parametrize(("reset", "next_"), [(True, "pair"), (False, "finish")])
def test_an_unbeaten_finalist_is_not_out_after_one_loss_unless_reset_is_off(club, reset, next_):
    real_cards(club, "123", format="double-knockout", reset=reset)
    for _ in range(3):
        club.pair("cup")
        play_out(club, lambda name: 99 - int(name))
    assert lineups(club.pair("cup").tables) == [["1", "2"]]
    play_out(club, int)
    assert club.status("cup").next[0] == next_


def test_a_tie_in_a_knockout_waits_for_a_playoff(club):
    real_cards(club, "ABCD", format="knockout")
    club.pair("cup")
    play_out(club, {"A": 5, "D": 5, "B": 1, "C": 0}.get)
    with pytest.raises(croupier.Refused, match="A and D are level"):
        club.pair("cup")
    club.playoff("cup/r1/t1", "D")
    assert lineups(club.pair("cup").tables) == [["B", "D"]]


def test_bots_that_tie_play_off_in_a_new_stream_whose_scores_count_for_nothing(club):
    club.new("cup", "calicojack", format="knockout", table_size=2, options={"hands": 1}, seed=2)
    club.enter("cup", bots=16)
    club.run("cup")
    rows = club.tables("cup")
    assert {row.address[-2] for row in rows if row.kind == "play-off"} == {"."}
    assert sum(row.score for row in club.standings("cup")) == sum(
        sum(row.scores) for row in rows if row.kind == "match"
    )
    assert [row.rank for row in club.standings("cup")][:3] == [1, 2, 3]


def test_groups_feed_a_knockout_that_keeps_each_group_apart(club):
    stages = [{"format": "round-robin", "groups": 3, "qualify": 2, "best": 2}, {"format": "knockout"}]
    real_cards(club, players(12), stages=stages)
    for _ in range(3):
        club.pair("cup")
        play_out(club, lambda name: 100 - int(name))
    groups = {row.name: row.group for row in club.standings("cup")}
    assert [name for name in sorted(groups) if groups[name] == "A"] == ["01", "06", "07", "12"]
    assert Counter(ranks(club).values()) == {1: 3, 2: 3, 3: 3, 4: 3}
    first_round = lineups(club.pair("cup").tables)
    assert len(first_round) == 4
    assert all(groups[a] != groups[b] for a, b in first_round)
    assert [row.stage for row in club.standings("cup")] == [2] * 8 + [1] * 4


def test_short_tables_spare_byes_and_take_only_a_typed_result(club):
    real_cards(club, players(22), game="pinochle-partnership", short_tables=True)
    seated = club.pair("cup").tables
    assert [(len(row.seats), len(row.sides)) for row in seated] == [(4, 2)] * 4 + [(3, 3)] * 2
    with pytest.raises(croupier.Refused, match="TN-52"):
        club.record(seated[-1].address, {"summary": {}})


@pytest.mark.parametrize(
    ("game", "settings", "seats", "sides"),
    [
        ("truco", {}, 2, 2),
        ("truco", {"table_size": 4}, 4, 2),
        ("truco", {"entrants": "team", "team_size": 3}, 6, 2),
        ("pinochle-double-deck", {}, 4, 2),
        ("pinochle-partnership", {"table_size": 2}, 4, 2),
        ("pinochle-auction", {"table_size": 4}, 4, 4),
        ("pontoon", {}, 8, 8),
    ],
)
def test_new_picks_the_sides_that_a_club_would(club, game, settings, seats, sides):
    club.new("cup", game, **settings)
    club.enter("cup", bots=8)
    first = club.pair("cup").tables[0]
    assert (len(first.seats), len(first.sides)) == (seats, sides)
