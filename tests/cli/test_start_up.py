"""What a command loads. How long that takes is measured in benchmarks/startup.py."""

import pkgutil
import subprocess
import sys
from importlib import import_module
from importlib.metadata import distribution

import pytest

from croupier.cli import commands
from croupier.cli.session import REGISTERED
from croupier.domain.engine.inspection import first_flaw
from croupier.infra.plugins import BUILT_IN, find_game
from support.commands import PROGRAM

LIBRARIES = {
    "babel", "chardet", "fastapi", "importlib.metadata", "jinja2", "numpy", "psycopg", "python_calamine",
    "rich", "sqlalchemy", "structlog",
}  # fmt: skip
THE_WHOLE_CLUB = {"croupier.api.club", "croupier.tournaments.proof.verification"}
OTHERS_WORK = THE_WHOLE_CLUB | {"croupier.cli.commands.analysis", "croupier.domain.games.pinochle"}
THE_OFFICE = {"croupier.api.office", "croupier.tournaments.commands.pairing", "croupier.infra.files.text"}


@pytest.mark.parametrize(
    ("line", "used", "unused"),
    [
        ("--help", "typer", {"msgspec"}),
        ("result cup/r1/t1 A=30 B=0", "eventsourcing", OTHERS_WORK | THE_OFFICE),
        ("standings cup", "eventsourcing", OTHERS_WORK | THE_OFFICE),
        ("tables cup", "eventsourcing", OTHERS_WORK | THE_OFFICE),
        ("status cup", "eventsourcing", OTHERS_WORK | THE_OFFICE),
        ("audit cup", "croupier.api.club", {"croupier.tournaments.imports.columns"}),
        ("penalty cup A --score -1 --reason late", "croupier.api.office", OTHERS_WORK),
    ],
)
def test_a_command_loads_nothing_heavy_that_it_does_not_use(club, line, used, unused):
    club.new("cup", "truco", format="swiss", rounds=2, real_cards=True)
    club.enter("cup", "A", "B", "C", "D")
    club.pair("cup", tables=[["A", "B"]])
    loaded = modules_loaded_by(line)
    assert used in loaded
    assert not loaded & (LIBRARIES | unused)


def test_listing_the_games_loads_no_store():
    assert not modules_loaded_by("games") & {"eventsourcing", "sqlalchemy", "structlog"}


def modules_loaded_by(line):
    # `-X importtime` would miss those that `import_module` loads.
    done = subprocess.run(
        [sys.executable, "-v", *PROGRAM[1:], *line.split()], capture_output=True, text=True, check=True
    )
    return {said.split("'")[1] for said in done.stderr.splitlines() if said.startswith("import '")}


def test_each_command_is_listed_under_its_own_module():
    for module in pkgutil.iter_modules(commands.__path__):
        import_module(f"{commands.__name__}.{module.name}")
    homes = {name: each.function.__module__.rpartition(".")[2] for name, each in REGISTERED.items()}
    assert homes == commands.COMMANDS


def test_the_built_in_games_are_those_of_the_entry_points_and_have_no_flaw():
    declared = distribution("croupier").entry_points.select(group="croupier.games")
    assert {entry.name: entry.load() for entry in declared} == {name: find_game(name) for name in BUILT_IN}
    for name in BUILT_IN:
        assert (find_game(name).id, first_flaw(find_game(name))) == (name, None)
