"""What the tests share."""

import os
from pathlib import Path

import pytest

from croupier.api.backstage import Backstage

ROOT = Path(__file__).resolve().parents[2]


def lacking(what):
    """A laptop may lack PostgreSQL or a browser. CI may not."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def open_club(db, **how):
    """As `croupier.open`, with the lookups that the command line has."""
    club = Backstage(db, **how)
    club.position()
    return club
