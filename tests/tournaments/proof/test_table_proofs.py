"""A proof of one table: what it holds, what it keeps back, and what fails it."""

import contextlib
import dataclasses
import json
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from croupier import BadInput, Refused
from croupier.domain.engine.shuffle import digest
from croupier.infra.plugins import game_ids
from croupier.infra.processes.card_files import may_hold_cards
from croupier.infra.signed_notes import PrivateKey
from croupier.infra.store.club_key import signing_key
from croupier.tournaments.proof.bundles import Line
from croupier.tournaments.proof.excerpt import WITHHELD, DeskLine
from croupier.tournaments.proof.table_proof import read_proof
from support import ROOT, open_club
from support.evenings import EVENINGS
from support.stores import bots, edit, play_out, real_cards, rehash

PROOF = Path("t1.jsonl")
SAMPLE = ROOT / "tests/samples/table-proof-1.jsonl"


def dealt(club, **settings):
    bots(club, **{"seed": None, "rounds": 1} | settings)


def typed(club):
    real_cards(club, ["Ann", "Bo", "Cy", "Di"], seed=None, rounds=1)
    club.pair("cup", ["Ann,Bo", "Cy,Di"])
    play_out(club, {"Ann": 40, "Bo": 30, "Cy": 20, "Di": 10}.get)


def passes(club, path, **how):
    try:
        return club.verify(path, **how).ok
    except BadInput:
        return False


@pytest.mark.parametrize("game", game_ids())
def test_a_proof_holds_nothing_of_another_table_and_a_changed_byte_fails_it(club, game):
    dealt(club, game=game, count=4, rounds=2, bot="basic")
    club.export("cup/r1/t1", PROOF)
    text, events = PROOF.read_text(encoding="utf-8"), list(club.events("cup"))
    own = [event for event in events if event.address == "cup/r1/t1"]
    others = [event for event in events if event.address not in ("cup/r1/t1", "cup")]
    assert others

    secrets = {events[0].data["key"]}
    for event in others:
        secrets |= {event.hash, event.data.get("key"), event.data.get("salt")}
        if event.type == "table-seated":
            key, table = bytes.fromhex(event.data["key"]), event.address.removeprefix("cup/")
            secrets.add(digest("croupier/shoe/1", key, f"{table}/s1").hex())
    assert secrets.isdisjoint(re.findall("[0-9a-f]{64}", text))
    # A card is a string of its own, so any that is outside this table's own events would be found here.
    lines = list(map(json.loads, text.splitlines()))
    assert [json.loads(line["body"])["data"] for line in lines if "stream" in line] == [e.data for e in own]
    assert not re.search(r'"\w[SHDCOEB]\\?"', json.dumps([line for line in lines if "stream" not in line]))

    found = club.verify(PROOF)
    assert (found.ok, found.hands) == (True, len(club.audit("cup/r1/t1").hands))
    assert replace(club.audit(PROOF / "h1"), signed=msgspec.UNSET) == club.audit("cup/r1/t1/h1")
    whole = PROOF.read_bytes()
    for place in Random(game).sample(range(len(whole)), 8):
        PROOF.write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        assert not passes(club, PROOF), place


@pytest.mark.parametrize("evening", EVENINGS)
def test_every_table_of_any_evening_has_a_proof_that_gives_the_stores_account(club, evening):
    for _ in evening(club):
        pass
    if club.status("cup").status not in ("finished", "abandoned"):
        club.abandon("cup", "closing time")
    tournament = club._stream("cup").tournament
    for fixture in (each for each in tournament.fixtures.values() if each.last_event):
        address = f"cup/{fixture.exact_address}"
        club.export(address, PROOF, force=True)
        found = club.verify(PROOF, head=read_proof(PROOF).lines[0].hash)
        assert found.ok, (address, found.cause)
        audit = club.audit(address)
        disputes = tuple(
            replace(row, reason=WITHHELD, finding=None, evidence=row.evidence and {}) for row in audit.rulings
        )
        assert club.audit(PROOF) == replace(
            audit, rulings=disputes, earlier_sittings=(), signed=found.signed
        ), address


@pytest.fixture(scope="module")
def ruled(tmp_path_factory):
    """A typed table's proof, after a rename, a ruling and a correction."""
    with contextlib.chdir(tmp_path_factory.mktemp("ruled")), open_club("club.db", by="Dee") as club:
        typed(club)
        club.rename("cup", "Ann", "Ána")
        club.dispute("cup/r1/t1", "Bo", "she held the ace of spades")
        club.ruling("cup", 1, "a revoke", adjust={"Bo": 5})
        club.result("cup/r1/t1", {"Ána": 10, "Bo": 30}, correct=True, reason="misread")
        club.export("cup/r1/t1", PROOF)
        return PROOF.read_bytes()


def test_it_has_names_and_rulings_but_no_complaint_and_nobody_from_elsewhere(ruled):
    text = ruled.decode()
    assert all(words in text for words in ("Ána", "a revoke", "misread"))
    assert not any(words in text for words in ("ace of spades", '"Cy"', '"Di"'))


def test_a_change_anywhere_fails_it(club, ruled):
    for place in range(0, len(ruled), 13):
        PROOF.write_bytes(ruled[:place] + bytes([ruled[place] ^ 1]) + ruled[place + 1 :])
        assert not passes(club, PROOF), place


def test_a_line_that_is_dropped_doubled_or_moved_fails_it(club, ruled):
    lines = ruled.splitlines(keepends=True)
    for at, line in enumerate(lines):
        without = [*lines[:at], *lines[at + 1 :]]
        moved = [*without[: at - 1], line, *without[at - 1 :]]
        for changed in (without, [*lines[:at], line, *lines[at:]], moved):
            PROOF.write_bytes(b"".join(changed))
            assert not passes(club, PROOF), at


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_reads_as_an_editor_saves_it(club, ruled, encoding):
    PROOF.write_bytes(ruled.decode().replace("\n", "\r\n\r\n").encode(encoding))
    assert club.verify(PROOF).ok
    assert may_hold_cards(PROOF.absolute())


def test_a_complaint_is_told_only_to_whoever_wrote_it(club):
    typed(club)
    club.by = "Bo"
    club.dispute("cup/r1/t1", "Bo", "she held the ace")
    tournament = club._stream("cup").tournament
    for name, is_told in (("Ann", False), ("Bo", True)):
        *_, file = club._signed_proof("cup/r1/t1", tournament.person_named(name))
        PROOF.write_bytes(file)
        assert (b"held the ace" in file, club.verify(PROOF).ok) == (is_told, True)


def test_a_forgers_own_key_is_named_and_fails_against_the_clubs(club, terminal):
    typed(club)
    club.export("cup/r1/t1", PROOF)
    verifier, forger, proof = str(signing_key(club._log).public), PrivateKey.new(), read_proof(PROOF)
    checker = [sys.executable, "-I", ROOT / "examples/check_proof.py", PROOF, verifier]
    assert club.verify(PROOF, key=verifier).signed.key_from == "given"
    assert subprocess.run(checker, capture_output=True, check=False).returncode == 0

    header = replace(proof.header, verifier=str(forger.public))
    PROOF.write_bytes(dataclasses.replace(proof, header=header).signed(forger))
    assert str(forger.public) in terminal(f"verify {PROOF}")
    assert str(forger.public) in terminal(f"audit {PROOF}")
    assert terminal.json(f"audit {PROOF}")["signed"]["verifier"] == str(forger.public)
    assert "signed" not in terminal.json("audit cup/r1/t1")
    terminal(f"audit {PROOF} --html audit.html")
    assert str(forger.public) in Path("audit.html").read_text(encoding="utf-8")
    found = club.verify(PROOF, key=verifier)
    assert (found.ok, found.intact, "not signed by the key" in found.cause) == (False, True, True)
    assert b"did not sign" in subprocess.run(checker, capture_output=True, check=False).stderr


def test_a_club_that_signs_a_wrong_payout_is_caught_and_gets_no_clean_audit(club):
    dealt(club)
    club.export("cup/r1/t1", PROOF)
    proof = read_proof(PROOF)
    (end,) = proof.desk
    events = [*msgspec.to_builtins(proof.lines), msgspec.to_builtins(end) | {"stream": ""}]
    settled = next(event for event in events if event["type"] == "hand-settled")
    edit(settled, lambda body: body["data"].update(payouts=[n + 10 for n in body["data"]["payouts"]]))
    rehash({}, events)
    *table, last = events
    forged = dataclasses.replace(
        proof,
        lines=msgspec.convert(table, list[Line]),
        desk=[
            msgspec.convert(
                {key: last[key] for key in last if key != "stream"} | {"previous": "0" * 64}, DeskLine
            )
        ],
    )
    PROOF.write_bytes(forged.signed(signing_key(club._log)))
    found = club.verify(PROOF)
    assert (found.ok, found.intact, found.address, found.n) == (False, True, "cup/r1/t1", settled["n"])
    assert not club.audit(PROOF / "h2").ok


def test_a_receipt_whose_words_the_events_do_not_give_fails_it(club):
    typed(club)
    club.export("cup/r1/t1", PROOF)
    proof = read_proof(PROOF)
    lie = dataclasses.replace(proof, claim=replace(proof.claim, result="1st Bo."))
    PROOF.write_bytes(lie.signed(signing_key(club._log)))
    assert "but its events give" in club.verify(PROOF).cause


@pytest.mark.parametrize(
    ("settings", "why"), [({"seed": "oak"}, "seed"), ({"duplicate": "rotate", "deals": 1}, "duplicate")]
)
def test_a_key_that_tells_of_other_tables_waits_for_the_finish(club, settings, why):
    dealt(club, run=False, **settings)
    club.pair("cup")
    club.result("cup/r1/t1", forfeit=list(club.tables("cup")[0].seats[:2]))
    with pytest.raises(Refused, match=f"{why}.*wait for the finish"):
        club.export("cup/r1/t1", PROOF, reveal=True)
    assert not PROOF.exists()
    club.run("cup")
    (warning,) = club.export("cup/r1/t1", PROOF).notes
    assert why in warning
    assert "oak" not in PROOF.read_text(encoding="utf-8")
    assert club.verify(PROOF).ok


def test_a_sitting_that_was_duplicate_waits_though_the_setting_has_changed(club):
    dealt(club, run=False, duplicate="rotate", deals=1)
    club.pair("cup")
    club.unseat("cup/r1")
    club.set("cup", duplicate="off")
    with pytest.raises(Refused, match="duplicate table"):
        club.export("cup/r1/t1.1", PROOF)


def test_a_typed_table_in_spanish_has_its_pages(club, terminal):
    typed(club)
    club.set("cup", language="es")
    club.export("cup/r1/t1", PROOF)
    for words in ("audit", "replay", "replay --as Ann"):
        terminal(f"{words} {PROOF} --html page.html")
        assert 'lang="es"' in Path("page.html").read_text(encoding="utf-8")


def test_only_a_table_that_has_ended_has_a_proof(club):
    dealt(club, run=False)
    club.pair("cup")
    with pytest.raises(Refused, match="has not ended"):
        club.export("cup/r1/t1", PROOF)
    with pytest.raises(BadInput, match="or cup/r1/t1"):
        club.export("cup/r1", PROOF)


def test_it_is_private_and_replaces_only_an_earlier_proof_of_its_table(club):
    typed(club)
    club.export("cup", "cup.jsonl")
    club.export("cup/r1/t1", PROOF)
    club.result("cup/r1/t1", {"Ann": 1, "Bo": 2}, correct=True, reason="misread")
    club.export("cup/r1/t1", PROOF)
    assert PROOF.stat().st_mode & 0o077 == 0
    for address, file in (("cup/r1/t1", "cup.jsonl"), ("cup/r1/t2", PROOF), ("cup", PROOF)):
        with pytest.raises(BadInput, match="would be lost"):
            club.export(address, file)
    with pytest.raises(BadInput, match="proof of one table"):
        club.import_(PROOF)


def test_a_kept_hash_or_a_receipt_shows_a_later_correction(club, terminal):
    typed(club)
    Path("own.txt").write_text(terminal("receipt cup/r1/t1"), encoding="utf-8")
    Path("other.txt").write_text(terminal("receipt cup/r1/t2"), encoding="utf-8")
    club.export("cup/r1/t1", old := Path("old.jsonl"))
    head = club.result("cup/r1/t1", {"Ann": 1, "Bo": 2}, correct=True, reason="misread").head
    Path("new.txt").write_text(terminal("receipt cup/r1/t1"), encoding="utf-8")
    club.export("cup/r1/t1", PROOF)
    earlier = read_proof(old)

    for kept in ({"head": earlier.header.head}, {"head": earlier.lines[-1].hash}, {"receipt": "own.txt"}):
        for what in (PROOF, "cup/r1/t1"):
            change = club.verify(what, **kept).since[0]
            assert (change.why, change.n) == ("misread", read_proof(PROOF).claim.n)
    assert club.verify(PROOF, head=head).since == ()
    assert "not in this proof" in club.verify(old, head=head).cause
    assert club.verify(old, receipt="new.txt").receipt.finding == "log-ends-sooner"
    with pytest.raises(BadInput, match="against a bundle"):
        club.verify(PROOF, receipt="other.txt")


def test_the_sample_proof_is_read_with_no_store_and_leaves_nothing(terminal):
    assert terminal.json(f"verify {SAMPLE}")["table"] == "cup/r1/t1"
    assert "a misdeal" in terminal(f"audit {SAMPLE}")
    assert f"replay {SAMPLE}/h1" in terminal(f"audit {SAMPLE}/h1 --move 1")
    assert terminal.lines(f"replay {SAMPLE}/r1/t1/h1 --as basic-1")
    assert "r1/t1 alone" in terminal.error(f"audit {SAMPLE}/r1/t2", 2)
    terminal(f"audit {SAMPLE} --html audit.html", f"replay {SAMPLE} --html replay.html")
    assert sorted(path.name for path in Path().iterdir()) == ["audit.html", "replay.html"]
    assert read_proof(SAMPLE).header.head[:16] in Path("replay.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("what", [PROOF, "cup/r1/t1"])
def test_later_changes_to_its_own_entrants_are_listed_and_no_others(club, terminal, what):
    typed(club)
    Path("own.txt").write_text(terminal("receipt cup/r1/t1"), encoding="utf-8")
    kept = club.receipt("cup/r1/t1").hash
    club.rename("cup", "Cy", "Cyril")
    club.penalty("cup", "Di", reason="late", score=-1)
    club.export("cup/r1/t1", PROOF)
    assert club.verify(what, receipt="own.txt", unchanged=True).ok

    club.rename("cup", "Ann", "Anne")
    Path("renamed.txt").write_text(terminal("receipt cup/r1/t1"), encoding="utf-8")
    club.penalty("cup", "Bo", reason="showed an ace at table 2", score=-5)
    club.withdraw("cup", "Bo", disqualify=True)
    club.export("cup/r1/t1", PROOF)
    assert not re.search("Cyril|table 2", PROOF.read_text(encoding="utf-8"))
    changes = [("name", "Anne"), ("penalty", "score -5"), ("withdrawal", "disqualified")]
    for how, due in [({"head": kept}, 0), ({"receipt": "own.txt"}, 0), ({"receipt": "renamed.txt"}, 1)]:
        found = club.verify(what, **how)
        assert found.ok, found.cause
        assert [(each.kind, each.after) for each in found.since] == changes[due:]
        assert not club.verify(what, unchanged=True, **how).ok
    assert "was Ann, now Anne" in terminal.run(f"verify {what} --head {kept} --unchanged", 1).stdout


def test_receipts_hold_against_a_proof_whenever_a_teams_people_were_renamed(club):
    club.new("cup", "truco", entrants="team", real_cards=True, table_size=2, rounds=1, seed=1)
    club.enter("cup", "Aces", members="Ann,Bo,Cy")
    club.enter("cup", "Di & Ed")
    club.rename("cup", "Ann", "Anne")
    club.pair("cup")
    club.rename("cup", "Bo", "Bob")
    club.result("cup/r1/t1", {"Aces": 30, "Di": 3})
    notes = [club.receipt("cup/r1/t1").note]
    for old, new in (("Cy", "Cyril"), ("Aces", "Kings")):
        club.rename("cup", old, new)
        notes.append(club.receipt("cup/r1/t1").note)
    club.abandon("cup", "closing time")
    club.export("cup/r1/t1", PROOF)
    for done, note in enumerate(notes):
        Path("own.txt").write_text(note, encoding="utf-8")
        found = club.verify(PROOF, receipt="own.txt")
        assert (found.ok, [each.after for each in found.since]) == (True, ["Cyril", "Kings"][done:])
