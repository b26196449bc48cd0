"""Receipts: what they say, and what `verify` makes of them."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

import croupier
from croupier.infra.signed_notes import Note, PrivateKey
from croupier.tournaments.proof.receipts import Claim
from support import ROOT
from support.commands import Terminal
from support.stores import bots, edit, overwrite, play_out, read_bundle, real_cards, rehash, write_bundle

TABLE, SAVED, BUNDLE = "cup/r1/t1", Path("receipt.txt"), Path("cup.jsonl")
terminal = Terminal()


def save(note):
    SAVED.write_text(note, encoding="utf-8")


def finding(club, what="cup", **keywords):
    found = club.verify(what, receipt=SAVED, **keywords)
    assert found.ok == (found.receipt.finding == "holds")
    return found.receipt.finding


@pytest.fixture
def played(club):
    """Ann has beaten Bo, and the receipt is saved. `before.db` is a backup from before that."""
    real_cards(club, ["Ann", "Bo"], format="round-robin")
    club.pair("cup")
    club.backup("before.db")
    club.result(TABLE, {"Ann": 900, "Bo": 500})
    save(club.receipt(TABLE).note)
    return club


def test_a_receipt_names_the_event_and_gives_the_result(played):
    played.export("cup", BUNDLE)
    header, events = read_bundle(BUNDLE)
    (event,) = (each for each in events if each["type"] == "result-recorded")
    assert Note.read(terminal(f"receipt {TABLE}")).text.splitlines() == [
        "croupier receipt v1",
        f"tournament {header['id']}",
        f"address {TABLE}",
        f"event {event['n']}",
        f"hash {event['hash']}",
        "result 1st Ann, score 900; 2nd Bo, score 500.",
    ]
    assert header["verifier"] == terminal.json("key")["verifier"]


def test_verify_says_whose_key_it_trusted(played):
    verifier = played.key().verifier
    played.export("cup", BUNDLE)
    assert f"this store's own key: {verifier}" in terminal(f"verify --receipt {SAVED}")
    assert "the key that you gave" in terminal(f"verify {BUNDLE} --receipt {SAVED} --key {verifier}")
    assert "the bundle itself names" in terminal(f"verify {BUNDLE} --receipt {SAVED} --db none.db")
    assert not list(Path().glob("none.db*"))


def test_a_later_correction_is_listed_and_the_new_receipt_has_it(played):
    played.finish("cup")
    final = played.receipt("cup")
    played.result(TABLE, {"Ann": 500, "Bo": 900}, correct=True, reason="Swapped")
    assert "Swapped" in [change.why for change in played.verify("cup", receipt=SAVED).since]
    terminal.run(f"verify cup --receipt {SAVED} --unchanged", status=1)
    played.rename("cup", "Bo", "Bob")
    new = played.receipt(TABLE)
    assert (final.result, new.result) == (
        "Finished: 1st Ann; 2nd Bo.",
        "1st Bob, score 900; 2nd Ann, score 500. Corrected.",
    )
    for signed in (final, new):
        save(signed.note)
        assert finding(played) == "holds"
    terminal.run(f"verify cup --receipt {SAVED} --unchanged")


def test_a_rewritten_log_is_proved_so_though_it_verifies(played):
    played.export("cup", BUNDLE)
    header, events = read_bundle(BUNDLE)
    edit(events[0], lambda body: body.update(by="Somebody"))
    rehash(header, events)
    write_bundle(BUNDLE, header, events)
    assert played.verify(BUNDLE).ok
    assert finding(played, BUNDLE) == "rewritten"
    played.close()
    overwrite("croupier.db", "cup", events)
    assert "proof of a rewrite" in terminal.run(f"verify cup --receipt {SAVED}", status=1).stdout


def test_an_event_changed_under_its_old_hash_is_damage_and_no_fault_of_the_receipt(played):
    played.export("cup", BUNDLE)
    header, events = read_bundle(BUNDLE)
    edit(events[-1], lambda body: body["data"]["result"].update(scores=[1, 2]))
    write_bundle(BUNDLE, header, events)
    assert finding(played, BUNDLE) == "log-damaged"


def test_an_older_copy_is_told_apart_until_it_goes_another_way(played):
    verifier = played.key().verifier
    with croupier.open("before.db") as older:
        with pytest.raises(croupier.BadInput, match="has no key"):
            older.verify("cup", receipt=SAVED)
        older.export("cup", BUNDLE)
        assert finding(older, key=verifier) == finding(played, BUNDLE) == "log-ends-sooner"
        older.result(TABLE, {"Ann": 500, "Bo": 900})
        assert finding(older, key=verifier) == "rewritten"
    assert not Path("before.db.key").exists()


def test_a_tournament_is_known_by_its_id_and_not_its_name(played):
    played.export("cup", BUNDLE)
    with croupier.open("auditor.db") as auditor:
        auditor.import_(BUNDLE, name="theirs")
        real_cards(auditor, ["Cy", "Di"], format="round-robin", seed=99)
        assert finding(auditor, None, key=played.key().verifier) == "holds"
        assert finding(auditor, "cup", key=played.key().verifier) == "another-tournament"


def test_no_stranger_can_frame_the_club(played):
    claim = Claim.read(Note.read(played.receipt(TABLE).note).text)
    for key in (PrivateKey.new(), PrivateKey(played.key().verifier.partition("+")[0], bytes(32))):
        save(key.sign(replace(claim, hash="0" * 64).text))
        assert finding(played) == "another-key"
        assert "rewrit" not in terminal.run(f"verify cup --receipt {SAVED}", status=1).stdout


def test_words_that_the_event_does_not_give_fail_though_the_club_signed_them(played):
    key = PrivateKey.read(Path(played.key().file).read_text(encoding="utf-8"))
    claim = Claim.read(Note.read(played.receipt(TABLE).note).text)
    for lie in ({"result": "1st Bo."}, {"address": "cup/r1/t2"}, {"address": "cup/r1"}):
        save(key.sign(replace(claim, **lie).text))
        assert finding(played) == "untrue"


def test_a_receipt_reads_as_people_save_it_but_not_with_a_changed_letter(played):
    note = played.receipt(TABLE).note
    windows = note.replace("\n", "\r\n")
    for saved in (windows.encode("utf-16"), windows.encode("utf-8-sig"), f"\n{note.strip()}".encode()):
        SAVED.write_bytes(saved)
        assert finding(played) == "holds"
    save(note.replace("900", "990"))
    assert finding(played) == "altered"
    for wrong in ("", note[:100], note * 1000):
        save(wrong)
        assert "is not a receipt" in terminal.error(f"verify cup --receipt {SAVED}", 2)


def test_no_name_can_forge_a_line(played):
    played.rename("cup", "Bo", "Bo\n\n— x AAAA\x1b[2J\u202e")
    signed = played.receipt(TABLE)
    assert signed.result.endswith("2nd Bo — x AAAA\\u001b[2J\\u202e, score 500.")
    save(signed.note)
    assert finding(played) == "holds"


def test_a_long_tie_is_cut_to_fit_a_qr_code(club):
    real_cards(club, [f"{'🂡' * 99}{number}" for number in range(8)], rounds=1)
    club.pair("cup")
    play_out(club, lambda name: 500)
    club.finish("cup")
    assert club.receipt("cup").result.endswith("; 7 more in the first three places.")


def test_there_is_nothing_to_sign_for_a_table_in_play(club):
    real_cards(club)
    club.pair("cup")
    assert "nothing to sign yet" in terminal.error(f"receipt {TABLE}", 1)
    assert "cup/r1/t1" in terminal.error("receipt cup/r1", 2)
    assert not Path("croupier.db.key").exists()


@pytest.mark.parametrize("duplicate", [{}, {"duplicate": True, "deals": 2}])
def test_a_hand_is_signed_with_the_hash_that_its_seats_were_shown(club, duplicate):
    bots(club, count=3, rounds=1, **duplicate)
    club.rename("cup", club.tables("cup")[0].seats[0], "Renamed")
    settled = [step for step in club.events("cup") if step.type == "hand-settled"]
    signed = club.receipt(f"{TABLE}/h{len(settled)}")
    assert (signed.n, signed.hash) == (settled[-1].n, settled[-1].hash)
    save(signed.note)
    assert finding(club) == "holds"


def test_nothing_is_signed_of_duplicate_deals_that_others_have_still_to_play(club):
    club.new("cup", "truco", rounds=1, duplicate=True, deals=1, seed=3)
    club.enter("cup", "Ann")
    club.enter("cup", bots=3, bot="basic")
    club.run("cup")
    (table,) = (row.address for row in club.tables("cup") if row.status == "finished")
    for address in (table, f"{table}/h1"):
        with pytest.raises(croupier.Refused, match="TN-47"):
            club.receipt(address)


def test_the_example_needs_only_cryptography(played):
    shutil.copy(ROOT / "examples/check_receipt.py", ".")

    def check(verifier):
        command = [sys.executable, "-X", "utf8", "check_receipt.py", SAVED, verifier]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)

    assert "1st Ann, score 900" in check(played.key().verifier).stdout
    assert "did not sign" in check(str(PrivateKey.new().public)).stderr
    save(played.receipt(TABLE).note.replace("Ann", "Anm"))
    assert "altered" in check(played.key().verifier).stderr
