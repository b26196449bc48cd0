"""Receipts on a phone, at a seat, on paper and on the director's page."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from croupier.web.pages.printouts import standings_page
from croupier.web.pages.qr import qr_code
from croupier.web.pages.seat import record_part
from support.pages import PHONE, serious_faults
from support.seats import venue_in
from support.stores import finished_night, real_cards


@pytest.fixture(scope="module")
def venue(tmp_path_factory):
    with venue_in(tmp_path_factory.mktemp("receipts")) as opened:
        yield opened


def saved_from(page):
    """Look at the receipt, save it, and return the file."""
    expect(page.get_by_text("The club has signed this result")).to_be_visible(timeout=60_000)
    page.get_by_text("See the receipt").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Save your receipt").click()
    file, name = Path(download.value.path()), download.value.suggested_filename
    assert name.endswith("-r1-t1.txt")
    expect(page.locator(".receipt .command")).to_contain_text(f"--receipt {name}")
    assert page.locator(".receipt pre").text_content() == file.read_text(encoding="utf-8")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert serious_faults(page) == []
    return file


def test_a_phone_gets_one_when_its_score_is_confirmed(venue):
    club, name = venue.club, "Íñigo <b> 100% #1 & co"
    real_cards(club, [name, "Bo"], "night", "truco", phone_scores=True, format="round-robin")
    club.pair("night")
    page = venue.window().new_page()
    page.goto(club.card_link("night", "Bo", url=venue.server.url))
    expect(page.locator("#totals")).to_be_visible(timeout=60_000)
    assert not page.locator(".receipt").count()
    club.report("night/r1/t1", name, {name: 30, "Bo": 12})
    club.confirm("night/r1/t1", "Bo", 1)
    found = club.verify("night", receipt=saved_from(page))
    assert (found.ok, found.since) == (True, ())
    assert found.receipt.claim.result == f"1st {name}, score 30; 2nd Bo, score 12."


def test_a_seat_gets_one_when_its_table_ends(venue):
    cup = venue.tournament(options={"flor": False, "target": 15})
    venue.play_out(f"{cup}/r1/t1")
    saved = saved_from(venue.seat(cup))
    assert saved.read_text(encoding="utf-8") == venue.club.receipt(f"{cup}/r1/t1").note


def test_the_directors_page_shows_the_verifier(venue):
    page = venue.window().new_page()
    page.goto(f"{venue.server.url}/desk/-/club#{venue.club.token(director=True)}")
    expect(page.get_by_label("Verifier")).to_have_value(venue.club.key().verifier, timeout=60_000)


def test_only_final_printouts_carry_one(club):
    finished_night(club)
    rows = club.standings("cup")
    code = qr_code(club.receipt("cup").note, "").partition(" alt=")[0]
    assert code in standings_page(club, "cup", rows)
    assert code not in standings_page(club, "cup", rows, as_published=True)


def test_pages_work_without_a_key_and_say_so(club):
    finished_night(club)
    Path("croupier.db.key").write_bytes(b"damaged")
    assert "This printout is not signed" in standings_page(club, "cup", club.standings("cup"))
    assert "There is no receipt" in record_part(club, "cup/r1/t1", club.tables("cup")[0].seats[0], "./")
