"""The manual's commands run, and print what it says that they print."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from croupier.cli.commands import COMMANDS
from croupier.domain.table.events import TABLE_EVENTS
from croupier.domain.tournament.events import TOURNAMENT_EVENTS
from croupier.domain.tournament.settings import Settings, Stage
from croupier.infra.plugins import game_ids
from support import ROOT

PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
}


def sessions(page):
    """Each command of the page's console blocks, with the output shown under it."""
    for block in re.findall(r"```console\n(.*?)```", PAGES[page], re.DOTALL):
        for session in block.removeprefix("$ ").split("\n$ "):
            command, *shown = session.splitlines()
            yield command, [line.rstrip() for line in shown if line.strip()]


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if "```console" in text])
def test_the_commands_on_a_page_run_in_order(terminal, page):
    shutil.copytree(ROOT / "examples", "examples")
    for line, shown in sessions(page):
        line, _, status = line.partition("  # exit ")
        line, _, file = line.partition(" > ")
        program, *arguments = shlex.split(line.replace("cmd:python", f"cmd:{sys.executable}"))
        if program == "python":
            said = printed = subprocess.run(
                [sys.executable, *arguments], capture_output=True, text=True, check=True
            ).stdout
        else:
            done = terminal.run(arguments, int(status or 0))
            said, printed = done.output, done.stdout
        if file:
            Path(file).write_text(printed, encoding="utf-8")
        for expected in shown:
            assert re.search(".*".join(map(re.escape, expected.split("…"))), said), (line, expected, said)


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("docs/commands.md", list(COMMANDS)),
        ("docs/games.md", game_ids()),
        ("docs/settings.md", [*Settings.__struct_fields__, *Stage.__struct_fields__]),
        ("docs/events.md", [kind.type for kind in (*TABLE_EVENTS, *TOURNAMENT_EVENTS)]),
    ],
)
def test_the_reference_is_complete(page, names):
    assert [name for name in names if not re.search(f"`{name}[` ]", PAGES[page])] == []


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    for page, text in PAGES.items():
        for target in re.findall(r"\]\(([^)#]+)", text):
            assert ((ROOT / page).parent / target).exists(), (page, target)
        assert page == "README.md" or f"({page})" in PAGES["README.md"]


@pytest.mark.parametrize("folder", ["truco-open", "blackjack-heats"])
def test_an_example_event_runs_from_its_files_to_its_prizes(club, folder):
    club.new("cup", file=ROOT / "examples" / folder / "settings.toml")
    club.enter("cup", file=next((ROOT / "examples" / folder).glob("roster.*")))
    while club.next_command("cup")[0] in ("pair", "wild-card"):
        for row in (row for row in club.pair("cup").tables if row.table):
            options, names = (
                next(club.replay(row.address)).data["options"],
                sorted(side.entrants[0] for side in row.sides),
            )
            scores = [options.get("target", 50), *range(len(names) - 1)]
            club.result(
                row.address,
                {
                    name: [score] * options.get("games_to_win", 1)
                    for name, score in zip(names, scores, strict=True)
                },
            )
    club.finish("cup")
    assert sum(prize.amount for prize in club.prizes("cup")) == club.status("cup").pool > 0
