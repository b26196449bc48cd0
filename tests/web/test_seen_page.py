"""What a seat's page keeps and saves, in a real browser, from an honest server and from ones that cheat."""

import json
from pathlib import Path

import pytest

from support.pages import serious_faults
from support.seats import ANN, BO, hurried
from support.stores import short_match

MOVE = "#table button:not([aria-disabled])"


def download(page, button, within="#result"):
    with page.expect_download() as saving:
        hurried(page, f"{within} .{button}").click()
    saving.value.save_as(path := Path(saving.value.suggested_filename))
    return path


def finish_and_check(venue, cup, page):
    venue.play_out(f"{cup}/r1/t1")
    return venue.club.verify(download(page, "save-proof"), seen=download(page, "save-seen")).seen


def play_a_card(page):
    with page.expect_response("**/moves"):
        hurried(page, MOVE).press("Enter")


def truco(venue, cheat=lambda page: None, **settings):
    """Seat Ann, who leads, at a page whose traffic `cheat` may alter. Her entropy has been offered."""
    cup, page = venue.tournament(options=short_match("truco"), **settings), venue.window().new_page()
    cheat(page)
    page.goto(venue.link(cup))
    hurried(page, MOVE)
    return cup, page


@pytest.mark.parametrize("game", ["blackjack", "pinochle-auction"])
def test_the_line_on_the_page_checks_the_two_files(venue, terminal, game):
    page = venue.seat(cup := venue.against_bots(game, options=short_match(game)))
    hurried(page, "#moves .move")
    found = finish_and_check(venue, cup, page)
    assert (found.ok, found.compared.hands_with_hash) == (True, found.compared.hands)
    assert "folded ones too" in page.inner_text("#result")
    assert terminal(page.inner_text("#result code").removeprefix("croupier")).startswith("Verified")
    assert serious_faults(page) == []


def test_a_closed_tab_loses_nothing_and_the_next_person_on_the_phone_gets_none_of_it(venue):
    cup, page = truco(venue)
    window = page.context
    page.close()
    venue.play_out(f"{cup}/r1/t1")
    (page := window.new_page()).goto(venue.link(cup))
    found = finish_and_check(venue, cup, page)
    assert (found.ok, found.compared.hands_with_cards, found.compared.shuffles_with_entropy) == (True, 1, 1)
    (page := window.new_page()).goto(venue.link(cup, BO))
    hurried(page, "#result .save-seen").click()
    hurried(page, "#result [role=status]", has_text="has kept nothing")


def test_a_browser_that_refuses_storage_plays_and_saves_all_the_same(venue):
    refusing = """for (const kind of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, kind, {get() { throw new DOMException("", "SecurityError"); }})"""
    cup, page = truco(venue, lambda page: page.add_init_script(refusing))
    play_a_card(page)
    assert page.is_visible("#unkept")
    assert finish_and_check(venue, cup, page).ok


def test_the_oldest_tables_make_room(venue):
    old = "for (let at = 1; at < 5; at++) localStorage.setItem(`seen:${at}`, `${at}\\n${'x'.repeat(600000)}`)"
    _, page = truco(venue, lambda page: page.add_init_script(old))
    assert [key for key in sorted(page.evaluate("Object.keys(localStorage)")) if len(key) < 9] == [
        f"seen:{at}" for at in (2, 3, 4)
    ]


def other_cards(view):
    view["scene"]["places"][0]["piles"][0]["cards"].append(view["view"]["hand"][0])


@pytest.mark.parametrize(
    ("lie", "words"),
    [
        (lambda view: view.update(commitment="f" * 64), "commitment to the shuffle"),
        (other_cards, "at seat 1"),
    ],
    ids=["commitment", "cards"],
)
def test_a_lie_is_kept_though_the_server_tells_the_truth_afterwards(venue, lie, words):
    def lying(route):
        lie(view := route.fetch().json())
        route.fulfill(json=view)

    cup, page = truco(venue, lambda page: page.route("**/r1/t1.1", lying, times=1))
    page.reload()
    hurried(page, MOVE)
    found = finish_and_check(venue, cup, page)
    assert (found.verdict, words in found.cause) == ("differs", True)


@pytest.mark.parametrize(("status", "strips"), [(409, True), (500, False)])
def test_a_server_cannot_take_a_move_and_deny_the_entropy(venue, status, strips):
    def without_entropy(route):
        route.continue_(post_data=json.dumps(route.request.post_data_json | {"stir": None}))

    def cheat(page):
        page.route("**/entropy", lambda route: route.fulfill(status=status, json={"error": "Too late"}))
        if strips:
            page.route("**/moves", without_entropy)

    cup, page = truco(venue, cheat)
    play_a_card(page)
    found = finish_and_check(venue, cup, page)
    if strips:
        assert (found.verdict, "sent with a move" in found.cause) == ("differs", True)
    else:
        assert (found.ok, found.compared.shuffles_with_entropy) == (True, 1)


def test_a_held_proof_says_why_in_the_tournaments_language_until_it_is_let_go(venue):
    cup, page = truco(venue, hold_proofs=True, language="es")
    venue.play_out(f"{cup}/r1/t1")
    why = hurried(page, "#result .held").inner_text().removesuffix(".")
    refusal = venue.server.request("GET", f"tables/{cup}/r1/t1/proof", venue.club.token(cup, ANN))
    assert (refusal.status_code, refusal.json()["error"], "torneo" in why) == (409, why, True)
    assert page.locator(".save-proof").count() == 0
    venue.club.set(cup, hold_proofs=False)
    assert venue.club.verify(download(page, "save-proof", within="#matches")).ok


def test_only_those_who_sat_at_a_finished_table_get_its_proof(venue):
    club, cup = venue.club, venue.tournament(people=4, options=short_match("truco"))
    seated, elsewhere = (club.view(f"{cup}/r1/t{table}").names[0] for table in (1, 2))

    def status(name):
        return venue.server.request(
            "GET", f"tables/{cup}/r1/t1/proof", name and club.token(cup, name)
        ).status_code

    assert status(seated) == 409
    venue.play_out(f"{cup}/r1/t1")
    assert [status(name) for name in (seated, elsewhere, None)] == [200, 403, 401]
