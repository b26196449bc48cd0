"""The audit's page says what its JSON and the terminal say, in an order that a stranger can follow."""

import json
import re
from pathlib import Path

import pytest

from croupier.infra.plugins import game_ids
from croupier.web.pages.audit_page import audit_page
from croupier.web.pages.printouts import seating_page, standings_page
from support.online import play
from support.pages import PHONE, serious_faults, unseen_focus
from support.printing import PAPERS, cells, cut_or_broken, hard_names, opened, printed
from support.reneges import RENEGE
from support.stores import bots, real_cards, short_match

TABLE, HAND = "cup/r1/t1", "cup/r1/t1/h1"


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page(viewport=PHONE)


@pytest.fixture
def show(tab):
    def showing(html):
        tab.set_content(html)
        return tab

    return showing


@pytest.fixture
def audit(club, show):
    return lambda address, **which: show(audit_page(club, club.audit(address, **which)))


def text_of(page, selector):
    return " ".join(page.inner_text(selector).split())


def result_shown(page, section):
    return {
        " & ".join(line.locator(".name").all_inner_texts()): (
            line.locator(".place").inner_text(),
            line.locator(".score").inner_text(),
            line.locator(".winner").count() == 1,
        )
        for line in page.locator(f"{section} .result tbody tr").all()
    }


def result_due(row):
    drawn = {side.place for side in row.sides} == {1}
    return {
        " & ".join(side.entrants): (
            str(side.place),
            str(row.scores[side.seats[0] - 1]),
            side.place == 1 and not drawn,
        )
        for side in row.sides
    }


def rule(club, address, name, reason="as ruled", **decision):
    club.ruling("cup", club.dispute(address, name, "it was wrong").dispute, reason, **decision)


@pytest.mark.parametrize("game", game_ids())
def test_the_result_is_the_jsons_at_the_end_and_after_each_kind_of_ruling(club, audit, game):
    seats = (
        3 if game in ("pinochle-auction", "pinochle-cutthroat") else 4 if re.search("ship|deck", game) else 2
    )
    bots(club, game=game, count=seats, rounds=1, bot="basic", table_size=seats, options=short_match(game))
    first = club.tables(TABLE)[0]
    best, *_, last = (side.entrants[0] for side in sorted(first.sides, key=lambda side: side.place))
    places = {side.entrants[0]: place for place, side in enumerate(first.sides, start=1)}
    for address, decision in (
        (None, {}),
        (HAND, {"dismiss": True}),
        (HAND, {"adjust": {last: 3000, best: -3000}}),
        (HAND, {"void": True, "places": places}),
        (TABLE, {"forfeit": best}),
    ):
        if address:
            rule(club, address, last, **decision)
        page = audit(TABLE)
        assert result_shown(page, "#first-paid") == result_due(first)
        assert result_shown(page, "#stands") == result_due(club.tables(TABLE)[0])
    found, page = club.audit(HAND), audit(HAND)
    for section, amounts in ("#first-paid", found.first_paid), ("#stands", found.payouts):
        assert tuple(map(int, page.locator(f"{section} .score").all_inner_texts())) == amounts
    steps = [(step.before, step.after) for step in found.repayments]
    assert [before for before, _ in steps] + [found.payouts] == [found.first_paid] + [a for _, a in steps]


@pytest.fixture
def spades(club):
    """A hand of 300 in spades, at a club where spades do not pay double."""
    options = {"hands": 1, "suit_bonus": "none", "must_beat": "always"}
    real_cards(club, ["Ann", "Bo", "Cy"], game="pinochle-auction", rounds=1, options=options)
    club.pair("cup", tables=["Ann,Bo,Cy"])
    Path("sheet.csv").write_text("bidder,bid,trump,meld,points\nAnn,350,S,200,160\n", encoding="utf-8")
    club.record(TABLE, "sheet.csv")


def test_a_hand_is_told_as_first_paid_complaints_changes_and_how_it_stands(club, audit, spades):
    paid = club.audit(HAND).payouts[0]
    rule(club, HAND, "Bo", "the meld was short", adjust={"Ann": -20, "Bo": 20})
    rule(club, HAND, "Cy", "and Cy was overcharged", adjust={"Ann": -4, "Cy": 4})
    club.dispute(HAND, "Ann", "<b>I protest</b>")
    page = audit(HAND)
    headings = page.locator("h2").all_inner_texts()
    assert headings[:4] == ["First paid", "Who complained", "Rulings", "As it stands"]
    assert "Dispute 3: Ann complained waiting for a ruling <b>I protest</b>" in text_of(page, "#complaints")
    assert [
        [int(figure) for figure in line[1:]] for line in cells(page, ".change tbody :first-child:is(tr)")
    ] == [
        [paid, -20, paid - 20],
        [paid - 20, -4, paid - 24],
    ]
    assert re.search(r"the meld was short .* Ruled by Dee\. \d{4}-\d\d-\d\d ", text_of(page, "#rulings"))


def test_a_house_rule_that_changed_the_sum_is_named_with_what_the_default_pays(club, terminal, audit, spades):
    found = club.audit(HAND)
    doubled = tuple(2 * amount for amount in found.payouts)
    assert {each.name: each.would_have_paid for each in found.house_rules} == {
        "suit_bonus": doubled,
        "must_beat": None,
    }
    said = text_of(audit(HAND), ".house-rules")
    assert said.count("This rule changed the sum") == 1
    assert f"With the default, “spades_over_300”, the same play pays: Ann +{doubled[0]}," in said
    assert f"suit_bonus = none in place of spades_over_300, which pays Ann +{doubled[0]}" in terminal(
        f"audit {HAND}"
    )
    assert "suit_bonus = none" in text_of(audit(TABLE), ".house-rules")


def test_forfeit_and_place_rulings_are_in_the_page_the_text_and_the_json(club, terminal, audit, spades):
    rule(club, TABLE, "Bo", adjust={"Bo": 1, "Cy": -1}, places={"Cy": 1, "Ann": 2, "Bo": 3})
    rule(club, HAND, "Bo", forfeit="Cy")
    data = json.loads(terminal(f"audit {TABLE} --json"))
    assert [(row["forfeits"], row["places"]) for row in data["rulings"]] == [
        (None, {"Ann": 2, "Bo": 3, "Cy": 1}),
        ("Cy", {}),
    ]
    assert [[side["place"] for side in step["after"]["sides"]] for step in data["amendments"]] == [
        [2, 3, 1],
        [1, 2, 3],
    ]
    said = terminal(f"audit {TABLE}")
    assert ("places: Cy 1, Ann 2, Bo 3" in said, "Cy forfeits" in said) == (True, True)
    assert "Places, as ruled: Cy 1, Ann 2, Bo 3" in text_of(audit(TABLE), "#rulings")
    for address in (TABLE, HAND):
        assert "Cy forfeits, and is placed last." in text_of(audit(address), "#rulings")


def test_each_correction_shows_the_old_score_its_author_and_its_time(club, clock, terminal, audit):
    real_cards(club, ["Ann", "Bo"], rounds=1)
    club.pair("cup", tables=["Ann,Bo"])
    club.result(TABLE, [400, 300])
    clock.move_to("2030-03-04 12:00:00")
    club.result(TABLE, [400, 500], correct=True, reason="a 5 was read as a 3")
    terminal(f"result {TABLE} 600 500 --correct --reason 'a hand was left out' --by Eve")
    assert re.search(
        r"corrected: a 5 was read as a 3 \(Dee, 2030-03-0. .*\)\s+"
        r"was: Ann 400 v Bo 300\s+now: Ann 400 v Bo 500\s+"
        r"corrected: a hand was left out \(Eve, .*\)\s+was: Ann 400 v Bo 500\s+now: Ann 600 v Bo 500",
        terminal(f"audit {TABLE}"),
    )
    page = audit(TABLE)
    assert cells(page, ".change tbody tr:first-child") == [
        ["Ann", "400 place 1", "400 place 2"],
        ["Ann", "400 place 2", "600 place 1"],
    ]
    assert "Corrected by Dee. 2030-03-04 12:00:00 UTC" in text_of(page, "#rulings")


def test_a_voided_table_counts_for_nothing_and_its_successor_points_to_it(club, terminal, audit, spades):
    rule(club, TABLE, "Bo", "a card was missing", void=True)
    assert f"Its own audit is that of {TABLE}.1" in text_of(audit(TABLE), "main")
    page = audit(f"{TABLE}.1")
    assert text_of(page, "#stands") == "As it stands The table was unseated, and counts for nothing."
    assert "is void a card was missing" in text_of(page, "#rulings")
    assert "this hand counts for nothing" in text_of(audit(f"{TABLE}.1/h1"), "#stands")
    assert "this hand counts for nothing" in terminal(f"audit {TABLE}.1/h1")


def test_a_ruling_during_a_race_is_not_counted_twice(club, audit):
    real_cards(club, ["Ann", "Bo"], game="truco", table_size=2, rounds=1, options={"target": 5})
    club.pair("cup", tables=["Ann,Bo"])
    Path("sheet.csv").write_text("Ann,Bo\n2,1\n", encoding="utf-8")
    club.record(TABLE, "sheet.csv")
    rule(club, HAND, "Ann", adjust={"Ann": 1})
    assert cells(audit(TABLE), "#stands tr") == [["Ann", "+3"], ["Bo", "+1"]]
    club.record(TABLE, "sheet.csv")
    page = audit(TABLE)
    assert "Change: Ann +1, Bo 0. It was made during play" in text_of(page, "#rulings")
    assert result_shown(page, "#stands") == {"Ann": ("1", "5", True), "Bo": ("2", "2", False)}


def test_a_typed_best_of_shows_its_games_and_its_winner_everywhere(club, terminal, audit, show):
    options = {"games_to_win": 2}
    real_cards(
        club, ["Ed", "Bo"], game="truco", table_size=2, format="knockout", order="entry", options=options
    )
    club.pair("cup")
    for command in (f"result {TABLE} Ed=30/5/30 Bo=28/30/29", "tables cup", f"audit {TABLE}"):
        assert re.search("Ed 30/5/30 v Bo 28/30/29 .* won by Ed", terminal(command))
    assert result_shown(audit(TABLE), "#stands") == {
        "Ed": ("1", "30/5/30", True),
        "Bo": ("2", "28/30/29", False),
    }
    for html in (
        seating_page(club, "cup", club.tables("cup")),
        standings_page(club, "cup", club.standings("cup")),
    ):
        page = show(html)
        assert page.locator(".side .score").all_inner_texts() == ["30/5/30", "28/30/29"]
        assert page.inner_text(".won .name") == "Ed"


def test_a_dealt_best_of_shows_the_games_won_and_not_their_sum(club, terminal, audit):
    bots(club, game="truco", count=2, table_size=2, rounds=1, options={"games_to_win": 2, "target": 3})
    found = club.audit(TABLE)
    won = [sum(game.scores[seat] == 3 for game in found.games) for seat in (0, 1)]
    assert [side["games_won"] for side in json.loads(terminal("tables cup --json"))[0]["sides"]] == won
    winner = found.table.seats[won.index(2)]
    for command in ("tables cup", f"audit {TABLE}", f"replay {TABLE}", "audit cup"):
        assert f"{winner} 2 games" in terminal(command)
    page = audit(TABLE)
    assert result_shown(page, "#stands")[winner] == ("1", "2 games", True)
    assert cells(page, "#stands .by-side tbody tr:first-child") == [
        [str(game.number), *map(str, game.scores)] for game in found.games
    ]


def test_a_forfeit_among_rotating_partners_is_shown_on_the_one_who_never_came(club, clock, terminal, audit):
    club.new("cup", "pinochle-partnership", entrants="rotating", rounds=1, seed=1, move_seconds=10)
    club.enter("cup", "Ghost")
    club.enter("cup", bots=3, bot="basic")
    club.pair("cup")
    play(club, clock)
    assert [name for side in club.tables(TABLE)[0].sides for name in side.forfeit] == ["Ghost"]
    assert club.audit(TABLE).forfeited == ("Ghost",)
    assert re.findall(r"(\S+) \(forfeit\)", terminal("tables cup")) == ["Ghost"]
    assert "wins by forfeit" in club.audit(TABLE).result
    page = audit(TABLE)
    assert page.locator("#stands span:has(> .forfeit) .name").all_inner_texts() == ["Ghost"]
    assert "Ghost" not in page.inner_text("#stands .won")
    assert "Ghost timed out: 3 moves were made for them." in text_of(page, "#first-paid")


def test_a_hand_has_the_replays_numbers_its_time_outs_and_the_houses_card(club, clock, audit):
    club.new("cup", "blackjack", rounds=1, seed=3, move_seconds=10, time_outs=0, options={"hands": 1})
    club.enter("cup", "Ann")
    club.enter("cup", bots=1, bot="basic")
    club.pair("cup")
    play(club, clock)
    found, steps, page = club.audit(HAND), list(club.replay(HAND)), audit(HAND)
    lines = cells(page, "#story tbody tr")
    assert [int(n) for n, *_ in lines] == [step.n for step in steps]
    assert [(int(n), int(move)) for n, move, _ in lines if move] == [(m.n, m.number) for m in found.moves]
    late = [int(n) for n, _, text in lines if "time-out" in text]
    assert late == [step.n for step in steps if step.how == "timeout"] != []
    assert len(cells(page, "#deal tbody tr")[2][1].split()) == len(found.deal["house"])
    move = [move for move in found.moves if move.how == "timeout"][-1]
    page = audit(HAND, move=move.number)
    assert "time-out" in text_of(page, ".headline")
    assert re.search(r"house: \w+[♠♥♦♣] 1 card face down", text_of(page, "#middle"))


@pytest.fixture
def crowded(club):
    """Seven at a table, with the hardest names, and a long ruling."""
    club.new("cup", "blackjack", rounds=1, seed=3, table_size=7, title="Año Nuevo", options={"decks": 2})
    club.enter("cup", *(names := hard_names(7)), bot="basic")
    club.run("cup")
    rule(club, HAND, names[0], "The house drew on after it should have stood. " * 12, adjust={names[1]: 300})
    return [(TABLE, {}), (HAND, {}), (HAND, {"move": 9}), ("cup", {}), ("cup", {"player": names[1]})]


def test_every_kind_of_audit_prints_whole_and_suits_a_phone_and_a_keyboard(club, browser, crowded):
    for address, which in crowded:
        page = opened(browser, audit_page(club, club.audit(address, **which)), viewport=PHONE)
        assert (serious_faults(page), unseen_focus(page, 2)) == ([], [])
        assert page.eval_on_selector("#audit", "page => page.scrollWidth <= page.clientWidth"), address
        for paper in PAPERS:
            sheets = printed(page, paper)
            assert all(sheet.text.startswith(f"Año Nuevo Audit of {address}") for sheet in sheets)
        if "player" not in which:
            assert cut_or_broken(hard_names(7), sheets) == []
        page.close()


def test_a_statement_keeps_back_a_reason_while_others_have_the_deal_to_play(club, clock):
    club.new("cup", "truco", rounds=1, seed=1, duplicate=True, deals=1, table_size=2)
    club.enter("cup", "Ann", "Bo", "Cy", "Di")
    club.pair("cup", tables=["Ann,Bo", "Cy,Di"])
    play(club, clock, ["Ann", "Bo"])
    rule(club, HAND, "Ann", "she held the ace", adjust={"Ann": 1})
    assert "she held the ace" not in audit_page(club, club.audit("cup", player="Ann"))
    play(club, clock, ["Cy", "Di"])
    assert "she held the ace" in audit_page(club, club.audit("cup", player="Ann"))


def test_the_page_speaks_the_tournaments_language_while_the_json_stays_english(club, terminal):
    bots(club, game="truco", count=2, table_size=2, rounds=1, language="es", options={"target": 2})
    assert "hashes intact" in json.loads(terminal(f"audit {HAND} --json --html audit.html"))["checks"]
    with club.speaking_for("cup"):
        spanish = club.audit(HAND)
    terminal("tables cup --html tables.html", "standings cup --html standings.html")
    for name in ("audit", "tables", "standings"):
        assert '<html lang="es">' in Path(f"{name}.html").read_text(encoding="utf-8")
    assert all(check in Path("audit.html").read_text(encoding="utf-8") for check in spanish.checks)


@pytest.mark.parametrize(("language", "caution"), [("en", "no proof of intent"), ("es", "no prueba")])
def test_a_renege_has_the_figures_of_each_legal_card(club, audit, language, caution):
    real_cards(club, ["Ann", "Bo", "Cy"], game="pinochle-auction", language=language)
    club.pair("cup", tables=["Ann,Bo,Cy"])
    club.dispute(TABLE, for_="Ann", reason="a renege", record=RENEGE)
    for address in TABLE, HAND:
        figures, page = club.audit(address).rulings[0].instead.figures, audit(address)
        rows = [row.locator("td").all_inner_texts() for row in page.locator(".instead tbody tr").all()]
        assert len(rows) == 4
        assert [(int(row[0]), tuple(map(int, re.findall(r"[-+]?\d+", row[-1])))) for row in rows] == [
            (each.low, each.outcome.payouts) for each in figures
        ]
        assert caution in text_of(page, "#complaints")
        assert serious_faults(page) == []
        if address == TABLE:
            club.ruling("cup", 1, "PN-23", customary=True)
