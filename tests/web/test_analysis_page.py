"""An analysis in the replay viewer, and beside a dispute, in a real browser."""

import json
import stat
from pathlib import Path

import msgspec
import pytest
from playwright.sync_api import expect

from croupier import referee
from croupier.domain.engine.record import read_record
from croupier.infra.plugins import find_game
from croupier.infra.processes.card_files import may_hold_cards
from croupier.projections.history.lines_of_play import other_line
from croupier.tournaments.analysis.answers import Comparison, HandMarks
from support import ROOT
from support.desk import LAPTOP, DeskTab
from support.drawn import layout_faults
from support.pages import PHONE, serious_faults, unseen_focus
from support.serving import open_page, server_in_this_process
from support.stores import bots, real_cards

HAND = "cup/r1/t1/h1"
RENEGE = ROOT / "examples/hands/renege.toml"


@pytest.fixture
def visit(browser):
    page, errors = open_page(browser, "about:blank")

    def open_one(file):
        page.goto(Path(file).resolve().as_uri())
        page.wait_for_selector("#controls")
        return page

    yield open_one
    page.close()
    assert errors == []


def shown(page, selector):
    return page.locator(f"{selector}:visible")


def rows_of(table):
    return [row.locator("th, td").all_inner_texts() for row in table.locator("tbody tr").all()]


def numbers_in(page):
    return [int(number) for number in page.locator("#events .n").all_text_contents() if number]


def payouts_in(element):
    return [int(share.split()[-1][:-1]) for share in element.locator(".share").all_inner_texts()]


def test_a_marked_card_is_compared_and_its_other_line_is_stepped_through_by_keyboard(visit, club, terminal):
    bots(club, game="pinochle-partnership", count=4, rounds=1, bot="basic", options={"hands": 1})
    club.rename("cup", "basic-1", "</script><b>Ann")
    file = Path("hand.html")
    found = msgspec.convert(terminal.json(f"analyse {HAND} --playouts 0 --html {file}"), HandMarks)
    assert (stat.S_IMODE(file.stat().st_mode), may_hold_cards(file)) == (0o600, True)
    page, marks = visit(file), found.marks
    assert page.locator("#events .mark").count() == page.locator("#marked a").count() == len(marks)
    place, mark = next((place, mark) for place, mark in enumerate(marks) if mark.method == "solver")

    for reached in marks[: place + 1]:
        page.keyboard.press("m")
        expect(shown(page, "#analysis h2")).to_contain_text(f"Move {reached.move}:")
        expect(page.locator("#events .now .n")).to_have_text(str(reached.move))
    expect(page.locator("#events .now .mark")).to_contain_text(f"cost {mark.loss:.0f} points")
    figures = club.analyse(HAND, move=mark.move).figures
    assert [int(row[1]) for row in rows_of(shown(page, "#analysis table"))] == [each.low for each in figures]
    real = page.locator("#said").inner_text()

    page.keyboard.press("o")
    expect(shown(page, ".banner")).to_contain_text("never played")
    assert page.locator("#said").inner_text() != real
    expect(page.locator("#events .now .n")).to_have_text(str(mark.move))
    assert numbers_in(page) == list(range(1, mark.move + len(mark.outcome.line)))
    page.keyboard.press("End")
    record = next(club.export(HAND))
    del record["payouts"]
    verdict = referee(record | {"moves": [*record["moves"][: mark.move - 1], *mark.outcome.line]})
    assert payouts_in(shown(page, ".would-pay")) == list(verdict.payouts)
    expect(page.locator("#events .now")).to_have_class("hand-settled imagined now")
    for size in PHONE, LAPTOP:
        page.set_viewport_size(size)
        expect(page.locator("#hindsight")).to_be_in_viewport()
        assert (layout_faults(page), serious_faults(page)) == ([], [])

    page.keyboard.press("Escape")
    expect(shown(page, ".banner")).to_contain_text("What really happened")
    assert (page.locator("#said").inner_text(), page.locator(".imagined").count()) == (real, 0)
    assert (serious_faults(page), unseen_focus(page, 15)) == ([], [])
    assert "no proof of intent" in page.locator("#hindsight").inner_text()


def test_a_move_of_truco_opens_on_its_means_and_intervals(visit, club, terminal):
    bots(club, game="truco", count=2, rounds=1, bot="basic")
    found = msgspec.convert(
        terminal.json(f"analyse {HAND} --move 1 --playouts 40 --html hand.html"), Comparison
    )
    page = visit("hand.html")
    assert [row[1:3] for row in rows_of(shown(page, "#analysis table"))] == [
        [f"{each.mean:+.2f}", f"{each.low:+.2f} to {each.high:+.2f}"] for each in found.figures
    ]
    expect(shown(page, ".method")).to_contain_text("By playouts: the mean lead")
    assert "payout" not in page.locator("#analysis").text_content()
    tags = shown(page, "#analysis tbody small").all_inner_texts()
    assert [sum(word in tag for tag in tags) for word in ("best", "perhaps")] == [1, len(found.best) - 1]
    shown(page, ".offer a").click()
    expect(shown(page, ".method")).to_contain_text("one playout")
    assert sum(payouts_in(shown(page, ".would-pay"))) > 0
    page.get_by_role("link", name="Back to what happened").click()
    expect(page.locator("#events .now .mark")).to_have_text("compared")


def test_a_move_has_the_audits_number_in_a_replay_and_in_each_view_of_an_analysis(visit, club, terminal):
    bots(club, game="truco", count=4, rounds=1, table_size=4, seed=3)
    audits = [club.audit(written["address"]) for written in club.export("cup/r1/t1")]
    terminal("replay cup/r1/t1 --html table.html")
    lines = visit("table.html").locator("#events li:has(.move)")
    assert list(
        zip(lines.locator(".n").all_text_contents(), lines.locator(".move").all_text_contents(), strict=True)
    ) == [(str(row.n), f"move {row.number}") for audit in audits for row in audit.moves]
    terminal("replay cup/r1/t1 --as random-1 --html seat.html")
    assert (
        '"move":' not in Path("seat.html").read_text(encoding="utf-8").partition('id="data"')[2].split("<")[0]
    )

    audit = max(audits[1:], key=lambda each: len(each.moves))
    last = audit.moves[-1].number
    terminal(f"analyse {audit.address} --move {last} --playouts 8 --html hand.html")
    page = visit("hand.html")
    assert numbers_in(page) == [row.number for row in audit.moves]
    for _ in range(2):
        expect(page.locator("#events li:has(.mark) .n")).to_have_text(str(last))
        page.keyboard.press("v")


def test_a_record_that_ends_in_a_renege_opens_on_the_legal_cards(visit, terminal):
    terminal(f"analyse {RENEGE} --html renege.html")
    page = visit("renege.html")
    expect(shown(page, "#analysis h2")).to_have_text("Move 7: Seat 2 chose 9♠, which is illegal")
    expect(page.locator("#events .now")).to_have_text("7Seat 2 chooses 9♠, which is illegal compared")
    cards = {row[0].split()[0] for row in rows_of(shown(page, "#analysis table"))}
    assert cards == {"10♥", "K♥", "Q♥", "J♥"}


def test_a_line_that_needs_a_card_which_was_never_dealt_stops_short(club):
    bots(club, game="blackjack", count=2, rounds=1, bot="basic")
    endings = set()
    for written in club.export("cup/r1/t1"):
        record, last = read_record(written, find_game), written["moves"][-1]
        assert other_line(record, len(record.moves), [last])[-1].payouts == record.payouts
        beats = other_line(record, len(record.moves), [last.replace("stand", "hit")])
        endings.add(any(beat.payouts for beat in beats))
    assert endings == {True, False}


def test_only_one_whole_hand_makes_a_page(club, terminal):
    bots(club, game="truco", count=2, rounds=1)
    records = map(json.dumps, club.export("cup/r1/t1"))
    Path("two.jsonl").write_text("\n".join(records), encoding="utf-8")
    for what in "cup", "cup/r1/t1", "two.jsonl":
        assert "one hand" in terminal.error(f"analyse {what} --html page.html", 2)
    assert not Path("page.html").exists()


def test_a_director_asks_whether_a_renege_mattered_and_applies_the_penalty(browser, club):
    real_cards(club, ["Ann", "Bo", "Cy"], game="pinochle-auction")
    club.pair("cup", tables=["Ann,Bo,Cy"])
    club.dispute("cup/r1/t1", for_="Ann", reason="a renege", record=RENEGE)
    token = club.token(director=True)
    with (
        server_in_this_process("croupier.db") as server,
        DeskTab(browser, f"{server.url}/desk/cup/disputes#{token}") as desk,
    ):
        page, held = desk.page, []
        page.route("**/desk-analysis/**", lambda route: held.append(route), times=1)
        desk.press("Work it out")
        expect(page.locator("#matter-progress")).to_be_visible()
        desk.press("Stop")
        expect(page.locator("#matter-refusal")).to_be_hidden()
        desk.press("Work it out")
        expect(page.locator("#matter-answer")).to_contain_text(
            "Bo chose 9♠, which is illegal", timeout=120_000
        )
        expect(page.locator("#matter-progress")).to_be_hidden()

        club.rename("cup", "Cy", "Cyril")
        expect(page.locator("#complaint-made")).to_contain_text("Cyril")
        assert len(rows_of(page.locator("#matter-answer table"))) == 4
        assert serious_faults(page) == []
        with page.expect_popup() as opened:
            desk.press("Step through it")
        opened.value.locator(".offer a").click()
        expect(shown(opened.value, ".banner")).to_contain_text("never played")

        penalty = club.disputes("cup")[0].penalty
        expect(page.locator("#way-customary")).to_contain_text(f"Bo {penalty.payouts[1]:+}")
        page.check("#rule-customary")
        desk.field("Reason").fill("PN-23")
        desk.open("See what would change")
        desk.press("Make the ruling")
        desk.is_told("Dispute 1 is decided")
    assert tuple(club.disputes("cup")[0].changes.values()) == penalty.payouts
