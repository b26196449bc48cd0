"""Auditing and replaying a bundle as it is, and verifying one table of a store."""

from pathlib import Path

import pytest

from croupier import Refused, UnknownName
from support.stores import bots, drop_guards, edit, read_bundle, rehash, sql, write_bundle

BUNDLE = Path("cup.jsonl")


@pytest.fixture(autouse=True)
def _exported(club):
    bots(club)
    club.export("cup", BUNDLE)


def test_a_bundle_gives_what_its_store_gives(club, terminal):
    for inside in ("", "/r2/t1", "/r2/t1/h2"):
        assert terminal.json(f"audit {BUNDLE}{inside} --db none.db") == terminal.json(f"audit cup{inside}")
    for inside in ("", "/r2", "/r2/t1/h2"):
        assert list(club.replay(Path(f"{BUNDLE}{inside}"))) == list(club.replay(f"cup{inside}"))
    assert club.audit(BUNDLE, player="random-1") == club.audit("cup", player="random-1")
    terminal(f"audit {BUNDLE} --html a.html --db none.db", f"replay {BUNDLE}/r1 --html r.html --db none.db")
    assert not Path("none.db").exists()


def test_tampering_at_one_table_fails_the_audit_of_any_other(club):
    header, events = read_bundle(BUNDLE)
    settled = next(event for event in events if event["type"] == "hand-settled")
    edit(settled, lambda body: body["data"].update(payouts=[n + 10 for n in body["data"]["payouts"]]))
    write_bundle(BUNDLE, header, events)
    for read in (club.audit, club.replay):
        with pytest.raises(Refused, match="not intact at event"):
            read(BUNDLE / "r2/t1")
    rehash(header, events)
    write_bundle(BUNDLE, header, events)
    assert not club.audit(BUNDLE / "r2/t1").ok


def test_a_file_that_has_a_tournaments_name_hides_it_only_if_it_is_a_bundle(terminal):
    Path("cup").write_text("notes", encoding="utf-8")
    assert terminal.json("audit cup/r1/t1")["ok"]
    BUNDLE.rename("saved")
    assert "audit saved/r1/t1/h1" in terminal("audit saved/r1/t1")
    assert "cannot be read" in terminal.error(f"audit {BUNDLE}/r1/t1", 2)


def test_one_table_of_a_store_is_verified_alone(club, terminal):
    drop_guards("croupier.db")
    sql(
        "croupier.db",
        "DELETE FROM stored_events WHERE originator_id = 'cup/r1/t2' AND originator_version = 3",
    )
    found = terminal.json("verify cup/r1/t1.1")
    assert (found["ok"], found["hands"]) == (True, len(club.audit("cup/r1/t1").hands))
    for address in ("cup/r1/t2", "cup/r1"):
        assert (club.verify(address).address, club.verify(address).n) == ("cup/r1/t2", 3)
    for address in ("cup/r1/t9", "cup/r9", "cop/r1/t1"):
        with pytest.raises(UnknownName):
            club.verify(address)
