"""What a command loads. How long that takes is measured in benchmarks/startup.py."""

import pkgutil
from importlib import import_module
from importlib.metadata import distribution

from croupier.cli import commands
from croupier.cli.session import REGISTERED
from croupier.domain.engine.inspection import first_flaw
from croupier.infra.plugins import BUILT_IN, find_game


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
