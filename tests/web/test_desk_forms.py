"""What the page's forms are drawn from and sent to: settings, uploaded rosters, and plain words."""

import re
from base64 import b64encode
from pathlib import Path

import pytest

from croupier import CroupierError
from croupier.domain.tournament.settings import Settings, Stage
from croupier.infra.plugins import game_ids
from croupier.tournaments.settings import merged, resolve
from croupier.web.pages.desk import screens
from croupier.web.pages.desk.asked import Asked
from croupier.web.pages.desk.plain_words import in_plain_words
from croupier.web.pages.desk.roster import uploaded
from croupier.web.pages.desk.setting_fields import event_fields, stage_fields
from croupier.web.pages.desk.setting_words import WORDS
from support import ROOT, open_club
from support.serving import server_in_this_process

SAMPLES = ROOT / "tests/samples/spreadsheets"
RICH = {
    "fee": "2.50", "prizes": "3,2", "fixed_prizes": "5,2", "side_prizes": "best-round:2",
    "category_prizes": "women:2/1,over-70s:1", "starts": "2030-01-15T19:30:00+00:00",
}  # fmt: skip


def drawn(club, name, cup="", /, **given):
    asked = Asked(cup, given, "Dee", "../../", "http://127.0.0.1", hall_is_in=False)
    return screens.drawn(club, screens.find(name, cup), asked)


def test_every_setting_has_its_words():
    keys = {*Settings.__struct_fields__, *Stage.__struct_fields__}
    assert keys ^ WORDS.keys() == {"game", "stages", "options", "round_options", "duel"}


@pytest.mark.parametrize("game", game_ids())
def test_each_field_holds_what_would_set_it_as_it_is(game, club):
    settings = resolve({"game": game, "date": "2030-01-15", **RICH})
    groups = event_fields(settings) | stage_fields(settings, settings.stages[0])
    fields = [field for group in groups.values() for field in group if field.key != "starts"]
    typed = {field.key: field.value for field in fields}
    again = resolve(merged({"game": game, "starts": RICH["starts"]}, typed))
    assert event_fields(again) | stage_fields(again, again.stages[0]) == groups
    assert all(field.value in dict(field.choices) for field in fields if field.choices)
    assert all(f'name="{key}"' in page for page in [drawn(club, "new", game=game)] for key in typed)


@pytest.mark.parametrize("example", ["blackjack-heats", "pinochle-night", "truco-open"])
def test_the_screens_of_each_example_are_drawn_before_and_after_seating(club, example):
    folder = ROOT / "examples" / example
    club.new("cup", file=folder / "settings.toml")
    club.enter("cup", file=next(folder.glob("roster.*")))
    name = club.entrants("cup")[0].name
    for step in lambda: None, lambda: club.pair("cup"), lambda: club.abandon("cup", "rain"):
        step()
        for screen in (
            "tonight",
            "players",
            "add",
            "entry",
            "standings",
            "money",
            "finish",
            "links",
            "settings",
        ):
            page = drawn(club, screen, "cup", name=name)
            ids = re.findall(r' id="([^"]*)"', page)
            assert len(ids) == len(set(ids)) > 0, screen


@pytest.mark.parametrize("name", ["form-first-and-last.csv", "libreoffice.ods", "teams-merged-cells.xlsx"])
def test_an_upload_is_read_as_its_file_is(club, name):
    club.new("cup", "truco", entrants="team" if "teams" in name else "single")
    given = {"filename": name, "data": b64encode((SAMPLES / name).read_bytes()).decode()}
    from_the_file = club.enter("cup", file=SAMPLES / name, dry_run=True)
    assert f"It would enter {len(from_the_file.entries)}" in drawn(club, "roster", "cup", **given)
    assert club.enter_roster("cup", uploaded(given)).entries == from_the_file.entries


def test_an_upload_names_no_file_and_has_a_limit(club):
    club.new("cup", "truco")
    token = club.token(director=True)
    Path("names.txt").write_text("Ann\nBo\n", encoding="utf-8")
    with server_in_this_process("croupier.db") as server:

        def post(data, token=token, **more):
            return server.post("tournaments/cup/roster", token, data=b64encode(data).decode(), **more)

        for name in "names.txt", str(Path("names.txt").absolute()):
            assert post(b"", filename=name).json()["error"].startswith("names.txt")
        assert post(b"Cy\n" + b"\n" * 100_000).json()["entered"] == ["Cy"]
        assert "2 MB at most" in post(b"\n" * 2_000_001).json()["error"]
        assert post(b"Di\n", token=None).status_code == 401
    assert [row.name for row in club.entrants("cup")] == ["Cy"]


def test_refusals_are_in_the_pages_words():
    with open_club("croupier.db", at_a_terminal=True) as club:
        club.new("cup", "truco", real_cards=True, fee=5)
        club.enter("cup", "Ann Archer", "Bo", "Cy --early")
        club.check_in("cup", "Bo", "Cy --early", paid=True)

        def said(command, *arguments, **keywords):
            with pytest.raises(CroupierError) as refused:
                command("cup", *arguments, **keywords)
            return in_plain_words(str(refused.value))

        assert said(club.set, house_percent=200).startswith("“The house's percent”: 200 is not allowed")
        assert said(club.set, {"options.flor": "maybe"}).startswith('“Flor”: "maybe" is not allowed')
        assert said(club.set, cycles=2).startswith("“Times through” has no effect here")
        assert "set “Smallest coin” to cents" in said(club.pay, "Bo", owing=True, amount="1.50")
        assert "or a member number" in said(club.enter, "Ann")
        assert said(club.pay, "Cy", amount=1).startswith('The entry of "Cy --early" is paid; to say what')
