"""`verify --seen`: whether what a seat's page kept is of the table that was proved."""

import json
import shutil
from pathlib import Path

import pytest

from croupier.domain.errors import Refused
from croupier.infra.plugins import find_game, game_ids
from croupier.tournaments.play.live import MOST_ASIDES
from support import open_club
from support.seen import Witness
from support.stores import short_match

TABLE, PROOF = "cup/r1/t1", Path("proof.jsonl")


def seat_ann(club, game="truco", cup="cup", **settings):
    club.new(cup, game, **{"rounds": 1, "order": "entry", "options": short_match(game)} | settings)
    club.enter(cup, "Ann")
    club.enter(cup, bots=max(2, min(find_game(game).seat_counts)) - 1, bot="basic")
    club.pair(cup)
    return Witness(club, f"{cup}/r1/t1", "Ann")


def play_out(ann, stirring=True):
    while (view := ann.look()).default:
        if stirring:
            ann.stir(view)
        ann.club.move(ann.table, "Ann", view.default)


def verdict(ann, *more, **changes):
    found = ann.club.verify(TABLE, seen=[ann.save(**changes), *more])
    assert found.ok == found.seen.ok
    return found.seen


@pytest.mark.parametrize("game", game_ids())
def test_an_honest_table_passes_and_any_other_card_commitment_or_hash_fails(club, game):
    play_out(ann := seat_ann(club, game))
    club.export(TABLE, PROOF)
    compared = club.verify(PROOF, seen=ann.save()).seen.compared
    assert compared.hands == compared.hands_with_hash == compared.hands_with_cards > 0
    assert compared.shuffles == compared.shuffles_with_commitment
    for kind, lie, words in [
        ("cards", {"cards": ["AS"] * 9}, "AS AS"),
        ("commitments", {"commitment": "f" * 64}, "commitment to the shuffle"),
        ("commitments", {"next_commitment": ""}, "nothing as the commitment to the next"),
        ("hash", {"hash": "f" * 64}, "as the hash"),
    ]:
        true = [each for each in ann.seen if each["kind"] == kind][-1]
        found = verdict(ann, seen=[*ann.seen, true | lie])
        assert (found.verdict, found.n, words in found.cause) == ("differs", true["n"], True)


@pytest.mark.parametrize("game", ["truco", "blackjack"])
def test_a_duplicate_table_passes_too(club, game):
    play_out(ann := seat_ann(club, game, duplicate="rotate", deals=2, options={}))
    club.run("cup")
    assert verdict(ann).ok


def test_a_hand_that_was_played_again_with_other_moves_is_caught(club, tmp_path):
    ann = seat_ann(club)
    ann.look()
    with open_club(tmp_path / "other.db") as other:
        club.export("cup", "before.jsonl", reveal=True)
        other.import_("before.jsonl")
        play_out(ann, stirring=False)
        while other.view(TABLE, "Ann").default:
            other.move(TABLE, "Ann", "fold" if "fold" in other.view(TABLE, "Ann").legal else "no-quiero")
        assert other.verify(TABLE).ok
        assert other.verify(TABLE, seen=ann.save()).seen.verdict == "differs"


@pytest.mark.parametrize(
    ("step", "words"),
    [("taken", "said that it took"), ("moved", "sent with a move"), ("sent-with-move", "sent with a move")],
)
def test_entropy_that_reached_the_server_must_be_in_the_proof(club, step, words):
    ann = seat_ann(club)
    ann.note(step, ann.look(), "dropped")
    play_out(ann, stirring=False)
    found = verdict(ann)
    assert (found.verdict, words in found.cause) == ("differs", True)


def test_entropy_that_may_never_have_arrived_accuses_nobody_and_is_not_counted(club):
    ann = seat_ann(club)
    ann.note("drawn", first := ann.look(), "lost")
    play_out(ann, stirring=False)
    ann.note("sent-with-move", first, "lost", n=ann.look().n)
    found = verdict(ann)
    assert (found.ok, found.compared.shuffles_with_entropy) == (True, 0)


def test_entropy_is_refused_for_any_shuffle_but_the_one_that_it_was_drawn_for(club):
    ann = seat_ann(club)
    with pytest.raises(Refused, match="not the commitment to the next shuffle"):
        club.entropy(TABLE, "Ann", "late", ann.look().commitment)


def test_a_seat_that_has_used_up_its_gifts_cannot_accuse_the_server(club):
    ann = seat_ann(club)
    view = ann.look()
    for number in range(MOST_ASIDES):
        club.entropy(TABLE, "Ann", "" if number % 2 else "spent")
    ann.note("moved", view, "refused")
    play_out(ann, stirring=False)
    assert verdict(ann).verdict == "unsettled"


def test_replaced_entropy_does_not_pass_until_the_other_devices_file_accounts_for_it(club):
    phone, laptop = seat_ann(club), Witness(club, TABLE, "Ann")
    phone.stir(phone.look(), "from the phone")
    laptop.stir(laptop.look(), "from the laptop")
    play_out(phone)
    alone = verdict(phone)
    assert (alone.ok, alone.verdict, "second --seen" in alone.cause) == (False, "unsettled", True)
    both = verdict(phone, laptop.save("laptop.json"))
    assert (both.ok, both.compared.shuffles_with_entropy) == (True, both.compared.shuffles - 1)


def test_the_command_says_it_in_one_line_with_no_store(club, terminal, tmp_path, monkeypatch):
    play_out(ann := seat_ann(club))
    club.export(TABLE, PROOF)
    (home := tmp_path / "home").mkdir()
    shutil.copy(PROOF, home)
    monkeypatch.chdir(home)
    line = f"verify {PROOF} --seen {ann.save()}"
    (said,) = terminal(line).splitlines()
    assert said.startswith(f"Verified: seat {ann.seat} saw the table that was proved")
    assert all(words in said for words in ("the proof itself names", "--key", "compared in all"))
    assert "the key that you gave" in terminal(f"{line} --key {club.key().verifier}")
    Path("seen.json").write_text(Path("seen.json").read_text("utf-8"), encoding="utf-16")
    assert terminal.json(line)["seen"]["verdict"] == "same"
    for changes, words in [
        ({"seen": [each for each in ann.seen if each["kind"] == "commitments"]}, "but no hash or card"),
        ({"seen": []}, "holds no commitment, hash or card"),
        ({"seen": [{"kind": "hash", "n": 2, "hash": ""}]}, "holds no commitment, hash or card"),
        ({"seen": [{"kind": "hash", "n": 9999, "hash": ""}]}, "was shown event 9999"),
        ({"table": "cup/r1/t2.1"}, "another table"),
        ({"id": "another"}, "another tournament"),
        ({"seat": 3 - ann.seat}, "no person sat"),
    ]:
        ann.save(**changes)
        (said,) = terminal.run(line, 1).stdout.splitlines()
        assert words in said
        assert terminal.json(line, 1)["ok"] is False
    assert sorted(path.name for path in home.iterdir()) == ["proof.jsonl", "seen.json"]


def test_a_file_that_is_not_of_what_was_seen_is_refused(club, terminal):
    play_out(ann := seat_ann(club))
    good = ann.save().read_text()
    assert "one table" in terminal.error("verify cup --seen seen.json", 2)
    assert "same seat" in terminal.error(
        f"verify {TABLE} --seen seen.json --seen {ann.save('b.json', seat=7)}", 2
    )
    for text, words in [
        ("", "is empty"),
        ("{}", "not in the format"),
        (good[:-9], "not valid JSON"),
        (json.dumps(json.loads(good) | {"seen": [{"kind": "hash"}]}), "is damaged"),
        (good + " " * 1_000_000, "the limit is 1 MB"),
    ]:
        Path("seen.json").write_text(text, "utf-8")
        assert words in terminal.error(f"verify {TABLE} --seen seen.json", 2)
