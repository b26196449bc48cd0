"""A table of a long league is read without the quiet rounds, and shows just what the whole stream shows."""

import contextlib
import shutil
from random import Random
from unittest import mock

import pytest
from msgspec.structs import replace

import croupier
from croupier.domain.address import read_address
from croupier.infra.store.codec import Row
from croupier.infra.store.memory import MemoryLog
from croupier.tournaments.proof import abridgement
from croupier.tournaments.proof.spot_check import check_abridged, check_tables
from support import open_club
from support.director import Director
from support.evenings import EVENINGS, correct, result, rule
from support.forging import Line, lines_of, mended, others
from support.stores import bots, drop_guards, real_cards, sql, still_out


def says_it_was_abridged(audit):
    return not isinstance(audit, str) and audit.checks[-1].startswith("only the hashes of")


def every_league_is_long():
    return mock.patch.object(abridgement, "LONG", 0)


def shown(club, address):
    """The audit of an address, and its replays for an auditor and for the public."""
    try:
        return club.audit(address), list(club.replay(address)), list(club.replay(address, public=True))
    except croupier.UnknownName as error:
        return (str(error),)


def audit_of(store, address):
    with open_club(store) as club:
        return club.audit(address)


def abridged_tables(store, most=None):
    """Check that tables are shown the same both ways, and return those that were audited the short way."""
    short = set()
    with open_club(store) as whole, open_club(store) as club:
        tables = [f"cup/{fixture.exact_address}" for fixture in whole._at("cup")[0].fixtures.values()]
        for table in Random(0).sample(tables, min(len(tables), most or len(tables))):
            for address in (table, f"{table}/h1"):
                club._log.forget("cup")
                with every_league_is_long():
                    audit, *replays = shown(club, address)
                if says_it_was_abridged(audit):
                    short.add(table.removesuffix(".1"))
                    audit = replace(audit, checks=audit.checks[:-1])
                assert (audit, *replays) == shown(whole, address)
    return short


def play_a_round(club):
    club.pair("cup")
    for table in still_out(club):
        result(club, table.address.removeprefix("cup/"))


def eventful_league(club):
    """Rounds 1, 4 and 6 are quiet, and round 7 is still in play."""
    real_cards(club, "ABCDE", format="rotation", rounds=8, fee=5)
    for _ in range(2):
        play_a_round(club)
    club.rename("cup", "A", "Ann")
    club.pair("cup")
    club.penalty("cup", "B", points="-1", reason="late")
    result(club, "r3/t1")
    result(club, "r3/t2")
    for _ in range(3):
        play_a_round(club)
    correct(club, "r2/t1")
    list(rule(club, "r5/t2", dismiss=True))
    club.withdraw("cup", "E")
    club.pair("cup")
    result(club, "r7/t1")
    club.rename("cup", "B", "Bo")


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    store = tmp_path_factory.mktemp("league") / "club.db"
    with open_club(store) as club:
        eventful_league(club)
        club.export("cup", store.with_name("cup.jsonl"), reveal=True)
    return store


def test_a_table_that_was_ruled_on_or_corrected_is_checked_with_the_whole_stream(league):
    tables = {f"cup/r{number}/t{table}" for number in range(1, 8) for table in (1, 2)}
    assert tables - abridged_tables(league) == {"cup/r2/t1", "cup/r5/t2"}


def test_only_the_quiet_rounds_are_left_out(league):
    with open_club(league) as club, every_league_is_long():
        assert set(club._around("cup/r4/t1")[0].rounds) == {2, 3, 4, 5, 7}
        assert set(club._around("cup/r1/t1")[0].rounds) == {1, 2, 3, 5, 7}
        assert "2 other rounds' seatings and results" in club.audit("cup/r1/t1").checks[-1]


def test_a_short_tournament_is_checked_whole(league):
    assert not says_it_was_abridged(audit_of(league, "cup/r1/t1"))


def test_a_replay_shows_what_was_decided_since_the_last(league):
    shutil.copy(league, "club.db")
    with open_club("club.db") as reader, open_club("club.db") as director, every_league_is_long():
        assert not list(reader.replay("cup/r1/t1"))[-1].afterwards
        correct(director, "r1/t1")
        assert list(reader.replay("cup/r1/t1"))[-1].afterwards


def test_a_finished_league_of_bots_is_abridged_after_a_new_name_and_a_ruling(store):
    with open_club(store) as club:
        bots(club, count=3, rounds=3)
        club.rename("cup", "random-1", "Rob")
        list(rule(club, "r2/t1/h1", void=True))
    assert abridged_tables(store) == {"cup/r1/t1", "cup/r3/t1"}


def test_duplicate_deals_stay_secret_while_their_round_is_in_play():
    with open_club("club.db") as club:
        bots(club, game="blackjack", count=4, table_size=2, rounds=3, duplicate=True, deals=1, run=False)
        for _ in range(3):
            club.pair("cup")
        club.view("cup/r2/t1")
    assert len(abridged_tables("club.db")) == 6


def test_a_run_stores_the_results_of_a_batch_side_by_side(club):
    bots(club, count=9, rounds=1)
    places = [event.position for event in club.events("cup") if event.type == "result-recorded"]
    assert places == [places[0], places[0] + 1, places[0] + 2]


@pytest.mark.parametrize("evening", EVENINGS)
def test_every_evening_is_shown_the_same(evening):
    with open_club("club.db") as club:
        list(evening(club))
    abridged_tables("club.db", most=2)


@pytest.mark.parametrize(
    ("kind", "dealing"), [("round-robin", "real cards"), ("swiss", "real cards"), ("rotation", "duplicate")]
)
def test_whatever_the_director_did_is_shown_the_same(kind, dealing):
    chance = Random(kind)
    with open_club("club.db") as club:
        director = Director(club, chance, kind, dealing)
        for command in chance.choices(Director.COMMANDS, k=12):
            with contextlib.suppress(croupier.Refused, croupier.BadInput):
                getattr(director, command)()
        director.see_it_through()
    abridged_tables("club.db", most=3)


def passes_abridged(rows, table):
    with every_league_is_long():
        return check_abridged(MemoryLog(rows), read_address(f"cup/{table}"), lambda f: f.address == table)


def tamperings(own):
    """Yield the tournament's own rows with one of them changed, and no hash mended."""
    for place, row in enumerate(own):
        before, after = own[:place], own[place + 1 :]
        yield [*before, replace(row, state=row.state.replace(b'"at":1', b'"at": 1')), *after]
        for topic in {"result-recorded", "round-planned", "prize-posted", "ruling-made"} - {row.topic}:
            yield [*before, replace(row, topic=topic), *after]
        for changed in [[*before, row, row, *after], *([[*before, *after]] if after else [])]:
            yield changed
            yield [Row("cup", n, each.topic, each.state) for n, each in enumerate(changed, start=1)]


def test_no_row_can_be_edited_retyped_dropped_or_inserted(league):
    rows = mended(lines_of(league.with_name("cup.jsonl")))
    own, tables = (
        [row for row in rows if (row.originator_id == "cup") == is_own] for is_own in (True, False)
    )
    assert passes_abridged(rows, "r4/t1")
    assert not any(passes_abridged([*changed, *tables], "r4/t1") for changed in tamperings(own))


def test_damage_in_a_quiet_round_is_named_as_in_any_tournament(league):
    shutil.copy(league, "club.db")
    drop_guards("club.db")
    edit = "UPDATE stored_events SET state = CAST(replace(state, '40', '41') AS BLOB)"
    sql("club.db", f"{edit} WHERE originator_id = 'cup' AND instr(state, '\"r6/t1\"')")
    with every_league_is_long():
        audit = audit_of("club.db", "cup/r1/t1")
    assert not audit.ok
    assert audit == audit_of("club.db", "cup/r1/t1")


@pytest.mark.parametrize("topic", ["result-recorded", "round-planned", "sat-out", "prize-posted"])
def test_a_ruling_given_another_type_does_not_vanish_from_a_replay(league, topic):
    shutil.copy(league, "club.db")
    drop_guards("club.db")
    sql("club.db", "UPDATE stored_events SET topic = ? WHERE topic = 'ruling-made'", topic)
    with open_club("club.db") as club, every_league_is_long(), pytest.raises(croupier.StoreError):
        club.replay("cup/r5/t2")


def forgeries(lines):
    """Yield the log with one of the tournament's own events changed, dropped or doubled."""
    for place, line in enumerate(lines):
        if not line.stream and line.type not in ("tournament-created", "entered", "round-planned"):
            changes = others(line.in_full(), ["r1/t1", "r4/t1"])
            edits = [[Line("", line.type, line.body | {"data": data}, line.was)] for _, data in changes]
            for instead in ([], [line, line], *Random(place).sample(edits, min(len(edits), 4))):
                yield [*lines[:place], *instead, *lines[place + 1 :]]


def test_a_forgery_with_mended_hashes_is_missed_only_where_the_audit_says_that_it_did_not_judge(league):
    caught = 0
    for lines in forgeries(lines_of(league.with_name("cup.jsonl"))):
        rows = mended(lines)
        if not (checked := passes_abridged(rows, "r4/t1")):
            caught += 1
            continue
        try:
            failure = check_tables(MemoryLog(rows), "cup", lambda f: f.address == "r4/t1").failure
        except croupier.StoreError as damage:
            failure = damage
        if failure:
            blamed = [line for line in lines if not line.stream][failure.n - 1]
            judged = [(entry.event.type, entry.body.at) for entry in checked.entries]
            assert failure.stream == "cup"
            assert (blamed.type, blamed.body["at"]) not in judged, failure
    assert caught > 100
