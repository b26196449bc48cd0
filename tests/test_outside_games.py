"""Games from other packages. Each is installed in a scratch folder, which only a child process is shown."""

import ast
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from croupier.domain.errors import StoreError
from croupier.infra.store.codec import Row, decode_body
from support import ROOT
from support.bots import fitting_event_types, logged_lines, logging_program
from support.commands import PROGRAM

EXAMPLE = ROOT / "examples/nap"
SOURCE = (EXAMPLE / "croupier_nap/__init__.py").read_text(encoding="utf-8")


def run(command, *folders, status=0, typed=""):
    """Run a program, or a line of croupier's arguments, with the packages in these folders installed."""
    words = [*PROGRAM, *shlex.split(command)] if isinstance(command, str) else command
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, folders))}
    done = subprocess.run(
        words, env=environment, input=typed, capture_output=True, encoding="utf-8", check=False
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def package(name, game_id, source, rule_sheet=None):
    """Write a package as pip would have left it, and return its folder."""
    folder = Path(f"site-{name}").resolve()
    files = {
        f"{name}/__init__.py": source,
        f"{name}-1.dist-info/METADATA": f"Name: {name}\nVersion: 1\n",
        f"{name}-1.dist-info/entry_points.txt": f"[croupier.games]\n{game_id} = {name}:GAME\n",
    }
    if rule_sheet:
        files[f"{name}/rules.md"] = rule_sheet
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return folder


def renamed(game_id):
    return SOURCE.replace('"nap', f'"{game_id}')


def test_the_example_imports_only_the_plugin_module():
    imports = [node for node in ast.walk(ast.parse(SOURCE)) if isinstance(node, ast.Import | ast.ImportFrom)]
    assert [line for line in map(ast.unparse, imports) if "croupier" in line or "msgspec" in line] == [
        "from croupier import plugin as cp"
    ]


def test_the_example_installs_passes_the_suite_and_works_with_the_commands():
    shutil.copytree(EXAMPLE, "nap")
    site = Path("site").resolve()
    run([sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, "./nap"])
    assert "skipped" not in run([sys.executable, "-m", "pytest", "nap/test_nap.py"], site).stdout

    def said(line, **how):
        return run(line, site, **how).stdout

    assert "Nap: five cards" in said("games")
    assert said("rules nap").startswith("# Nap")
    assert said("rules nap-4").startswith("**NAP-4 Tricks.**")
    for cup, setting in ("cup", ""), ("twice", "--set duplicate=rotate --set deals=2"):
        said(f"new {cup} --game nap --rounds 1 --seed 1 -o hands=3 {setting}")
        said(f"enter {cup} Ann Bo Cy --bot basic")
        said(f"run {cup}")
    assert "Verified" in said("verify")
    assert "NAP-5" in said("audit cup/r1/t1/h1")
    assert "The first cards of 3 hands" in said("audit cup --deals")
    said("replay cup/r1/t1 --html table.html")
    assert "wins the trick" in Path("table.html").read_text(encoding="utf-8")

    said("new logged --game nap --rounds 1 --seed 1 -o hands=3")
    said(f"enter logged Guest --bot {shlex.quote(logging_program())}")
    said("enter logged --bots 2")
    said("run logged")
    schema = json.loads(said("games nap --schema"))
    assert {"nap.bid-made", "cards.played"} <= fitting_event_types(schema, logged_lines())
    assert schema["$defs"]["nap.bid-made"]["required"] == ["seat", "tricks"]

    said("export cup --hands -o hands.jsonl")
    with Path("hands.jsonl").open("a", encoding="utf-8") as hands:
        print(json.dumps({"game": "nap", "summary": {}, "payouts": [3, -2]}), file=hands)
    *played, unbalanced = map(json.loads, said("referee hands.jsonl --json", status=1).splitlines())
    assert [verdict["agrees"] for verdict in played] == [True] * 3
    assert unbalanced["reason"] == "the payouts must add up to 0, not 1"

    assert "Your move: pass" in said("play --game nap --db practice.db", typed="pass\nq\n")


def test_a_game_that_cannot_be_used_is_explained_and_stops_no_other():
    unusable = {
        "crash": ("import nowhere", "raised ModuleNotFoundError: No module named 'nowhere'"),
        "klass": (SOURCE.replace("Nap()", "Nap"), "is not an instance of croupier.plugin.Game"),
        "misnamed": (SOURCE, 'has the id "nap", which must be the name of its entry point'),
        "bare": (renamed("bare").replace("    hand_size = 5", ""), "does not set hand_size"),
        "silent": (renamed("silent").replace("PublicEvent", "Event"), "who may see the event BidMade"),
        "dotless": (
            renamed("dotless").replace("dotless.passed", "payout-made"),
            "give the event Passed a type",
        ),
        "thief": (renamed("thief").replace("thief.passed", "truco.hand-dealt"), "a type of the game truco"),
        "copy": (SOURCE.replace('id = "nap"', 'id = "copy"'), "a type of the game nap"),
        "twin": (renamed("twin"), "the packages other_twin and pkg_twin each have a game with that id"),
        "truco": (renamed("truco"), "of the package pkg_truco is ignored"),
    }
    folders = [package(f"pkg_{name}", name, source) for name, (source, _) in unusable.items()]
    folders += [package("other_twin", "twin", renamed("twin")), package("pkg_nap", "nap", SOURCE)]

    listing = run("games --json", *folders)
    titles = {row["id"]: row["title"] for row in json.loads(listing.stdout)}
    assert (titles["nap"], titles["truco"], titles.keys() & unusable.keys()) == ("Nap", "Truco", {"truco"})
    problems = {line.split()[2]: line for line in listing.stderr.splitlines()}
    assert problems.keys() == unusable.keys()
    for name, (_, cause) in unusable.items():
        assert cause in problems[name]

    assert run("new cup --game crash", *folders, status=3).stderr.startswith("The game crash cannot be used")
    assert "has no rule sheet" in run("rules nap", *folders, status=2).stderr
    for game in "truco", "nap":
        assert "Verified" in run(f"demo --game {game}", *folders).stdout


def test_a_clause_that_two_rule_sheets_have_is_printed_from_both():
    folder = package("pkg_nap", "nap", SOURCE, rule_sheet="**TR-1 Mine.** Trumps.\n\n**Nap_2b-10** Odd.")
    both = run("rules tr-1", folder).stdout
    assert "## In nap\n\n**TR-1 Mine.** Trumps.\n\n## In truco\n\n**TR-1 Seats.**" in both
    assert run("rules NAP_2B-10", folder).stdout == "**Nap_2b-10** Odd.\n"


@pytest.fixture
def nap_cup():
    """A store with a finished tournament of Nap. Returns the folder of the game's package."""
    folder = package("pkg_nap", "nap", SOURCE)
    script = (
        "import croupier; club = croupier.open('croupier.db'); club.new('cup', 'nap', rounds=1);"
        "club.enter('cup', 'Ann', 'Bo', bot='basic'); club.run('cup')"
    )
    run([sys.executable, "-c", script], folder)
    return folder


def test_a_tournament_whose_game_is_not_installed_says_so_and_is_not_damaged(nap_cup, terminal):
    for line in "verify cup", "audit cup/r1/t1/h1", "replay cup/r1/t1", "pair cup":
        assert 'of the game "nap", which is not installed here' in terminal.error(line, 2), line
    assert "Verified" in run("verify cup", nap_cup).stdout


def test_an_event_of_a_game_that_is_not_installed_is_not_called_damaged():
    with pytest.raises(StoreError, match="Install or upgrade its game") as raised:
        decode_body(Row("cup/r1/t1", 4, "nap.passed", b""), b"{}")
    assert "damaged" not in str(raised.value)


def test_a_game_brings_its_own_spanish_and_a_wrong_translation_is_passed_over():
    marked = 'cp.stored_label("seat {seat} bid {bid} and won {won}", seat=self.bidder, bid=self.bid, won=won)'
    source = SOURCE.replace('f"seat {self.bidder} bid {self.bid} and won {won}"', marked)
    site = package("napa", "nap", source.replace('"Nobody has bid"', 'cp.tr("Nobody has bid")'))
    (site / "napa/locale").mkdir()
    catalogue = (
        'msgctxt "label"\nmsgid "seat {seat} bid {bid} and won {won}"\n'
        'msgstr "asiento {seat} pidió {bid} y ganó {won}"\n\n'
        'msgid "Nobody has bid"\nmsgstr "Nadie pidió {nada}"\n'
    )
    (site / "napa/locale/es.po").write_text(catalogue, encoding="utf-8")
    run("new cup --game nap --rounds 1 --seed 1 -o hands=3 --set language=es", site)
    run("enter cup Ann Bo Cy --bot basic", site)
    run("run cup", site)
    run("replay cup/r1/t1 --html table.html", site)
    page = Path("table.html").read_text(encoding="utf-8")
    assert re.search(r"(Ann|Bo|Cy) pidió \d y ganó \d", page)
    assert "gana la baza" in page
    assert "Nobody has bid" in page
