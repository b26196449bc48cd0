"""What is written out gives away no card still to be played, and destroys nothing."""

import os
import stat
from pathlib import Path

import pytest

import croupier
from support import open_club
from support.stores import bots, drop_guards, real_cards, sql


@pytest.fixture
def club(store):
    with open_club(store) as opened:
        yield opened


def between_rounds(club, **settings):
    club.new("cup", "truco", format="swiss", rounds=2, **settings)
    club.enter("cup", "A", "B")
    club.result(club.pair("cup").tables[0].address, forfeit=["B"])


@pytest.mark.parametrize("settings", [{"duplicate": True}, {"seed": 1}])
def test_a_bundle_that_holds_the_deals_to_come_needs_reveal(club, store, terminal, settings):
    between_rounds(club, **settings)
    assert "TN-57" in terminal.error(f"export cup -o cup.jsonl --db {store}", 1)
    assert not Path("cup.jsonl").exists()
    assert "export" not in terminal(f"verify cup --db {store}")
    terminal(f"export cup -o cup.jsonl --reveal --db {store}")
    with open_club("other.db") as other:
        assert other.import_("cup.jsonl").head == club.head("cup")
    club.abandon("cup", "rain")
    assert club.export("cup", "cup.jsonl").events


def test_a_bundle_is_refused_only_while_croupier_has_cards_on_a_table(club):
    between_rounds(club)
    club.export("cup", "cup.jsonl")
    club.pair("cup")
    with pytest.raises(croupier.Refused, match="cup/r2/t1 is in play"):
        club.export("cup", "cup.jsonl")
    real_cards(club, cup="night")
    club.pair("night")
    assert club.export("night", "night.jsonl").events


def test_a_bundle_replaces_only_an_earlier_one_of_its_tournament(club):
    for cup in "ab":
        real_cards(club, cup=cup)
    club.export("a", "a.jsonl")
    club.backup("before.db")
    club.pair("a")
    club.export("a", "a.jsonl")
    Path("roster.csv").write_text("Ann\nBo\n", encoding="utf-8")
    with open_club("before.db") as restored:
        for store, cup, name in (club, "b", "a.jsonl"), (club, "a", "roster.csv"), (restored, "a", "a.jsonl"):
            before = Path(name).read_bytes()
            with pytest.raises(croupier.BadInput, match="force=True"):
                store.export(cup, name)
            assert Path(name).read_bytes() == before
        for name in ("before.db", "before.db-wal"):
            with pytest.raises(croupier.BadInput, match="database"):
                club.export("a", name, force=True)
    club.export("b", "a.jsonl", force=True)
    assert club.verify(Path("a.jsonl")).heads.keys() == {"b"}


def test_a_damaged_log_does_not_replace_its_good_bundle(club, store):
    bots(club)
    club.export("cup", "cup.jsonl")
    drop_guards(store)
    sql(
        store,
        "UPDATE stored_events SET topic = 'x' WHERE originator_id = 'cup/r1/t1' AND originator_version = 9",
    )
    with pytest.raises(croupier.BadInput, match="only good copy"):
        club.export("cup", "cup.jsonl")
    assert club.verify(Path("cup.jsonl")).ok


def test_files_that_show_cards_are_the_owners_alone(club, store, terminal):
    bots(club)
    usual = os.umask(0)
    try:
        terminal(f"export cup -o cup.jsonl --db {store}", f"export cup --hands -o hands.jsonl --db {store}")
    finally:
        os.umask(usual)
    assert {stat.S_IMODE(Path(name).stat().st_mode) for name in ("cup.jsonl", "hands.jsonl")} == {0o600}
    assert "--force" in terminal.error(f"export cup --hands -o cup.jsonl --db {store}", 2)


@pytest.mark.parametrize(
    "command", ["tables cup", "standings cup", "season winter", "audit cup", "replay cup/r1/t1"]
)
def test_a_page_replaces_only_an_html_file_unless_it_is_forced(terminal, command):
    with open_club("croupier.db") as club:
        bots(club, season="winter")
    for name in ("roster.csv", "old.html"):
        Path(name).write_text("Ann\nBo\n", encoding="utf-8")
    assert "--force" in terminal.error(f"{command} --html roster.csv", 2)
    assert Path("roster.csv").read_text(encoding="utf-8") == "Ann\nBo\n"
    assert "database" in terminal.error(f"{command} --html croupier.db --force", 2)
    terminal(f"{command} --html old.html", f"{command} --html roster.csv --force")
    assert Path("old.html").read_bytes() == Path("roster.csv").read_bytes() != b"Ann\nBo\n"
