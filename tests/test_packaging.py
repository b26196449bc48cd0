"""Croupier installs from a git URL, by way of a wheel, and runs the demo outside the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from support import ROOT

LAYERS = ("cli", "web", "api", "projections", "tournaments", "testing", "infra", "domain")
PIP = (sys.executable, "-m", "pip")


def run(*command, **settings):
    done = subprocess.run(
        list(map(str, command)), capture_output=True, encoding="utf-8", check=False, **settings
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def checkout(tmp_path):
    """A repository of the files as they are now, so that building leaves nothing in the real one."""
    copy = tmp_path / "source/croupier"
    untracked = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "*.db", "node_modules")
    shutil.copytree(ROOT, copy, ignore=untracked)
    for words in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "All"],
    ):
        run("git", *words, cwd=copy)
    return copy


def test_the_wheel_holds_just_the_files_of_the_package_and_runs_the_demo_elsewhere(checkout):
    run(*PIP, "wheel", "--no-deps", f"git+{checkout.as_uri()}")
    (wheel,) = Path().glob("*.whl")
    files = [path for layer in LAYERS for path in (checkout / layer).rglob("*") if path.is_file()]
    files += [*checkout.glob("*.py"), checkout / "py.typed"]
    with zipfile.ZipFile(wheel) as packed:
        held = {name for name in packed.namelist() if ".dist-info/" not in name}
    assert held == {f"croupier/{path.relative_to(checkout).as_posix()}" for path in files}

    run(*PIP, "install", "--no-deps", "--no-compile", "--target", "installed", wheel)
    environment = os.environ | {"PYTHONPATH": str(Path("installed").resolve())}
    assert "installed" in run(
        sys.executable, "-c", "import croupier; print(croupier.__file__)", env=environment
    )
    assert "Verified" in run(sys.executable, "-m", "croupier", "demo", env=environment)
