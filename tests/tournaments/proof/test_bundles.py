"""Bundles, and what a forger can and cannot get past `verify`."""

import copy
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import croupier
from croupier.infra.plugins import find_game, game_ids
from support import ROOT, open_club
from support.bots import program
from support.stores import bots, edit, overwrite, play_out, read_bundle, real_cards, rehash, write_bundle

BUNDLE, FORGED = Path("cup.jsonl"), Path("forged.jsonl")
CHECKER = ROOT / "examples/check_bundle.py"


@pytest.fixture
def bundle(club):
    bots(club, bot="basic", count=3, fee=10, prizes=[2, 1])
    club.export("cup", BUNDLE)
    return read_bundle(BUNDLE)


def where(found):
    return found.address.partition("/")[2], found.n


def first(events, kind):
    return next(event for event in events if event["type"] == kind)


def test_any_one_changed_dropped_doubled_or_reordered_event_fails_and_is_named(club, bundle):
    header, events = bundle
    ends = [
        index
        for index, event in enumerate(events)
        if not event["stream"] or event["n"] == 1 or event["type"] == "table-finished"
    ]
    for index in {*ends, *Random(1).sample(range(len(events)), 15)}:
        event, before, after = events[index], events[:index], events[index + 1 :]
        named = {(event["stream"], event["n"])}
        forgeries = {
            "changed": (
                [*before, event | {"body": event["body"].replace('"at":1', '"at":2')}, *after],
                named,
            ),
            "dropped": ([*before, *after], named),
            "doubled": ([*before, event, event, *after], named),
        }
        if after:
            forgeries["reordered"] = (
                [*before, after[0], event, *after[1:]],
                named | {(after[0]["stream"], after[0]["n"])},
            )
        for how, (forged, names) in forgeries.items():
            found = club.verify(write_bundle(FORGED, header, forged))
            assert (found.ok, found.intact) == (False, False), (how, event)
            assert where(found) in names, (how, event["stream"], event["n"], found)


def another_card(events):
    event = [event for event in events if event["type"] == "pinochle.card-played"][1]
    edit(
        event,
        lambda body: body.update(move=f"{body['data']['seat']} play 2S", data=body["data"] | {"card": "2S"}),
    )
    return event, True


def forging(kind, change, intact=True):
    def forge(events):
        edit(event := first(events, kind), lambda body: change(body["data"]))
        return event, intact

    return forge


FORGERIES = {
    "card": another_card,
    "deal": forging("pinochle.hand-dealt", lambda data: data["hands"].reverse(), intact=False),
    "commitment": forging("hand-started", lambda data: data.update(commitment="0" * 64), intact=False),
    "meld": forging("pinochle.meld-announced", lambda data: data.update(points=data["points"] + 10)),
    "payout": forging("payout-made", lambda data: data.update(amount=data["amount"] + 5)),
    "settlement": forging("hand-settled", lambda data: data.update(payouts=[2, -1, -1])),
    "option": forging("table-seated", lambda data: data["options"].update(stakes="units")),
    "key": forging("table-seated", lambda data: data.update(key="11" * 32), intact=False),
    "table's result": forging("table-finished", lambda data: data["result"].update(scores=[2, -1, -1])),
    "result": forging("result-recorded", lambda data: data["result"].update(scores=[2, -1, -1])),
    "seating": forging("tables-seated", lambda data: data["tables"][0].update(sides=[[1], [1], [2]])),
    "place": forging("standings-published", lambda data: data["places"][0].update(rank=3)),
    "prize": forging("prize-posted", lambda data: data.update(amount=data["amount"] + 1)),
    "pool": forging("tournament-finished", lambda data: data.update(house=5)),
}


@pytest.mark.parametrize("what", FORGERIES)
def test_a_forgery_with_every_hash_made_good_still_fails(club, bundle, terminal, what):
    header, events = bundle
    event, intact = FORGERIES[what](events)
    rehash(header, events)
    found = club.verify(write_bundle(FORGED, header, events))
    assert (found.ok, found.intact, where(found)) == (False, intact, (event["stream"], event["n"]))
    overwrite("croupier.db", "cup", events)
    assert terminal.json("verify", status=1)["n"] == event["n"]
    if event["stream"] and what != "option":
        assert not terminal.json(f"audit cup/{event['stream']}/h1", status=1)["ok"]


def test_a_legal_rewrite_passes_alone_and_fails_against_a_kept_head(club, bundle):
    header, events = bundle
    kept, at_a_seat = header["head"], first(events, "hand-settled")["hash"]
    assert club.verify("cup", head=kept[:16].upper()).ok
    assert club.verify(BUNDLE, head=at_a_seat).ok
    edit(first(events, "table-seated"), lambda body: body.update(by="somebody else"))
    rehash(header, events)
    assert club.verify(write_bundle(FORGED, header, events)).ok
    assert not club.verify(FORGED, head=kept).ok
    assert not club.verify(FORGED, head=at_a_seat).ok


def test_a_forged_typed_result_or_advancement_fails(club):
    real_cards(club, "ABCD", game="truco", format="knockout")
    club.pair("cup")
    play_out(club, lambda name: 30 * (name in "AB"))
    club.pair("cup")
    club.export("cup", BUNDLE)
    for kinds, change in (
        (["table-finished", "result-recorded"], lambda data: data["result"].update(places=[2, 1])),
        (["advanced"], lambda data: data.update(entrants=[4])),
    ):
        header, events = read_bundle(BUNDLE)
        for kind in kinds:
            forging(kind, change)(events)
        rehash(header, events)
        assert where(club.verify(write_bundle(FORGED, header, events))) == ("", first(events, kinds[-1])["n"])


def test_a_disagreement_under_an_older_revision_is_told_as_that_and_stands_until_a_ruling(club, monkeypatch):
    bots(club, bot="basic", count=3, rounds=1, options={"hands": 1})
    monkeypatch.setattr(find_game("pinochle-auction"), "revision", 2)
    monkeypatch.setitem(sys.modules["croupier.domain.games.pinochle.stakes"].STAKES, "house", (7,) * 8)
    found = club.verify()
    assert (found.ok, found.intact) == (False, True)
    assert "revision 1" in found.cause
    club.ruling(
        "cup", club.dispute("cup/r1/t1/h1", "basic-1", "old stakes").dispute, "it stands", dismiss=True
    )
    assert club.verify().ok


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-40], "cut short"),
        (lambda text: text[: text.rindex('{"stream"')], "cut short"),
        (lambda text: text.replace('"format":2', '"format":3'), "format 3"),
        (lambda text: text.replace('"type":"prize-posted"', '"type":"os:system"'), "unknown type"),
        (lambda text: text + " " * 1_000_001 + "x\n", "1 MB"),
        (lambda text: "name,score\n", "not a bundle"),
    ],
)
def test_a_bad_bundle_is_refused_clearly_and_imports_nothing(bundle, spoil, cause):
    FORGED.write_text(spoil(BUNDLE.read_text(encoding="utf-8")), encoding="utf-8")
    with open_club("empty.db") as empty:
        with pytest.raises(croupier.BadInput, match=cause):
            empty.import_(FORGED)
        assert empty.position() == 0


def test_a_byte_that_is_not_utf_8_fails_at_its_event(club, bundle):
    FORGED.write_bytes(BUNDLE.read_bytes().replace(b"basic-1", b"basic\xff1", 1))
    spoiled = next(event for event in bundle[1] if "basic-1" in event["body"])
    found = club.verify(FORGED)
    assert (found.intact, where(found)) == (False, ("", spoiled["n"]))


@pytest.mark.parametrize("name", [None, "theirs"])
def test_import_gives_the_same_head_standings_and_replays(club, bundle, name):
    FORGED.write_bytes(b"\xef\xbb\xbf" + BUNDLE.read_bytes().replace(b"\n", b"\r\n"))
    with open_club("empty.db") as other:
        moved = other.import_(FORGED, name=name)
        assert (moved.head, other.standings(moved.address)) == (club.head("cup"), club.standings("cup"))
        ours, theirs = (
            [(s.n, s.at, s.data, s.text) for s in each]
            for each in (club.replay("cup"), other.replay(moved.address))
        )
        assert ours == theirs
        assert other.import_(BUNDLE, name=name).events == 0
        assert other.verify().ok


def test_a_later_bundle_brings_a_store_up_to_date_and_one_that_conflicts_is_refused(club):
    real_cards(club, "ABCD")
    club.pair("cup")
    club.export("cup", BUNDLE)
    with open_club("other.db") as other:
        other.import_(BUNDLE)
        play_out(club, ord)
        club.export("cup", BUNDLE)
        assert other.import_(BUNDLE).head == club.head("cup")
        club.enter("cup", "Ours")
        other.enter("cup", "Theirs")
        club.export("cup", BUNDLE)
        with pytest.raises(croupier.Refused, match="conflicts"):
            other.import_(BUNDLE)


def test_a_bundle_cut_short_inside_an_open_table_fails(club):
    club.new("cup", "truco")
    club.enter("cup", "A", "B")
    club.run("cup")
    club.move("cup", "A", club.view("cup", "A").default)
    club.export("cup", BUNDLE, reveal=True)
    header, events = read_bundle(BUNDLE)
    assert where(club.verify(write_bundle(FORGED, header, events[:-1]))) == ("r1/t1", events[-1]["n"])


def test_an_imported_command_line_is_never_run(club):
    club.new("cup", "truco")
    club.enter("cup", "A", "B", bot=program("open('ran', 'w')"), unconfined=True)
    Path("ran").unlink()
    club.export("cup", BUNDLE)
    with open_club("other.db") as other:
        other.import_(BUNDLE)
        with pytest.raises(croupier.Refused, match="cannot be run from here"):
            other.run("cup")
    assert not Path("ran").exists()


def outsider(path):
    return subprocess.run(
        [sys.executable, "-I", "-S", CHECKER, path], capture_output=True, text=True, check=False
    )


@pytest.mark.parametrize("game", game_ids())
def test_the_outsiders_checker_follows_every_game(club, game):
    bots(club, game=game, count=4, rounds=1, bot="basic")
    club.export("cup", BUNDLE)
    assert club.head("cup") in outsider(BUNDLE).stdout, outsider(BUNDLE).stderr


def test_the_outsiders_checker_is_short_and_catches_a_changed_event_and_a_changed_deal(bundle):
    assert len(CHECKER.read_text(encoding="utf-8").splitlines()) < 60
    header, events = copy.deepcopy(bundle)
    edit(first(events, "pinochle.hand-dealt"), lambda body: body["data"].update(widow=["AS"] * 3))
    assert "hash is wrong" in outsider(write_bundle(FORGED, header, events)).stderr
    rehash(header, events)
    assert "top of the shoe" in outsider(write_bundle(FORGED, header, events)).stderr


def test_verify_follows_a_pack_that_is_carried_between_hands_and_no_seat_sees_its_secret(club):
    bots(club, game="pontoon", count=3, rounds=1, bot="basic", options={"shuffle": "pontoon", "bank": "won"})
    shoes = [step.data["shoe"] for step in club.replay("cup/r1/t1") if step.type == "hand-started"]
    assert len(set(shoes)) < len(shoes)
    assert club.verify().ok
    shown = [step.data for step in club.replay("cup/r1/t1", as_="basic-1")]
    assert not any(data.get("key") or data.get("salt") for data in shown)
    club.export("cup", BUNDLE)
    header, events = read_bundle(BUNDLE)
    carried = next(n for n in range(1, len(shoes)) if shoes[n] == shoes[n - 1])
    edit(
        event := [e for e in events if e["type"] == "pontoon.first-cards-dealt"][carried],
        lambda body: body["data"]["cards"].reverse(),
    )
    rehash(header, events)
    assert where(club.verify(write_bundle(FORGED, header, events))) == ("r1/t1", event["n"])
