"""A player's pages, for the seat and for signing up, in a real browser."""

import re

import pytest

from croupier.infra.plugins import game_ids
from support.pages import PHONE, serious_faults, unseen_focus
from support.seats import (
    ANN,
    BO,
    DESKTOP,
    hurried,
    out_of_view,
    result_in_json,
    result_shown,
    stop_clock,
)
from support.stores import short_match

PRESSABLE = ":is(#moves .move:enabled, #table button):not([aria-disabled], .menu *)"


def own_moves(venue, cup):
    return [step.move for step in venue.club.replay(f"{cup}/r1/t1") if step.move and step.move[0] == "1"]


def row_of(venue, cup):
    return venue.server.get(f"tournaments/{cup}/tables?address=r1")[0]


def press(page, name):
    hurried(page, "button:not([aria-disabled])", has_text=re.compile(f"^{name}$")).click()


def take_a_turn(page):
    """Make whatever move comes first, and wait for the page to move on."""
    n = page.evaluate("document.body.dataset.n")
    if choose := page.query_selector("#moves .move small"):
        for card in page.locator("#table button").all()[: int(choose.inner_text()[2:])]:
            card.press("Enter")
    page.locator("#moves .move:not(.menu *)" if choose else PRESSABLE).first.press("Enter")
    hurried(page, f'body:not([data-n="{n}"])')


@pytest.mark.parametrize("game", game_ids())
def test_each_game_is_played_on_a_phone_and_ends_on_the_result_as_it_stands(venue, game):
    cup = venue.against_bots(game, options=short_match(game))
    page, table = venue.seat(cup), f"{cup}/r1/t1"
    for _ in range(3):
        if hurried(page, f"{PRESSABLE}, #result .verdict:visible").get_attribute("class") == "verdict":
            break
        assert out_of_view(page) == []
        take_a_turn(page)
        assert page.inner_text("#refusal") == ""
    venue.play_out(table)
    hurried(page, "#result .verdict")
    row = row_of(venue, cup)
    assert result_shown(page) == result_in_json(row)
    winners = [" & ".join(side["entrants"]) for side in row["sides"] if side["place"] == 1]
    assert len(winners) > 1 or page.inner_text("#result .verdict") == f"Winner: {winners[0]}"


@pytest.mark.parametrize(
    ("ruling", "verdict"),
    [
        ({"dismiss": True}, None),
        ({"places": {ANN: 2, BO: 1}}, f"Winner: {BO}"),
        ({"forfeit": BO}, f"Winner: {ANN}"),
        ({"void": True, "play_again": True}, "This table was voided"),
    ],
    ids=["dismiss", "places", "forfeit", "void"],
)
def test_each_kind_of_ruling_shows_after_a_reload(venue, ruling, verdict):
    club, cup = venue.club, venue.tournament("blackjack", options={"hands": 1})
    venue.play_out(table := f"{cup}/r1/t1")
    club.ruling(cup, club.dispute(table, BO, "his secret").dispute, "so ruled", **ruling)
    page = venue.seat(cup, size=DESKTOP)
    if "void" in ruling:
        page.locator("#matches summary", has_text="voided").click()
    record = hurried(page, ".record", has_text="so ruled").inner_text()
    assert "his secret" not in record
    assert verdict is None or verdict in page.text_content("#matches")
    if "void" not in ruling:
        assert result_shown(page) == result_in_json(row_of(venue, cup))


def test_a_won_trick_and_a_finished_hand_stay_until_they_have_been_seen(venue):
    club, cup = venue.club, venue.tournament()
    page = venue.seat(cup)
    hurried(page, "#table button")
    stop_clock(page)
    for _ in range(2):
        name = club.view(table := f"{cup}/r1/t1").names[club.view(table).to_move - 1]
        club.move(cup, name, club.view(cup, name).default)
    club.move(cup, BO, "fold")
    page.wait_for_selector(".trick.decided")
    assert (page.locator(".trick .card").count(), page.locator("#moves *").count()) == (2, 0)
    assert page.locator("#events .hand-settled").count() == 0
    hurried(page, "#go-on")
    paid = dict(
        zip(page.locator(".plate b").all_inner_texts(), page.locator(".paid").all_inner_texts(), strict=True)
    )
    assert [int(paid[name]) for name in (ANN, BO)] == list(club.audit(f"{table}/h1").payouts)
    page.click("#go-on")
    hurried(page, "#said", has_text=f"Waiting for {BO}")
    second = [step for step in club.replay(table) if step.type == "hand-started"][1]
    assert [len(given) for given in second.data["entropy"]] == [32, 0]


def test_a_long_hand_lies_in_two_rows_on_a_phone_and_the_token_leaves_the_address_bar(venue):
    page = venue.seat(venue.against_bots("pinochle-auction"))
    hurried(page, ".own .card")
    boxes = [card.bounding_box() for card in page.locator(".own .card").all()]
    assert (len({box["y"] for box in boxes}), boxes[1]["x"] - boxes[0]["x"] > 30) == (2, True)
    assert page.url == f"{venue.server.url}/play"


def test_a_double_tap_makes_one_move_however_fast_the_server(venue):
    club, cup = venue.club, venue.against_bots("blackjack", options={"hands": 300, "chips": 9000})
    # On 9 or less, a second card can always be taken.
    while not ("hit" in (view := club.view(cup, ANN)).legal and view.view.seats[0].hands[0].total <= 9):
        club.move(cup, ANN, view.default)
    page, before = venue.seat(cup), own_moves(venue, cup)
    hit = hurried(page, "#moves button", has_text="Hit")
    stop_clock(page)
    hit.click()
    page.wait_for_selector(".own .card >> nth=2")
    hit.click(force=True)
    page.clock.resume()
    press(page, "Stand")
    hurried(page, "#moves input")
    assert own_moves(venue, cup) == [*before, "1 hit", "1 stand"]


def test_a_rarer_move_is_in_a_menu_that_closes_when_it_is_made(venue):
    cup = venue.tournament(people=4, table_size=4)
    page = venue.seat(cup, venue.club.view(f"{cup}/r1/t1").names[0])
    hurried(page, "#moves summary", has_text="Signal").click()
    assert out_of_view(page) == []
    page.get_by_role("button", name="Wink").click()
    press(page, "Truco")
    hurried(page, "#said", has_text="Waiting for")
    assert (own_moves(venue, cup), page.locator("#moves [open]").count()) == (["1 signal wink", "1 truco"], 0)


def test_a_typed_amount_and_the_focus_outlast_an_update_and_a_refusal_cites_its_rule(venue):
    club, cup = venue.club, venue.tournament("blackjack")
    page = venue.seat(cup)
    box = hurried(page, "#moves input")
    page.get_by_label("Bet: more").click()
    offered = club.view(cup, ANN).controls[0]
    assert int(box.input_value()) == offered.usual + offered.amounts[0].step
    box.fill("99999")
    club.result(f"{cup}/r1/t1", on_time=True)
    hurried(page, "#said", has_text="Last hand. Your move")
    page.keyboard.press("Enter")
    hurried(page, "#refusal", has_text="CA-11")
    hurried(page, PRESSABLE)
    box.fill("30")
    page.keyboard.press("Enter")
    hurried(page, "#said", has_text="Waiting for")
    assert own_moves(venue, cup) == ["1 bet 30"]
    venue.play_out(f"{cup}/r1/t1")
    hurried(page, "#result .verdict")
    due = [
        f"{each.payer or 'The house'} pays {each.payee or 'the house'} {each.amount}"
        for each in club.view(f"{cup}/r1/t1").payments
    ]
    assert page.locator("#result .payment").all_inner_texts() == due


def test_a_dispute_outlasts_a_reload_and_the_next_round_and_is_not_filed_twice(venue):
    club, cup = venue.club, venue.tournament("blackjack", rounds=2, options={"hands": 1})
    venue.play_out(f"{cup}/r1/t1")
    club.pair(cup)
    page, other = venue.seat(cup), venue.seat(cup)
    for each in page, other:
        hurried(each, "#heading", has_text="Round 2")
        each.get_by_text("Round 1, table 1").last.click()
        each.get_by_label("Dispute hand 1").click()
        each.fill("#reason", "<i>a misdeal</i>")
    for each in page, other:
        each.click("#confirm")
        each.wait_for_selector("#question", state="hidden")
    assert [(row.address, row.reason) for row in club.disputes(cup)] == [
        (f"{cup}/r1/t1/h1", "<i>a misdeal</i>")
    ]
    page.reload()
    page.locator("#matches summary", has_text="1 dispute open").click()
    hurried(page, ".complaint", has_text="Your dispute 1 is open. <i>a misdeal</i>")
    assert page.get_by_label("Dispute hand 1").count() == 0
    assert result_shown(page, "#matches") == result_in_json(row_of(venue, cup))
    club.ruling(cup, 1, "it was dealt fairly", dismiss=True)
    hurried(page, ".decision", has_text="it was dealt fairly")
    assert "The director has ruled" in page.inner_text("#news")
    page.get_by_label("Replay hand 1").click()
    page.wait_for_url(f"**/replays/{cup}/r1/t1/h1*")


def test_the_title_and_a_sound_call_the_player_and_the_countdown_ignores_the_phones_clock(venue):
    club, cup = venue.club, venue.tournament(seated=False, move_seconds=90, grace_seconds=0, title="Friday")
    window = venue.window()
    window.clock.set_system_time("2031-05-05T10:00:00")
    window.add_init_script("window.notes = 0; OscillatorNode.prototype.start = () => window.notes++")
    window.add_init_script("OscillatorNode.prototype.stop = () => {}")
    page = window.new_page()
    page.goto(venue.link(cup, BO))
    hurried(page, "#notice", has_text="you are entered in Friday").click()
    club.pair(cup, tables=[f"{ANN},{BO}"])
    hurried(page, "#said", has_text="Waiting for")
    assert (page.title(), page.evaluate("notes")) == ("● Your table is ready · Friday", 3)
    club.move(cup, ANN, "truco")
    page.wait_for_selector("#said >> text=Your move")
    assert (page.title(), page.evaluate("notes")) == ("● Your move · Friday", 5)
    assert 30 < int(page.inner_text("#clock").removesuffix(" s")) <= 91


def test_a_time_out_is_said_in_words(venue):
    page = venue.seat(cup := venue.tournament(move_seconds=0.5, grace_seconds=0, time_outs=0, options={}))
    assert (
        hurried(page, "#news", has_text="time").inner_text()
        == "Your time ran out, so a move was made for you."
    )
    venue.club.abandon(cup, "it would play on beside the other tests")


def test_the_page_stays_on_a_result_until_another_tournament_has_a_table(venue):
    club, cup = venue.club, venue.tournament("blackjack", options={"hands": 1})
    later = venue.tournament(people=0, seated=False)
    for place, name in enumerate((ANN, BO)):
        club.enter(later, name, id=f"{cup}-{place}")
    page = venue.seat(cup)
    hurried(page, PRESSABLE)
    venue.play_out(f"{cup}/r1/t1")
    club.finish(cup)
    hurried(page, "#notice", has_text=f"{cup} is finished")
    club.pair(later)
    hurried(page, "#heading", has_text=later)
    page.click(f"#others >> text={cup}")
    hurried(page, "#result .verdict")
    assert result_shown(page) == result_in_json(row_of(venue, cup))


def test_a_player_who_ran_out_of_time_is_offered_no_round_that_is_not_there(venue):
    cup = venue.tournament(seated=False, move_seconds=1, grace_seconds=0, time_outs=2)
    page = venue.seat(cup)
    hurried(page, "#notice", has_text="you are entered")
    venue.club.pair(cup, tables=[f"{ANN},{BO}"])
    hurried(page, "#notice", has_text="your time ran out too often")
    assert "come back" not in page.inner_text("body").lower()
    assert not page.is_visible("#leave")


def test_a_silent_stream_and_a_lost_server_are_said_and_outlasted(venue):
    club, cup = venue.club, venue.tournament()
    page = venue.window().new_page()
    page.route("**/events", lambda route: None, times=1)
    with page.expect_request("**/events"):
        page.goto(venue.link(cup, BO))
    stop_clock(page)
    page.clock.fast_forward(25_000)
    page.wait_for_selector("#outage >> text=The server does not answer")
    page.clock.resume()
    page.route(f"**/api/tables/{cup}/r1/t1.1", lambda route: route.fulfill(status=502, body="no"), times=1)
    page.route("**/moves", lambda route: (route.fetch(), route.abort()), times=1)
    club.move(cup, ANN, "truco")
    press(page, "Quiero")
    hurried(page, "#said", has_text="Waiting for")
    hurried(page, "body:has(#outage:empty)")
    moves = [step.move for step in club.replay(f"{cup}/r1/t1") if step.move]
    assert (moves, page.inner_text("#refusal")) == (["1 truco", "2 quiero"], "")
    assert page.locator("#events .hand-started").count() == 1


def test_a_scripts_error_is_not_called_an_outage(venue):
    page = venue.window().new_page()
    page.route("**/play/lobby*", lambda route: route.fulfill(json={"now": "", "lobby": {"language": "en"}}))
    page.goto(venue.link(venue.tournament()))
    hurried(page, "#refusal", has_text="through no fault of the server")
    assert page.inner_text("#outage") == ""


def test_with_six_tabs_open_and_no_newer_functions_a_move_is_still_sent(venue):
    cup, window = venue.tournament(), venue.window()
    window.add_init_script("delete Map.groupBy; delete Object.groupBy; delete Promise.withResolvers")
    tabs = [window.new_page() for _ in range(6)]
    for tab in tabs:
        tab.goto(venue.link(cup))
        tab.wait_for_selector("#events li", state="attached")
    press(tabs[0], "Truco")
    for tab in tabs:
        tab.wait_for_selector("#said >> text=Waiting for")
    assert own_moves(venue, cup) == ["1 truco"]


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_seat_works_by_keyboard_and_axe_finds_nothing_serious(venue, size):
    cup = venue.tournament()
    page = venue.seat(cup, size=size)
    hurried(page, PRESSABLE)
    assert (serious_faults(page), unseen_focus(page, 25)) == ([], [])
    page.locator("#table button").first.press("Enter")
    hurried(page, "#said", has_text="Waiting for")
    venue.club.move(cup, BO, "truco")
    hurried(page, "#said", has_text="Your move")
    hurried(page, PRESSABLE)
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.dataset.move") == "quiero"
    page.press("#resign", "Enter")
    assert serious_faults(page) == []
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    hurried(page, "#result .verdict", has_text=f"Winner: {BO}")
    hurried(page, ".record .replay, .record .dispute")
    assert (serious_faults(page), unseen_focus(page, 12)) == ([], [])
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize(
    "damage", [lambda link: link[:-4], lambda link: f"{link}."], ids=["cut", "full stop"]
)
def test_a_damaged_link_says_so_and_shows_nothing_of_whoever_had_the_tab(venue, damage):
    cup, later = venue.tournament(), venue.tournament(people=0, seated=False)
    page = venue.seat(cup)
    hurried(page, ".own .card")
    for link in venue.link(cup, BO), venue.club.sign_up(later, url=venue.server.url):
        page.goto(damage(link))
        page.wait_for_selector("#refusal >> text=This link is incomplete")
        assert (page.locator(".card, input:visible").count(), ANN in page.inner_text("body")) == (0, False)
    page.goto(f"{venue.server.url}/play")
    page.wait_for_selector("#refusal >> text=This page needs your personal link")
    page.goto(f"{venue.server.url}/play#{'0' * 48}")
    page.wait_for_selector("#refusal >> text=This link is wrong, or has been revoked")


def test_a_second_link_takes_the_tab_and_an_abandoned_table_offers_no_moves(venue):
    club, cup = venue.club, venue.tournament(people=4, table_size=4)
    first, second, _, fourth = club.view(f"{cup}/r1/t1").names
    page = venue.seat(cup, first)
    hurried(page, "#said", has_text="Your move")
    page.goto(venue.link(cup, fourth))
    page.locator(".own b", has_text=fourth).wait_for()
    club.move(cup, first, "truco")
    hurried(page, "#moves button", has_text="Quiero")
    assert page.inner_text("#said") == f"Waiting for {second}. Out of turn you may:"
    club.abandon(cup, "the hall flooded")
    hurried(page, "#notice", has_text=f"{cup} was abandoned")
    assert page.locator("#moves *, .card, #resign:visible, #leave:visible").count() == 0


def test_at_duplicate_a_player_waits_for_the_deals_and_is_shown_only_their_own_hands(venue):
    club, cup = venue.club, venue.tournament("blackjack", duplicate=True, deals=1)
    page = venue.seat(cup, BO)
    hurried(page, "#said", has_text=f"You play these deals after {ANN}")
    while move := club.view(table := f"{cup}/r1/t1", ANN).default:
        club.move(cup, ANN, move)
    hurried(page, "#said", has_text="Your move")
    assert (page.locator("#events .hand-started").count(), page.locator(".hands li").count()) == (1, 0)
    while move := club.view(table, BO).default:
        club.move(cup, BO, move)
    hurried(page, "#notice", has_text="you have no more tables")
    assert ANN not in hurried(page, ".hands li").inner_text()


def test_a_newcomer_signs_up_leaves_and_comes_back(venue):
    club = venue.club
    cup = venue.tournament(
        people=0, seated=False, title="Friday", fee=2.5, most_entrants=8, starts="2099-01-16 19:30"
    )
    page = venue.window().new_page()
    page.goto(club.sign_up(cup, url=venue.server.url))
    page.get_by_label("Your name", exact=True).fill("<b>Zoë</b>")
    assert page.locator("#about li").all_inner_texts()[2:] == ["The fee is 2.50.", "Places taken: 0 of 8."]
    assert (page.inner_text("h1"), serious_faults(page), unseen_focus(page, 4)) == (
        "Sign up for Friday",
        [],
        [],
    )
    page.click("#send")
    link = page.get_by_label("Link for <b>Zoë</b>", exact=True).input_value()
    assert serious_faults(page) == []
    page.goto(link)
    hurried(page, "#notice", has_text="<b>Zoë</b>, you are entered in Friday")
    assert "January 16" in page.inner_text("#starts")
    press(page, "Leave the tournament")
    press(page, "Yes, leave")
    hurried(page, "#notice", has_text="you have left Friday. You may come back")
    press(page, "Come back")
    hurried(page, "#notice", has_text="you are entered")
    assert [row.status for row in club.entrants(cup)] == ["active"]


def test_a_regular_signs_a_team_up_by_their_personal_link(venue):
    own = venue.link(venue.tournament())
    cup = venue.tournament(people=0, seated=False, entrants="team", team_size=2)
    page = venue.window().new_page()
    page.goto(venue.club.sign_up(cup, url=venue.server.url))
    page.get_by_label("The team's name").fill("Aces")
    page.get_by_label("Member 2").fill("Mate")
    page.get_by_text("I have played here before").click()
    page.fill("#known", own[:-4])
    page.click("#send")
    page.wait_for_selector("#refusal >> text=That personal link is incomplete")
    page.fill("#known", own)
    page.click("#send")
    page.wait_for_selector("text=A team-mate's link serves this tournament alone")
    assert [(row.name, row.members) for row in venue.club.entrants(cup)] == [("Aces", (ANN, "Mate"))]


def test_a_newcomer_reads_how_the_game_goes_and_looks_up_a_word_before_the_first_table(venue):
    cup = venue.tournament("pontoon", seated=False)
    page = venue.seat(cup)
    press(page, "How to play")
    page.wait_for_selector("#primer p")
    assert page.locator("#primer p").all_inner_texts() == venue.club.primer_for(cup, ANN)
    for word, found in ("twist", "PO-5"), ("<b>zzz", "The rules say nothing of “<b>zzz”"):
        page.fill("#word", word)
        page.keyboard.press("Enter")
        hurried(page, "#clauses", has_text=found)
    assert serious_faults(page) == []


@pytest.mark.parametrize("game", ["blackjack", "pinochle-auction"])
def test_in_practice_a_hint_makes_its_move_ready_for_one_press(venue, game):
    club, cup = venue.club, venue.against_bots(game, practice=True)
    while "pinochle" in game and (view := club.view(cup, ANN)).controls[0].kind != "cards":
        bids = [f"bid {control.usual}" for control in view.controls if control.move == "bid"]
        club.move(cup, ANN, bids[0] if bids else view.default)
    page, hint = venue.seat(cup), club.hint(cup, ANN)
    press(page, "Hint")
    hurried(page, "#news", has_text="Hint: ")
    n = page.evaluate("document.body.dataset.n")
    page.keyboard.press("Enter")
    hurried(page, f'body:not([data-n="{n}"])')
    made = [step.move[2:] for step in club.replay(f"{cup}/r1/t1") if step.move]
    assert sorted(hint.split()) in [sorted(move.split()) for move in made]


def test_outside_practice_there_is_no_hint(venue):
    page = venue.seat(cup := venue.tournament())
    hurried(page, PRESSABLE)
    refusal = venue.server.request("GET", f"tables/{cup}/r1/t1/hint", venue.club.token(cup, ANN))
    assert (page.is_visible("#hint"), refusal.status_code, refusal.json()["rule"]) == (False, 409, "TN-77")


def test_partners_are_marked_and_a_match_that_is_played_again_says_so(venue):
    club, cup = venue.club, venue.tournament(people=6, table_size=6, options={"target": 1, "flor": False})
    venue.play_out(table := f"{cup}/r1/t1")
    club.ruling(cup, club.dispute(table, BO, "x").dispute, "so ruled", void=True)
    page, seats = venue.seat(cup), club.tables(cup)[0].seats
    hurried(page, "#table .place")
    partners = page.locator(".plate", has_text="partner").locator("b").all_text_contents()
    assert {ANN, *partners} == set(seats[seats.index(ANN) % 2 :: 2])
    assert "voided" in page.inner_text("#heading")


def test_once_the_server_is_back_no_doubt_about_a_move_is_left(venue):
    page = venue.seat(venue.tournament())
    hurried(page, "#table button")
    page.route("**/api/tables/**", lambda route: route.abort())
    page.locator("#table button").first.click()
    hurried(page, "#refusal", has_text="may not have been made")
    page.unroute("**/api/tables/**")
    hurried(page, "#news", has_text="it is your move")
    assert page.inner_text("#refusal") == ""
