"""The files of proof as people handle them: in the wrong place, in another encoding, and a part at a time."""

import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from croupier.projections.history.log_files import open_log_file
from croupier.tournaments.proof.seen_file import FORMAT
from support.commands import Terminal
from support.stores import bots, finished_night

EXAMPLE = Path(__file__).parents[3] / "examples/check_receipt.py"
terminal = Terminal()


@pytest.fixture
def files(club):
    bots(club, game="truco", count=4, rounds=2, options={"target": 15})
    club.export("cup", Path("cup.jsonl"))
    club.export("cup/r1/t1", Path("proof.jsonl"))
    Path("receipt.txt").write_text(club.receipt("cup/r1/t1").note, encoding="utf-16")
    seen = {"format": FORMAT, "id": "other", "table": "cup/r1/t1.1", "seat": 1, "seen": []}
    Path("seen.json").write_bytes(msgspec.json.encode(seen))
    return club


def test_a_file_in_the_wrong_place_is_pointed_to_the_right_one(files):
    pointers = {
        "receipt.txt": "a receipt. To check it: verify CUP --receipt receipt.txt",
        "proof.jsonl": "a proof of one table. To check it: verify proof.jsonl",
        "cup.jsonl": "a bundle. To check it: verify cup.jsonl",
        "seen.json": "what a seat saw. To check it: verify PROOF --seen seen.json",
        "croupier.db.key": "a private key. Keep it secret.",
    }
    rightful = {
        "verify": ("cup.jsonl", "proof.jsonl"),
        "audit": ("cup.jsonl", "proof.jsonl"),
        "import": ("cup.jsonl", "proof.jsonl"),
        "verify cup --receipt": ("receipt.txt",),
        "verify proof.jsonl --seen": ("seen.json",),
    }
    for command, taken in rightful.items():
        for file in pointers.keys() - taken:
            assert pointers[file] in " ".join(terminal.error(f"{command} {file}", 2).split()), command


def test_a_table_seated_once_is_named_with_no_sitting(files):
    for typed in ("proof.jsonl", "proof.jsonl/r1/t1.1"):
        assert files.audit(Path(typed), deals=True).address == "cup/r1/t1"
    refusal = terminal.json("verify proof.jsonl --seen seen.json", status=1)["seen"]["cause"]
    assert "another tournament" in refusal
    assert "t1.1" not in refusal


def test_only_the_tables_that_are_asked_for_are_kept_of_a_bundle(files):
    for inside, kept in {"r2": ["r2/t1", "r2/t2"], "r1/t2": ["r1/t2"], "r1/t2/h1": ["r1/t2"]}.items():
        file, address = Path("cup.jsonl", inside), f"cup/{inside}"
        assert open_log_file(file, lambda _: None).log.tables("cup") == kept
        assert list(files.replay(file)) == list(files.replay(address))
    assert files.audit(file) == files.audit(address)


def test_a_receipt_is_read_in_any_usual_encoding_and_a_garbled_one_is_called_so(club):
    finished_night(club)
    note, verifier, saved = club.receipt("cup").note, club.key().verifier, Path("receipt.txt")

    def example(*words):
        command = [sys.executable, "-X", "utf8", EXAMPLE, *words]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        assert "Traceback" not in done.stderr
        return done.stdout + done.stderr

    for encoding in ("utf-16", "cp1252"):
        saved.write_text(note, encoding=encoding, newline="\r\n")
        assert "Signed by" in example(saved, verifier)
    assert "whole verifier" in example(saved, verifier[:-9])
    assert "cannot be read" in example("missing.txt", verifier)
    saved.write_text(note.encode().decode("cp437"), encoding="utf-16")
    assert "garbled" in example(saved, verifier)
    assert "garbled" in terminal.error(f"verify cup --receipt {saved}", 2)


def test_the_terminal_says_when_final_standings_could_not_be_signed(club):
    finished_night(club)
    assert "no receipt" not in terminal("standings cup --html a.html")
    Path("croupier.db.key").write_bytes(b"damaged")
    assert "The page has no receipt" in terminal("standings cup --html a.html")
    assert "no receipt" not in terminal("standings cup --as-published --html a.html")
