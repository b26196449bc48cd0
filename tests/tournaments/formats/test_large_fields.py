"""Large fields and long schedules: the work stays in step with the job, and the seating stays as good."""

import gc
import hashlib
from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

import croupier
from croupier.domain.tournament import roll
from croupier.domain.tournament.meetings import History
from croupier.tournaments.formats import (
    bracket_order,
    exchanges,
    matching,
    rotation,
    round_robin,
    schedule,
    spreading,
)
from croupier.tournaments.formats.apart import Kin
from croupier.tournaments.formats.carousel import carousel_order
from croupier.tournaments.formats.sizes import each_alone, in_turn, snake, table_sizes
from croupier.tournaments.ranking import outings
from croupier.web.pages import printouts
from support.stores import lineups, real_cards


@pytest.fixture
def calls(monkeypatch):
    """Watches a function, and gives the list to which each call's arguments are added."""

    def watch(owner, name):
        seen, function = [], getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: seen.append(given) or function(*given))
        return seen

    return watch


def players(count):
    return [f"P{number}" for number in range(count)]


def one_club(count):
    return [frozenset(Random(1).sample(range(count), count * 6 // 10))]


def meetings(rows):
    return Counter(two for table in lineups(rows) for two in combinations(table, 2))


def test_a_rotation_draws_only_the_rounds_that_it_needs(club, calls):
    drawn = calls(schedule.Schedule, "add_round")
    real_cards(club, players(300), rounds=10_000)
    assert "The schedule runs to round 33 " in " ".join(club.pair("cup").notes)
    assert len(drawn) == 33


@pytest.fixture
def short_stretches(monkeypatch):
    monkeypatch.setattr(rotation, "SEATS_AT_ONCE", 1)
    monkeypatch.setattr(rotation, "ROUNDS_AT_ONCE", 3)


@pytest.mark.usefixtures("short_stretches")
def test_a_perfect_schedule_stays_perfect_from_stretch_to_stretch(club):
    real_cards(club, players(12), rounds=11)
    plan = club.tables("cup", plan=True)
    assert meetings(plan) == Counter(combinations(sorted(players(12)), 2))
    assert [table for _ in range(11) for table in lineups(club.pair("cup").tables)] == lineups(plan)


@pytest.mark.usefixtures("short_stretches")
def test_each_stretch_counts_the_meetings_and_byes_of_those_before(club):
    real_cards(club, players(21), rounds=10)
    rows = [row for _ in range(10) for row in club.pair("cup").tables]
    assert set(meetings(rows).values()) == {1}
    assert len({row.seats for row in rows if row.kind == "bye"}) == 10


def test_a_schedule_that_was_stored_whole_is_kept(club, monkeypatch):
    real_cards(club, players(9), rounds=8)
    plan, first = lineups(club.tables("cup", plan=True)), club.pair("cup")
    monkeypatch.setattr(rotation, "SEATS_AT_ONCE", 1)
    monkeypatch.setattr(rotation, "ROUNDS_AT_ONCE", 3)
    later = [club.pair("cup") for _ in range(7)]
    assert [table for seated in (first, *later) for table in lineups(seated.tables)] == plan
    assert not any(seated.notes for seated in later)


def test_the_plan_of_one_round_seats_no_later_one(club, calls):
    real_cards(club, players(40), format="round-robin")
    seated = calls(round_robin.RoundRobin, "pair")
    assert {row.round for row in club.tables("cup/r2", plan=True)} == {2}
    assert len(seated) == 2


def test_a_plan_past_the_limit_is_refused_before_any_round_is_worked_out(club, calls):
    real_cards(club, players(30), format="round-robin", cycles=1000)
    seated = calls(round_robin.RoundRobin, "pair")
    with pytest.raises(croupier.Refused, match=r"Rounds 1 to 29,000 for 30 entrants .* such as cup/r1"):
        club.tables("cup", plan=True)
    assert not seated


@pytest.mark.parametrize(
    ("lines", "printed", "rounds"), [(5000, 1, range(1, 30)), (1, 1, range(1, 13)), (1, 3, range(3, 15))]
)
def test_cards_have_the_whole_evening_or_a_stretch_of_it(club, monkeypatch, calls, lines, printed, rounds):
    monkeypatch.setattr(printouts, "LINES_ON_CARDS", lines)
    real_cards(club, players(30), format="round-robin")
    rows = [club.pair("cup").tables for _ in range(printed)][-1]
    seated = calls(round_robin.RoundRobin, "pair")
    page = printouts.seating_page(club, f"cup/r{printed}", rows, person="P7")
    first_cells = [
        row.split("</td>")[0].split("<td>")[-1] for row in page.split("<tbody>")[1].split("<tr>")[1:]
    ]
    assert first_cells == [str(number) for number in rounds]
    assert len(seated) == len(rounds) - 1


def swiss_round(count):
    """Tables of three in the order of the standings, at many of which two have met."""
    chance, field = Random(count), list(range(count))
    totals = dict(enumerate(sorted((chance.randrange(9) for _ in field), reverse=True)))
    earlier = (sorted(field, key=lambda entrant: entrant + chance.gauss(0, 6)) for _ in range(2))
    history = History(each_alone(table) for order in earlier for table in in_turn(order, [3] * (count // 3)))
    tables = exchanges.Exchanges(in_turn(field, [3] * (count // 3)), totals, history, Kin([]), 1).settled()
    return tables, totals, history


def test_no_exchange_improves_a_swiss_though_only_neighbours_are_tried_first(monkeypatch):
    monkeypatch.setattr(exchanges, "NEIGHBOURS", 1)
    tables, totals, history = swiss_round(60)

    def cost(*two):
        gaps = (max(map(totals.get, table)) - min(map(totals.get, table)) for table in two)
        return sum(history.repeats(each_alone(table)) for table in two), sum(gap * gap for gap in gaps)

    for ours, theirs in combinations(map(set, tables), 2):
        assert all(
            cost(ours ^ {*two}, theirs ^ {*two}) >= cost(ours, theirs) for two in product(ours, theirs)
        )


def in_threes(count):
    spreading.separated(snake(range(count), [3] * (count // 3)), one_club(count))


def in_a_carousel(count):
    carousel_order(list(range(count)), None, one_club(count))


def in_a_knockout(count):
    bracket_order.bracket_order(range(count), dict.fromkeys(range(count), 1), {}, one_club(count))


@pytest.mark.parametrize(
    ("seat", "owner", "trial"),
    [
        (swiss_round, exchanges.Exchanges, "_improve"),
        (in_threes, spreading._Places, "_gain"),
        (in_a_carousel, spreading._Places, "_gain"),
        (in_a_knockout, bracket_order._Draw, "_change"),
    ],
)
def test_five_times_the_field_takes_about_five_times_the_trials(calls, monkeypatch, seat, owner, trial):
    monkeypatch.setattr(bracket_order, "MOST_WANDERING", 0)
    trials = calls(owner, trial)
    seat(300)
    small = len(trials)
    seat(1500)
    assert len(trials) - small <= 7.5 * small


def test_a_club_that_outnumbers_the_tables_is_matched_in_blocks_and_parted_as_far_as_can_be(calls):
    field, kin = list(range(401)), Kin([frozenset(range(240))])
    blocks = calls(matching, "_exactly")
    pairs, bye = matching.best_pairs(field, {e: -e // 50 for e in field}, History(), kin, field[::-1])
    assert (sum(map(kin.at, pairs)), bye) == (39, [239])
    assert max(len(block) for block, *_ in blocks) == 100


def test_families_are_spread_as_in_stored_logs(monkeypatch):
    monkeypatch.setattr(bracket_order, "MOST_WANDERING", 0)
    drawn = []
    for chance in map(Random, range(25)):
        count = chance.randrange(4, 70)
        order = chance.sample(range(count), count)
        families = [
            frozenset(chance.sample(order, size)) for size in (2, 3, *chance.choices(range(2, count), k=2))
        ]
        drawn += [
            spreading.separated(snake(order, table_sizes(count, 1, chance.choice([2, 4, 20]))), families),
            carousel_order(order, chance.choice([None, 1, 3]), families),
            bracket_order.bracket_order(order, dict.fromkeys(order, 1), {}, families),
        ]
    assert hashlib.sha256(repr(drawn).encode()).hexdigest()[:16] == "c1c5d759d9023249"


def after_groups(chance, groups, qualify):
    field = range(groups * qualify)
    sent_by = [group for _ in range(qualify) for group in chance.sample(range(groups), groups)]
    club = frozenset(chance.sample(field, len(field) * 3 // 5))
    return bracket_order.bracket_order(
        field, {e: e // groups for e in field}, dict(enumerate(sent_by)), [club]
    )


def test_a_club_is_spread_after_groups_as_in_stored_logs(monkeypatch):
    monkeypatch.setattr(bracket_order, "MOST_WANDERING", 0)
    drawn = [after_groups(Random(groups), groups, qualify) for groups in (5, 14, 27) for qualify in (2, 3, 4)]
    assert hashlib.sha256(repr(drawn).encode()).hexdigest()[:16] == "fa6267e56bb41e76"


def test_a_schedule_leaves_no_seats_for_the_garbage_collector(club):
    real_cards(club, players(12), rounds=3)
    gc.collect()
    gc.disable()
    try:
        club.pair("cup")
        assert not any(isinstance(each, schedule.Seat) for each in gc.get_objects())
    finally:
        gc.enable()


@pytest.mark.parametrize(
    "where",
    [
        "croupier.domain.tournament.tournament.Tournament.evolve",
        "croupier.tournaments.formats.rotation.Rotation.pair",
    ],
)
@pytest.mark.parametrize("command", ["pair cup", "tables cup --plan"])
def test_running_out_of_memory_is_one_line_and_blames_no_store(terminal, monkeypatch, where, command):
    def run_out(*_):
        raise MemoryError

    terminal("new cup --game truco --real-cards", "enter cup Ann Bo")
    monkeypatch.setattr(where, run_out)
    (line,) = terminal.error(command, 3).splitlines()
    assert line.startswith("There is not enough memory for this.")


def test_a_surname_is_looked_for_only_among_those_who_have_it(club, calls):
    real_cards(club, [f"Ann Lee{number}" for number in range(50)])
    searches = calls(roll.Roll, "_named_among")
    club.check_in("cup", "Lee7", "A. Lee8")
    assert {len(among) for *_, among in searches} == {1}
    with pytest.raises(croupier.UnknownName, match='Did you mean "Ann Lee9"'):
        club.check_in("cup", "Anne Lee9")


def test_a_group_is_ranked_without_reading_the_tables_of_the_others(club, calls):
    real_cards(
        club,
        players(80),
        stages=[{"format": "round-robin", "groups": 20, "qualify": 1}, {"format": "knockout"}],
    )
    read = calls(outings, "seated_at")
    club.pair("cup")
    assert len(club.standings("cup")) == 80
    assert {len(tables) for (tables,) in read} == {2}
