"""A wheel and a git URL each install, and run the demo outside the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from support import ROOT

LAYERS = ("cli", "web", "api", "projections", "tournaments", "testing", "infra", "domain")


def run(*command, **settings):
    done = subprocess.run(
        list(map(str, command)), capture_output=True, encoding="utf-8", check=False, **settings
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A repository of the files as they are now, so that building leaves nothing in the real one."""
    copy = tmp_path_factory.mktemp("source") / "croupier"
    shutil.copytree(
        ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "*.db")
    )
    for words in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "All"],
    ):
        run("git", *words, cwd=copy)
    return copy


@pytest.fixture(scope="module")
def wheel(checkout):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", checkout.parent, checkout)
    return next(checkout.parent.glob("*.whl"))


def test_the_wheel_holds_every_file_of_the_package_and_no_other(checkout, wheel):
    files = [path for layer in LAYERS for path in (checkout / layer).rglob("*") if path.is_file()]
    files += [*checkout.glob("*.py"), checkout / "py.typed"]
    with zipfile.ZipFile(wheel) as packed:
        held = {name for name in packed.namelist() if ".dist-info/" not in name}
    assert held == {f"croupier/{path.relative_to(checkout).as_posix()}" for path in files}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_installs_and_runs_the_demo_elsewhere(checkout, wheel, source):
    wanted = wheel if source == "wheel" else f"git+{checkout.as_uri()}"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", "installed", wanted)
    environment = os.environ | {"PYTHONPATH": str(Path("installed").resolve())}
    assert "installed" in run(
        sys.executable, "-c", "import croupier; print(croupier.__file__)", env=environment
    )
    assert "Verified" in run(sys.executable, "-m", "croupier", "demo", env=environment)
